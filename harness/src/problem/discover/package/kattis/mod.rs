//! Kattis/ICPC problem packages, in the legacy format and in that of 2025-09.

mod scoring;
mod submissions;

use super::super::cases::{self, Depth};
use super::yaml::{self, megabytes, seconds, strings};
use super::{Format, Package, unsupported};
use crate::base::files::{self, shown};
use crate::base::text;
use crate::base::text::units::MIB;
use crate::base::toml_file::choice;
use crate::problem::{
    Calibration, Case, Group, Note, Objective, Problem, Protocol, Selected, Settings, parse_points,
};
use crate::rule::check;
use anyhow::{Result, anyhow, bail};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const FORMAT: Format =
    Format { file: "problem.yaml", folders: &["data"], solutions: "submissions", read };

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const KINDS: [&str; 7] =
    ["pass-fail", "scoring", "multi-pass", "interactive", "default", "custom", "score"];

fn read(package: &mut Package) -> Result<()> {
    let (root, description) = (package.root, yaml::Map::read(package.file)?);
    let kinds = [strings(&description["type"]), strings(&description["validation"])].concat();
    if let Some(kind) = kinds.iter().find(|it| !KINDS.contains(&it.as_str())) {
        return Err(unsupported(package.file, kind));
    } else if root.join("include").is_dir() {
        return Err(unsupported(&root.join("include"), "files included with each submission"));
    } else if root.join("static_validator").is_dir() {
        return Err(unsupported(&root.join("static_validator"), "a static validator"));
    } else if !description["constants"].is_badvalue() {
        return Err(unsupported(package.file, "constants"));
    }
    let is = |kind: &str| kinds.iter().any(|it| it == kind);
    let version = strings(&description["problem_format_version"]);
    let is_legacy = version.iter().all(|it| it.starts_with("legacy"));
    package.set(settings(root, &description, &is)?);
    read_cases(package, &strings(&description["validator_flags"]))?;

    if is("scoring") || is("score") {
        let problem = &mut package.selected.problem;
        let objective = description.parse("grading.objective", choice)?;
        let groups = scoring::Groups {
            data: &root.join("data"),
            cases: &problem.cases,
            are_scored_by_validator: is("score"),
            is_minimised: objective == Some(Objective::Min),
        };
        let has_legacy_groups = is_legacy || groups.has_legacy_keys()?;
        let whole = if has_legacy_groups { groups.legacy("", &[])? } else { groups.modern()? };
        if whole.full_score().is_none() && problem.settings.protocol.is_some() {
            problem.settings.objective.get_or_insert(objective.unwrap_or(Objective::Max));
        }
        if whole.all().iter().any(|group| group.aggregator_flags.is_some()) {
            let [grader] = &files::entries(&root.join("graders"))[..] else {
                bail!("{}: `grading: custom` needs one program in graders/", shown(root));
            };
            problem.aggregator = Some(grader.clone());
        }
        problem.score_by(whole);
    }
    submissions::read(package, is_legacy)?;
    let problem = &mut package.selected.problem;
    problem.calibration = calibration(problem, &description, is_legacy)?;
    Ok(())
}

fn calibration(
    problem: &Problem,
    description: &yaml::Map,
    is_legacy: bool,
) -> Result<Option<Calibration>> {
    let (key, usual) = match is_legacy {
        true => ("limits.time_multiplier", 5.0),
        false => ("limits.time_multipliers.ac_to_time_limit", 2.0),
    };
    let factor = |text: &str| parse_points(text).map_err(|_| "expected a number".into());
    let accepted = problem.solutions.iter().filter(|it| it.name.starts_with("accepted/"));
    let calibration = Calibration {
        solutions: accepted.cloned().collect(),
        cases: problem.cases.clone(),
        multiplier: description.parse(key, factor)?.unwrap_or(usual),
        step: description
            .parse("limits.time_resolution", seconds)?
            .unwrap_or(Duration::from_secs(1)),
    };
    Ok(Some(calibration)
        .filter(|it| problem.settings.time_limit.is_none() && !it.solutions.is_empty()))
}

fn read_cases(package: &mut Package, common_flags: &[String]) -> Result<()> {
    let (root, Selected { problem, home, notes, .. }) = (package.root, &mut *package.selected);
    (home.cases, home.wants_ans) = (root.join("data/secret"), true);
    let has_referee = problem.settings.checker.is_some() || problem.settings.interactor.is_some();
    let group_of = |input: &Path| {
        let arguments = flags_of(root, input, common_flags)?;
        match check::kattis_rule(&arguments) {
            Err(message) if !has_referee => bail!("{}: {message}", shown(root)),
            rule => Ok(Group { rule: rule.ok(), arguments, worth: None }),
        }
    };
    for folder in ["sample", "secret"] {
        for case in cases::find(&root.join("data").join(folder), Depth::Any, notes) {
            let (name, group) = (format!("{folder}/{}", case.name), group_of(&case.input)?);
            problem.cases.push(Case { name, group: Some(group.into()), ..case });
        }
    }
    // A sample's `.out` is for the statement, and belongs beside its `.ans`.
    notes.retain(|note| !matches!(note, Note::PassedOver(_)));
    problem.group = group_of(&home.cases.join("new.in"))?;
    Ok(())
}

fn settings(root: &Path, description: &yaml::Map, is: &dyn Fn(&str) -> bool) -> Result<Settings> {
    let file = root.join(".timelimit");
    let written = text::read_settings(&file).ok().map(|text| seconds(text.trim())).transpose();
    let written = written.map_err(|message| anyhow!("{}: {message}", shown(&file)))?;
    let count = |text: &str| text.parse().map_err(|_| "expected a count".into());
    let passes = description.parse("limits.validation_passes", count)?.unwrap_or(2);
    let validator = validator(root, is("custom") || is("interactive") || is("multi-pass"))?;
    Ok(Settings {
        time_limit: description.parse("limits.time_limit", seconds)?.or(written),
        // The format's own default.
        memory_limit: description.parse("limits.memory", megabytes)?.or(Some(2048 * MIB)),
        output_limit: description.parse("limits.output", megabytes)?,
        tool_time_limit: description.parse("limits.validation_time", seconds)?,
        passes: is("multi-pass").then_some(passes),
        checker: validator.clone().filter(|_| !is("interactive")),
        protocol: validator.as_ref().map(|_| Protocol::Kattis),
        interactor: validator.filter(|_| is("interactive")),
        ..Settings::default()
    })
}

fn validator(root: &Path, is_required: bool) -> Result<Option<PathBuf>> {
    let (modern, legacy) = (root.join("output_validator"), root.join("output_validators"));
    match (&files::entries(&modern)[..], &files::entries(&legacy)[..]) {
        ([inner], _) if inner.is_dir() => Ok(Some(inner.clone())),
        ([_, ..], _) => Ok(Some(modern)),
        _ if !is_required => Ok(None),
        (_, [one]) => Ok(Some(one.clone())),
        (_, []) => {
            bail!("{}: problem.yaml asks for an output validator, but there is none", shown(root))
        }
        _ => Err(unsupported(&legacy, "several output validators")),
    }
}

/// The package's flags, and then those of the nearest case or group that sets any.
fn flags_of(root: &Path, input: &Path, common: &[String]) -> Result<Vec<String>> {
    if input.with_extension("files").exists() {
        return Err(unsupported(input, "input by files"));
    }
    let groups = input.ancestors().skip(1).take_while(|folder| *folder != root);
    let files = groups.flat_map(|folder| GROUP_FILES.map(|name| folder.join(name)));
    let mut nearest = None;
    for path in
        [input.with_extension("yaml")].into_iter().chain(files).filter(|path| path.is_file())
    {
        let group = yaml::read(&path)?;
        if !strings(&group["args"]).is_empty() {
            return Err(unsupported(&path, "command-line arguments for submissions"));
        }
        let values = [
            &group["output_validator_args"],
            &group["output_validator_flags"]["flags"],
            &group["output_validator_flags"],
        ];
        nearest = nearest.or(values.into_iter().find(|value| !value.is_badvalue()).map(strings));
    }
    Ok([common, &nearest.unwrap_or_default()].concat())
}
