//! Is this output right, and if not, where does it first differ?
//!
//! Every check streams both texts, so its memory does not grow with their size.

mod number;
mod scanner;
mod text;
mod unordered;
mod value;
mod window;

pub use number::Tolerance;
pub use text::Spacing;
pub use window::{Line, Row};

use crate::base::literal::SyntaxError;
use crate::base::text::{Blob, Cursor, common_prefix};
use crate::language::Style;
use anyhow::Result;

/// Counting differences stops here, so that a wholly wrong output is as quick as a right one.
const MOST_COUNTED: usize = 1000;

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
}

/// How words and numbers are compared.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

impl Rule {
    /// Loosened by whichever of these the user asked for.
    pub fn with(self, tolerance: Option<f64>, ignore_case: bool) -> Self {
        let tolerance = tolerance.map(Tolerance::either).or(self.tolerance);
        Self { tolerance, ignore_case: ignore_case || self.ignore_case, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Check {
    Text(Rule),
    Value(Rule),
    UnorderedLines(Rule),
    UnorderedItems(Rule),
}

#[derive(Clone, Debug, Default)]
pub struct Mismatch {
    /// Where the first difference is, and what it is.
    pub first: String,
    /// How many there are.
    pub extent: Option<String>,
    pub leniency: Option<Leniency>,
    /// Both texts around the first difference.
    pub rows: Vec<Row>,
}

/// What would have to be overlooked for a wrong answer to pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leniency {
    LineEnds,
    Spacing,
    LetterCase,
    /// In the first value that differs; others may differ in more.
    LetterCaseHere,
    Order,
    /// A number for a string of the same digits, or the other way round.
    Type,
    NoResult,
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
        tolerance: Option<f64>,
        ignore_case: bool,
    ) -> Self {
        let tolerance = tolerance.map(Tolerance::either);
        let rule = Rule { spacing: Spacing::Lines, ignore_case, tolerance };
        let implicit = Tolerance { is_implicit: true, ..Tolerance::either(1e-9) };
        let for_values = Rule { tolerance: tolerance.or(Some(implicit)), ..rule };
        let text = |spacing, tolerance| Self::Text(Rule { spacing, tolerance, ..rule });
        match (mode, style) {
            (Some(Mode::Lines), _) | (None, Style::Stdio) => text(Spacing::Lines, tolerance),
            (Some(Mode::Tokens), _) => text(Spacing::Ignored, tolerance),
            (Some(Mode::Exact), _) => text(Spacing::Exact, None),
            (Some(Mode::Value), _) | (None, Style::Function) => Self::Value(for_values),
            (Some(Mode::Unordered), Style::Stdio) => Self::UnorderedLines(rule),
            (Some(Mode::Unordered), Style::Function) => Self::UnorderedItems(for_values),
        }
    }

    /// Whether case files must reach it byte for byte.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Text(Rule { spacing: Spacing::Exact, .. }))
    }

    pub fn compare(self, expected: &Blob, actual: &Blob) -> Result<Option<Mismatch>> {
        match self {
            _ if identical(expected, actual)? => Ok(None),
            Self::Text(rule) => text::compare(rule, expected, actual),
            Self::Value(rule) => value::compare(rule, expected, actual),
            Self::UnorderedLines(rule) => unordered::lines(rule, expected, actual),
            Self::UnorderedItems(rule) => unordered::items(rule, expected, actual),
        }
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
    use crate::base::text::words::{counted, grouped};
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

/// The rule of Kattis's default validator, given its flags.
pub fn kattis_rule(flags: &[String]) -> Result<Rule, String> {
    let mut rule = Rule { spacing: Spacing::Ignored, ignore_case: true, tolerance: None };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let (is_absolute, is_relative) = match flag.as_str() {
            "float_tolerance" => (true, true),
            "float_absolute_tolerance" => (true, false),
            "float_relative_tolerance" => (false, true),
            "case_sensitive" => {
                rule.ignore_case = false;
                continue;
            }
            "space_change_sensitive" => {
                rule.spacing = Spacing::Exact;
                continue;
            }
            _ => return Err(format!("`{flag}` is not a flag of the default validator")),
        };
        let error = flags.next().and_then(|word| number::parse(word.as_bytes()));
        let error = error.ok_or_else(|| format!("`{flag}` needs a number after it"))?;
        let tolerance = rule.tolerance.get_or_insert_default();
        tolerance.between_integers = true;
        tolerance.absolute = if is_absolute { error } else { tolerance.absolute };
        tolerance.relative = if is_relative { error } else { tolerance.relative };
    }
    Ok(rule)
}
