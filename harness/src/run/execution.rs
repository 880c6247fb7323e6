//! What happened in one run. Whether the answer is right is for a `Ruling` to say.

use super::{Crash, CrashKind};
use crate::base::text::Blob;
use crate::build::Built;
use crate::process::{Ending, Finished, Limits, Speaker, Usage};
use std::time::Duration;

#[derive(Default)]
pub struct Execution {
    /// Why it gave no answer. Without one, `output` is its answer.
    pub fault: Option<Fault>,
    /// `None` if it never started.
    pub usage: Option<Usage>,
    /// What it printed, or the value that it returned.
    pub output: Blob,
    /// Its debug text and error messages.
    pub log: String,
    /// The time of the call alone, in function style.
    pub call: Option<Duration>,
    pub talk: Option<Box<Talk>>,
    /// It was near the time limit beside other jobs, and this is its run alone.
    pub was_rerun: bool,
    /// A TLE that sharing the machine could explain.
    pub(super) is_borderline: bool,
}

/// The interactor's part in a run.
pub struct Talk {
    pub interactor: Finished,
    /// The interactor ended on its own account, and not for finding the solution gone.
    pub interactor_ended_first: bool,
    /// The last lines said.
    pub lines: Vec<(Speaker, Vec<u8>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// Each of these four has the limit that was passed.
    Cpu(Duration),
    Idle(Duration),
    Memory(u64),
    Output(u64),
    Crash(Crash),
    /// The process ended well, but inside the function.
    NoReturn,
    /// A function was given an interactive problem.
    NotAProgram,
    /// The system's reason.
    CannotStart(String),
    /// The place in the case's file and what is wrong there, or a driver's refusal.
    BadCall(String),
}

impl Execution {
    pub(super) fn not_run(fault: Fault) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }

    /// Limits come first, as passing one can also end in a signal.
    pub fn of(finished: Finished, built: &Built, limits: Limits) -> Self {
        let Finished { ending, usage, output, log } = finished;
        let log = if log.is_empty() { String::new() } else { built.translate(&log) };
        let fault = match ending {
            Ending::TooMuchOutput => Some(Fault::Output(limits.output)),
            _ if usage.memory > limits.memory => Some(Fault::Memory(limits.memory)),
            _ if usage.cpu > limits.cpu => Some(Fault::Cpu(limits.cpu)),
            Ending::Idle | Ending::Dismissed => Some(Fault::Idle(limits.cpu)),
            Ending::Exited(0) => None,
            _ => Some(Fault::Crash(Crash::new(ending, &log))),
        };
        // Starved by other work is the only way to be stopped as idle while computing this much.
        let was_starved = ending == Ending::Idle && usage.cpu > usage.wall / 12;
        let finished_late = !matches!(ending, Ending::Idle | Ending::OutOfCpu | Ending::Dismissed);
        let is_late = matches!(fault, Some(Fault::Cpu(_) | Fault::Idle(_)));
        let is_borderline = is_late && (was_starved || finished_late);
        Self { fault, usage: Some(usage), output, log, is_borderline, ..Self::default() }
    }

    /// The code that it exited with, if it came to an end by itself and within its limits.
    pub fn exit_code(&self) -> Option<i32> {
        match &self.fault {
            None => Some(0),
            Some(Fault::Crash(Crash { ending: Ending::Exited(code), .. })) => Some(*code),
            Some(_) => None,
        }
    }

    pub fn crash_kind(&self) -> Option<CrashKind> {
        if let Some(Fault::Crash(crash)) = &self.fault { Some(crash.kind) } else { None }
    }
}
