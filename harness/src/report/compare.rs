//! The report of `compare` for a person. Its tables are also those of `--format markdown`.

use super::{badge, paint, plot, table, width};
use base::text::words::{counted, grouped, listed};
use base::text::{printable, printable_lines, units};
use base::verdict::Verdict;
use colored::Colorize;
use judge::compare::{
    AnswerGroup, ComparedSolution, Comparison, Curve, Disagreement, Ratio, Scaling, WhyUnranked,
};
use judge::rule::Reason;
use judge::suite::Row;
use std::io::{self, Write};

const DISAGREEMENTS_SHOWN: usize = 5;
const BAR: f64 = 24.0;

pub(super) const TIMING_LABELS: [&str; 7] =
    ["solution", "median", "spread", "relative", "memory", "", ""];

pub(super) type Table = Vec<Vec<String>>;

pub fn write(out: &mut dyn Write, comparison: &Comparison, flags: &str) -> io::Result<()> {
    super::blocks::write_set_up_failures(out, &comparison.results, flags)?;
    conclusions(comparison).iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    writeln!(out, "{}\n", agreement(comparison))?;
    if comparison.results.rows.iter().any(|row| row.verdict() != Verdict::Accepted) {
        let matrix = matrix(comparison);
        table::write(out, 0, &"<".repeat(matrix[0].len()), &matrix)?;
        writeln!(out)?;
    }
    for disagreement in comparison.disagreements.iter().take(DISAGREEMENTS_SHOWN) {
        let case = printable(&comparison.built_problem.problem().cases[disagreement.case].name);
        writeln!(out, "{} {}", heading(disagreement.is_certain(), ""), case.bold())?;
        let rows = groups(comparison, disagreement).into_iter();
        let clip = |cell: String| console::truncate_str(&cell, width() / 2, "…").into_owned();
        table::write(
            out,
            2,
            "<<<<",
            &rows.map(|row| row.into_iter().map(clip).collect()).collect::<Table>(),
        )?;
        writeln!(out)?;
    }
    if let Some(rest @ [_, ..]) = comparison.disagreements.get(DISAGREEMENTS_SHOWN..) {
        let cases = rest
            .iter()
            .map(|dispute| printable(&comparison.built_problem.problem().cases[dispute.case].name));
        let heading = heading(rest.iter().all(Disagreement::is_certain), "also ");
        writeln!(out, "{heading} {}\n", listed(cases, usize::MAX))?;
    }

    writeln!(out, "{}", method(comparison).dimmed())?;
    let is_timed = comparison.entries.iter().any(|entry| entry.timing.is_some());
    let labels = is_timed.then(|| TIMING_LABELS.map(|label| label.dimmed().to_string()).into());
    table::write(
        out,
        2,
        "<>><><<",
        &labels.into_iter().chain(timings(comparison)).collect::<Table>(),
    )?;
    if let Some(scaling) = &comparison.scaling {
        writeln!(out)?;
        plot::write(out, &scaling.curves, width().min(80))?;
        table::write(out, 2, "<<<<", &growth(comparison, scaling))?;
    }
    Ok(())
}

fn heading(is_certain: bool, also: &str) -> colored::ColoredString {
    match is_certain {
        true => format!("they {also}disagree on").red(),
        false => format!("they {also}differ on").yellow(),
    }
}

pub(super) fn agreement(comparison: &Comparison) -> String {
    let results = &comparison.results;
    let disagreements = &comparison.disagreements;
    let count = comparison.built_problem.problem().cases.len();
    let cases = counted(count, "case");
    let differing = disagreements.len();
    if disagreements.iter().any(Disagreement::is_certain) {
        return format!("Their answers differ on {differing} of {cases}.").red().to_string();
    } else if differing > 0 {
        let doubt = "and nothing tells whether all are right";
        return format!("Their answers differ on {differing} of {cases}, {doubt}.")
            .yellow()
            .to_string();
    }
    let lacks_expected = |row: &Row| matches!(row.ruling.reason, Reason::NoExpected);
    let unanswered = (0..count).filter(|case| results.on_case(*case).any(lacks_expected)).count();
    let sentence = match comparison.entries.len() {
        _ if !results
            .rows
            .iter()
            .all(|row| row.verdict() == Verdict::Accepted || lacks_expected(row)) =>
        {
            format!("Not every verdict on {cases} is AC")
        }
        1 if unanswered > 0 => format!("There is no expected answer for {unanswered} of {cases}"),
        _ if unanswered > 0 => {
            format!("They agree on {cases}, {unanswered} with no expected answer")
        }
        1 => format!("It passes {cases}"),
        2 => format!("Both pass {cases}"),
        all => format!("All {all} pass {cases}"),
    };
    let at_scale = if comparison.agree() { "" } else { ", but answers differ on generated inputs" };
    format!("{sentence}{at_scale}.")
}

/// A header, a row for each case on which something is wrong, and one for the rest.
pub(super) fn matrix(comparison: &Comparison) -> Table {
    let problem = comparison.built_problem.problem();
    let names = comparison.entries.iter().map(|entry| printable(&entry.name));
    let mut table = vec![
        [printable(&problem.name)]
            .into_iter()
            .chain(names)
            .map(|name| name.bold().to_string())
            .collect(),
    ];
    let mut passed_by_all = 0;
    for (index, case) in problem.cases.iter().enumerate() {
        let verdicts = || comparison.results.on_case(index).map(|row| row.verdict());
        if verdicts().all(|verdict| verdict == Verdict::Accepted) {
            passed_by_all += 1;
        } else {
            let cells = verdicts().map(|verdict| paint(verdict, verdict.code()).to_string());
            table.push([printable(&case.name)].into_iter().chain(cells).collect());
        }
    }
    if passed_by_all > 0 {
        let label = counted(passed_by_all, if table.len() > 1 { "other case" } else { "case" });
        let cells = comparison.entries.iter().map(|_| paint(Verdict::Accepted, "AC").to_string());
        table.push([label].into_iter().chain(cells).collect());
    }
    table
}

/// A row for each group: its verdict, its solutions, their answer and how that differs.
pub(super) fn groups(comparison: &Comparison, disagreement: &Disagreement) -> Table {
    let row = |group: &AnswerGroup| {
        let names =
            listed(group.solutions.iter().map(|&at| printable(&comparison.entries[at].name)), 8);
        let answer = printable(group.answer.start.trim_ascii_end());
        let answer = console::truncate_str(&answer, 30, "…").into_owned();
        let difference =
            printable_lines(group.difference.as_ref().map(ToString::to_string).unwrap_or_default())
                .replace('\n', " ");
        vec![badge(group.verdict).to_string(), names, answer, difference]
    };
    disagreement.groups.iter().map(row).collect()
}

pub(super) fn method(comparison: &Comparison) -> String {
    let timings = || comparison.entries.iter().filter_map(|entry| entry.timing.as_ref());
    let Some(samples) = timings().map(|timing| timing.samples).min() else {
        return "Nothing could be timed.".into();
    };
    let what =
        match (timings().any(|timing| timing.is_call), timings().any(|timing| !timing.is_call)) {
            (true, false) => "Time of the call alone",
            (false, _) => "CPU time of the process",
            (true, true) => "Time of the call alone for functions and CPU time for programs,",
        };
    format!("{what} for an average case; median of {samples} samples.")
}

/// Name, median, spread, ratio, memory, bar and remark, from fastest to slowest.
pub(super) fn timings(comparison: &Comparison) -> Table {
    let timed = comparison.entries.iter().filter_map(|entry| entry.timing.as_ref());
    let slowest = timed.map(|timing| timing.median_ns).fold(0.0, f64::max);
    let row = |entry: &ComparedSolution| {
        let name = printable(&entry.name);
        let Some(timing) = &entry.timing else {
            let verdict = if entry.verdict.is_clean() {
                "it failed on a rerun".into()
            } else {
                badge(entry.verdict).to_string()
            };
            return vec![name, format!("not timed: {verdict}")];
        };
        let may_win = timing.ratio.is_some_and(|ratio| ratio.may_win);
        let ratio = match timing.ratio {
            Some(ratio) if ratio.is_fastest => "fastest".green().to_string(),
            Some(ratio) => times(ratio),
            None => String::new(),
        };
        let bar = "█".repeat((BAR * timing.median_ns / slowest).round().max(1.0) as usize);
        let why_unranked = entry.why_unranked.map(|why_unranked| match why_unranked {
            WhyUnranked::Verdict => badge(entry.verdict).to_string(),
            WhyUnranked::Disputed => "disputed".into(),
            WhyUnranked::Declared => "declared to fail".into(),
            WhyUnranked::FailsAtScale => "fails on a generated input".into(),
        });
        let remarks = [
            why_unranked.map(|why| format!("{why}, so not ranked")),
            timing.keeps_state.then(|| "may keep state, so every call had a fresh process".into()),
            timing.setup.map(|time| format!("with {} outside the call", units::duration(time))),
        ];
        vec![
            name,
            units::nanoseconds(timing.median_ns),
            format!("± {}", units::nanoseconds(timing.spread_ns)).dimmed().to_string(),
            ratio,
            entry.memory.map_or(super::MISSING.into(), units::size).dimmed().to_string(),
            if may_win { bar.cyan() } else { bar.dimmed() }.to_string(),
            remarks.into_iter().flatten().collect::<Vec<_>>().join("; "),
        ]
    };
    comparison.ranking().into_iter().map(row).collect()
}

fn times(ratio: Ratio) -> String {
    let decimals = if ratio.value < 10.0 { 2 } else { 1 };
    format!("{:.decimals$}× ± {:.decimals$}", ratio.value, ratio.margin())
}

/// A sentence that compares each ranked solution with the next.
pub(super) fn conclusions(comparison: &Comparison) -> Vec<String> {
    let ranked = comparison.ranking().into_iter().filter_map(|entry| {
        Some((
            printable(&entry.name).bold(),
            entry.timing.as_ref()?.ratio.filter(|ratio| ratio.may_win)?,
        ))
    });
    let sentence = |pair: &[(colored::ColoredString, Ratio)]| {
        let first = &pair[0].0;
        let second = &pair[1].0;
        let ratio = pair[1].1.over(pair[0].1);
        match ratio.is_clearly_slower() {
            true => format!("{first} is {} faster than {second}.", times(ratio)),
            false => format!("There is no clear difference between {first} and {second}."),
        }
    };
    ranked.collect::<Vec<_>>().windows(2).map(sentence).collect()
}

/// Mark, name, growth, and the time at the largest input beside the limit.
pub(super) fn growth(comparison: &Comparison, scaling: &Scaling) -> Table {
    let limit = comparison.built_problem.problem().settings.time();
    let row = |(index, curve): (usize, &Curve)| {
        let growth = match (curve.disputed_at, scaling.largest, curve.exponent()) {
            (Some(size), ..) => {
                let size = grouped(size as u64);
                format!("answers differ from n = {size}; try stress").red().to_string()
            }
            (_, None, _) => "every legal input is of one size".into(),
            (.., Some(exponent)) if exponent < 0.25 => "hardly grows".into(),
            (.., Some(exponent)) => format!("grows as n^{exponent:.1}"),
            (.., None) => String::new(),
        };
        let place = scaling
            .largest
            .map(|size| format!(" at n = {}", grouped(size as u64)))
            .unwrap_or_default();
        let largest = match (curve.failed_at, curve.time_at(scaling.largest.unwrap_or(1))) {
            (None, Some((time, measured))) => {
                let text = format!(
                    "{}{}{place}",
                    if measured { "" } else { "an estimated " },
                    units::nanoseconds(time)
                );
                let text = if time > limit.as_nanos() as f64 { text.red() } else { text.green() };
                format!("{text}, limit {}", units::duration(limit))
            }
            (Some(size), _) => format!("crashed or passed a limit at n = {}", grouped(size as u64))
                .red()
                .to_string(),
            (None, None) => "too slow to measure further".red().to_string(),
        };
        vec![
            plot::mark(index).to_string(),
            printable(&comparison.entries[curve.solution].name),
            growth,
            largest,
        ]
    };
    scaling.curves.iter().enumerate().map(row).collect()
}
