//! The report of `--input`: what each solution gives for an input that is not one of the cases.

use super::badge;
use super::failure::{self, Failure};
use base::text::{printable, printable_lines};
use base::verdict::Verdict;
use colored::Colorize;
use judge::rule::Judged;
use judge::run::Trial;
use judge::suite::Detail;
use problem::Solution;
use std::io::{self, Write};

pub struct Answered<'a> {
    pub solution: &'a Solution,
    pub judged: Judged,
}

pub fn write(out: &mut dyn Write, trial: &Trial, answers: &[Answered]) -> io::Result<()> {
    for (index, Answered { solution, judged }) in answers.iter().enumerate() {
        let Judged { execution, ruling } = judged;
        if index > 0 {
            writeln!(out)?;
        }
        let Some(usage) = execution.usage.filter(|_| ruling.verdict.is_clean()) else {
            let detail = Detail::new(trial, execution)?;
            let failure = Failure {
                verdict: ruling.verdict,
                title: solution.name.clone(),
                message: &ruling.reason.to_string(),
                ruling,
                detail: Some(&detail),
                input_name: String::new(),
                input_lines: 0,
            };
            failure::write(out, &failure)?;
            continue;
        };
        // A checker or interactor can rule without an expected answer.
        let verdict =
            (ruling.verdict == Verdict::Accepted).then(|| format!("{} ", badge(ruling.verdict)));
        let cost = super::cost(usage).join(", ");
        let name = printable(&solution.name).bold();
        writeln!(out, "{}{name}  {}", verdict.unwrap_or_default(), cost.dimmed())?;
        match execution.output.bytes()?.trim_ascii_end() {
            [] => writeln!(out, "{}", "(no output)".dimmed())?,
            output => writeln!(out, "{}", printable_lines(output))?,
        }
        failure::log(out, &execution.log, usize::MAX)?;
        failure::hint(out, ruling)?;
    }
    Ok(())
}
