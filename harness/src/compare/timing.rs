//! Times solutions one at a time, taking turns.
//!
//! A sample is the median of some laps in one process, after a warm-up. Every sample starts new
//! processes, since a process's memory layout can shift its speed for as long as it lives.

use super::statistics::quantile;
use crate::base::progress::Progress;
use crate::base::text::Blob;
use crate::language::Style;
use crate::rule::Judge;
use crate::run::{Lap, Pace, Runner, Timer, Trial};
use anyhow::Result;
use std::time::{Duration, Instant};

const SAMPLES: u32 = 12;
const FEWEST_SAMPLES: usize = 3;
const FEWEST_WARM_LAPS: usize = 3;

/// Each runner's samples, in nanoseconds for an average trial. One that fails has none.
pub fn measure(
    judge: &Judge,
    runners: &[&Runner],
    trials: &[Trial],
    budget: Duration,
    progress: &Progress,
) -> Result<Vec<Vec<f64>>> {
    let fresh = |runner: &Runner, trial: &Trial| {
        Ok(judge.judge(runner, &trial.expecting(None), Pace::Alone)?.execution)
    };
    let alike = |trial: &Trial, a: &Blob, b: &Blob| judge.alike(trial, Style::Function, a, b);
    let timers = runners.iter().map(|runner| Some(runner.stopwatch(trials, &fresh, &alike)));
    let started = Instant::now();
    Race { timers: timers.collect(), clock: &|| started.elapsed(), budget }.run(progress)
}

struct Race<'a, T> {
    /// `None` once it has failed.
    timers: Vec<Option<T>>,
    clock: &'a dyn Fn() -> Duration,
    budget: Duration,
}

impl<T: Timer> Race<'_, T> {
    fn run(&mut self, progress: &Progress) -> Result<Vec<Vec<f64>>> {
        // One timer's spoiled samples spoil the pairing of all.
        'afresh: loop {
            let (started, mut samples) = ((self.clock)(), vec![Vec::new(); self.timers.len()]);
            for taken in 0..SAMPLES as usize {
                if taken >= FEWEST_SAMPLES && (self.clock)() - started > self.budget {
                    break;
                }
                progress.say(|| format!("sample {} of {SAMPLES}", taken + 1));
                let Some(laps) = self.laps_of_a_sample(taken)? else { continue 'afresh };
                for ((timer, laps), samples) in self.timers.iter_mut().zip(laps).zip(&mut samples) {
                    let Some(timer) = timer else {
                        samples.clear();
                        continue;
                    };
                    samples.push(quantile(&laps[(laps.len() + 1) / 3..], 0.5));
                    if samples.len() >= FEWEST_SAMPLES
                        && timer.is_spoiled_by(quantile(samples, 0.0))?
                    {
                        continue 'afresh;
                    }
                }
            }
            return Ok(samples);
        }
    }

    /// Each timer's laps, or `None` if one was spoiled.
    fn laps_of_a_sample(&mut self, taken: usize) -> Result<Option<Vec<Vec<f64>>>> {
        self.timers.iter_mut().flatten().for_each(Timer::restart);
        let (count, time, started) = (self.timers.len(), self.budget / SAMPLES, (self.clock)());
        let (spent, mut laps) = (|| (self.clock)() - started, vec![Vec::new(); count]);
        for round in (0..).take_while(|&round| round < FEWEST_WARM_LAPS || spent() < time) {
            // A new first runner each round and each sample, so that none always goes first.
            for at in (0..count).map(|turn| (turn + round + taken) % count) {
                let Some(timer) = &mut self.timers[at] else { continue };
                if timer.is_warm() || round == 0 || spent() < time {
                    match timer.lap()? {
                        Lap::Time(nanoseconds) => laps[at].push(nanoseconds),
                        Lap::Failed => self.timers[at] = None,
                        Lap::Spoiled => return Ok(None),
                    }
                }
            }
            if self.timers.iter().all(Option::is_none) || spent() > 8 * time && round > 0 {
                break;
            }
        }
        Ok(Some(laps))
    }
}
