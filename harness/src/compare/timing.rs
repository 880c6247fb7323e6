//! Times solutions one at a time, taking turns.
//!
//! A sample is the median of some rounds in one process, after a warm-up. Every sample starts new
//! processes, since a process's memory layout can shift its speed for as long as it lives.

use super::statistics::quantile;
use crate::base::progress::Progress;
use crate::build::Built;
use crate::judge::{Judge, Session, Trial, write_request};
use crate::language::Style;
use crate::rule::verdict::Verdict;
use anyhow::Result;
use std::time::{Duration, Instant};

const SAMPLES: u32 = 12;
const FEWEST_SAMPLES: usize = 3;
/// Calls are repeated until together they take about this long, far above the clock's resolution.
const STRETCH_NS: f64 = 50_000.0;
/// A cold call this long is more than page faults, and no JIT speeds one up this many times.
const LONG_COLD_NS: f64 = 1e6;
const REMEMBERED: f64 = 1000.0;
/// The copies of the arguments should still fit in the processor's cache.
const MOST_COPIED_BYTES: usize = 16 << 10;

#[derive(Clone)]
pub struct Runner<'a> {
    pub entrant: usize,
    pub built: &'a Built,
    pub keeps_state: bool,
}

/// What a fresh process answered to a trial, and its nanoseconds.
type ColdRun = (Vec<u8>, f64);

/// A runner on one set of trials.
struct Lane {
    fresh: Vec<ColdRun>,
    repeats: Vec<usize>,
    requests: String,
    session: Option<Session>,
    rounds: Vec<f64>,
}

impl<'a> Runner<'a> {
    pub fn new(entrant: usize, built: &'a Built) -> Self {
        Self { entrant, built, keeps_state: false }
    }

    fn shares_process(&self) -> bool {
        self.built.style == Style::Function && !self.keeps_state
    }

    /// A process for each trial. `None` if it fails on one.
    fn run_fresh(&self, judge: &Judge, trials: &[Trial]) -> Result<Option<Vec<ColdRun>>> {
        let mut runs = Vec::new();
        for trial in trials {
            let outcome = judge.judge(self.built, &trial.expecting(None), judge.pace(1))?;
            if outcome.verdict > Verdict::WrongAnswer {
                return Ok(None);
            }
            let answer = if outcome.call.is_some() {
                outcome.output.bytes()?.into_owned()
            } else {
                Vec::new()
            };
            runs.push((answer, outcome.call.unwrap_or(outcome.usage.cpu).as_nanos().max(1) as f64));
        }
        Ok(Some(runs))
    }
}

/// Each runner's samples, in nanoseconds for an average trial. One that fails has none.
pub fn measure(
    judge: &Judge,
    runners: &mut [Runner],
    trials: &[Trial],
    budget: Duration,
    progress: &Progress,
) -> Result<Vec<Vec<f64>>> {
    let mut lanes = Vec::new();
    for runner in runners.iter() {
        lanes.push(runner.run_fresh(judge, trials)?.map(Lane::new));
    }
    // Finding that a runner keeps state spoils its samples, and with them the pairing of all.
    'afresh: loop {
        let (started, mut samples) = (Instant::now(), vec![Vec::new(); runners.len()]);
        for taken in 0..SAMPLES as usize {
            if taken >= FEWEST_SAMPLES && started.elapsed() > budget {
                break;
            }
            progress.say(|| format!("sample {} of {SAMPLES}", taken + 1));
            if !take_sample(judge, runners, &mut lanes, trials, taken, budget / SAMPLES)? {
                continue 'afresh;
            }
            for (samples, lane) in samples.iter_mut().zip(&mut lanes) {
                match lane {
                    Some(lane) => samples.push(lane.close()),
                    None => samples.clear(),
                }
            }
            for ((runner, lane), samples) in runners.iter_mut().zip(&mut lanes).zip(&samples) {
                if let Some(lane) = lane
                    && runner.shares_process()
                    && samples.len() >= FEWEST_SAMPLES
                    && lane.shows_state(samples)
                {
                    // The machine's speed may have drifted since the cold calls, so they are redone.
                    if let Some(fresh) = runner.run_fresh(judge, trials)? {
                        lane.fresh = fresh;
                    }
                    if lane.shows_state(samples) {
                        runner.keeps_state = true;
                        continue 'afresh;
                    }
                }
            }
        }
        return Ok(samples);
    }
}

/// Returns false on finding that a runner keeps state.
fn take_sample(
    judge: &Judge,
    runners: &mut [Runner],
    lanes: &mut [Option<Lane>],
    trials: &[Trial],
    taken: usize,
    time: Duration,
) -> Result<bool> {
    lanes.iter_mut().flatten().for_each(|lane| _ = lane.close());
    let started = Instant::now();
    for round in (0..).take_while(|&round| round < 3 || started.elapsed() < time) {
        // A new first runner each round and each sample, so that none always goes first.
        for turn in 0..runners.len() {
            let at = (turn + round + taken) % runners.len();
            let (runner, Some(lane)) = (&mut runners[at], &mut lanes[at]) else { continue };
            if runner.shares_process() {
                if !lane.call(judge, runner.built, trials)? {
                    runner.keeps_state = true;
                    return Ok(false);
                }
            } else if round == 0 || started.elapsed() < time {
                match runner.run_fresh(judge, trials)? {
                    Some(runs) => lane.rounds.push(mean_time(&runs)),
                    None => lanes[at] = None,
                }
            }
        }
        if lanes.iter().all(Option::is_none) || started.elapsed() > 8 * time && round > 0 {
            break;
        }
    }
    Ok(true)
}

fn mean_time(runs: &[ColdRun]) -> f64 {
    runs.iter().map(|(_, time)| time).sum::<f64>() / runs.len() as f64
}

impl Lane {
    fn new(fresh: Vec<ColdRun>) -> Self {
        Self {
            repeats: vec![1; fresh.len()],
            fresh,
            requests: String::new(),
            session: None,
            rounds: Vec::new(),
        }
    }

    /// Times one round in the shared process. Returns whether its answers were a fresh one's.
    fn call(&mut self, judge: &Judge, built: &Built, trials: &[Trial]) -> Result<bool> {
        if self.requests.is_empty() {
            for (trial, &repeats) in trials.iter().zip(&self.repeats) {
                write_request(&trial.arguments().unwrap_or_default(), repeats, &mut self.requests);
            }
        }
        let session = match &mut self.session {
            Some(session) => session,
            empty => empty.insert(Session::start(built, judge.limits(None, judge.pace(2)))?),
        };
        let answers = session.call(&self.requests)?;
        if !answers.iter().map(|answer| &answer.line).eq(self.fresh.iter().map(|(line, _)| line)) {
            return Ok(false);
        }
        let mut total = 0.0;
        for ((answer, repeats), trial) in answers.iter().zip(&mut self.repeats).zip(trials) {
            let each = (answer.time.as_nanos() as f64 / *repeats as f64).max(0.1);
            let wanted = ((STRETCH_NS / each) as usize)
                .min(MOST_COPIED_BYTES / (trial.input.len() as usize + 16));
            if wanted > 2 * *repeats {
                *repeats = wanted;
                self.requests.clear();
            }
            total += each;
        }
        self.rounds.push(total / trials.len() as f64);
        Ok(true)
    }

    /// A warm call that is always slower than a cold one carries what earlier calls left, and one
    /// that takes next to no time after a long cold one has remembered its answer.
    fn shows_state(&self, samples: &[f64]) -> bool {
        let (cold, warm) = (mean_time(&self.fresh), quantile(samples, 0.0));
        warm > 1.4 * cold || cold > LONG_COLD_NS && warm < cold / REMEMBERED
    }

    /// Ends the process, and gives the median of its rounds after the warm-up.
    fn close(&mut self) -> f64 {
        self.session = None;
        let rounds = std::mem::take(&mut self.rounds);
        quantile(&rounds[(rounds.len() + 1) / 3..], 0.5)
    }
}
