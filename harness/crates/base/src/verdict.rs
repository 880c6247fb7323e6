//! What became of one solution on one case, and of a whole command.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    Accepted,
    /// It ran, but there is nothing to compare its answer with.
    Unjudged,
    /// A valid answer with less than the full score.
    Partial,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The case, the checker or the set-up is at fault, not the solution.
    Error,
}

impl Verdict {
    /// Every verdict for which [`Self::is_failure`] holds, with CE last.
    pub const FAILURES: [Self; 7] = [
        Self::Partial,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
    ];

    /// Every failure but CE.
    pub const FAILURES_OF_A_RUN: [Self; 6] = *Self::FAILURES.first_chunk().unwrap();

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::Unjudged => "UNJUDGED",
            Self::Partial => "PARTIAL",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Error => "ERROR",
        }
    }

    /// Whether the solution is at fault.
    pub fn is_failure(self) -> bool {
        !self.is_clean() && self != Self::Error
    }

    /// Whether the solution gave an answer, and nothing was found wrong with it.
    pub fn is_clean(self) -> bool {
        self <= Self::Unjudged
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.code())
    }
}

/// How a command ended. When several apply, the last in this order wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    /// Nothing failed, but an answer that differs is UNJUDGED, or a search is inconclusive.
    Undecided,
    Failure,
    Error,
    Interrupted,
}

impl Status {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Failure => 1,
            Self::Error => 2,
            Self::Undecided => 3,
            Self::Interrupted => 130,
        }
    }
}
