//! What a check says about a wrong answer.

use super::{DiffRow, Mode, Picture};
use base::literal::SyntaxError;
use base::text::words::{counted, grouped};

/// Counting differences stops here, so that a wholly wrong output is as quick as a right one.
pub const MOST_COUNTED: usize = 1000;

/// How an answer differs from the expected one.
#[derive(Clone, Debug, Default)]
pub struct Mismatch {
    /// Where the first difference is, and what it is.
    pub first: String,
    /// How many differences there are, in words.
    pub extent: Option<String>,
    /// What would have to be overlooked for the answer to pass.
    pub leniency: Option<Leniency>,
    /// Both texts around the first difference.
    pub rows: Vec<DiffRow>,
    pub picture: Option<Picture>,
}

/// What would have to be overlooked for a wrong answer to pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leniency {
    /// Line ends, and spaces at the end of a line.
    LineEnds,
    Spacing,
    LetterCase,
    /// Letter case, in the first value that differs. Later values may differ in more than that.
    LetterCaseHere,
    /// The order, as this mode would accept the answer.
    Order(Mode),
    /// A number for a string of the same digits, or the other way round.
    Type,
    /// The function returned nothing.
    NoResult,
    /// The answer is the expected integer, cut to 32 bits.
    Overflow,
    /// An error of at most `10^-n`.
    Tolerance(i32),
}

/// The expected text is not a literal, which is no fault of the solution.
#[derive(Debug)]
pub struct BadExpected(pub SyntaxError);

impl std::fmt::Display for BadExpected {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0.message)
    }
}

impl std::error::Error for BadExpected {}

/// `1 line differs`, `3 of 40 lines differ`, `more than 1,000 lines differ`
pub fn extent(differing: usize, total: Option<usize>, noun: &str) -> String {
    let verb = if differing == 1 { "differs" } else { "differ" };
    match total {
        _ if differing > MOST_COUNTED => {
            format!("more than {} differ", counted(MOST_COUNTED, noun))
        }
        Some(total) if total >= differing => {
            format!("{} of {} {verb}", grouped(differing as u64), counted(total, noun))
        }
        _ => format!("{} {verb}", counted(differing, noun)),
    }
}
