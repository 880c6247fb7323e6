//! LeetCode runs all tests in one process, where a function can fail on what an earlier call left.

use super::{Doubt, Hint, Judge, Judged, Reason, Ruling};
use crate::run::{Pace, Runner, Trial};
use anyhow::Result;
use base::Style;
use base::verdict::Verdict;
use problem::Site;
use std::time::Duration;

/// This many trials are called again after the last, since the site's hidden tests follow the examples.
const REPEATED: usize = 20;

impl Judge<'_> {
    /// Whether the site may call a solution again in a process that holds state of its making.
    pub fn may_share_state(&self, runner: &Runner) -> bool {
        let site = self.problem.settings.site;
        runner.style() == Style::Function
            && site.map_or(runner.built.looks_like_leetcode, |site| site == Site::Leetcode)
            && runner.built.may_keep_state()
    }

    /// The same as [`Self::in_one_process`], for those of the problem's cases that pass alone.
    pub fn cases_in_one_process(&self, runner: &Runner) -> Result<Option<(Trial, Judged)>> {
        let (mut trials, mut alone) = (Vec::new(), Duration::ZERO);
        for case in
            self.problem.cases.iter().filter(|_| self.may_share_state(runner)).take(REPEATED)
        {
            let trial = self.load(case, runner.style())?;
            let Judged { execution, ruling } = self.judge(runner, &trial, Pace::Alone)?;
            if ruling.verdict == Verdict::Accepted {
                alone += execution.usage.map_or(Duration::ZERO, |usage| usage.time());
                trials.push(trial);
            }
        }
        let failure = self.in_one_process(runner, &trials, alone)?;
        Ok(failure.map(|(at, judged)| (trials.swap_remove(at), judged)))
    }

    /// The first trial that fails when they share a process, with its index. Each passed in a
    /// process of its own, and together that took `alone`.
    pub fn in_one_process(
        &self,
        runner: &Runner,
        trials: &[Trial],
        alone: Duration,
    ) -> Result<Option<(usize, Judged)>> {
        if trials.is_empty() {
            return Ok(None);
        }
        let order: Vec<&Trial> = trials.iter().chain(trials.iter().take(REPEATED)).collect();
        for (place, execution) in runner.in_sequence(&order, 2 * alone)?.into_iter().enumerate() {
            let ruling: Ruling = match &execution.fault {
                Some(fault) => Reason::Fault(fault.clone()).into(),
                None => self.assess(order[place], Style::Function, &execution.output)?,
            };
            // Memory is left out: a harmless cache grows with the calls, and these are not the site's.
            let ruling = match ruling.verdict {
                Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::TimeLimit => {
                    match self.problem.settings.site {
                        Some(_) if runner.has_guessed_entry() => {
                            Reason::Undecided(Doubt::entry_of(runner)).into()
                        }
                        Some(_) => Ruling { hint: Some(Hint::KeepsState), ..ruling },
                        None => Reason::Undecided(Doubt::KeepsState).into(),
                    }
                }
                Verdict::Unjudged => ruling,
                _ => continue,
            };
            return Ok(Some((place % trials.len(), Judged { execution, ruling })));
        }
        Ok(None)
    }
}
