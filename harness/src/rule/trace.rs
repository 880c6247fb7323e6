//! The line of a crash that names none, from running the same input under sanitizers.

use super::{Hint, Judge, Judged, Reason};
use crate::build::Builder;
use crate::process::Ending;
use crate::run::{CrashKind, Fault, Pace, Report, Runner, Trial};
use anyhow::Result;

impl Judge<'_> {
    /// Only the hint changes: the verdict is that of the judge's build.
    pub fn trace(
        &self,
        judged: &mut Judged,
        runner: &Runner,
        trial: &Trial,
        builder: &Builder,
    ) -> Result<()> {
        let Reason::Fault(Fault::Crash(crash)) = &judged.ruling.reason else { return Ok(()) };
        let is_unplaced = matches!(crash.ending, Ending::Signalled(_))
            && crash.kind != CrashKind::OutOfMemory
            && crash.report.as_ref().is_none_or(|report| report.place.is_none());
        if !is_unplaced || runner.solution.expectation.is_some() {
            return Ok(());
        }
        let Some(traced) = runner.traced(self.problem, builder) else { return Ok(()) };
        if traced.built.lacks_sanitizers {
            judged.ruling.hint.get_or_insert(Hint::NoSanitizers);
            return Ok(());
        }
        let rerun = self.judge(traced, trial, Pace::Alone)?.execution;
        let placed = Report::of_sanitizer(&rerun.log).filter(|report| report.place.is_some());
        judged.ruling.hint = placed.map(Hint::Traced).or(judged.ruling.hint.take());
        Ok(())
    }
}
