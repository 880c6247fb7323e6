//! What happened in one run. Whether the answer is right is for a `Ruling` to say.

use super::{Crash, CrashKind};
use crate::base::text::Blob;
use crate::build::Built;
use crate::language::{call, systems};
use crate::process::{self, Ceiling, Ending, Finished, Limits, Talk, Usage};
use std::path::PathBuf;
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
    /// The last file that it wrote, where the system tells.
    pub written: Option<PathBuf>,
    pub talk: Option<Box<Talk>>,
    /// It was near the time limit beside other jobs, and this is its run alone.
    pub was_rerun: bool,
    /// A TLE that sharing the machine could explain.
    pub(super) is_borderline: bool,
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
    /// It did not write the file that the problem names for the answer.
    NoOutputFile(String),
    /// It kept the interactor busy until that had no time left.
    Flood,
    /// It was stopped before it could change this case file.
    Barred(PathBuf),
    /// It crashed, and may only have met this limit of the machine's.
    Ceiling(Ceiling),
    MachineFull,
    Suspended,
    /// A function was given an interactive problem.
    NotAProgram,
    /// The system's reason.
    CannotStart(String),
    /// The place in the case's file and what is wrong there, or a driver's refusal.
    BadCall(String),
    /// What it returned is wrong whatever was expected.
    Malformed(call::Fault),
    /// It failed for want of something that the site has.
    Lacks(String),
}

impl Execution {
    pub(super) fn not_run(fault: Fault) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }

    /// Of a warm run, where only the answer is known.
    pub fn of_output(output: Blob) -> Self {
        Self { output, ..Self::default() }
    }

    /// Limits come first, as passing one can also end in a signal.
    pub fn of(finished: Finished, built: &Built, limits: Limits) -> Self {
        let Finished { ending, usage, output, log, written } = finished;
        let log = if log.is_empty() { String::new() } else { built.translate(&log) };
        let fault = match ending {
            Ending::Barred => Some(Fault::Barred(written.clone().unwrap_or_default())),
            Ending::TooMuchOutput => Some(Fault::Output(limits.output)),
            _ if usage.memory > Some(limits.memory) => Some(Fault::Memory(limits.memory)),
            _ if usage.cpu > Some(limits.cpu) => Some(Fault::Cpu(limits.cpu)),
            Ending::Idle | Ending::Dismissed => Some(Fault::Idle(limits.cpu)),
            Ending::Suspended => Some(Fault::Suspended),
            Ending::MachineFull => Some(Fault::MachineFull),
            Ending::Exited(0) => None,
            _ => {
                let crash = Crash::new(ending, &log);
                let mut ceilings = process::ceilings(&built.program).into_iter();
                let hit = ceilings.find(|it| may_explain(*it, &crash, built, usage, limits));
                let lack = || systems::lack(&log).map(Fault::Lacks);
                hit.map(Fault::Ceiling).or_else(lack).or(Some(Fault::Crash(crash)))
            }
        };
        let is_borderline = matches!(fault, Some(Fault::Cpu(_))) && ending != Ending::OutOfCpu;
        Self { fault, usage: Some(usage), output, log, written, is_borderline, ..Self::default() }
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

/// Whether a judge, with no such ceiling, might not have seen the crash.
fn may_explain(
    ceiling: Ceiling,
    crash: &Crash,
    built: &Built,
    usage: Usage,
    limits: Limits,
) -> bool {
    // A runtime that reports an overflow mostly has a stack of its own making.
    let may_be_stack = crash.ending.may_be_stack_overflow()
        || crash.kind == CrashKind::StackOverflow
            && (crash.report.is_none() || built.has_short_stack);
    match ceiling {
        Ceiling::Stack(most) | Ceiling::OwnStack(most) => most < limits.memory && may_be_stack,
        // Runtimes reserve far more than they use, so no size is known to be enough.
        Ceiling::AddressSpace(_) => {
            crash.kind == CrashKind::OutOfMemory || may_be_stack || crash.report.is_none()
        }
        // The kernel counts this limit in whole ticks, and so overcharges on a busy machine.
        Ceiling::Cpu(most) => crash.ending.is_kill() && usage.cpu > Some(most / 4),
    }
}
