//! `harness --input`

use crate::report;
use crate::report::input::Answered;
use anyhow::{Result, bail};
use base::text::{self, Blob};
use base::verdict::{Status, Verdict};
use judge::rule::Judged;
use judge::run::{Execution, Pace, Trial};
use judge::suite;
use problem::{Note, Selected};
use toolchain::build::Builder;

/// The lines that were given, or standard input for `-`.
pub fn read(lines: &[String]) -> Result<Blob> {
    let text = match lines {
        [only] if only == "-" => super::add::ask("Type the input. End with Enter and Ctrl-D.")?,
        _ => lines.join("\n"),
    };
    text::with_plain_line_ends(text.into())
}

pub fn run(selected: &Selected, input: Blob, builder: &Builder, is_json: bool) -> Result<Status> {
    if selected.chosen.is_empty() {
        let (problem, folder) = (selected.problem.name.clone(), selected.home.solutions.clone());
        bail!(Note::NoSolution { problem, folder });
    }
    let built_problems = suite::prepare(std::slice::from_ref(selected), builder)?;
    let (judge, trial) = (&built_problems[0].judge, Trial::new(input));
    let mut answers = Vec::new();
    for (solution, runner) in selected.chosen.iter().zip(&built_problems[0].runners) {
        let judged = match runner {
            Ok(runner) => {
                let mut judged = judge.judge(runner, &trial, Pace::Alone)?;
                judge.trace(&mut judged, runner, &trial)?;
                judged
            }
            Err(unbuilt) => {
                Judged { execution: Execution::default(), ruling: (*unbuilt.ruling).clone() }
            }
        };
        answers.push(Answered { solution, judged });
    }
    report::notes::of_builds(&built_problems, selected.problem.settings.debug);
    report::print(|out| match is_json {
        true => report::json::input(out, &selected.problem.name, &answers),
        false => report::input::write(out, &trial, &answers),
    })?;
    let status = |answered: &Answered| match answered.judged.ruling.verdict {
        Verdict::Error => Status::Error,
        verdict if verdict.is_failure() && answered.solution.expectation.is_none() => {
            Status::Failure
        }
        _ => Status::Success,
    };
    Ok(answers.iter().map(status).max().unwrap_or(Status::Success))
}
