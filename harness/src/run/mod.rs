//! The one way to run a solution: a [`Runner`] and an input give an [`Execution`].
//!
//! A run is *fresh*, in a process of its own, or [`Warm`], where one process takes many inputs.
//! Only a fresh run leads to a verdict. An `Err` means that the harness itself failed.

mod crash;
mod execution;
mod protocol;
mod stopwatch;
mod trial;
mod warm;

pub use crash::{Crash, CrashKind, Report};
pub use execution::{Execution, Fault, Talk};
pub use stopwatch::{Lap, Timer};
pub use trial::{Batch, Sample, Trial};
pub use warm::Warm;

use crate::base::text::Blob;
use crate::base::text::units::MIB;
use crate::build::{Builder, Built};
use crate::language::Style;
use crate::problem::{Selected, Solution};
use crate::process::{self, CannotStart, Ending, Finished, Limits, Program};
use anyhow::Result;
use std::sync::{OnceLock, PoisonError, RwLock, RwLockReadGuard};
use std::time::Duration;

/// Every run shares this, and a rerun takes it whole.
static MACHINE: RwLock<()> = RwLock::new(());

fn share_machine() -> RwLockReadGuard<'static, ()> {
    MACHINE.read().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// No other solution is running.
    Alone,
    /// Other jobs can slow it down, so a narrow TLE stands only if it happens alone too.
    Parallel,
    /// Alone, and under a shorter time limit than the problem's. It gives no verdict.
    Hasty(Duration),
}

impl Pace {
    /// For one of this many runs that the jobs share out.
    pub fn among(runs: usize) -> Self {
        if runs.min(rayon::current_num_threads()) > 1 { Self::Parallel } else { Self::Alone }
    }

    /// The same, under the problem's own time limit.
    pub fn unhurried(self) -> Self {
        if self == Self::Parallel { self } else { Self::Alone }
    }
}

/// The interactor's side of a dialogue.
pub struct Partner {
    pub program: Program,
    pub limits: Limits,
    /// Any other ending stops the solution.
    pub accepting: Ending,
}

/// A built solution, with the limits that it runs under.
pub struct Runner {
    pub solution: Solution,
    pub built: Built,
    time_limit: Duration,
    memory_limit: u64,
    output_limit: Option<u64>,
    /// Set once warm runs are found to be no guide to fresh ones.
    unfit_for_warm: OnceLock<warm::Unfit>,
}

impl Runner {
    pub fn build(solution: &Solution, selected: &Selected, builder: &Builder) -> Result<Self> {
        let settings = &selected.problem.settings;
        Ok(Self {
            solution: solution.clone(),
            built: builder.build(&solution.source, settings.style, settings.memory())?,
            time_limit: settings.time(),
            memory_limit: settings.memory(),
            output_limit: settings.output_limit,
            unfit_for_warm: OnceLock::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.solution.name
    }

    pub fn style(&self) -> Style {
        self.built.style
    }

    /// Runs it on one input, in a process of its own.
    pub fn fresh(&self, trial: &Trial, pace: Pace) -> Result<Execution> {
        self.settled(pace, |pace| {
            let limits = self.limits(trial.expected.as_ref(), pace);
            if self.style() == Style::Stdio {
                let finished = process::run(&self.built.program, limits, &trial.input)?;
                return Ok(self.execution(finished, limits, pace));
            }
            let call = match protocol::Call::new(trial) {
                Ok(call) => call,
                Err(fault) => return Ok(Execution::not_run(fault)),
            };
            let finished = process::run_driver(&self.built.program, limits, call.request())?;
            call.read_reply(self.execution(finished, limits, pace))
        })
    }

    /// Runs it in a process of its own, talking with an interactor.
    pub fn converse(&self, partner: &Partner, pace: Pace) -> Result<Execution> {
        if self.style() == Style::Function {
            return Ok(Execution::not_run(Fault::NotAProgram));
        }
        self.settled(pace, |pace| {
            let converse = |limits| {
                let interactor = (&partner.program, partner.limits);
                process::converse((&self.built.program, limits), interactor, partner.accepting)
            };
            let limits = self.limits(None, pace);
            let mut dialogue = converse(limits)?;
            // Time spent waiting for a busy interactor is not the solution's.
            if dialogue.solution.ending == Ending::Idle
                && dialogue.interactor.usage.cpu > limits.idle / 3
                && dialogue.interactor.ending != Ending::OutOfCpu
            {
                dialogue = converse(Limits { idle: limits.idle + partner.limits.cpu, ..limits })?;
            }
            let process::Dialogue { solution, interactor, interactor_ended_first, lines } =
                dialogue;
            let talk = Some(Box::new(Talk { interactor, interactor_ended_first, lines }));
            Ok(Execution { talk, ..self.execution(solution, limits, pace) })
        })
    }

    /// Makes a run, and makes it again with the machine to itself if company could explain a TLE.
    fn settled(&self, pace: Pace, run: impl Fn(Pace) -> Result<Execution>) -> Result<Execution> {
        let attempt = |pace| {
            run(pace).or_else(|error| {
                let CannotStart(cause) = error.downcast()?;
                anyhow::Ok(Execution::not_run(Fault::CannotStart(cause)))
            })
        };
        let shared = share_machine();
        let first = attempt(pace)?;
        drop(shared);
        if pace != Pace::Parallel || !first.is_borderline {
            return Ok(first);
        }
        let _whole = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        Ok(Execution { was_rerun: true, ..attempt(Pace::Alone)? })
    }

    fn time_limit(&self, pace: Pace) -> Duration {
        if let Pace::Hasty(most) = pace { most.min(self.time_limit) } else { self.time_limit }
    }

    fn limits(&self, expected: Option<&Blob>, pace: Pace) -> Limits {
        let time = self.time_limit(pace);
        // In company it may run a little over, to show whether it was near the limit or far past.
        let (grace, jobs) = match pace {
            Pace::Parallel => {
                ((time / 2).min(Duration::from_secs(2)), rayon::current_num_threads())
            }
            _ => (Duration::ZERO, 1),
        };
        Limits {
            cpu: time + grace,
            idle: time + (time / 2).max(Duration::from_secs(1)),
            crowding: 1 + jobs.div_ceil(process::cores()) as u32,
            memory: self.memory_limit,
            output: self.output_limit.unwrap_or((64 * MIB).max(2 * expected.map_or(0, Blob::len))),
        }
    }

    fn execution(&self, finished: Finished, limits: Limits, pace: Pace) -> Execution {
        Execution::of(finished, &self.built, Limits { cpu: self.time_limit(pace), ..limits })
    }
}

/// Runs a program that is not on trial, such as a generator, with more arguments.
pub fn tool(built: &Built, words: Vec<String>, time: Duration, input: &Blob) -> Result<Execution> {
    let limits = Limits::generous(time);
    let finished = process::run(&built.program.with_arguments(words), limits, input)?;
    Ok(Execution::of(finished, built, limits))
}
