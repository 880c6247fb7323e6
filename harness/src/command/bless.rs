//! `harness bless`

use super::{Jobs, build_reference, say_written};
use crate::author;
use crate::base::files::{self, shown};
use crate::base::parallel;
use crate::base::progress::Progress;
use crate::base::text::Blob;
use crate::base::text::words::counted;
use crate::build::Builder;
use crate::problem::discover::{self, Selection};
use crate::problem::{Case, Selected, Settings};
use crate::report;
use crate::rule::verdict::Status;
use crate::rule::{Judge, Ruling};
use crate::run::Pace;
use anyhow::Result;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  harness bless terrain
  harness bless terrain --against kruskal --case flat --force")]
pub struct Arguments {
    /// A problem's name, a folder of cases or a source file
    problem: String,
    /// The trusted solution [default: `reference` in problem.toml]
    #[arg(long, value_name = "NAME|FILE")]
    against: Option<String>,
    /// Also replace expected files that the reference disagrees with
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    arguments.jobs.start()?;
    let builder = Builder::new()?;
    let selected = arguments.selection.open_one(
        &arguments.problem,
        &arguments.settings,
        &builder.languages,
    )?;
    report::notes::write(&selected.notes);
    let problem = &selected.problem;
    let is_named =
        arguments.selection.names_solutions() || files::absolute(&arguments.problem).is_file();
    let reference = match &selected.chosen[..] {
        [only] if is_named && arguments.against.is_none() => only.clone(),
        _ => problem.reference(arguments.against.as_deref())?,
    };
    let reference = build_reference(&reference, &selected, &builder)?;
    let judge = Judge::new(problem, &builder)?;

    let progress = Progress::new("running the reference", Some(problem.cases.len()));
    let ask = |case: &Case| {
        let (trial, pace) =
            (judge.load(case, reference.style())?, Pace::among(problem.cases.len()));
        let answer = author::ask_reference(&judge, &reference, &trial, pace)?;
        progress.advance();
        anyhow::Ok(answer)
    };
    let answers = parallel::try_map(&problem.cases, ask)?;
    drop(progress);
    write_answers(&selected, &answers, reference.name(), arguments.force)
}

/// `answers` has one for each case, with the ruling on it.
fn write_answers(
    selected: &Selected,
    answers: &[(Blob, Ruling)],
    reference: &str,
    force: bool,
) -> Result<Status> {
    let (mut missing, mut differing) = (Vec::new(), Vec::new());
    for (case, answer) in selected.problem.cases.iter().zip(answers) {
        match (&case.expected, answer) {
            (None, (output, _)) => missing
                .push((discover::expected_path_for(&selected.home, &case.input), output.bytes()?)),
            (Some(_), (_, ruling)) if ruling.verdict.is_clean() => {}
            (Some(path), answer) => differing.push((path, answer)),
        }
    }
    files::create_all(&missing)?;
    missing.iter().try_for_each(|(path, _)| say_written(&[path]))?;
    for (path, (output, ruling)) in &differing {
        report::say(&format!("{} differs from what {reference} gives", shown(path)))?;
        report::print(|out| report::show_difference(out, ruling))?;
        if force {
            // An exact check reads the file's bytes as they are.
            let is_exact = selected.problem.settings.check == Some(crate::rule::check::Mode::Exact);
            let write = if is_exact { files::replace } else { files::rewrite };
            write(path, &output.bytes()?)?;
            report::say(&format!("replaced {}", shown(path)))?;
        }
    }
    let unconfirmed = answers.iter().filter(|(_, ruling)| ruling.is_unconfirmed()).count();
    report::note_unconfirmed(answers.iter().map(|(_, ruling)| ruling));
    if missing.is_empty() && differing.is_empty() {
        let others = match unconfirmed {
            0 => String::new(),
            count => format!(", and gives another answer on {count}"),
        };
        let agreed = counted(answers.len() - unconfirmed, "case");
        report::say(&format!("nothing to write: {reference} agrees on {agreed}{others}"))?;
    } else if !differing.is_empty() && !force {
        report::say(&format!(
            "left {} unchanged; --force replaces what differs",
            counted(differing.len(), "expected file")
        ))?;
        return Ok(Status::Failure);
    }
    Ok(Status::Success)
}
