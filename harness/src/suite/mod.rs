//! Every chosen solution on every chosen case, in parallel.

mod contest;
mod memory;
mod results;

pub use contest::{Contest, Entrant, prepare};
pub use memory::Memory;
pub use results::{Detail, Results, Row, Standing};

use crate::base::files::shown;
use crate::base::progress::Progress;
use crate::judge::{Outcome, Trial};
use crate::process::interrupt::Interrupted;
use crate::rule::verdict::Verdict;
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

/// Indices of a contest, and of an entrant and a case in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub contest: usize,
    pub entrant: usize,
    pub case: usize,
}

struct Run<'a> {
    contests: &'a [Contest<'a>],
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

/// With a `memory` of the last run, only what has changed since is judged, its failures first.
pub fn run<'a>(
    contests: &'a [Contest<'a>],
    options: Options,
    memory: Option<&mut Memory>,
) -> Result<Results<'a>> {
    let started = Instant::now();
    let mut pairs = pairs(contests, options.shard);
    let planned = pairs.len();
    let recall = memory.map(|memory| (memory.recall(contests, &mut pairs), memory));
    let progress = Progress::new("judging", Some(pairs.len()));
    let run = Run { contests, options, progress, state: Mutex::default() };
    run.state().rows.reserve_exact(planned);

    let jobs = rayon::current_num_threads().min(pairs.len());
    let judged = pairs.into_iter().par_bridge().try_for_each(|pair| {
        if options.fail_fast && run.state().failures > 0 {
            return Ok(());
        }
        run.judge(pair, jobs).map(|row| run.record(row))
    });
    let judged = judged.and_then(|()| run.rerun_borderline_alone());
    let interrupted = match judged {
        Err(error) if !error.is::<Interrupted>() => return Err(error),
        outcome => outcome.is_err(),
    };

    let State { mut rows, notes, .. } = std::mem::take(&mut *run.state());
    rows.retain(|row| !row.is_borderline);
    let reused = recall.map_or(0, |(recalled, memory)| memory.merge(recalled, &mut rows));
    rows.sort_unstable_by_key(|row| row.pair);
    let mut notes: Vec<String> = notes.into_iter().collect();
    notes.extend(contests.iter().flat_map(cases_out_of_bounds));
    let is_complete = rows.len() == planned && options.shard.is_none();
    Ok(Results {
        contests,
        skipped: planned - rows.len(),
        rows,
        notes,
        reused,
        is_complete,
        interrupted,
        elapsed: started.elapsed(),
    })
}

/// In natural order. Shards take turns, so each gets its share of every slow solution.
fn pairs(contests: &[Contest], shard: Option<Shard>) -> Vec<Pair> {
    let all = contests.iter().enumerate().flat_map(|(contest, one)| {
        let cases = one.problem().cases.len();
        (0..one.entrants.len())
            .flat_map(move |entrant| (0..cases).map(move |case| Pair { contest, entrant, case }))
    });
    let Shard { index, count } = shard.unwrap_or(Shard { index: 1, count: 1 });
    all.skip(index - 1).step_by(count).collect()
}

impl Run<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn judge(&self, pair: Pair, jobs: usize) -> Result<Row> {
        let contest = &self.contests[pair.contest];
        let (judge, case) = (&contest.judge, &contest.problem().cases[pair.case]);
        let built = match &contest.entrants[pair.entrant].built {
            Ok(built) => built,
            Err((verdict, message)) => return Ok(Row::unbuilt(pair, *verdict, message.clone())),
        };
        // Counted before the run, so that the first failures in order are kept whichever ends first.
        let kept = self.state().details.clone();
        let (trial, outcome) = match judge.load(case, built.style) {
            Ok(trial) => {
                let outcome = judge.judge(built, &trial, judge.pace(jobs))?;
                (trial, outcome)
            }
            Err(error) => (Trial::default(), Outcome::error(format!("{error:#}"))),
        };
        for note in trial.notes.iter().map(String::as_str).chain(outcome.warning) {
            self.state().notes.insert(note.into());
        }
        let count = kept.get(&(pair.contest, pair.entrant, outcome.verdict)).copied().unwrap_or(0);
        Row::new(pair, &trial, outcome, count < DETAILS_KEPT, self.options.keep_answers)
    }

    fn record(&self, row: Row) {
        let (mut state, pair) = (self.state(), row.pair);
        if row.detail.is_some() {
            *state.details.entry((pair.contest, pair.entrant, row.verdict)).or_default() += 1;
        }
        let solution = &self.contests[pair.contest].entrants[pair.entrant].solution;
        let is_foreseen =
            solution.expectation.as_ref().is_some_and(|it| it.permitted.contains(&row.verdict));
        if !row.verdict.is_clean() && !is_foreseen && !row.is_borderline {
            state.failures += 1;
            self.progress.say(|| {
                format!("{} failed, last {} in {}", state.failures, row.verdict, solution.name)
            });
        }
        state.rows.push(row);
        self.progress.advance();
    }

    /// Other jobs can slow a solution down, so a narrow TLE stands only if it happens alone too.
    fn rerun_borderline_alone(&self) -> Result<()> {
        let mut pairs: Vec<Pair> =
            self.state().rows.iter().filter(|row| row.is_borderline).map(|row| row.pair).collect();
        pairs.sort();
        for pair in pairs {
            if self.options.fail_fast && self.state().failures > 0 {
                break;
            }
            self.progress.say(|| "rerunning alone what was near the time limit".into());
            self.record(Row { was_rerun: true, ..self.judge(pair, 1)? });
        }
        Ok(())
    }
}

/// A warning for each case that breaks the problem's declaration. It is judged all the same.
fn cases_out_of_bounds(contest: &Contest) -> Vec<String> {
    let (Some(declaration), Some(style)) = (&contest.problem().declaration, contest.style()) else {
        return Vec::new();
    };
    let fault = |case| {
        let trial = contest.judge.load(case, style).ok()?;
        let input = declaration.read(&String::from_utf8_lossy(&trial.input.bytes().ok()?), style);
        let fault = input.and_then(|input| declaration.validate(&input)).err()?;
        // A broken literal has been reported as an ERROR already.
        if style == crate::language::Style::Function && trial.arguments().is_err() {
            return None;
        }
        Some(format!("{} is outside the declared input: {fault}", shown(&case.input)))
    };
    contest.problem().cases.par_iter().filter_map(fault).collect()
}
