//! The words for what was chosen, left out or could not be read.

use super::command;
use crate::base::files::shown;
use crate::base::text::units;
use crate::base::text::words::{counted, listed, shell_word};
use crate::language::SETTINGS_FILE;
use crate::problem::Note;
use crate::run::Runner;
use crate::suite::Lineup;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

pub fn write(notes: &[Note]) {
    let is_choice = |note: &&Note| {
        matches!(
            note,
            Note::OtherCases { .. }
                | Note::NeighboursCases { .. }
                | Note::Unmarked(_)
                | Note::InferredTime { .. }
                | Note::Parts { .. }
                | Note::FromStatement { .. }
                | Note::SettingsFrom { .. }
                | Note::Loose(_)
                | Note::Reading(_)
                | Note::Rule(_)
                | Note::Latest { .. }
        )
    };
    notes.iter().filter(is_choice).for_each(|note| super::note(&note.to_string()));
    let faults = notes.iter().filter(|note| !is_choice(note));
    super::warnings(&faults.map(Note::to_string).collect::<Vec<_>>());
}

/// Which solutions were judged by files that only their sources name.
pub fn guessed_files<'a>(runners: impl IntoIterator<Item = &'a Runner>) {
    for runner in runners {
        let guessed = runner.files.as_ref().map(|files| files.guessed()).unwrap_or_default();
        if !guessed.is_empty() {
            let (name, files) = (runner.name(), listed(guessed, 2));
            super::note(&format!("{name} names {files}, so it was given such files for each case"));
        }
    }
}

/// What was chosen in building, what the debug variant changes, and what the compilers warned of if that is wanted.
pub fn of_builds(lineups: &[Lineup], with_warnings: bool) {
    let runners = || lineups.iter().flat_map(|lineup| &lineup.runners).flatten();
    if lineups.iter().any(|lineup| lineup.problem().settings.debug) {
        super::note("these are debug builds; those with sanitizers are given more time and memory");
    }
    of_languages(runners());
    let mut remarks = BTreeSet::new();
    for runner in runners() {
        let lack = "its compiler has no sanitizers, so --debug makes only the other checks";
        let own = [runner.built.note.as_deref(), runner.built.lacks_sanitizers.then_some(lack)];
        remarks.extend(own.into_iter().flatten().map(|text| format!("{}: {text}", runner.name())));
    }
    super::warnings(&Vec::from_iter(remarks));
    for runner in runners().filter(|it| with_warnings && !it.built.warnings().is_empty()) {
        super::warning(&format!("from compiling {}:\n{}", runner.name(), runner.built.warnings()));
    }
}

/// Which solutions got the language that their package asks for, and which did not.
fn of_languages<'a>(runners: impl Iterator<Item = &'a Runner>) {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for runner in runners {
        let wanted = runner.solution.kit.as_ref().and_then(|kit| kit.language);
        if let Some(languages) = wanted.zip(runner.built.language.as_deref()) {
            names.entry(languages).or_default().push(runner.name());
        }
    }
    for ((wanted, used), names) in names {
        let reason = match wanted == used {
            true => "as the package's judge would".into(),
            false => format!("which may be slower, as {wanted} is missing or refuses the source"),
        };
        super::note(&format!("running {} with {used}, {reason}", listed(names, 3)));
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let files = |paths: &[PathBuf]| listed(paths.iter().map(|path| shown(path)), 5);
        match self {
            Self::Orphans(paths) => write!(out, "no input file goes with {}", files(paths)),
            Self::PassedOver(paths) => {
                write!(
                    out,
                    "where a case has two expected files, .ans wins; ignoring {}",
                    files(paths)
                )
            }
            Self::SecondInput(path, case) => {
                write!(out, "{} is skipped, as another file is the input of {case}", shown(path))
            }
            Self::Unreadable(path, cause) => write!(out, "skipped {}: {cause}", shown(path)),
            Self::Loop(path) => {
                write!(out, "skipped {}: it is a link that makes a loop", shown(path))
            }
            Self::LinkedTooOften(path, most) => write!(
                out,
                "skipped {}: links have led to its folder {most} times, which is the limit",
                shown(path)
            ),
            Self::ForeignSubmissions(names) => {
                write!(out, "skipped submissions in other languages: {}", listed(names, 20))
            }
            Self::InferredTime { limit, solution, time } => {
                let [limit, time] = [*limit, *time].map(units::duration);
                write!(
                    out,
                    "the package sets no time limit, so it is {limit}, as {solution} takes up to {time}; -t sets another"
                )
            }
            Self::OnlySamples { folder, how } => {
                write!(out, "{} has no secret cases; to generate them: {how}", shown(folder))
            }
            Self::Ungenerated { folder, missing, all, how } => {
                let all = counted(*all, "case");
                write!(
                    out,
                    "{} lacks {missing} of its {all}; to generate them, {how}",
                    shown(folder)
                )
            }
            Self::ForeignSources(paths) => write!(
                out,
                "skipped {}, in no known language; {SETTINGS_FILE} can add one",
                files(paths)
            ),
            Self::Unmarked(paths) => write!(
                out,
                "not running {}, which nothing marks as a solution; -s {} would",
                files(paths),
                shell_word(&shown(&paths[0]))
            ),
            Self::NeighboursCases { count, owners } => write!(
                out,
                "leaving out {} named after {}",
                counted(*count, "case"),
                listed(owners, 5)
            ),
            Self::OtherCases { chosen, others, source } => {
                let place = |folder: &PathBuf| match source.parent() == Some(folder) {
                    true => "beside it".into(),
                    false => format!("in {}", shown(folder)),
                };
                let (others_shown, source) = (listed(others.iter().map(place), 4), shown(source));
                let rest = command([&shown(&others[0]), "-s", &source]);
                write!(
                    out,
                    "{source} takes the cases {}, not those {others_shown}; for those, {rest}",
                    place(chosen)
                )
            }
            Self::Parts { judged, idle, are_folders } => {
                let (how, lack) = match are_folders {
                    true => (
                        "with its own cases or its statement's examples",
                        "no examples that can be read, or no source in a known language",
                    ),
                    false => ("with its own cases, as their names say", "no cases"),
                };
                let each = if *judged > 1 { "each " } else { "" };
                write!(out, "found {}, {each}{how}", counted(*judged, "problem"))?;
                match idle.len() {
                    0 => Ok(()),
                    _ => write!(out, "; skipped for having {lack}: {}", listed(idle, 3)),
                }
            }
            Self::FromStatement { path, count } => {
                write!(out, "judging on {} from {}", counted(*count, "example"), shown(path))
            }
            Self::SettingsFrom { path, keys } => {
                write!(out, "taking {} from {}", listed(keys, 3), shown(path))
            }
            Self::Loose(paths) => {
                let paths = listed(paths.iter().map(|path| shown(path)), 3);
                write!(out, "leaving out what is in no problem's folder: {paths}")
            }
            Self::Reading(guess) => out.write_str(guess),
            Self::Rule(allowance) => out.write_str(&super::statement::allowance(allowance)),
            Self::Latest { word, chosen, others } => {
                write!(
                    out,
                    "{word} is the latest of that name, {chosen}, and not {}",
                    listed(others, 3)
                )
            }
            Self::NoCases { problem, folder } => {
                write!(
                    out,
                    "{problem} has no cases; put a NAME.in and a NAME.out in {}",
                    shown(folder)
                )
            }
            Self::WhichProblem { source, example } => write!(
                out,
                "{source} has no cases; add some, or name the problem that it solves, as in: {}",
                super::command([example.as_str(), "-s", source])
            ),
            Self::NoSolution { problem, folder } => write!(
                out,
                "{problem} has no solution; put a source file in {}, or give one with -s or --command",
                shown(folder)
            ),
        }
    }
}
