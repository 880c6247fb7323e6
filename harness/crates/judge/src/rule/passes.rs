//! Problems whose referee runs a solution several times, each on an input that it made from the last.

use super::judge_program::JudgeProgram;
use super::{Hint, Judge, ProgramError, Reason, Ruling};
use crate::run::{Execution, Pace, Runner, Trial};
use anyhow::Result;
use base::text::Blob;
use base::verdict::Verdict;
use process::Usage;

impl Judge<'_> {
    /// The last pass, with the most time and memory that any took: the limits are for each.
    pub(super) fn in_passes(
        &self,
        judge_program: &JudgeProgram,
        runner: &Runner,
        trial: &Trial,
        pace: Pace,
    ) -> Result<(Execution, Ruling)> {
        let most = self.problem.settings.passes.unwrap_or(1);
        let invocation =
            judge_program.invocation(trial, &Blob::default(), self.arguments(trial))?;
        let (mut trial, mut peak, mut pass) = (trial.clone(), Usage::default(), 1);
        loop {
            let (mut execution, mut ruling) = if self.is_interactive() {
                self.interact(&invocation, runner, &trial, pace)?
            } else {
                let execution = runner.fresh(&trial, pace)?;
                let ruling = match &execution.fault {
                    Some(fault) => Reason::Fault(fault.clone()).into(),
                    None => invocation.check(&execution.output)?,
                };
                (execution, ruling)
            };
            if let Some(usage) = &mut execution.usage {
                peak = peak.or_more(*usage);
                *usage = peak;
            }
            let error = match (invocation.next_pass()?, &ruling.reason) {
                (None, _) | (_, Reason::Fault(_) | Reason::ProgramError { .. }) => None,
                _ if ruling.verdict == Verdict::WrongAnswer => {
                    Some(ProgramError::PassAfterRejection)
                }
                _ if pass >= most => Some(ProgramError::TooManyPasses(most)),
                (Some(input), _) => {
                    (trial.input, pass) = (input, pass + 1);
                    continue;
                }
            };
            if let Some(error) = error {
                ruling =
                    Reason::ProgramError { role: judge_program.role, error, said: None }.into();
            }
            if pass > 1 && ruling.verdict.is_failure() {
                ruling.hint.get_or_insert(Hint::LaterPass(pass));
            }
            return Ok((execution, ruling));
        }
    }
}
