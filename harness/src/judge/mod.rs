//! One solution on one case gives an [`Outcome`]. An `Err` means that the harness itself failed.

mod crash;
mod driver;
mod interactive;
mod outcome;
mod referee;
mod trial;

pub use crash::tool_failure;
pub use driver::{Answer, Session, write_request};
pub use outcome::Outcome;
pub use trial::Trial;

use crate::base::text::units::{self, MIB};
use crate::base::text::{Blob, Cleaning};
use crate::build::{Builder, Built};
use crate::language::Style;
use crate::problem::{Case, Flags, Problem};
use crate::process::{self, CannotStart, Ending, Finished, Limits};
use crate::rule::check::{self, BadExpected, Check};
use crate::rule::verdict::Verdict;
use anyhow::Result;
use referee::Referee;
use std::time::Duration;

/// The conditions of a run.
#[derive(Clone, Copy)]
pub struct Pace {
    pub time_limit: Duration,
    /// How many solutions may be running at once.
    pub jobs: usize,
}

pub struct Judge<'a> {
    pub problem: &'a Problem,
    checker: Option<Referee<'a>>,
    interactor: Option<Referee<'a>>,
}

impl<'a> Judge<'a> {
    /// Builds the problem's checker and interactor.
    pub fn new(problem: &'a Problem, builder: &'a Builder) -> Result<Self> {
        let referee = |role, path: &Option<_>| {
            path.as_deref()
                .map(|path| Referee::new(role, path, &problem.settings, builder))
                .transpose()
        };
        let checker = referee("checker", &problem.settings.checker)?;
        Ok(Self {
            problem,
            checker,
            interactor: referee("interactor", &problem.settings.interactor)?,
        })
    }

    /// For a problem whose checker or interactor could not be built, so that nothing will run.
    pub fn without_referees(problem: &'a Problem) -> Self {
        Self { problem, checker: None, interactor: None }
    }

    pub fn referees(&self) -> impl Iterator<Item = &Built> {
        self.checker.iter().chain(&self.interactor).map(|referee| &referee.built)
    }

    pub fn has_referee(&self) -> bool {
        self.referees().next().is_some()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    pub fn pace(&self, jobs: usize) -> Pace {
        Pace { time_limit: self.problem.settings.time(), jobs }
    }

    /// Reads a case's files as a solution of this style needs them.
    pub fn load(&self, case: &Case, style: Style) -> Result<Trial> {
        let cleaning = match style {
            Style::Function => Cleaning::Unicode,
            Style::Stdio if self.check(style, &case.validator_flags).is_exact() => {
                Cleaning::Untouched
            }
            Style::Stdio => Cleaning::Lines,
        };
        Trial::load(case, cleaning)
    }

    pub fn judge(&self, solution: &Built, trial: &Trial, pace: Pace) -> Result<Outcome> {
        let outcome = match &self.interactor {
            Some(interactor) => interactive::judge(self, interactor, solution, trial, pace),
            None => self.run(solution, trial, pace).and_then(|ran| match ran.verdict {
                Verdict::Unjudged => {
                    let ruling = self.assess(trial, solution.style, &ran.output)?;
                    let Outcome { usage, output, log, call, hint, .. } = ran;
                    Ok(Outcome { usage, output, log, call, hint: ruling.hint.or(hint), ..ruling })
                }
                _ => Ok(ran),
            }),
        };
        match outcome {
            Err(error) if error.is::<CannotStart>() => Ok(Outcome::error(error.to_string())),
            Ok(mut outcome) if outcome.verdict.is_failure() && outcome.hint.is_none() => {
                outcome.hint = crash::hint(&outcome, solution, self.is_interactive());
                Ok(outcome)
            }
            other => other,
        }
    }

    /// Runs a solution. If it ends well, its answer is left UNJUDGED.
    fn run(&self, solution: &Built, trial: &Trial, pace: Pace) -> Result<Outcome> {
        let limits = self.limits(trial.expected.as_ref(), pace);
        if solution.style == Style::Stdio {
            let finished = process::run(&solution.program, limits, &trial.input)?;
            return Ok(self.conduct(solution, finished, limits, pace));
        }
        let arguments = match trial.arguments() {
            Ok(arguments) => arguments,
            Err(fault) => return Ok(Outcome::error(fault)),
        };
        let mut request = String::new();
        write_request(&arguments, 1, &mut request);
        let finished = process::run_driver(&solution.program, limits, request.as_bytes())?;
        match self.conduct(solution, finished, limits, pace) {
            ran if ran.verdict == Verdict::Unjudged => {
                driver::read_reply(ran, trial, &request, arguments.len())
            }
            failed => Ok(Outcome { output: Blob::default(), ..failed }),
        }
    }

    pub fn limits(&self, expected: Option<&Blob>, pace: Pace) -> Limits {
        let settings = &self.problem.settings;
        // In company it may run a little over, to show whether it was near the limit or far past.
        let grace = if pace.jobs > 1 {
            (pace.time_limit / 2).min(Duration::from_secs(2))
        } else {
            Duration::ZERO
        };
        Limits {
            cpu: pace.time_limit + grace,
            idle: pace.time_limit + (pace.time_limit / 2).max(Duration::from_secs(1)),
            crowding: 1 + pace.jobs.div_ceil(process::cores()) as u32,
            memory: settings.memory(),
            output: settings
                .output_limit
                .unwrap_or((64 * MIB).max(2 * expected.map_or(0, Blob::len))),
        }
    }

    /// The verdict on how a run ended. Limits come first, as passing one can also end in a signal.
    fn conduct(&self, solution: &Built, finished: Finished, limits: Limits, pace: Pace) -> Outcome {
        let Finished { ending, usage, output, log } = finished;
        let log = if log.is_empty() { String::new() } else { solution.translate(&log) };
        let limit = || units::duration(pace.time_limit);
        let mut outcome = match ending {
            Ending::TooMuchOutput => Outcome::new(
                Verdict::OutputLimit,
                format!("printed more than {}", units::size(limits.output)),
            ),
            _ if usage.memory > limits.memory => Outcome::new(
                Verdict::MemoryLimit,
                format!("used more than {} of memory, stack included", units::size(limits.memory)),
            ),
            _ if usage.cpu > pace.time_limit => {
                Outcome::new(Verdict::TimeLimit, format!("used more than {} of CPU time", limit()))
            }
            Ending::Idle => Outcome::new(
                Verdict::TimeLimit,
                format!("was asleep or waiting for well over the limit of {}", limit()),
            ),
            Ending::Exited(0) => Outcome::new(Verdict::Unjudged, None),
            _ => crash::explain(ending, &log),
        };
        // Starved by other work is the only way to be stopped as idle while computing this much.
        let was_starved = ending == Ending::Idle && usage.cpu > usage.wall / 12;
        let finished_late = !matches!(ending, Ending::Idle | Ending::OutOfCpu);
        outcome.is_borderline = outcome.verdict == Verdict::TimeLimit
            && pace.jobs > 1
            && (was_starved || finished_late);
        Outcome { usage, output, log, ..outcome }
    }

    fn check(&self, style: Style, flags: &Option<Flags>) -> Check {
        let settings = &self.problem.settings;
        let flags = flags.as_ref().or(self.problem.validator_flags.as_ref());
        match flags.filter(|_| settings.check.is_none()).map(|flags| check::kattis_rule(flags)) {
            Some(Ok(rule)) => Check::Text(rule.with(settings.tolerance, settings.ignore_case)),
            _ => Check::new(
                settings.check,
                settings.style.unwrap_or(style),
                settings.tolerance,
                settings.ignore_case,
            ),
        }
    }

    /// Whether an answer is right, by the problem's checker or else its check.
    pub fn assess(&self, trial: &Trial, style: Style, actual: &Blob) -> Result<Outcome> {
        let Some(expected) = &trial.expected else {
            return Ok(Outcome::new(Verdict::Unjudged, "there is no expected file".to_owned()));
        };
        if let Some(checker) = &self.checker {
            return checker.check(trial, actual, self.flags(trial));
        }
        let check = self.check(style, &trial.validator_flags);
        if style == Style::Function
            && matches!(check, Check::Value(_) | Check::UnorderedItems(_))
            && let Err(fault) = trial.expected_is_one_value()
        {
            return Ok(Outcome::error(fault));
        }
        match check.compare(expected, actual) {
            Ok(None) => Ok(Outcome::new(Verdict::Accepted, None)),
            Ok(Some(mut mismatch)) => {
                let wrong = Outcome::new(Verdict::WrongAnswer, mismatch.first.clone());
                Ok(Outcome { hint: mismatch.hint.take(), mismatch: Some(mismatch), ..wrong })
            }
            Err(error) => {
                let BadExpected(fault) = error.downcast()?;
                Ok(Outcome::error(fault.in_file(&trial.expected_name(), expected)))
            }
        }
    }

    fn flags<'t>(&'t self, trial: &'t Trial) -> &'t [String] {
        trial
            .validator_flags
            .as_deref()
            .or(self.problem.validator_flags.as_deref())
            .unwrap_or_default()
    }
}
