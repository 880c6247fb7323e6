//! Problems whose referee runs a solution several times, each on an input that it made from the last.

use super::referee::Referee;
use super::{Breach, Hint, Judge, Reason, Ruling};
use crate::run::{Execution, Pace, Runner, Trial};
use anyhow::Result;
use base::text::Blob;
use base::verdict::Verdict;
use process::Usage;

impl Judge<'_> {
    /// The last pass, with the most time and memory that any took: the limits are for each.
    pub(super) fn in_passes(
        &self,
        referee: &Referee,
        runner: &Runner,
        trial: &Trial,
        pace: Pace,
    ) -> Result<(Execution, Ruling)> {
        let most = self.problem.settings.passes.unwrap_or(1);
        let sitting = referee.sit(trial, &Blob::default(), self.arguments(trial))?;
        let (mut trial, mut peak, mut pass) = (trial.clone(), Usage::default(), 1);
        loop {
            let (mut execution, mut ruling) = if self.is_interactive() {
                self.interact(&sitting, runner, &trial, pace)?
            } else {
                let execution = runner.fresh(&trial, pace)?;
                let ruling = match &execution.fault {
                    Some(fault) => Reason::Fault(fault.clone()).into(),
                    None => sitting.check(&execution.output)?,
                };
                (execution, ruling)
            };
            if let Some(usage) = &mut execution.usage {
                peak = peak.or_more(*usage);
                *usage = peak;
            }
            let breach = match (sitting.next_pass()?, &ruling.reason) {
                (None, _) | (_, Reason::Fault(_) | Reason::Breach { .. }) => None,
                _ if ruling.verdict == Verdict::WrongAnswer => Some(Breach::PassAfterRejection),
                _ if pass >= most => Some(Breach::TooManyPasses(most)),
                (Some(input), _) => {
                    (trial.input, pass) = (input, pass + 1);
                    continue;
                }
            };
            if let Some(breach) = breach {
                ruling = Reason::Breach { role: referee.role, breach, said: None }.into();
            }
            if pass > 1 && ruling.verdict.is_failure() {
                ruling.hint.get_or_insert(Hint::LaterPass(pass));
            }
            return Ok((execution, ruling));
        }
    }
}
