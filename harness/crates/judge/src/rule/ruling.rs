//! A verdict, and the reason for it. `message.rs` has the words.

use super::{Doubt, Hint, ProgramError, ProgramRole, Score};
use crate::run::{Crash, CrashKind, Fault};
use base::verdict::Verdict;
use check::Mismatch;

#[derive(Clone)]
pub struct Ruling {
    pub verdict: Verdict,
    pub score: Option<Score>,
    pub reason: Reason,
    pub hint: Option<Hint>,
}

#[derive(Clone)]
pub enum Reason {
    Matches,
    Differs(Mismatch),
    /// The answer differs, but may be right too.
    Unconfirmed(Mismatch, Doubt),
    NoExpected,
    /// The verdict depends on something that the harness was not told.
    Undecided(Doubt),
    /// The checker or interactor accepted the answer, with this message.
    Approved(Option<String>),
    /// The checker or interactor gave less than the full score, with this message.
    Short(Score, Option<String>),
    Rejected {
        role: ProgramRole,
        said: Option<String>,
    },
    /// The checker or interactor gave no ruling.
    ProgramError {
        role: ProgramRole,
        error: ProgramError,
        said: Option<String>,
    },
    /// The run gave no answer.
    Fault(Fault),
    /// The compiler's message.
    CompileError(String),
    /// Why there is nothing to run, through no fault of the source.
    CannotBuild(String),
    /// A case's file, the place in it, and what is wrong there.
    BadFile(String),
}

impl From<Reason> for Ruling {
    fn from(reason: Reason) -> Self {
        let ruling = Self { verdict: reason.verdict(), score: None, reason, hint: None };
        Self { hint: ruling.doubt().cloned().map(Hint::Settle), ..ruling }
    }
}

impl Reason {
    fn verdict(&self) -> Verdict {
        match self {
            Self::Matches | Self::Approved(_) => Verdict::Accepted,
            Self::Short(..) => Verdict::Partial,
            Self::Differs(_) | Self::Rejected { .. } => Verdict::WrongAnswer,
            Self::Unconfirmed(..) | Self::NoExpected | Self::Undecided(_) => Verdict::Unjudged,
            Self::CompileError(_) => Verdict::CompileError,
            Self::ProgramError { .. } | Self::CannotBuild(_) | Self::BadFile(_) => Verdict::Error,
            Self::Fault(fault) => match fault {
                Fault::Cpu(_) | Fault::Idle(_) | Fault::Flood => Verdict::TimeLimit,
                Fault::Memory(_) | Fault::Crash(Crash { kind: CrashKind::OutOfMemory, .. }) => {
                    Verdict::MemoryLimit
                }
                Fault::Output(_) => Verdict::OutputLimit,
                Fault::Crash(_) | Fault::NoReturn => Verdict::RuntimeError,
                Fault::NoOutputFile(_) | Fault::Malformed(_) => Verdict::WrongAnswer,
                Fault::Barred(_)
                | Fault::Ceiling(_)
                | Fault::ReadsElsewhere(_)
                | Fault::MachineFull
                | Fault::Suspended
                | Fault::NotAProgram
                | Fault::CannotStart(_)
                | Fault::Lacks(_)
                | Fault::BadCall(_) => Verdict::Error,
            },
        }
    }
}

impl Ruling {
    pub fn mismatch(&self) -> Option<&Mismatch> {
        match &self.reason {
            Reason::Differs(mismatch) | Reason::Unconfirmed(mismatch, _) => Some(mismatch),
            _ => None,
        }
    }

    pub(super) fn mismatch_mut(&mut self) -> Option<&mut Mismatch> {
        match &mut self.reason {
            Reason::Differs(mismatch) | Reason::Unconfirmed(mismatch, _) => Some(mismatch),
            _ => None,
        }
    }

    /// The message of the checker or interactor.
    pub fn said(&self) -> Option<&str> {
        match &self.reason {
            Reason::Approved(said) | Reason::Short(_, said) | Reason::Rejected { said, .. } => {
                said.as_deref()
            }
            _ => None,
        }
    }

    /// Why an answer could be called neither right nor wrong.
    pub fn doubt(&self) -> Option<&Doubt> {
        match &self.reason {
            Reason::Unconfirmed(_, doubt) | Reason::Undecided(doubt) => Some(doubt),
            _ => None,
        }
    }

    pub fn is_unconfirmed(&self) -> bool {
        self.doubt().is_some()
    }

    /// This ruling without the lines of its diff, for one of many failures that will not be shown
    /// in full.
    pub(crate) fn brief(mut self) -> Self {
        if let Some(mismatch) = self.mismatch_mut() {
            (mismatch.rows, mismatch.picture) = (Vec::new(), None);
        }
        self
    }
}
