//! Deals numbered inputs out to all the jobs until one fails.

use super::prober::Prober;
use super::{Finding, Stress};
use crate::base::progress::Progress;
use crate::base::text::words::grouped;
use crate::process::interrupt;
use crate::run::Pace;
use anyhow::Result;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A batch grows until it takes about this long, which hides the cost of talking to a driver.
const BATCH_TIME: Duration = Duration::from_millis(4);
const LARGEST_BATCH: u64 = 128;

pub struct Search<'a> {
    stress: &'a Stress<'a>,
    progress: &'a Progress,
    started: Instant,
    /// The first number not yet dealt.
    next: AtomicU64,
    /// The first number not worth trying.
    end: AtomicU64,
    tried: AtomicU64,
}

type Found = Option<(u64, Finding)>;

impl<'a> Search<'a> {
    pub fn new(stress: &'a Stress<'a>, progress: &'a Progress) -> Self {
        let end = stress.iterations.unwrap_or(u64::MAX).into();
        Self { stress, progress, started: Instant::now(), next: 0.into(), end, tried: 0.into() }
    }

    pub fn tried(&self) -> u64 {
        self.tried.load(Relaxed)
    }

    /// The failure with the lowest number.
    pub fn run(&self) -> Result<Found> {
        let found = rayon::broadcast(|_| self.work().inspect_err(|_| self.end.store(0, Relaxed)));
        let found = found.into_iter().collect::<Result<Vec<Found>>>()?;
        Ok(found.into_iter().flatten().min_by_key(|(index, _)| *index))
    }

    /// A batch that has been dealt is always finished, so no lower number is ever left untried.
    fn work(&self) -> Result<Found> {
        let stress = self.stress;
        let mut prober = Prober::new(stress, None, Pace::among(usize::MAX));
        let mut batch = 1;
        while stress.duration.is_none_or(|duration| self.started.elapsed() < duration) {
            interrupt::check()?;
            let (first, began) = (self.next.fetch_add(batch, Relaxed), Instant::now());
            let numbers = first..(first + batch).min(self.end.load(Relaxed));
            if numbers.is_empty() {
                break;
            }
            let samples = numbers
                .map(|index| stress.inputs.sample(index, stress.style))
                .collect::<Result<Vec<_>>>()?;
            if let Some((offset, finding)) = prober.first_failure(&samples)? {
                self.end.fetch_min(first + offset as u64, Relaxed);
                return Ok(Some((first + offset as u64, finding)));
            }
            batch = if began.elapsed() < BATCH_TIME {
                (2 * batch).min(LARGEST_BATCH)
            } else {
                batch.div_ceil(2)
            };

            let tried = self.tried.fetch_add(samples.len() as u64, Relaxed) + samples.len() as u64;
            self.progress.say(|| {
                let rate = tried as f64 / self.started.elapsed().as_secs_f64();
                format!("{} inputs, {} a second", grouped(tried), grouped(rate as u64))
            });
        }
        Ok(None)
    }
}
