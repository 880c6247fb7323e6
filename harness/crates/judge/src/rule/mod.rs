//! Checks, checkers and interactors: an [`Execution`] gives a [`Ruling`].

mod aggregator;
mod assess;
mod doubt;
mod function;
mod hint;
mod judge_program;
mod message;
mod passes;
mod protocol;
mod rivals;
mod ruling;
mod score;
mod state;
mod trace;

pub use doubt::Doubt;
pub use hint::Hint;
pub use judge_program::ProgramRole;
pub use protocol::ProgramError;
pub use ruling::{Reason, Ruling};
pub use score::Score;

use crate::run::{Crash, CrashKind, Execution, Fault, FileUse, Pace, Runner, Trial, Warm};
use aggregator::Aggregator;
use anyhow::{Result, ensure};
use base::Style;
use base::text::{Blob, Cleaning};
use base::verdict::Verdict;
use function::FunctionChecker;
use judge_program::{Invocation, JudgeProgram};
use problem::{Case, Problem};
use toolchain::build::{Builder, Built};

/// A problem's rule for answers, with its checker and interactor built.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    /// For the builds that trace a run.
    builder: Option<&'a Builder>,
    checker: Option<JudgeProgram<'a>>,
    /// In place of the checker that is a program.
    function: Option<FunctionChecker>,
    interactor: Option<JudgeProgram<'a>>,
    pub aggregator: Option<Aggregator>,
}

/// One solution on one trial.
pub struct Judged {
    pub execution: Execution,
    pub ruling: Ruling,
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem, builder: &'a Builder) -> Result<Self> {
        let settings = &problem.settings;
        ensure!(
            settings.objective.is_none()
                || settings.checker.is_some()
                || settings.interactor.is_some(),
            "an objective needs a `checker` or an `interactor` that prints the score, as in `Score = 279`"
        );
        let judge_program = |role, path: &Option<_>| {
            path.as_deref().map(|path| JudgeProgram::new(role, path, problem, builder)).transpose()
        };
        let function =
            settings.checker.as_deref().map(|path| FunctionChecker::build(path, problem, builder));
        let function = function.transpose()?.flatten();
        let checker = if function.is_some() {
            None
        } else {
            judge_program(ProgramRole::Checker, &settings.checker)?
        };
        Ok(Self {
            problem,
            builder: Some(builder),
            checker,
            function,
            aggregator: problem
                .aggregator
                .as_deref()
                .map(|path| builder.build_tool("grader", path, None))
                .transpose()?
                .map(|built| Aggregator::new(built, settings.tool_time())),
            interactor: judge_program(ProgramRole::Interactor, &settings.interactor)?,
        })
    }

    /// For a problem whose checker or interactor could not be built, so that nothing will run.
    pub fn without_programs(problem: &'a Problem) -> Self {
        Self {
            problem,
            builder: None,
            checker: None,
            function: None,
            aggregator: None,
            interactor: None,
        }
    }

    pub fn programs(&self) -> impl Iterator<Item = &Built> {
        let programs =
            self.checker.iter().chain(&self.interactor).map(|judge_program| &judge_program.built);
        programs.chain(self.function.iter().map(|function| &function.built))
    }

    pub fn has_checker_or_interactor(&self) -> bool {
        self.programs().next().is_some()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// Whether an answer can be judged only against an expected one.
    pub fn needs_expected(&self) -> bool {
        !self.is_interactive()
            && self.problem.settings.objective.is_none()
            && self.function.as_ref().is_none_or(|it| it.takes_expected)
    }

    /// Reads a case's files as a solution of this style needs them.
    pub fn load(&self, case: &Case, style: Style) -> Result<Trial> {
        let cleaning = match style {
            Style::Function => Cleaning::Unicode,
            Style::Stdio if self.check(style, case.group.as_deref()).is_exact() => {
                if process::TRANSLATES_CRLF {
                    Cleaning::Returns
                } else {
                    Cleaning::Untouched
                }
            }
            Style::Stdio => Cleaning::Lines,
        };
        Trial::load(case, cleaning)
    }

    /// Runs a solution in a fresh process, and rules on it, whatever its rivals would do.
    fn judge_alone(&self, runner: &Runner, trial: &Trial, pace: Pace) -> Result<Judged> {
        let (execution, ruling) = match (&self.interactor, &self.checker) {
            (Some(judge_program), _) | (_, Some(judge_program))
                if self.problem.settings.passes.is_some() =>
            {
                self.in_passes(judge_program, runner, trial, pace)?
            }
            (Some(interactor), _) => {
                let invocation =
                    interactor.invocation(trial, &Blob::default(), self.arguments(trial))?;
                self.interact(&invocation, runner, trial, pace)?
            }
            (None, _) => {
                let mut execution = runner.fresh(trial, pace)?;
                let crash = execution.take_thread_crash();
                let mut ruling: Ruling = match &execution.fault {
                    Some(fault) => Reason::Fault(fault.clone()).into(),
                    None => self.assess(trial, runner.style(), &execution.output)?,
                };
                if let (Some(mismatch), Some(expected)) = (ruling.mismatch_mut(), &trial.expected) {
                    let (check, call) = (self.check(runner.style(), None), &runner.built.call);
                    check.illustrate(
                        mismatch,
                        &call.signature,
                        &self.answers(),
                        [&trial.input, expected, &execution.output],
                    )?;
                }
                if let Some(FileUse::Answered(name)) = &execution.file_use
                    && ruling.verdict == Verdict::Accepted
                {
                    ruling = Reason::Undecided(Doubt::OutputFile(name.clone())).into();
                }
                after_thread_crash(crash, execution, ruling)
            }
        };
        let mut judged = Judged { execution, ruling };
        self.settle_stack(&mut judged, runner, trial)?;
        let Judged { execution, mut ruling } = judged;
        ruling.hint = ruling.hint.take().or_else(|| Hint::find(&ruling, &execution, runner));
        Ok(Judged { execution, ruling: self.without_guesses(ruling, trial) })
    }

    /// The same for an input of a warm batch, whose runner learns whether it answered truly.
    pub fn confirm(&self, warm: &Warm, index: usize, trial: &Trial, pace: Pace) -> Result<Judged> {
        let judged = self.judge(warm.runner, trial, pace)?;
        let alike =
            |first: &Blob, second: &Blob| self.alike(trial, warm.runner.style(), first, second);
        warm.confirm(index, &judged.execution, &alike)?;
        Ok(judged)
    }

    fn interact(
        &self,
        invocation: &Invocation,
        runner: &Runner,
        trial: &Trial,
        pace: Pace,
    ) -> Result<(Execution, Ruling)> {
        let mut execution = runner.converse(&invocation.partner, pace)?;
        let crash = execution.take_thread_crash();
        let own =
            execution.talk.as_ref().map(|talk| (talk, invocation.ruling(talk.interactor.clone())));
        // Once the solution is gone, an interactor's complaint or crash is only an echo of that.
        let own = own.filter(|(talk, ruling)| {
            execution.fault.is_none()
                || ruling.verdict > Verdict::Partial && talk.interactor_was_first
        });
        let ruling = match (own, &self.checker) {
            (None, _) => execution.fault.clone().map_or(Reason::NoExpected, Reason::Fault).into(),
            (Some((_, ruling)), _) if ruling.verdict != Verdict::Accepted => ruling,
            (_, Some(checker)) => {
                checker.check(trial, &invocation.output(), self.arguments(trial))?
            }
            (Some((_, ruling)), None)
                if invocation.output().len() == 0 || ruling.score.is_some() =>
            {
                ruling
            }
            // The interactor left the answer in its output file, for a checker that is not there.
            (Some((_, ruling)), None) => {
                match self.assess(trial, Style::Stdio, &invocation.output())?.reason {
                    Reason::Matches => ruling,
                    Reason::Differs(mismatch) | Reason::Unconfirmed(mismatch, _) => {
                        Reason::Unconfirmed(mismatch, Doubt::Several(None)).into()
                    }
                    _ => Ruling { hint: Some(Hint::UnreadOutput), ..ruling },
                }
            }
        };
        // A thread may crash only because the interactor has rejected it and gone.
        let was_first = execution.talk.as_ref().is_some_and(|talk| talk.interactor_was_first);
        Ok(after_thread_crash(crash.filter(|_| !was_first), execution, ruling))
    }

    fn arguments<'t>(&'t self, trial: &'t Trial) -> &'t [String] {
        &trial.group.as_deref().unwrap_or(&self.problem.group).arguments
    }
}

/// A site sees exit code 0 and judges what was printed, so a right answer stands. Any other is put
/// down to the crash.
fn after_thread_crash(
    crash: Option<Crash>,
    mut execution: Execution,
    mut ruling: Ruling,
) -> (Execution, Ruling) {
    let Some(crash) = crash else { return (execution, ruling) };
    // Some programs read until that fails, and so end like this on every input.
    let is_its_habit = crash.kind == CrashKind::EndOfInput && execution.output.len() > 0;
    match ruling.verdict {
        Verdict::Accepted | Verdict::Partial => {
            ruling.hint = ruling.hint.or(crash.report.map(Hint::ThreadCrashed));
        }
        Verdict::Unjudged if is_its_habit => {}
        _ => {
            execution.fault = Some(Fault::Crash(crash.clone()));
            ruling = Reason::Fault(Fault::Crash(crash)).into();
        }
    }
    (execution, ruling)
}
