//! The words for what was chosen, left out or could not be read.

use base::text::words::listed;
use judge::run::Runner;
use judge::suite::BuiltProblem;
use problem::Note;
use std::collections::{BTreeMap, BTreeSet};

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
                | Note::FromTool { .. }
                | Note::Unclaimed { .. }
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
            let name = runner.name();
            let files = listed(guessed, 2);
            super::note(&format!("{name} names {files}, so it was given such files for each case"));
        }
    }
}

/// What was chosen in building, what the debug variant changes, and what the compilers warned of if that is wanted.
pub fn of_builds(built_problems: &[BuiltProblem], with_warnings: bool) {
    let runners =
        || built_problems.iter().flat_map(|built_problem| &built_problem.runners).flatten();
    if built_problems.iter().any(|built_problem| built_problem.problem().settings.debug) {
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
    for runner in runners().filter(|runner| with_warnings && !runner.built.warnings().is_empty()) {
        super::warning(&format!("from compiling {}:\n{}", runner.name(), runner.built.warnings()));
    }
}

/// Which solutions got the language that their package asks for, and which did not.
fn of_languages<'a>(runners: impl Iterator<Item = &'a Runner>) {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for runner in runners {
        let wanted =
            runner.solution.build_options.as_ref().and_then(|build_options| build_options.language);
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
