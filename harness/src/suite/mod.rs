//! Every chosen solution on every chosen case, in parallel.

mod lineup;
mod plan;
mod results;

pub use lineup::{Lineup, prepare};
pub use plan::Plan;
pub use results::{Detail, Results, Row, Standing};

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
}

/// Judges some of the [`pairs`], starting them in the order given.
pub fn run<'a>(
    lineups: &'a [Lineup<'a>],
    pairs: Vec<Pair>,
    options: Options,
) -> Result<Results<'a>> {
    let (started, planned) = (Instant::now(), pairs.len());
    let progress = Progress::new("judging", Some(planned));
    let run = Run { lineups, options, progress, state: Mutex::default() };
    run.state().rows.reserve_exact(planned);

    let judged = pairs.into_iter().par_bridge().try_for_each(|pair| {
        if options.fail_fast && run.state().failures > 0 {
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

    fn judge(&self, pair: Pair, pace: Pace) -> Result<Row> {
        let lineup = &self.lineups[pair.lineup];
        let (judge, case) = (&lineup.judge, &lineup.problem().cases[pair.case]);
        let runner = match &lineup.runners[pair.solution] {
            Ok(runner) => runner,
            Err(unbuilt) => return Ok(Row::unbuilt(pair, unbuilt.ruling.clone())),
        };
        // Counted before the run, so that the first failures in order are kept whichever ends first.
        let kept = self.state().details.clone();
        let (judged, trial) = match judge.load(case, runner.style()) {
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
        Row::new(pair, &trial, judged, keep_detail, self.options.keep_answers)
    }

    fn record(&self, row: Row) {
        let (mut state, pair, verdict) = (self.state(), row.pair, row.verdict());
        if row.detail.is_some() {
            *state.details.entry((pair.lineup, pair.solution, verdict)).or_default() += 1;
        }
        let solution = &self.lineups[pair.lineup].selected.chosen[pair.solution];
        let is_foreseen =
            solution.expectation.as_ref().is_some_and(|it| it.permitted.contains(&verdict));
        if !verdict.is_clean() && !is_foreseen {
            state.failures += 1;
            self.progress
                .say(|| format!("{} failed, last {verdict} in {}", state.failures, solution.name));
        }
        state.rows.push(row);
        self.progress.advance();
    }
}

/// A warning for each case that breaks the problem's declaration. It is judged all the same.
fn cases_out_of_bounds(lineup: &Lineup) -> Vec<String> {
    let (Some(declaration), Some(style)) = (&lineup.problem().declaration, lineup.style()) else {
        return Vec::new();
    };
    let fault = |case| {
        let trial = lineup.judge.load(case, style).ok()?;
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
