//! The report of `stress` for a person.

use super::failure::{self, Failure};
use crate::author::Added;
use crate::base::files::shown;
use crate::base::text::words::{counted, grouped, listed};
use crate::base::text::{printable, printable_lines, units};
use crate::rule::verdict::Verdict;
use crate::stress::{Finding, GeneratorFailed, Stress, Summary};
use crate::suite::Detail;
use colored::Colorize;
use std::io::{self, Write};

impl std::fmt::Display for GeneratorFailed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (cause, log) = (super::reason::tool_fault(&self.fault), printable_lines(&self.log));
        write!(formatter, "the generator failed for the seed {}: {cause}\n{log}", self.seed)
    }
}

pub(super) fn message(finding: &Finding) -> String {
    let said = finding.judged.ruling.reason.to_string();
    match (finding.player, finding.verdict()) {
        (Some(_), _) | (None, Verdict::Error) => said,
        (None, verdict @ (Verdict::TimeLimit | Verdict::MemoryLimit)) => {
            format!(
                "the reference failed with {verdict}: {said}\n--max-size N keeps declared inputs small enough for a brute force"
            )
        }
        (None, verdict) => format!("the reference failed with {verdict}: {said}"),
    }
}

/// `repeat` is the command that gives the same result.
pub fn write(
    out: &mut dyn Write,
    stress: &Stress,
    summary: &Summary,
    repeat: &str,
    saved: Option<&Added>,
) -> io::Result<()> {
    let (problem, seed) = (&stress.judge.problem.name, stress.inputs.seed());
    let time = units::duration(summary.elapsed);
    let Some(finding) = &summary.finding else {
        let names = listed(stress.players.iter().map(|player| player.name()), 8);
        let against = stress
            .reference
            .as_ref()
            .map(|it| format!(" against {}", it.name()))
            .unwrap_or_default();
        let rate = grouped((summary.iterations as f64 / summary.elapsed.as_secs_f64()) as u64);
        let headline = format!("no failure in {}", counted(summary.iterations as usize, "input"));
        writeln!(out, "{}", printable(format!("{problem}: {names}{against}")).bold())?;
        return writeln!(
            out,
            "{} {}",
            headline.green().bold(),
            format!("in {time}, {rate} a second, seed {seed}").dimmed()
        );
    };

    let detail = Detail::new(&finding.trial, &finding.judged.execution)?;
    let against = stress.reference.as_ref().filter(|_| finding.player.is_some());
    let against =
        against.map(|reference| format!(" against {}", reference.name())).unwrap_or_default();
    let (before, after) = (summary.size_before, finding.trial.input.len());
    let shrunk =
        if after < before { format!("shrunk from {}", units::size(before)) } else { String::new() };
    failure::write(
        out,
        &Failure {
            verdict: if finding.is_error() { Verdict::Error } else { finding.verdict() },
            title: format!("{problem}: {}{against}", stress.culprit(finding)),
            message: &message(finding),
            ruling: &finding.judged.ruling,
            detail: Some(&detail),
            input_name: shrunk,
            input_lines: 40,
        },
    )?;
    writeln!(out, "\nfound at input {} in {time}, seed {seed}", grouped(summary.iterations))?;
    match saved {
        Some(case) => {
            let words = if case.written.is_empty() { "already a case:" } else { "saved as" };
            writeln!(out, "{} {}", words.dimmed(), printable(shown(&case.input)))
        }
        None if finding.is_error() => writeln!(out, "{} {repeat}", "rerun:".dimmed()),
        None => writeln!(out, "{} {repeat} --save", "to keep it as a case:".dimmed()),
    }
}
