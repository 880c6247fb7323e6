//! `harness bless`

use super::{Jobs, build_reference, say_written};
use crate::author;
use crate::base::files::{self, shown};
use crate::base::progress::Progress;
use crate::base::text::words::counted;
use crate::build::Builder;
use crate::judge::Judge;
use crate::problem::discover::{self, Selection};
use crate::problem::{Case, Settings};
use crate::report;
use crate::rule::verdict::{Status, Verdict};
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
    let problem = arguments.selection.open_one(
        &arguments.problem,
        &arguments.settings,
        &builder.languages,
    )?;
    report::warnings(&problem.warnings);
    let is_named =
        arguments.selection.names_solutions() || files::absolute(&arguments.problem).is_file();
    let reference = match &problem.chosen[..] {
        [only] if is_named && arguments.against.is_none() => only.clone(),
        _ => problem.reference(arguments.against.as_deref())?,
    };
    let (built, judge) =
        (build_reference(&reference, &problem, &builder)?, Judge::new(&problem, &builder)?);

    let progress = Progress::new("running the reference", Some(problem.cases.len()));
    let ask = |case: &Case, jobs| {
        let outcome = author::ask_reference(
            &judge,
            &built,
            &reference.name,
            &judge.load(case, built.style)?,
            jobs,
        )?;
        progress.advance();
        anyhow::Ok((outcome.verdict != Verdict::Accepted).then_some(outcome))
    };
    let jobs = rayon::current_num_threads();
    let mut outcomes =
        problem.cases.par_iter().map(|case| ask(case, jobs)).collect::<Result<Vec<_>>>()?;
    for (case, outcome) in problem.cases.iter().zip(&mut outcomes) {
        if outcome.as_ref().is_some_and(|outcome| outcome.is_borderline) {
            *outcome = ask(case, 1)?;
        }
    }
    drop(progress);

    let (mut missing, mut differing) = (Vec::new(), Vec::new());
    for (case, outcome) in problem.cases.iter().zip(&outcomes) {
        match (&case.expected, outcome) {
            (_, None) => {}
            (None, Some(outcome)) => missing.push((
                discover::expected_path_for(&problem, &case.input),
                outcome.output.bytes()?,
            )),
            (Some(path), Some(outcome)) => differing.push((path, outcome)),
        }
    }
    files::create_all(&missing)?;
    missing.iter().try_for_each(|(path, _)| say_written(&[path]))?;
    for (path, outcome) in &differing {
        report::say(&format!("{} differs from what {} gives", shown(path), reference.name))?;
        report::print(|out| report::show_difference(out, outcome))?;
        if arguments.force {
            files::replace(path, &outcome.output.bytes()?)?;
            report::say(&format!("replaced {}", shown(path)))?;
        }
    }
    if missing.is_empty() && differing.is_empty() {
        report::say(&format!(
            "nothing to write: {} agrees on {}",
            reference.name,
            counted(outcomes.len(), "case")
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
