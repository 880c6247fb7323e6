//! The report of `stress`.

use super::advice;
use super::failure::{self, Failure};
use crate::author::Added;
use crate::base::files::shown;
use crate::base::text::words::{counted, grouped, listed};
use crate::base::text::{Blob, Excerpt, printable, printable_lines, units};
use crate::rule::verdict::Verdict;
use crate::stress::{
    Finding, GeneratorFailed, Inputs, Slowest, Stress, Summary, ValidatorFailed, Warning,
};
use crate::suite::Detail;
use colored::Colorize;
use std::fmt;
use std::io::{self, Write};

/// An input with more lines or bytes is described, and not printed.
const MOST_LINES: usize = 40;
const MOST_BYTES: u64 = 2000;

impl fmt::Display for GeneratorFailed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (cause, log) = (super::reason::tool_fault(&self.fault), printable_lines(&self.log));
        write!(formatter, "the generator failed for the seed {}: {cause}\n{log}", self.seed)
    }
}

impl fmt::Display for ValidatorFailed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the validator failed: {}", super::reason::tool_fault(&self.0))
    }
}

pub fn warn(summary: &Summary) {
    for warning in &summary.warnings {
        super::warning(&match warning {
            Warning::KeepsState(name) => format!("{name} answers differently after earlier calls, so each call had a fresh process"),
            Warning::IgnoresSeed => "the generator printed the same input for every seed; the seed is its first argument".into(),
            Warning::Undeclared(fault) => format!("the generator's input is outside the declared one, so it was not shrunk: {fault}"),
            Warning::NeitherEnds => "the reference gave no answer on this input either; if it is no brute force, the input may be illegal".into(),
            Warning::ShrinkingFailed(error) => format!("the search for a smaller input ended early: {error:#}"),
            Warning::ShrinkingRanOut(time) => format!("shrinking stopped after {}; a longer --duration gives it more time", units::duration(*time)),
        });
    }
}

pub(super) fn message(finding: &Finding) -> String {
    let said = finding.judged.ruling.reason.to_string();
    match (finding.player, finding.verdict()) {
        (Some(_), _) | (None, Verdict::Error) => said,
        (None, verdict @ (Verdict::TimeLimit | Verdict::MemoryLimit)) => {
            format!("the reference failed with {verdict}, and answered no input: {said}")
        }
        (None, verdict) => format!(
            "the reference failed with {verdict}: {said}\nif this input is illegal, rule it out with `where` in [input], or with an assert in the reference"
        ),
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
    let Some(finding) = &summary.finding else { return write_nothing_found(out, stress, summary) };
    write_finding(out, stress, summary, finding)?;
    let (time, seed) = (units::duration(summary.elapsed), stress.inputs.seed());
    writeln!(out, "\nfound at input {} in {time}, seed {seed}", grouped(summary.iterations))?;
    skipped(stress, summary).iter().try_for_each(|line| writeln!(out, "{}", line.dimmed()))?;
    match saved {
        Some(case) => {
            let words = if case.written.is_empty() { "already a case:" } else { "saved as" };
            writeln!(out, "{} {}", words.dimmed(), printable(shown(&case.input)))
        }
        None if finding.is_error() => writeln!(out, "{} {repeat}", "rerun:".dimmed()),
        None => writeln!(out, "{} {repeat} --save", "to keep it as a case:".dimmed()),
    }
}

fn against(stress: &Stress) -> String {
    stress.oracle.reference.map(|it| format!(" against {}", it.name())).unwrap_or_default()
}

fn write_nothing_found(out: &mut dyn Write, stress: &Stress, summary: &Summary) -> io::Result<()> {
    let names = listed(stress.players.iter().map(|player| player.name()), 8);
    let title = format!("{}: {names}{}", stress.judge.problem.name, against(stress));
    let rate = match summary.iterations as f64 / summary.elapsed.as_secs_f64() {
        rate @ ..1.0 if rate > 0.0 => format!("{:.1} s each", 1.0 / rate),
        rate => format!("{} a second", grouped(rate.round() as u64)),
    };
    let checks_answers = stress.oracle.reference.is_some() || stress.oracle.checks_alone;
    let sought = if checks_answers { "failure" } else { "crash, TLE or MLE" };
    let headline = format!("no {sought} in {}", counted(summary.iterations as usize, "input"));
    let (time, seed) = (units::duration(summary.elapsed), stress.inputs.seed());
    let figures = format!("in {time}, {rate}, seed {seed}");
    writeln!(out, "{}\n{} {}", printable(title).bold(), headline.green().bold(), figures.dimmed())?;
    summary.slowest.iter().try_for_each(|slowest| write_slowest(out, stress, slowest))?;
    write_gaps(out, stress, summary)
}

fn write_finding(
    out: &mut dyn Write,
    stress: &Stress,
    summary: &Summary,
    finding: &Finding,
) -> io::Result<()> {
    let (detail, input) =
        (Detail::new(&finding.trial, &finding.judged.execution)?, &finding.trial.input);
    let is_shrunk = input.len() < summary.original.len();
    let shape = summary.shape.as_ref().filter(|_| !is_readable(input));
    let shrunk = if is_shrunk {
        format!("shrunk from {}", units::size(summary.original.len()))
    } else {
        String::new()
    };
    failure::write(
        out,
        &Failure {
            verdict: if finding.is_error() { Verdict::Error } else { finding.verdict() },
            title: format!(
                "{}: {}{}",
                stress.judge.problem.name,
                stress.culprit(finding),
                if finding.player.is_some() { against(stress) } else { String::new() }
            ),
            message: &message(finding),
            ruling: &finding.judged.ruling,
            detail: Some(&detail),
            input_name: shrunk,
            input_lines: if shape.is_some() { 0 } else { MOST_LINES },
        },
    )?;
    if let Some(shape) = shape {
        failure::footer(
            out,
            &format!("input of {}:", units::size(input.len())),
            &printable(shape),
        )?;
    }
    // A generator may keep to rules that the declaration leaves out, and that shrinking broke.
    if matches!(stress.inputs, Inputs::Generated { .. })
        && summary.shape.is_some()
        && input.bytes()? != summary.original.bytes()?
    {
        let original = Excerpt::of(&summary.original)?;
        failure::excerpt(
            out,
            "the generator's own input,",
            "in case [input] allows more than it does",
            &original,
            MOST_LINES,
        )?;
    }
    Ok(())
}

fn is_readable(input: &Blob) -> bool {
    input.len() <= MOST_BYTES
        && input.bytes().is_ok_and(|it| it.split(|&byte| byte == b'\n').count() <= MOST_LINES + 1)
}

fn write_slowest(out: &mut dyn Write, stress: &Stress, slowest: &Slowest) -> io::Result<()> {
    let name = if stress.players.len() > 1 {
        format!(" for {}", stress.players[slowest.player].name())
    } else {
        String::new()
    };
    let times = format!("{} of {}", units::duration(slowest.time), units::duration(slowest.limit));
    let times = if slowest.time > slowest.limit / 2 { times.yellow().bold() } else { times.bold() };
    let shape = slowest.shape.clone().unwrap_or_else(|| {
        format!(
            "{} from the seed {}",
            units::size(slowest.bytes),
            stress.inputs.seed().wrapping_add(slowest.index)
        )
    });
    writeln!(
        out,
        "{} {times}, on {}",
        printable(format!("slowest{name}:")).dimmed(),
        printable(shape)
    )
}

/// What a search that found nothing did not look at.
fn write_gaps(out: &mut dyn Write, stress: &Stress, summary: &Summary) -> io::Result<()> {
    let (tally, mut lines) = (&summary.tally, Vec::from_iter(skipped(stress, summary)));
    let checked =
        if stress.oracle.checks_alone { "the checker alone" } else { "crashes and limits only" };
    match (stress.oracle.reference, stress.oracle.cap()) {
        (Some(reference), Some(cap)) => {
            let size = match cap.magnitude {
                1000.. if cap.is_short() => format!(
                    "at {} as large as {:.0e}",
                    counted(cap.values, "value"),
                    cap.magnitude as f64
                ),
                _ => format!("at about {}", counted(cap.values, "value")),
            };
            let inputs = counted(tally.uncompared as usize, "input");
            lines.push(format!(
                "{} could not keep up {size}, so {inputs} went without it: {checked}",
                reference.name()
            ));
        }
        (None, _) if !stress.oracle.checks_alone => {
            lines.push("answers were not checked; name a reference with --against, or with `reference` in problem.toml".into());
        }
        (None, _) if !stress.judge.is_interactive() => {
            lines.push("no reference, so answers were judged by the checker alone".into())
        }
        _ => {}
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line).dimmed()))?;
    let Some(doubt) = &tally.doubt else { return Ok(()) };
    let inputs = counted(tally.unjudged as usize, "input");
    writeln!(
        out,
        "{} on {inputs}, where the answer differs from the reference's but may be right too",
        super::badge(Verdict::Unjudged)
    )?;
    doubt.hint.iter().try_for_each(|hint| {
        writeln!(out, "  {} {}", "hint:".cyan(), printable(advice::hint(hint)))
    })
}

/// The shares of inputs that a condition, the validator and the reference ruled out.
pub(super) fn shares(stress: &Stress, summary: &Summary) -> [f64; 3] {
    let (tally, (rejected, shown)) =
        (&summary.tally, stress.validator.as_ref().map_or((0, 0), |it| it.share()));
    let share = |part: u64, whole: u64| part as f64 / whole.max(1) as f64;
    [
        share(tally.unmet, tally.unmet + tally.tried + tally.rejected + rejected),
        share(rejected, shown),
        share(tally.rejected, tally.rejected + tally.tried),
    ]
}

fn skipped(stress: &Stress, summary: &Summary) -> Option<String> {
    let causes =
        ["broke a condition", "were rejected by the validator", "were rejected by the reference"];
    let shares = shares(stress, summary).into_iter().zip(causes).filter(|(share, _)| *share > 0.0);
    let parts: Vec<String> =
        shares.map(|(share, cause)| format!("{}% {cause}", (100.0 * share).ceil())).collect();
    (!parts.is_empty()).then(|| format!("inputs skipped: {}", listed(parts, 3)))
}
