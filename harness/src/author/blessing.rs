//! Expected answers from the reference solution.

use crate::build::Built;
use crate::judge::{Judge, Outcome, Trial};
use crate::rule::verdict::Verdict;
use anyhow::{Result, bail};

/// The reference's answer, judged against the expected one if there is one. It is an error if the
/// reference or the checker fails.
pub fn ask_reference(
    judge: &Judge,
    reference: &Built,
    name: &str,
    trial: &Trial,
    jobs: usize,
) -> Result<Outcome> {
    if judge.is_interactive() {
        bail!("{} is interactive, so it needs no expected files", judge.problem.name);
    }
    let ran = judge.judge(reference, &trial.expecting(None), judge.pace(jobs))?;
    let input = trial.input_name();
    if ran.is_borderline {
        return Ok(ran);
    } else if !ran.verdict.is_clean() {
        let (verdict, cause) = (ran.verdict, ran.message.unwrap_or_default());
        bail!(
            "the reference {name} failed on {input} with {verdict}, so nothing was written: {cause}"
        );
    }
    // Without a checker, an ERROR is an expected file that is no value, which may well be replaced.
    let ruling = judge.assess(trial, reference.style, &ran.output)?;
    if ruling.verdict == Verdict::Error && judge.has_referee() {
        bail!("nothing was written, as on {input} {}", ruling.message.unwrap_or_default());
    }
    Ok(Outcome { output: ran.output, ..ruling })
}
