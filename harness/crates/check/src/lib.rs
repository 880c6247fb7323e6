//! Is this output right, and if not, where does it first differ?
//!
//! Every check streams both texts, so its memory does not grow with their size.

mod answers;
pub mod call;
mod freedom;
mod inside;
mod kattis;
mod number;
mod picture;
#[cfg(test)]
mod properties;
mod scanner;
mod text;
mod unordered;
mod value;
mod window;

pub use answers::Answers;
pub use freedom::Freedom;
pub use inside::shows_inner_order;
pub use kattis::kattis_rule;
pub use number::Tolerance;
pub use picture::{MethodCall, Picture, Tree};
pub use text::Spacing;
pub use window::{DiffLine, DiffRow};

use anyhow::Result;
use base::Style;
use base::literal::SyntaxError;
use base::text::{Blob, Cursor, common_prefix};

/// Counting differences stops here, so that a wholly wrong output is as quick as a right one.
const MOST_COUNTED: usize = 1000;
/// A larger wrong answer is not compared again for the sake of a hint.
const LARGEST_REORDERED: u64 = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Mode {
    /// Line by line, ignoring line ends, trailing spaces and trailing blank lines
    Lines,
    /// Word by word, ignoring all spacing
    Tokens,
    /// Byte by byte
    Exact,
    /// As parsed values: [1,0] equals [1, 0]
    Value,
    /// Lines, or the items of a returned list, in any order
    Unordered,
    /// The words of each line, or the members of each inner list, in any order
    UnorderedInside,
    /// Both: groups in any order, each in any order
    UnorderedDeep,
}

impl Mode {
    fn sorts_inside(self) -> bool {
        matches!(self, Self::UnorderedInside | Self::UnorderedDeep)
    }
}

impl std::fmt::Display for Mode {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let name = clap::ValueEnum::to_possible_value(self);
        out.write_str(name.as_ref().map_or("", |name| name.get_name()))
    }
}

/// How words and numbers are compared.
#[derive(Clone, Copy, Debug)]
pub struct MatchRule {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    /// The string "1" passes for an expected 1.
    loose_quotes: bool,
    /// The order inside each item or line is free.
    sorts_inside: bool,
}

impl MatchRule {
    /// What CMS calls white-diff.
    pub const TOKENS_BY_LINE: Self = Self::new(Spacing::Breaks);

    const fn new(spacing: Spacing) -> Self {
        Self {
            spacing,
            ignore_case: false,
            tolerance: None,
            loose_quotes: false,
            sorts_inside: false,
        }
    }

    /// Loosened by whichever of these the user asked for.
    pub fn with(self, tolerance: Option<Tolerance>, ignore_case: bool) -> Self {
        let tolerance = tolerance.or(self.tolerance);
        Self { tolerance, ignore_case: ignore_case || self.ignore_case, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Check {
    Text(MatchRule),
    Value(MatchRule),
    UnorderedLines(MatchRule),
    UnorderedItems(MatchRule),
}

#[derive(Clone, Debug, Default)]
pub struct Mismatch {
    /// Where the first difference is, and what it is.
    pub first: String,
    /// How many there are.
    pub extent: Option<String>,
    pub leniency: Option<Leniency>,
    /// Both texts around the first difference.
    pub rows: Vec<DiffRow>,
    pub picture: Option<Picture>,
}

/// What would have to be overlooked for a wrong answer to pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leniency {
    LineEnds,
    Spacing,
    LetterCase,
    /// In the first value that differs; others may differ in more.
    LetterCaseHere,
    /// This check would accept it.
    Order(Mode),
    /// A number for a string of the same digits, or the other way round.
    Type,
    NoResult,
    /// The expected integer, cut to 32 bits.
    Overflow,
    /// An error of ten to the minus this.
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

impl Check {
    pub fn new(
        mode: Option<Mode>,
        style: Style,
        tolerance: Option<Tolerance>,
        ignore_case: bool,
    ) -> Self {
        let sorts_inside = mode.is_some_and(Mode::sorts_inside);
        let rule =
            MatchRule { ignore_case, tolerance, sorts_inside, ..MatchRule::new(Spacing::Lines) };
        let implicit = Tolerance { is_implicit: true, ..Tolerance::either(1e-9) };
        let for_values = MatchRule { tolerance: tolerance.or(Some(implicit)), ..rule };
        let text = |spacing, tolerance| Self::Text(MatchRule { spacing, tolerance, ..rule });
        match (mode, style) {
            (Some(Mode::Lines), _) | (None | Some(Mode::UnorderedInside), Style::Stdio) => {
                text(Spacing::Lines, tolerance)
            }
            (Some(Mode::Tokens), _) => text(Spacing::Ignored, tolerance),
            (Some(Mode::Exact), _) => text(Spacing::Exact, None),
            (Some(Mode::Value), _) | (None | Some(Mode::UnorderedInside), Style::Function) => {
                Self::Value(for_values)
            }
            (Some(_), Style::Stdio) => Self::UnorderedLines(rule),
            (Some(_), Style::Function) => Self::UnorderedItems(for_values),
        }
    }

    /// Whether case files must reach it byte for byte.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Text(MatchRule { spacing: Spacing::Exact, .. }))
    }

    pub fn compare(self, expected: &Blob, actual: &Blob) -> Result<Option<Mismatch>> {
        let Some(mut mismatch) = self.difference(expected, actual)? else { return Ok(None) };
        if mismatch.leniency.is_none() && expected.len().max(actual.len()) < LARGEST_REORDERED {
            mismatch.leniency = self.reordering(expected, actual)?.map(Leniency::Order);
        }
        Ok(Some(mismatch))
    }

    /// The least freedom of order under which a wrong answer would pass.
    pub fn reordering(self, expected: &Blob, actual: &Blob) -> Result<Option<Mode>> {
        let modes: &[Mode] = match self {
            Self::Text(_) | Self::UnorderedLines(_) => &[Mode::Unordered],
            Self::Value(_) | Self::UnorderedItems(_) => &[Mode::Unordered, Mode::UnorderedDeep],
        };
        for &mode in modes {
            if self.allowing(Freedom::Order(mode)).accepts(expected, actual)? {
                return Ok(Some(mode));
            }
        }
        Ok(None)
    }

    pub fn accepts(self, expected: &Blob, actual: &Blob) -> Result<bool> {
        Ok(self.difference(expected, actual)?.is_none())
    }

    fn difference(self, expected: &Blob, actual: &Blob) -> Result<Option<Mismatch>> {
        if identical(expected, actual)? {
            return Ok(None);
        }
        let sorted = self.with_insides_sorted([expected, actual])?;
        let [expected, actual] = sorted.as_ref().map_or([expected, actual], <[Blob; 2]>::each_ref);
        let mut mismatch = match self {
            Self::Text(rule) => text::compare(rule, expected, actual),
            Self::Value(rule) => value::compare(rule, expected, actual),
            Self::UnorderedLines(rule) => unordered::lines(rule, expected, actual),
            Self::UnorderedItems(rule) => unordered::items(rule, expected, actual),
        }?;
        if let Some(mismatch) = mismatch.as_mut().filter(|_| sorted.is_some()) {
            mismatch.first += " (each shown sorted)";
        }
        Ok(mismatch)
    }
}

pub fn identical(first: &Blob, second: &Blob) -> Result<bool> {
    if first.len() != second.len() {
        return Ok(false);
    }
    let mut cursors = [first, second].map(Cursor::new);
    while let count @ 1.. = {
        let [first, second] = &mut cursors;
        common_prefix(first.rest(), second.rest())
    } {
        cursors.iter_mut().for_each(|cursor| cursor.advance(count));
    }
    cursors.iter_mut().try_for_each(Cursor::finish)?;
    Ok(cursors[0].offset() == first.len())
}

/// `1 line differs`, `3 of 40 lines differ`, `more than 1,000 lines differ`
fn extent(differing: usize, total: Option<usize>, noun: &str) -> String {
    use base::text::words::{counted, grouped};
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
