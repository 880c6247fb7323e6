//! The words for each reason that a ruling can have.

use super::{ProgramError, Reason, Score};
use crate::run::{Crash, CrashKind, CrashReport, Fault, ToolFailed};
use base::files::{self, shown};
use base::text::printable_lines;
use base::text::units::{duration, size};
use base::text::words::{number, shell_word};
use problem::Protocol;
use process::{Ceiling, Ending, LONGEST_SUSPENSION, describe_signal};
use std::fmt;

impl Reason {
    /// `None` for an AC of which there is no more to say.
    pub fn message(&self) -> Option<String> {
        Some(match self {
            Self::Matches => return None,
            Self::Approved(said) => return said.clone(),
            Self::Differs(mismatch) => mismatch.first.clone(),
            Self::Unconfirmed(mismatch, doubt) => {
                format!("{}; {}", doubt.cause(), mismatch.first)
            }
            Self::Undecided(doubt) => doubt.cause().into(),
            Self::NoExpected => "there is no expected file".into(),
            Self::Short(score, said) => {
                let said = said.as_ref().map(|text| format!(": {text}")).unwrap_or_default();
                format!("scored {}{said}", out_of(*score))
            }
            Self::Rejected { role, said } => {
                said.clone().unwrap_or_else(|| format!("the {} rejected it", role.name()))
            }
            Self::ProgramError { role, error, said } => {
                let said = said.as_ref().map(|text| format!(": {text}")).unwrap_or_default();
                format!("the {} {}{said}", role.name(), program_error_in_words(error))
            }
            Self::Fault(fault) => fault_in_words(fault),
            Self::CompileError(text) | Self::CannotBuild(text) | Self::BadFile(text) => {
                text.clone()
            }
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message().unwrap_or_default())
    }
}

impl fmt::Display for ToolFailed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}\n{}", self.summary, tool_fault(&self.fault), printable_lines(&self.log))
    }
}

impl fmt::Display for CrashReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.what)?;
        self.place.iter().try_for_each(|place| write!(out, ", at {place}"))
    }
}

fn out_of(score: Score) -> String {
    number(score.value)
        + &score.full.map(|full| format!(" of {}", number(full))).unwrap_or_default()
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
        Fault::NoOutputFile(name) => {
            format!("it did not write {name}; to judge what it prints, add --output-file stdout")
        }
        Fault::ReadsElsewhere(path) => format!(
            "it left standard input unread, and names {path}, which does not hold the case; if that \
             is the problem's input file, open it by its bare name and add --input-file {}",
            shell_word(&files::name(path.as_ref()))
        ),
        Fault::Flood => "it kept the interactor busy until that ran out of time".into(),
        Fault::Barred(path) if files::name(path).contains("out") => format!(
            "{}; if that is the problem's output file, open it by its bare name and add --output-file {}",
            barred(path),
            shell_word(&files::name(path))
        ),
        Fault::Barred(path) => barred(path),
        Fault::Ceiling(ceiling) => {
            let (most, flag) = match ceiling {
                Ceiling::OwnStack(most) => {
                    return format!(
                        "it crashed, but perhaps only because this system gives it a stack of just {}; \
                         recurse less deeply, or judge it on Linux",
                        size(*most)
                    );
                }
                Ceiling::Stack(most) => (format!("a stack of only {}", size(*most)), 's'),
                Ceiling::AddressSpace(most) => {
                    (format!("only {} of address space", size(*most)), 'v')
                }
                Ceiling::Cpu(most) => (format!("only {} of CPU time", duration(*most)), 't'),
            };
            format!(
                "it crashed, but perhaps only because this shell allows {most}; \
                 judge it from a shell where `ulimit -H{flag}` is unlimited"
            )
        }
        Fault::MachineFull => "this machine ran out of memory before the solution reached its \
            limit; free some, or run one at a time with -j 1"
            .into(),
        Fault::Suspended => format!(
            "it was suspended, or waiting for a disk, for over {}; run it again",
            duration(LONGEST_SUSPENSION)
        ),
        Fault::NotAProgram => "an interactive problem needs a whole program, not a function".into(),
        Fault::CannotStart(text) | Fault::BadCall(text) | Fault::Lacks(text) => text.clone(),
        Fault::Malformed(fault) => fault.to_string(),
    }
}

/// The same for a checker, an interactor or a generator, whose limits are not the problem's.
fn tool_fault(fault: &Fault) -> String {
    match fault {
        Fault::Cpu(limit) | Fault::Idle(limit) => {
            format!("it did not finish in {}; --tool-time-limit gives it longer", duration(*limit))
        }
        Fault::Barred(path) => barred(path),
        Fault::Memory(_) | Fault::Output(_) => format!("it {}", fault_in_words(fault)),
        _ => fault_in_words(fault),
    }
}

fn barred(path: &std::path::Path) -> String {
    format!(
        "it was stopped before it could change {}, which holds a case",
        shown(&files::absolute(path))
    )
}

fn crash_in_words(crash: &Crash) -> String {
    match (crash.kind, crash.report.as_ref().map(CrashReport::to_string), crash.ending) {
        (CrashKind::OutOfMemory, Some(report), _) => format!("ran out of memory: {report}"),
        (CrashKind::StackOverflow, Some(report), _) => format!("stack overflow: {report}"),
        (CrashKind::StackOverflow, None, _) => {
            "stack overflow: the recursion is endless, or too deep for the memory limit".into()
        }
        (_, Some(report), _) => report,
        (_, None, Ending::Exited(0)) => "a thread crashed".into(),
        (_, None, Ending::Exited(code)) => format!("exited with code {code}"),
        (_, None, Ending::Signalled(signal)) => describe_signal(signal),
        (_, None, _) => "was stopped".into(),
    }
}

fn program_error_in_words(error: &ProgramError) -> String {
    match error {
        ProgramError::Failed(fault, _) => format!("failed: {}", tool_fault(fault)),
        ProgramError::GaveUp => "reported a failure of its own".into(),
        ProgramError::NoPoints => "exited with code 7, but printed no `points N`".into(),
        ProgramError::PrintedObjective => "exited with code 0 but printed a score; to optimise it, add --objective max or --objective min".into(),
        ProgramError::NoObjective(Protocol::Atcoder) => "printed no `Score = N`; it was called as AtCoder's tools are, and --protocol testlib calls it the usual way".into(),
        ProgramError::NoObjective(Protocol::Kattis) => "accepted, but wrote no score.txt".into(),
        ProgramError::NoObjective(_) => "accepted, but printed no `Score = N`".into(),
        ProgramError::OutOfRange(score) => format!("gave {}; --full-score sets the points of a perfect answer", out_of(*score)),
        ProgramError::BadScoreFile(name) => format!("wrote no number in {name}"),
        ProgramError::TwoScores => "wrote both score.txt and score_multiplier.txt".into(),
        ProgramError::TooManyPasses(most) => format!("asked for more passes than the limit of {most}"),
        ProgramError::PassAfterRejection => "rejected the answer, but asked for another pass".into(),
        ProgramError::SpeaksKattis(code) => {
            format!("exited with code {code}; it seems to need --protocol kattis")
        }
        ProgramError::PrintedScore => "exited with code 0 but printed a score; if the score is its ruling, add --protocol cms, and if not, --protocol testlib".into(),
        ProgramError::PrintedRejection => "exited with code 0 but printed a rejection; make it exit with 1 to reject, or add --protocol testlib to go by the code alone".into(),
        ProgramError::NoTruth => "returned neither true nor false".into(),
        ProgramError::NoScore => "printed no score from 0 to 1".into(),
        ProgramError::NotKattis(code) => {
            format!("exited with code {code}, where the Kattis protocol has 42 or 43")
        }
    }
}
