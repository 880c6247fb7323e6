//! Kattis/ICPC problem packages, in the legacy format and in that of 2025-09.

use super::cases::{self, Depth};
use super::yaml::{self, strings};
use crate::base::files::{self, shown};
use crate::base::text;
use crate::base::text::units::{MIB, parse_duration};
use crate::language::Languages;
use crate::problem::{
    Case, Expectation, Group, Note, Problem, Protocol, Selected, Settings, Solution,
};
use crate::rule::check;
use crate::rule::verdict::Verdict::{
    self, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use anyhow::{Context, Error, Result, anyhow, bail};
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

pub fn is_package(folder: &Path) -> bool {
    folder.join("problem.yaml").is_file() && folder.join("data").is_dir()
}

pub fn read(selected: &mut Selected, languages: &Languages) -> Result<()> {
    let Selected { problem, home, notes, .. } = selected;
    let root = home.folder.clone();
    let description = yaml::read(&root.join("problem.yaml"))?;
    problem.settings = problem.settings.clone().or(settings(&root, &description)?);
    (home.cases, home.wants_ans) = (root.join("data/secret"), true);

    let common = strings(&description["validator_flags"]);
    let has_referee = problem.settings.checker.is_some() || problem.settings.interactor.is_some();
    let group_of = |input: &Path| {
        let arguments = flags_of(&root, input, &common)?;
        match check::kattis_rule(&arguments) {
            Err(message) if !has_referee => bail!("{}: {message}", shown(&root)),
            rule => Ok(Group { rule: rule.ok(), arguments }),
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
    submissions(&root, problem, notes, languages)
}

fn unsupported(place: &Path, feature: &str) -> Error {
    anyhow!("{}: this package needs {feature}, which the judge does not support", shown(place))
}

fn settings(root: &Path, description: &Yaml) -> Result<Settings> {
    let file = root.join("problem.yaml");
    let kinds = [strings(&description["type"]), strings(&description["validation"])].concat();
    if let Some(kind) = kinds
        .iter()
        .find(|it| !["pass-fail", "default", "custom", "interactive"].contains(&it.as_str()))
    {
        return Err(unsupported(&file, if kind == "score" { "scoring" } else { kind }));
    } else if root.join("include").is_dir() {
        return Err(unsupported(&root.join("include"), "files included with each submission"));
    } else if !description["constants"].is_badvalue() {
        return Err(unsupported(&file, "constants"));
    }

    let limit = |key: &str| strings(&description["limits"][key]).pop();
    let written = text::read_settings(&root.join(".timelimit")).ok();
    let time = |text: String| parse_duration(&format!("{}s", text.trim())).map_err(Error::msg);
    let megabytes = |text: String| text.parse::<u32>().map(|count| u64::from(count) * MIB);
    let context = |key: &str| format!("{}: limits.{key}", shown(&file));
    let is = |kind: &str| kinds.iter().any(|it| it == kind);
    let validator = validator(root, is("custom") || is("interactive"))?;
    Ok(Settings {
        style: Some(crate::language::Style::Stdio),
        time_limit: limit("time_limit")
            .or(written)
            .map(time)
            .transpose()
            .with_context(|| context("time_limit"))?,
        // The format's own defaults.
        memory_limit: limit("memory")
            .map(megabytes)
            .transpose()
            .with_context(|| context("memory"))?
            .or(Some(2048 * MIB)),
        output_limit: limit("output")
            .map(megabytes)
            .transpose()
            .with_context(|| context("output"))?,
        tool_time_limit: limit("validation_time")
            .map(time)
            .transpose()
            .with_context(|| context("validation_time"))?,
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
    let files = groups
        .flat_map(|folder| ["test_group.yaml", "testdata.yaml"].map(|name| folder.join(name)));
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

fn submissions(
    root: &Path,
    problem: &mut Problem,
    notes: &mut Vec<Note>,
    languages: &Languages,
) -> Result<()> {
    let overrides = root.join("submissions/submissions.yaml");
    let overrides = if overrides.is_file() { yaml::read(&overrides)? } else { Yaml::Null };
    let mut foreign = Vec::new();
    for folder in files::entries(&root.join("submissions")) {
        for path in files::entries(&folder) {
            let name = format!("{}/{}", files::name(&folder), files::name(&path));
            let sources = if path.is_dir() { files::entries(&path) } else { vec![path.clone()] };
            let is_python_2 = |source: &Path| {
                text::read_settings(source)
                    .is_ok_and(|text| text.lines().take(1).any(|it| it.contains("python2")))
            };
            if sources.iter().any(|source| languages.of(source).is_some() && !is_python_2(source)) {
                let expectation = expectation(&files::name(&folder), &name, &overrides);
                problem.solutions.push(Solution {
                    name,
                    expectation,
                    is_listed: true,
                    ..Solution::at(&path)
                });
            } else {
                foreign.push(name);
            }
        }
    }
    notes.extend((!foreign.is_empty()).then_some(Note::ForeignSubmissions(foreign)));
    Ok(())
}

fn expectation(folder: &str, name: &str, overrides: &Yaml) -> Option<Expectation> {
    let any = verdicts(&["WA", "TLE", "RTE"]);
    let (mut required, mut permitted) = match folder {
        "accepted" => (vec![], vec![]),
        "wrong_answer" => (vec![WrongAnswer, OutputLimit], vec![WrongAnswer, OutputLimit]),
        // The legacy format lets these also be wrong elsewhere, and packages rely on it.
        "time_limit_exceeded" => (vec![TimeLimit], verdicts(&["WA", "TLE"])),
        "run_time_error" => (verdicts(&["RTE"]), any),
        "brute_force" => (verdicts(&["TLE", "RTE"]), verdicts(&["TLE", "RTE"])),
        "rejected" => (any.clone(), any),
        _ => (vec![], any),
    };
    for (pattern, rules) in overrides.as_hash().into_iter().flatten() {
        let pattern = pattern.as_str().and_then(|text| glob::Pattern::new(text).ok());
        if pattern.is_some_and(|pattern| pattern.matches(folder) || pattern.matches(name)) {
            for (key, list) in [("required", &mut required), ("permitted", &mut permitted)] {
                if !rules[key].is_badvalue() {
                    *list = verdicts(&strings(&rules[key]));
                }
            }
        }
    }
    required.retain(|verdict| permitted.contains(verdict));
    (!permitted.is_empty()).then_some(Expectation { required, permitted })
}

/// The format has no MLE or OLE: it counts them as a run-time error and a wrong answer.
fn verdicts(codes: &[impl AsRef<str>]) -> Vec<Verdict> {
    let ours = |code: &str| match code {
        "WA" => vec![WrongAnswer, OutputLimit],
        "TLE" => vec![TimeLimit],
        "RTE" => vec![RuntimeError, MemoryLimit],
        _ => vec![],
    };
    codes.iter().flat_map(|code| ours(code.as_ref())).collect()
}
