//! The words for each reason that a ruling can have.

use crate::base::text::units::{duration, size};
use crate::process::{Ending, signal_in_words};
use crate::rule::{Breach, Reason};
use crate::run::{Crash, CrashKind, Fault, Report};

/// `None` for an AC of which there is no more to say.
pub fn message(reason: &Reason) -> Option<String> {
    Some(match reason {
        Reason::Matches => return None,
        Reason::Approved(said) => return said.clone(),
        Reason::Differs(mismatch) => mismatch.first.clone(),
        Reason::NoExpected => "there is no expected file".into(),
        Reason::Rejected { role, said } => {
            said.clone().unwrap_or_else(|| format!("the {} rejected it", role.name()))
        }
        Reason::Breach { role, breach, said } => {
            let said = said.as_ref().map(|text| format!(": {text}")).unwrap_or_default();
            format!("the {} {}{said}", role.name(), breach_in_words(breach))
        }
        Reason::Fault(fault) => fault_in_words(fault),
        Reason::CompileError(text) | Reason::CannotBuild(text) | Reason::BadFile(text) => {
            text.clone()
        }
    })
}

impl std::fmt::Display for Reason {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&message(self).unwrap_or_default())
    }
}

fn fault_in_words(fault: &Fault) -> String {
    match fault {
        Fault::Cpu(limit) => format!("used more than {} of CPU time", duration(*limit)),
        Fault::Idle(limit) => {
            format!("was asleep or waiting for well over the limit of {}", duration(*limit))
        }
        Fault::Memory(limit) => {
            format!("used more than {} of memory, stack included", size(*limit))
        }
        Fault::Output(limit) => format!("printed more than {}", size(*limit)),
        Fault::Crash(crash) => crash_in_words(crash),
        Fault::NoReturn => "the program exited before the function returned".into(),
        Fault::NotAProgram => "an interactive problem needs a whole program, not a function".into(),
        Fault::CannotStart(text) | Fault::BadCall(text) => text.clone(),
    }
}

/// The same for a checker, an interactor or a generator, whose limits are not the problem's.
pub fn tool_fault(fault: &Fault) -> String {
    match fault {
        Fault::Cpu(limit) | Fault::Idle(limit) => {
            format!("it did not finish in {}; --tool-time-limit gives it longer", duration(*limit))
        }
        Fault::Memory(_) | Fault::Output(_) => format!("it {}", fault_in_words(fault)),
        _ => fault_in_words(fault),
    }
}

fn crash_in_words(crash: &Crash) -> String {
    match (crash.kind, crash.report.as_ref().map(runtime_report), crash.ending) {
        (CrashKind::OutOfMemory, Some(report), _) => format!("ran out of memory: {report}"),
        (CrashKind::StackOverflow, Some(report), _) => format!("stack overflow: {report}"),
        (CrashKind::StackOverflow, None, _) => {
            "stack overflow: the recursion is endless, or too deep for the memory limit".into()
        }
        (_, Some(report), _) => report,
        (_, None, Ending::Exited(code)) => format!("exited with code {code}"),
        (_, None, Ending::Signalled(signal)) => signal_in_words(signal),
        (_, None, _) => "was stopped".into(),
    }
}

pub(super) fn runtime_report(report: &Report) -> String {
    let place = report.place.as_ref().map(|place| format!(", at {place}"));
    format!("{}{}", report.what, place.unwrap_or_default())
}

fn breach_in_words(breach: &Breach) -> String {
    match breach {
        Breach::Failed(fault, _) => format!("failed: {}", tool_fault(fault)),
        Breach::GaveUp => "reported a failure of its own".into(),
        Breach::GavePoints => "gave points, and scoring is not supported".into(),
        Breach::SpeaksKattis(code) => {
            format!("exited with code {code}; it seems to need --protocol kattis")
        }
        Breach::NotKattis(code) => {
            format!("exited with code {code}, where the Kattis protocol has 42 or 43")
        }
    }
}
