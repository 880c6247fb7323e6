//! From the first failing input to the smallest that can be found.

use super::inputs::{Inputs, Sample};
use super::prober::Prober;
use super::{Finding, Stress};
use crate::input::Declaration;
use crate::judge::Pace;
use crate::process::interrupt::Interrupted;
use crate::progress::Progress;
use crate::text::units;
use crate::verdict::Verdict;
use anyhow::Result;
use std::time::{Duration, Instant};

/// How many more inputs are tried, and how many failures among them are weighed.
const MORE_INPUTS: u64 = 200;
const MORE_FAILURES: usize = 12;
/// An endless loop passes any limit, so shrinking one need not wait for the real limit each time.
const HASTY_LIMIT: Duration = Duration::from_millis(150);
/// Each step of shrinking a TLE or an MLE is slow, and their margins vary by machine anyway.
const TIME_FOR_LIMITS: Duration = Duration::from_secs(5);

struct Minimiser<'a> {
    stress: &'a Stress<'a>,
    progress: &'a Progress,
    best: Finding,
}

/// Ctrl-C ends this early with the smallest so far.
pub fn minimise(
    stress: &Stress,
    index: u64,
    first: Finding,
    progress: &Progress,
    warnings: &mut Vec<String>,
) -> Result<Finding> {
    if first.is_error() {
        return Ok(first);
    }
    let mut minimiser = Minimiser { stress, progress, best: first };
    match minimiser.run(index, warnings) {
        Err(error) if !error.is::<Interrupted>() => Err(error),
        _ => Ok(minimiser.best),
    }
}

impl<'a> Minimiser<'a> {
    fn run(&mut self, index: u64, warnings: &mut Vec<String>) -> Result<()> {
        let Some(declaration) = &self.stress.judge.problem.declaration else {
            return self.look_further(index);
        };
        let real = self.stress.judge.pace(1);
        if let Err(fault) = self.read(declaration)? {
            warnings.push(format!(
                "the generator's input is outside the declared one, so it was not shrunk: {fault}"
            ));
            return self.look_further(index);
        }
        if self.best.outcome.verdict == Verdict::TimeLimit && real.time_limit > HASTY_LIMIT {
            let hasty = self.shrink(declaration, Pace { time_limit: HASTY_LIMIT, ..real })?;
            if let Some(confirmed) = hasty
                .map(|it| self.retry(&mut self.prober(real), Sample::Text(it.trial.input)))
                .transpose()?
                .flatten()
            {
                self.best = confirmed;
                return Ok(());
            }
        }
        if let Some(smaller) = self.shrink(declaration, real)? {
            self.best = smaller;
        }
        Ok(())
    }

    fn prober(&self, pace: Pace) -> Prober<'a> {
        Prober::new(self.stress, self.best.player, pace)
    }

    /// The failure, if it is of the same solution and the same kind.
    fn retry(&self, prober: &mut Prober, sample: Sample) -> Result<Option<Finding>> {
        let same = |other: &Finding| {
            (other.player, other.outcome.verdict) == (self.best.player, self.best.outcome.verdict)
        };
        Ok(prober.first_failure(&[sample])?.map(|(_, finding)| finding).filter(same))
    }

    fn is_out_of_time(&self, started: Instant) -> bool {
        !matches!(self.best.outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && started.elapsed() > TIME_FOR_LIMITS
    }

    fn read(&self, declaration: &Declaration) -> Result<Result<crate::input::Input, String>> {
        let input = declaration
            .read(&String::from_utf8_lossy(&self.best.trial.input.bytes()?), self.stress.style);
        Ok(input.and_then(|input| declaration.validate(&input).map(|_| input)))
    }

    fn shrink(&self, declaration: &Declaration, pace: Pace) -> Result<Option<Finding>> {
        let Ok(input) = self.read(declaration)? else { return Ok(None) };
        let (mut prober, mut smallest, started) = (self.prober(pace), None, Instant::now());
        declaration.shrink(input, &mut |candidate| {
            let found = match self
                .retry(&mut prober, Sample::of(declaration, candidate.clone(), self.stress.style))
            {
                Err(error) if error.is::<Interrupted>() => return Ok(None),
                found => found?,
            };
            let fails = found.is_some();
            if let Some(finding) = found {
                self.progress
                    .say(|| format!("shrinking, now {}", units::size(finding.trial.input.len())));
                smallest = Some(finding);
            }
            Ok((!self.is_out_of_time(started)).then_some(fails))
        })?;
        Ok(smallest)
    }

    /// With no declaration to shrink by, the shortest of several failures has to do.
    fn look_further(&mut self, first: u64) -> Result<()> {
        let inputs: &Inputs = &self.stress.inputs;
        let (mut prober, mut failures, started) =
            (self.prober(self.stress.judge.pace(1)), 0, Instant::now());
        for index in first + 1..=first + MORE_INPUTS {
            self.progress.say(|| {
                format!(
                    "looking for a shorter input than {}",
                    units::size(self.best.trial.input.len())
                )
            });
            let sample = inputs.sample(index, self.stress.style)?;
            if sample.trial().input.len() < self.best.trial.input.len()
                && let Some(shorter) = self.retry(&mut prober, sample)?
            {
                (self.best, failures) = (shorter, failures + 1);
            }
            if failures == MORE_FAILURES || self.is_out_of_time(started) {
                break;
            }
        }
        Ok(())
    }
}
