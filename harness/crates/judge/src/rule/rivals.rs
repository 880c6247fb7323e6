//! A verdict stands only if the other ways to run the source would not change it.

use super::{Doubt, Judge, Judged, Reason, Ruling};
use crate::run::{Fault, Pace, Runner, Trial};
use anyhow::Result;
use base::verdict::Verdict;
use check::identical;
use toolchain::language::entry_point::Guess;

impl Judge<'_> {
    /// Runs a solution in a fresh process, and rules on it.
    pub fn judge(&self, runner: &Runner, trial: &Trial, pace: Pace) -> Result<Judged> {
        let judged = self.with_each_entry(runner, trial, pace)?;
        if judged.ruling.verdict.is_clean() {
            return Ok(judged);
        }
        // These choices follow the case and the source as they are written, so a pass needs no second opinion.
        for rival in runner.rivals.iter().filter(|rival| rival.guess != Guess::Entry) {
            let is_same = matches!(rival.guess, Guess::Digits | Guess::Nodes)
                && rival.runner.is_sent_as(runner, trial);
            if !is_same
                && self.judge_alone(&rival.runner, trial, pace)?.ruling.verdict == Verdict::Accepted
            {
                let mut settings = vec![rival.setting.clone()];
                settings.extend(match rival.guess {
                    Guess::Style => Some(runner.style().setting()),
                    Guess::Answer => Some(runner.signature_setting()),
                    Guess::Entry | Guess::Digits | Guess::Nodes => None,
                });
                let ruling = Reason::Undecided(Doubt::Guessed(rival.guess, settings)).into();
                return Ok(Judged { ruling, ..judged });
            }
        }
        Ok(judged)
    }

    /// Any of several functions may be the site's, so all that take the input must agree.
    fn with_each_entry(&self, runner: &Runner, trial: &Trial, pace: Pace) -> Result<Judged> {
        let rivals = runner.rivals.iter().filter(|rival| rival.guess == Guess::Entry);
        let mut first = self.judge_alone(runner, trial, pace)?;
        let is_refused = |it: &Judged| matches!(it.execution.fault, Some(Fault::BadCall(_)));
        for rival in rivals {
            let judged = self.judge_alone(&rival.runner, trial, pace)?;
            if is_refused(&judged) {
                continue;
            } else if is_refused(&first) {
                first = judged;
            } else if !agree(&first, &judged)? {
                let ruling: Ruling = Reason::Undecided(Doubt::entry_of(runner)).into();
                // Where only the answer was asked for, none can be given.
                let is_asked = trial.expected.is_none() && self.needs_expected();
                let verdict = if is_asked { Verdict::Error } else { ruling.verdict };
                return Ok(Judged { ruling: Ruling { verdict, ..ruling }, ..first });
            }
        }
        Ok(first)
    }
}

impl Doubt {
    pub(super) fn entry_of(runner: &Runner) -> Self {
        let rivals = runner.rivals.iter().filter(|rival| rival.guess == Guess::Entry);
        let others = rivals.map(|rival| rival.setting.clone());
        Self::Guessed(
            Guess::Entry,
            [runner.signature_setting()].into_iter().chain(others).collect(),
        )
    }
}

fn agree(one: &Judged, other: &Judged) -> Result<bool> {
    Ok(match (one.ruling.verdict, other.ruling.verdict) {
        (Verdict::Accepted, Verdict::Accepted) => true,
        (first, second) if !first.is_clean() && !second.is_clean() => true,
        (first, second) => {
            first == second && identical(&one.execution.output, &other.execution.output)?
        }
    })
}
