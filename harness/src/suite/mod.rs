//! Every chosen solution on every chosen case, in parallel.

mod lineup;
mod plan;
mod results;
mod standing;
mod tally;
mod time_limit;

pub use lineup::{Lineup, prepare};
pub use plan::Plan;
pub use results::{Detail, Results, Row};
pub use standing::Standing;
pub use tally::Tally;

use crate::base::files::shown;
use crate::base::progress::Progress;
use crate::process::interrupt::Interrupted;
use crate::rule::verdict::Verdict;
use crate::rule::{Judged, Reason};
use crate::run::{Execution, Pace, Trial};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// How many of a solution's failures keep what is needed to show them, which bounds memory.
const DETAILS_KEPT: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub fail_fast: bool,
    pub shard: Option<Shard>,
    /// Keep every answer that was not accepted, to be compared with the others.
    pub keep_answers: bool,
    /// Keep the debug text of the runs that pass.
    pub keep_logs: bool,
}

/// Indices of a lineup, and of a solution and a case in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub lineup: usize,
    pub solution: usize,
    pub case: usize,
}

struct Run<'a> {
    lineups: &'a [Lineup<'a>],
    options: Options,
    /// For each lineup and case, the subtasks that hold it.
    holders: Vec<Vec<Vec<(usize, bool)>>>,
    progress: Progress,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    rows: Vec<Row>,
    notes: BTreeSet<String>,
    /// How many rows of each kind each solution has with their details.
    details: std::collections::HashMap<(usize, usize, Verdict), usize>,
    failures: usize,
    /// A failure in a problem without subtasks, or an ERROR, has been met.
    is_over: bool,
    /// A lineup, a solution, and a subtask that it can no longer score in.
    lost: BTreeSet<(usize, usize, usize)>,
}

/// Judges some of the [`pairs`], starting them in the order given.
pub fn run<'a>(
    lineups: &'a [Lineup<'a>],
    pairs: Vec<Pair>,
    options: Options,
) -> Result<Results<'a>> {
    let (started, planned) = (Instant::now(), pairs.len());
    let progress = Progress::new("judging", Some(planned));
    let holders = lineups.iter().map(|lineup| tally::holders(lineup.problem())).collect();
    let run = Run { lineups, options, holders, progress, state: Mutex::default() };
    run.state().rows.reserve_exact(planned);

    let judged = pairs.into_iter().par_bridge().try_for_each(|pair| {
        if options.fail_fast && run.is_settled(pair) {
            return Ok(());
        }
        run.judge(pair, Pace::among(planned)).map(|row| run.record(row))
    });
    let interrupted = match judged {
        Err(error) if !error.is::<Interrupted>() => return Err(error),
        outcome => outcome.is_err(),
    };

    let State { mut rows, notes, .. } = std::mem::take(&mut *run.state());
    rows.sort_unstable_by_key(|row| row.pair);
    let mut notes: Vec<String> = notes.into_iter().collect();
    notes.extend(lineups.iter().flat_map(cases_out_of_bounds));
    Ok(Results {
        lineups,
        skipped: planned - rows.len(),
        rows,
        notes,
        reused: 0,
        is_sharded: options.shard.is_some(),
        interrupted,
        elapsed: started.elapsed(),
    })
}

/// In natural order. Shards take turns, so each gets its share of every slow solution.
pub fn pairs(lineups: &[Lineup], shard: Option<Shard>) -> Vec<Pair> {
    let all = lineups.iter().enumerate().flat_map(|(lineup, one)| {
        let cases = one.problem().cases.len();
        (0..one.runners.len())
            .flat_map(move |solution| (0..cases).map(move |case| Pair { lineup, solution, case }))
    });
    let Shard { index, count } = shard.unwrap_or(Shard { index: 1, count: 1 });
    all.skip(index - 1).step_by(count).collect()
}

impl Run<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether an earlier failure makes this run needless. With subtasks, one ends only its own.
    fn is_settled(&self, pair: Pair) -> bool {
        let (state, holders) = (self.state(), &self.holders[pair.lineup][pair.case]);
        let is_lost = |(subtask, _): &(usize, bool)| {
            state.lost.contains(&(pair.lineup, pair.solution, *subtask))
        };
        state.is_over || !holders.is_empty() && holders.iter().all(is_lost)
    }

    fn judge(&self, pair: Pair, pace: Pace) -> Result<Row> {
        let lineup = &self.lineups[pair.lineup];
        let (judge, case) = (&lineup.judge, &lineup.problem().cases[pair.case]);
        let runner = match &lineup.runners[pair.solution] {
            Ok(runner) => runner,
            Err(unbuilt) => return Ok(Row::unbuilt(pair, unbuilt.ruling.clone())),
        };
        // Counted before the run, so that the first failures in order are kept whichever ends first.
        let kept = self.state().details.clone();
        let (mut judged, trial) = match judge.load(case, runner.style()) {
            Ok(trial) => (judge.judge(runner, &trial, pace)?, trial),
            Err(error) => {
                let ruling = Reason::BadFile(format!("{error:#}")).into();
                (Judged { execution: Execution::default(), ruling }, Trial::default())
            }
        };
        for note in &trial.notes {
            self.state().notes.insert(note.clone());
        }
        if let Some(note) = &runner.built.note {
            self.state().notes.insert(format!("{}: {note}", runner.name()));
        }
        let count = kept.get(&(pair.lineup, pair.solution, judged.ruling.verdict));
        let keep_detail = count.is_none_or(|count| *count < DETAILS_KEPT);
        if keep_detail {
            judge.trace(&mut judged, runner, &trial, lineup.builder)?;
        }
        let is_logged = self.options.keep_logs
            && judged.ruling.verdict == Verdict::Accepted
            && !judged.execution.log.is_empty();
        let logged = is_logged.then(|| Detail::new(&trial, &judged.execution)).transpose()?;
        let row = Row::new(pair, &trial, judged, keep_detail, self.options.keep_answers)?;
        Ok(Row { detail: row.detail.or(logged.map(Box::new)), ..row })
    }

    fn record(&self, row: Row) {
        let (mut state, pair, verdict) = (self.state(), row.pair, row.verdict());
        if row.detail.is_some() {
            *state.details.entry((pair.lineup, pair.solution, verdict)).or_default() += 1;
        }
        let solution = &self.lineups[pair.lineup].selected.chosen[pair.solution];
        let is_foreseen =
            solution.expectation.as_ref().is_some_and(|it| it.permitted.contains(&verdict));
        if verdict.is_failure() && verdict != Verdict::Partial {
            let lost = self.holders[pair.lineup][pair.case].iter().filter(|(_, is_lost)| *is_lost);
            state.lost.extend(lost.map(|(subtask, _)| (pair.lineup, pair.solution, *subtask)));
        }
        if !verdict.is_clean() && !is_foreseen {
            state.is_over |=
                verdict == Verdict::Error || self.lineups[pair.lineup].problem().scoring.is_none();
            state.failures += 1;
            self.progress
                .say(|| format!("{} failed, last {verdict} in {}", state.failures, solution.name));
        }
        state.rows.push(row);
        self.progress.advance();
    }
}

/// An input takes many times its size in memory once it is read as values.
const MOST_CHECKED: u64 = 32 << 20;

/// A warning for each case that breaks the problem's declaration. It is judged all the same.
fn cases_out_of_bounds(lineup: &Lineup) -> Vec<String> {
    let (Some(declaration), Some(style)) = (&lineup.problem().declaration, lineup.style()) else {
        return Vec::new();
    };
    let fault = |case| {
        let trial = lineup.judge.load(case, style).ok()?;
        if trial.input.len() > MOST_CHECKED {
            return Some(format!(
                "{} is over 32 MB, so it was not held against [input]",
                shown(&case.input)
            ));
        }
        let input = declaration.read(&String::from_utf8_lossy(&trial.input.bytes().ok()?), style);
        let fault = input.and_then(|input| declaration.validate(&input)).err()?;
        // A broken literal has been reported as an ERROR already.
        if style == crate::language::Style::Function && trial.arguments().is_err() {
            return None;
        }
        Some(format!("{} is outside the declared input: {fault}", shown(&case.input)))
    };
    lineup.problem().cases.par_iter().filter_map(fault).collect()
}
