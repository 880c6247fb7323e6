//! From the first failing input to the smallest that can be found.

use super::inputs::{Inputs, sample_of};
use super::prober::Prober;
use super::{Finding, Stress};
use crate::base::progress::Progress;
use crate::base::text::units;
use crate::input::{Declaration, Input};
use crate::process::interrupt::Interrupted;
use crate::rule::verdict::Verdict;
use crate::run::{Pace, Sample, Trial};
use anyhow::Result;
use std::time::{Duration, Instant};

/// How many more inputs are tried for other failures: by a generator, and from a declaration.
const MORE_GENERATED: u64 = 200;
const MORE_DECLARED: u64 = 4096;
const MORE_FAILURES: usize = 10;
/// An endless loop passes any limit, so shrinking one need not wait for the real limit each time.
const HASTY_LIMIT: Duration = Duration::from_millis(150);
/// Each step of shrinking a TLE or an MLE is slow, and their margins vary by machine anyway.
const TIME_FOR_LIMITS: Duration = Duration::from_secs(5);

struct Minimiser<'a> {
    stress: &'a Stress<'a>,
    progress: &'a Progress,
    /// Always confirmed by fresh processes under the real limits.
    best: Finding,
}

/// Ctrl-C or an error ends this early with the smallest that was confirmed.
pub fn minimise(
    stress: &Stress,
    index: u64,
    first: Finding,
    progress: &Progress,
    warnings: &mut Vec<String>,
) -> Finding {
    if first.is_error() {
        return first;
    }
    let mut minimiser = Minimiser { stress, progress, best: first };
    if let Err(error) = minimiser.run(index, warnings)
        && !error.is::<Interrupted>()
    {
        warnings.push(format!("the search for a smaller input ended early: {error:#}"));
    }
    minimiser.best
}

impl<'a> Minimiser<'a> {
    fn run(&mut self, index: u64, warnings: &mut Vec<String>) -> Result<()> {
        let Some(declaration) = &self.stress.judge.problem.declaration else {
            return self.shortest_of_several(index);
        };
        let input = match self.read(declaration, &self.best.trial)? {
            Ok(input) => input,
            Err(fault) => {
                warnings.push(format!("the generator's input is outside the declared one, so it was not shrunk: {fault}"));
                return self.shortest_of_several(index);
            }
        };
        // First in haste, on a session's word or under a short limit. Nearly always that holds up.
        let is_slow = self.best.verdict() == Verdict::TimeLimit;
        let mut hasty = self.prober(if is_slow { Pace::Hasty(HASTY_LIMIT) } else { Pace::Alone });
        let mut smallest =
            self.shrink(declaration, input.clone(), |sample| hasty.suspects(sample))?;
        if self.best.verdict() == Verdict::WrongAnswer && hasty.is_quick() {
            smallest = self.smallest_of_several(declaration, index, smallest, &mut hasty)?;
        }
        if !self.confirm(sample_of(declaration, smallest, self.stress.style))? {
            let mut careful = self.prober(Pace::Alone);
            let smallest = self.shrink(declaration, input, |sample| careful.verdict(sample))?;
            self.confirm(sample_of(declaration, smallest, self.stress.style))?;
        }
        Ok(())
    }

    fn prober(&self, pace: Pace) -> Prober<'a> {
        Prober::new(self.stress, self.best.player, pace)
    }

    /// Takes the sample for the best if it fails in the same way, and tells whether it does.
    fn confirm(&mut self, sample: Sample) -> Result<bool> {
        let found = self.prober(Pace::Alone).first_failure(&[sample])?;
        let kind = |finding: &Finding| (finding.player, finding.verdict());
        let same = found.map(|(_, finding)| finding).filter(|it| kind(it) == kind(&self.best));
        Ok(same.map(|finding| self.best = finding).is_some())
    }

    fn is_out_of_time(&self, started: Instant) -> bool {
        !matches!(self.best.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
            && started.elapsed() > TIME_FOR_LIMITS
    }

    /// The inner error says how the input breaks the declaration.
    fn read(&self, declaration: &Declaration, trial: &Trial) -> Result<Result<Input, String>> {
        let input =
            declaration.read(&String::from_utf8_lossy(&trial.input.bytes()?), self.stress.style);
        Ok(input.and_then(|input| declaration.validate(&input).map(|_| input)))
    }

    fn shrink(
        &self,
        declaration: &Declaration,
        input: Input,
        mut verdict: impl FnMut(Sample) -> Result<Option<Verdict>>,
    ) -> Result<Input> {
        let (started, mut tries) = (Instant::now(), 0);
        declaration.shrink(input, Some(started + TIME_FOR_LIMITS), &mut |candidate| {
            tries += 1;
            self.progress.say(|| format!("found a failure; shrinking it, try {tries}"));
            let verdict = verdict(sample_of(declaration, candidate.clone(), self.stress.style))?;
            Ok(verdict == Some(self.best.verdict()))
        })
    }

    /// No single edit may improve on an input that is still not the smallest. Other failures end
    /// up elsewhere, so where tries are cheap several are shrunk.
    fn smallest_of_several(
        &self,
        declaration: &Declaration,
        first: u64,
        mut smallest: Input,
        prober: &mut Prober,
    ) -> Result<Input> {
        let more = match self.stress.inputs {
            Inputs::Declared { .. } => MORE_DECLARED,
            Inputs::Generated { .. } => MORE_GENERATED,
        };
        let longest = (2 * self.best.trial.input.len()).min(4096);
        let (mut failures, mut numbers) = (Vec::new(), first + 1..=first + more);
        while failures.len() < MORE_FAILURES && !numbers.is_empty() && prober.is_quick() {
            let batch = numbers
                .by_ref()
                .take(64)
                .map(|index| self.stress.inputs.sample(index, self.stress.style));
            let mut batch = batch.collect::<Result<Vec<_>>>()?;
            batch.retain(|sample| sample.trial().input.len() <= longest);
            failures.extend(prober.wrong_answers(batch)?);
        }
        for sample in failures.iter().take(MORE_FAILURES) {
            if let Ok(input) = self.read(declaration, &sample.trial())? {
                let shrunk = self.shrink(declaration, input, |sample| prober.suspects(sample))?;
                smallest =
                    std::cmp::min_by_key(smallest, shrunk, |it| declaration.validate(it).ok());
            }
        }
        Ok(smallest)
    }

    /// With no declaration to shrink by, the shortest of several failures has to do.
    fn shortest_of_several(&mut self, first: u64) -> Result<()> {
        let started = Instant::now();
        for index in first + 1..=first + MORE_GENERATED {
            let shortest = self.best.trial.input.len();
            self.progress
                .say(|| format!("looking for a shorter input than {}", units::size(shortest)));
            let sample = self.stress.inputs.sample(index, self.stress.style)?;
            if sample.trial().input.len() < shortest {
                self.confirm(sample)?;
            }
            if self.is_out_of_time(started) {
                break;
            }
        }
        Ok(())
    }
}
