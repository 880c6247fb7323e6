//! The verdict on a solution that talks with an interactor.

use super::referee::{OUTPUT, Referee};
use super::{Judge, Outcome, Pace, Trial};
use crate::base::text::{self, Blob, Cleaning};
use crate::build::Built;
use crate::language::Style;
use crate::process::{self, Ending, Limits};
use crate::rule::verdict::Verdict;
use anyhow::Result;

const FLUSH: &str = "both sides were waiting to read, so the solution probably did not flush its \
    output: use endl or fflush(stdout), print(.., flush=True), or flush()";

const UNREAD: &str = "the interactor writes an output file, which goes unjudged without a checker";

pub fn judge(
    judge: &Judge,
    interactor: &Referee,
    solution: &Built,
    trial: &Trial,
    pace: Pace,
) -> Result<Outcome> {
    if solution.style == Style::Function {
        return Ok(Outcome::error(
            "an interactive problem needs a whole program, not a function".into(),
        ));
    }
    let converse = |limits: Limits| {
        let (program, folder) = interactor.call(trial, &Blob::default(), judge.flags(trial))?;
        let dialogue = process::converse(
            (&solution.program, limits),
            (&program, interactor.limits),
            interactor.accepting(),
        )?;
        anyhow::Ok((dialogue, folder))
    };
    let limits = judge.limits(None, pace);
    let (mut dialogue, mut folder) = converse(limits)?;
    // Time spent waiting for a busy interactor is not the solution's, so it gets that time again.
    if dialogue.solution.ending == Ending::Idle
        && dialogue.interactor.usage.cpu > limits.idle / 3
        && dialogue.interactor.ending != Ending::OutOfCpu
    {
        (dialogue, folder) =
            converse(Limits { idle: limits.idle + interactor.limits.cpu, ..limits })?;
    }

    let was_waiting = dialogue.solution.ending == Ending::Idle;
    let ran = judge.conduct(solution, dialogue.solution, limits, pace);
    let ruling = interactor.ruling(&dialogue.interactor, &folder);
    // Once the solution is gone, an interactor's complaint or crash is only an echo of that.
    let was_hung = matches!(dialogue.interactor.ending, Ending::Dismissed | Ending::OutOfCpu);
    let rules =
        ruling.verdict != Verdict::Accepted && (dialogue.interactor_ended_first || was_hung);
    let outcome = if !rules && ran.verdict != Verdict::Unjudged {
        let is_deadlock = was_waiting && !dialogue.interactor_ended_first;
        Outcome { hint: is_deadlock.then(|| FLUSH.into()).or(ran.hint.clone()), ..ran }
    } else {
        let (output, _) =
            text::load(&folder.path().join(OUTPUT), Cleaning::Untouched).unwrap_or_default();
        let ruling = match &judge.checker {
            _ if ruling.verdict != Verdict::Accepted => ruling,
            Some(checker) => checker.check(trial, &output, judge.flags(trial))?,
            None => Outcome { warning: (output.len() > 0).then_some(UNREAD), ..ruling },
        };
        let log = if ruling.log.is_empty() { ran.log } else { ruling.log.clone() };
        Outcome { usage: ran.usage, log, ..ruling }
    };
    Ok(Outcome { dialogue: dialogue.lines, ..outcome })
}
