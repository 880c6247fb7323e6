//! `harness bless`

use super::{Jobs, build_reference, say_written};
use crate::author;
use crate::base::files::{self, shown};
use crate::base::progress::Progress;
use crate::base::text::words::counted;
use crate::build::Builder;
use crate::problem::discover::{self, Selection};
use crate::problem::{Case, Settings};
use crate::report;
use crate::rule::Judge;
use crate::rule::verdict::{Status, Verdict};
use crate::run::Pace;
use anyhow::Result;
use rayon::prelude::*;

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
        anyhow::Ok((answer.1.verdict != Verdict::Accepted).then_some(answer))
    };
    let answers = problem.cases.par_iter().map(ask).collect::<Result<Vec<_>>>()?;
    drop(progress);

    let (mut missing, mut differing) = (Vec::new(), Vec::new());
    for (case, answer) in problem.cases.iter().zip(&answers) {
        match (&case.expected, answer) {
            (_, None) => {}
            (None, Some((output, _))) => missing
                .push((discover::expected_path_for(&selected.home, &case.input), output.bytes()?)),
            (Some(path), Some(answer)) => differing.push((path, answer)),
        }
    }
    files::create_all(&missing)?;
    missing.iter().try_for_each(|(path, _)| say_written(&[path]))?;
    for (path, (output, ruling)) in &differing {
        report::say(&format!("{} differs from what {} gives", shown(path), reference.name()))?;
        report::print(|out| report::show_difference(out, ruling))?;
        if arguments.force {
            files::replace(path, &output.bytes()?)?;
            report::say(&format!("replaced {}", shown(path)))?;
        }
    }
    if missing.is_empty() && differing.is_empty() {
        report::say(&format!(
            "nothing to write: {} agrees on {}",
            reference.name(),
            counted(answers.len(), "case")
        ))?;
    } else if !differing.is_empty() && !arguments.force {
        report::say(&format!(
            "left {} unchanged; --force replaces what differs",
            counted(differing.len(), "expected file")
        ))?;
        return Ok(Status::Failure);
    }
    Ok(Status::Success)
}
