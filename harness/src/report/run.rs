//! The report of `run` for a person: the failures, and then a line for each solution.

use super::failure::{self, Failure};
use super::{badge, command, paint, scores, table};
use crate::base::files::shown;
use crate::base::text::words::{counted, grouped, listed};
use crate::base::text::{printable, units};
use crate::build::{Source, is_in_cache};
use crate::problem::{Case, Home, Solution};
use crate::rule::verdict::{Status, Verdict};
use crate::suite::{Results, Row, Standing};
use colored::Colorize;
use std::io::{self, Write};
use std::time::Duration;

const BLOCKS_PER_SOLUTION: usize = 2;
const MOST_BLOCKS: usize = 6;
/// Of more than this, only those that need attention are listed.
const MOST_PROBLEMS: usize = 26;
/// A shorter wait is only that of finding the builds in the cache.
const NOTABLE_BUILD: Duration = Duration::from_millis(100);

/// A failure, and the others that would read just the same.
struct Block<'a> {
    standing: &'a Standing<'a>,
    row: &'a Row,
    solutions: Vec<&'a str>,
    cases: std::collections::BTreeSet<usize>,
}

/// `flags` are those that a rerun needs too.
pub fn write(
    out: &mut dyn Write,
    results: &Results,
    flags: &str,
    is_verbose: bool,
) -> io::Result<()> {
    if is_verbose {
        super::verbose::write(out, results)?;
    }
    let standings: Vec<Standing> = results.standings().collect();
    write_failures(out, &standings, flags)?;
    write_standings(out, &standings, is_verbose)?;
    if results.rows.is_empty() { Ok(()) } else { conclusion(out, results, &standings) }
}

/// One table, with its labels once and a title over each problem's rows.
fn write_standings(
    out: &mut dyn Write,
    standings: &[Standing],
    is_verbose: bool,
) -> io::Result<()> {
    // Sources that were named one by one are problems apart, but may well share their cases.
    let share_cases = |a: &Standing, b: &Standing| {
        let [a, b] = [a, b].map(|one| one.problem.cases.iter().map(|case| &case.input));
        a.eq(b)
    };
    let same = |a: &Standing, b: &Standing| a.problem.name == b.problem.name && share_cases(a, b);
    let mut groups: Vec<&[Standing]> = standings.chunk_by(same).collect();
    let all = groups.len();
    if all > MOST_PROBLEMS && !is_verbose {
        groups.retain(|group| {
            group.iter().any(|one| one.surprises().next().is_some() || one.unmet.is_some())
        });
    }
    let labels = ["", "", "passed", "time", "memory", ""].map(|label| label.dimmed().to_string());
    let rows = groups.iter().copied().flatten().map(standing_line);
    let rows: Vec<_> = [labels.into()].into_iter().chain(rows).collect();
    let mut lines = table::lines("<<>>><", &rows).into_iter();
    let mut labels =
        lines.next().filter(|_| groups.iter().copied().flatten().any(|it| it.peak().is_some()));
    for group in &groups {
        let (name, cases) = (printable(&group[0].problem.name), group[0].problem.cases.len());
        writeln!(out, "{}  {}", name.bold(), counted(cases, "case").dimmed())?;
        let own = labels.take().into_iter().chain(lines.by_ref().take(group.len()));
        own.into_iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        scores::write(out, group)?;
    }
    if groups.len() < all {
        let passed =
            format!("{} of {}", grouped((all - groups.len()) as u64), counted(all, "problem"));
        writeln!(out, "{} {}", passed.bold(), "passed every case; -v lists them".dimmed())?;
    }
    Ok(())
}

pub(super) fn write_failures(
    out: &mut dyn Write,
    standings: &[Standing],
    flags: &str,
) -> io::Result<()> {
    let blocks = blocks(standings);
    blocks.iter().try_for_each(|block| write_block(out, block, flags))?;
    let surprises = standings.iter().flat_map(Standing::surprises);
    if let hidden @ 1.. =
        surprises.filter(|row| !blocks.iter().any(|block| block.covers(row))).count()
    {
        let text =
            format!("{} not shown; -s and --case pick one out", counted(hidden, "more result"));
        writeln!(out, "{}\n", text.dimmed())?;
    }
    Ok(())
}

/// Only the failures that are nobody else's business to show: CE and ERROR.
pub(super) fn write_set_up_failures(
    out: &mut dyn Write,
    results: &Results,
    flags: &str,
) -> io::Result<()> {
    let standings: Vec<Standing> = results.standings().collect();
    let mut blocks = blocks(&standings).into_iter();
    blocks.try_for_each(|it| {
        if it.row.verdict() >= Verdict::CompileError {
            write_block(out, &it, flags)
        } else {
            Ok(())
        }
    })
}

fn blocks<'a>(standings: &'a [Standing<'a>]) -> Vec<Block<'a>> {
    let mut blocks: Vec<Block> = Vec::new();
    // In turn, so that no kind crowds out a graver one. Every solution's CE or ERROR is shown.
    let kinds = [
        (Verdict::CompileError..=Verdict::Error, usize::MAX),
        (Verdict::Partial..=Verdict::RuntimeError, MOST_BLOCKS),
        (Verdict::Unjudged..=Verdict::Unjudged, MOST_BLOCKS / 2),
    ];
    for (verdicts, most) in kinds {
        let start = blocks.len();
        for standing in standings {
            let (name, mut own) = (standing.solution.name.as_str(), 0);
            for row in standing.surprises().filter(|row| verdicts.contains(&row.verdict())) {
                let has_room = own < BLOCKS_PER_SOLUTION && blocks.len() - start < most;
                if let Some(block) = blocks.iter_mut().find(|block| block.covers(row)) {
                    if !block.solutions.contains(&name) {
                        block.solutions.push(name);
                        own += 1;
                    }
                    block.cases.insert(row.pair.case);
                } else if has_room
                    && (row.detail.is_some() || row.verdict() >= Verdict::CompileError)
                {
                    let cases = [row.pair.case].into();
                    blocks.push(Block { standing, row, solutions: vec![name], cases });
                    own += 1;
                }
            }
        }
    }
    blocks
}

impl Block<'_> {
    fn covers(&self, other: &Row) -> bool {
        let (ours, theirs) = (self.row.pair, other.pair);
        let outputs = [self.row, other].map(|row| row.detail.as_ref().map(|detail| &detail.output));
        (ours.lineup, self.row.verdict()) == (theirs.lineup, other.verdict())
            && self.row.ruling.reason.to_string() == other.ruling.reason.to_string()
            && match other.verdict() {
                Verdict::WrongAnswer | Verdict::Partial | Verdict::Unjudged => {
                    ours.case == theirs.case && outputs[0] == outputs[1]
                }
                Verdict::CompileError | Verdict::Error => true,
                _ => ours.solution == theirs.solution,
            }
    }
}

fn write_block(out: &mut dyn Write, block: &Block, flags: &str) -> io::Result<()> {
    let Block { standing, row, .. } = block;
    let (problem, case) = (standing.problem, standing.case(row));
    let mut title = format!("{}: {}", problem.name, listed(&block.solutions, 4));
    if row.detail.is_some() {
        title += &format!(" on {}", case.name);
        if block.cases.len() > 1 {
            title += &format!(" and {}", counted(block.cases.len() - 1, "more case"));
        }
    }
    let (message, detail) = (&row.ruling.reason.to_string(), row.detail.as_deref());
    let (ruling, home) = (&*row.ruling, &standing.selected.home);
    // The message of an ERROR has the place in the file already.
    let input_lines = if row.verdict() == Verdict::Error { 0 } else { 8 };
    let input_name = if is_in_cache(&case.input) { String::new() } else { shown(&case.input) };
    failure::write(
        out,
        &Failure {
            verdict: row.verdict(),
            title,
            message,
            ruling,
            detail,
            input_name,
            input_lines,
        },
    )?;

    if row.verdict() == Verdict::Unjudged && !ruling.is_unconfirmed() {
        let mut words = vec!["bless", &home.target];
        let (source, pattern) = (name_or_path(standing.solution), pattern(case));
        let has_reference = problem.reference(None).is_ok();
        let flag = if standing.solution.path().is_some() { "--against" } else { "--command" };
        words.extend([flag, &source].into_iter().filter(|_| !has_reference));
        words.extend(["--case", &pattern]);
        let label = if has_reference { "for the reference's answer:" } else { "to keep it:" };
        failure::footer(out, label, &(command(words) + flags))?;
    } else if row.detail.is_some() {
        failure::footer(out, "rerun:", &(rerun(home, standing.solution, case) + flags))?;
    }
    writeln!(out)
}

fn pattern(case: &Case) -> String {
    glob::Pattern::escape(&case.name)
}

pub(super) fn name_or_path(solution: &Solution) -> String {
    solution.path().filter(|_| !solution.is_listed).map_or(solution.name.clone(), shown)
}

pub(super) fn rerun(home: &Home, solution: &Solution, case: &Case) -> String {
    let (source, pattern) = (name_or_path(solution), pattern(case));
    let selection = match &solution.source {
        Source::Path(path) if shown(path) == home.target => vec![],
        Source::Path(_) => vec!["-s", &source],
        Source::Command(_) => vec!["--command", &source],
    };
    run_command(home, selection.into_iter().chain(["--case", &pattern]))
}

/// The command that judges a problem, with more words after it.
pub fn run_command<'a>(home: &'a Home, more: impl IntoIterator<Item = &'a str>) -> String {
    // A target that spells a command needs `run` before it.
    let run = crate::problem::discover::COMMANDS.contains(&home.target.as_str()).then_some("run");
    command(run.into_iter().chain([home.target.as_str()]).chain(more))
}

fn standing_line(standing: &Standing) -> Vec<String> {
    let (name, verdict, rows) =
        (printable(&standing.solution.name), standing.verdict(), standing.rows);
    let count =
        |wanted: fn(Verdict) -> bool| rows.iter().filter(|row| wanted(row.verdict())).count();
    if standing.status() == Status::Success && verdict.is_failure() {
        let remark = format!(
            "as expected, on {} of {}",
            grouped(count(Verdict::is_failure) as u64),
            grouped(rows.len() as u64)
        );
        return [verdict.code(), &name, &remark].map(|cell| cell.dimmed().to_string()).into();
    }
    let mut remarks = Vec::new();
    remarks.extend(scores::unmet(standing).map(|text| text.red().to_string()));
    let Some(peak) = standing.peak() else {
        return vec![
            badge(verdict).to_string(),
            name,
            remarks.pop().unwrap_or("not run".dimmed().to_string()),
        ];
    };
    for kind in Verdict::FAILURES.into_iter().chain([Verdict::Error, Verdict::Unjudged]) {
        let cases = rows
            .iter()
            .filter(|row| row.verdict() == kind)
            .map(|row| printable(&standing.case(row).name));
        let names = listed(cases, 2);
        remarks.extend(
            (!names.is_empty()).then(|| format!("{} on {names}", paint(kind, kind.code()))),
        );
    }
    let passed = format!(
        "{}/{}",
        grouped(count(|it| it == Verdict::Accepted) as u64),
        grouped(rows.len() as u64)
    );
    let [cpu, memory] = super::cost(peak).map(|cell| cell.dimmed().to_string());
    vec![badge(verdict).to_string(), name, passed, cpu, memory, remarks.join("; ")]
}

fn conclusion(out: &mut dyn Write, results: &Results, standings: &[Standing]) -> io::Result<()> {
    let count = |wanted: &dyn Fn(&Standing, Verdict) -> bool| -> usize {
        standings
            .iter()
            .map(|one| one.rows.iter().filter(|row| wanted(one, row.verdict())).count())
            .sum()
    };
    let parts = [
        (
            count(&|one, it| {
                it.is_failure() && it != Verdict::Partial && !one.foreseen().contains(&it)
            }),
            "failed".red().bold(),
        ),
        (count(&|_, it| it == Verdict::Partial), "scored in part".yellow().bold()),
        (count(&|_, it| it == Verdict::Error), "could not be judged".magenta().bold()),
        (
            standings.iter().filter(|one| one.unmet.is_some()).count(),
            "not as declared".red().bold(),
        ),
        (count(&|_, it| it == Verdict::Accepted), "passed".green().bold()),
        (
            count(&|one, it| it != Verdict::Partial && one.foreseen().contains(&it)),
            "failed as expected".normal(),
        ),
        (count(&|_, it| it == Verdict::Unjudged), "unjudged".yellow()),
        (
            results.skipped,
            if results.interrupted { "not run (interrupted)" } else { "not run" }.yellow(),
        ),
    ];
    let parts = parts.into_iter().filter(|(count, _)| *count > 0).map(|(count, mut label)| {
        label.input = format!("{} {}", grouped(count as u64), label.input);
        label.to_string()
    });
    let building = results.lineups.iter().map(|lineup| lineup.building).max().unwrap_or_default();
    let mut tail = format!("in {}", units::duration(building + results.elapsed));
    if building >= NOTABLE_BUILD {
        tail += &format!(", of which {} was building", units::duration(building));
    }
    if results.reused > 0 {
        tail += &format!(" ({} unaffected, not rerun)", grouped(results.reused as u64));
    }
    writeln!(out)?;
    if let rerun @ 1.. = results.rows.iter().filter(|row| row.was_rerun).count() {
        writeln!(out, "{} near the time limit had to be rerun alone", counted(rerun, "run"))?;
    }
    writeln!(out, "{} {}", parts.collect::<Vec<_>>().join(", "), tail.dimmed())
}
