//! How a statement lets a right answer differ from its example's, in English or Korean.
//!
//! Words alone mislead: tasks are done "in any order" in problems that return a number. So a phrase
//! counts only where it is about the answer, and where the examples' answers have a shape that fits.

mod order;
mod program;
mod several;

pub use program::of_program;

use super::examples::Examples;
use super::sections::Sections;
use crate::base::literal::Value;
use crate::base::text::regex;
use crate::language::signature::Signature;
use crate::problem::Settings;
use crate::rule::check::{Answers, Mode};

/// LeetCode allows it on every float, and prints its examples to match.
const USUAL_TOLERANCE: f64 = 1e-5;

/// One setting of `problem.toml`.
#[derive(Clone, Debug, PartialEq)]
pub enum Freedom {
    Tolerance(f64),
    Order(Mode),
    Answers(Answers),
    LooseQuotes,
    IgnoreCase,
}

impl Freedom {
    /// The key, and its value as TOML.
    pub fn setting(&self) -> (&'static str, String) {
        match self {
            Self::Tolerance(error) => ("tolerance", format!("{error:e}")),
            Self::Order(mode) => ("check", format!("\"{mode}\"")),
            Self::Answers(answers) => ("answers", format!("\"{answers}\"")),
            Self::LooseQuotes => ("loose-quotes", "true".into()),
            Self::IgnoreCase => ("ignore-case", "true".into()),
        }
    }

    /// Whether the user's own settings leave room for it, or say the same.
    pub fn fits(&self, own: &Settings) -> bool {
        own.checker.is_none()
            && match self {
                Self::Tolerance(error) => own.tolerance.is_none_or(|set| set == *error),
                Self::Order(mode) => own.check.is_none_or(|set| set == *mode),
                Self::Answers(answers) => own.answers.as_ref().is_none_or(|set| set == answers),
                Self::LooseQuotes | Self::IgnoreCase => true,
            }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Basis {
    /// These words of the statement.
    Says(String),
    /// These words ask for a set of things, and none name an order.
    NamesNoOrder(String),
    /// The way that its examples are written.
    Examples,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Allowance {
    pub freedom: Freedom,
    pub basis: Basis,
}

pub fn read(sections: &Sections, examples: &Examples, signature: &Signature) -> Vec<Allowance> {
    let order = order::read(sections, examples, signature);
    let several = several::read(sections, examples, signature, order.first());
    // Doubt about the order is a narrower case of several answers.
    let is_kept = |it: &Allowance| several.is_none() || matches!(it.freedom, Freedom::Order(_));
    let mut rule: Vec<Allowance> = order.into_iter().filter(is_kept).collect();
    rule.extend(
        [several, tolerance(sections, examples), loose_quotes(sections, examples)]
            .into_iter()
            .flatten(),
    );
    rule
}

fn scalars(value: &Value) -> Vec<&Value> {
    match value {
        Value::List(items) => items.iter().flat_map(scalars).collect(),
        _ => vec![value],
    }
}

/// How many decimal places of an answer the statement says must be right.
fn stated_places(sections: &Sections) -> Option<(usize, Basis)> {
    // Copied text loses the superscript, which leaves `10-5`.
    let error = regex!(r"(?:\b10 ?\^? ?[({]?[-−] ?|\b1[eE]-)(\d\d?)\b|\b0\.(0*1)\b");
    let is_about_answers = regex!(
        r"(?i)(answers?|solutions?|results?)\b.*\b(within|error|differs)\b|(absolute|relative) (error|difference)|오차|誤差"
    );
    sections.sentences().filter(|it| is_about_answers.is_match(it)).find_map(|it| {
        let found = error.captures(it)?;
        let places =
            found.get(1).map_or_else(|| Some(found[2].len()), |it| it.as_str().parse().ok())?;
        (places > 0).then(|| (places, Basis::Says(found[0].into())))
    })
}

fn tolerance(sections: &Sections, examples: &Examples) -> Option<Allowance> {
    let fractions: Vec<&str> = (examples.answers().flat_map(scalars))
        .filter_map(|value| match value {
            Value::Decimal(digits) => Some(digits.split_once('.')?.1),
            _ => None,
        })
        .collect();
    let stated = stated_places(sections);
    let is_wrongly_exact =
        !fractions.is_empty() || sections.sentences().any(|it| it.contains("오차"));
    let (freedom, basis) = match stated.filter(|_| is_wrongly_exact) {
        Some((places, basis)) => {
            // An example that was rounded sooner than that would itself be out of tolerance.
            let rounded = fractions.iter().filter(|it| it.len() >= 5 && !it.ends_with('0'));
            let places = rounded.map(|digits| digits.len()).fold(places, usize::min);
            (format!("1e-{places}").parse().ok()?, basis)
        }
        None if !fractions.is_empty() && examples.are_labelled => {
            (USUAL_TOLERANCE, Basis::Examples)
        }
        None => return None,
    };
    Some(Allowance { freedom: Freedom::Tolerance(freedom), basis })
}

/// A table with no quotes in it writes the string "1" as it does the number.
fn loose_quotes(sections: &Sections, examples: &Examples) -> Option<Allowance> {
    let counts = regex!(
        r"(개수|갯수|횟수|의 수|합|곱|차|몫|나머지|최[솟소댓대]값|길이|시간|거리|비용|점수|넓이|크기|인덱스|정수)[을를]? ?(return|반환|리턴)|(몇|얼마|정수 배열).{0,30}(return|반환|리턴)"
    );
    let could_be_text = examples.lack_quotes
        && examples.answers().flat_map(scalars).all(|it| matches!(it, Value::Int(0..)))
        && !sections.task().any(|sentence| counts.is_match(sentence));
    could_be_text.then_some(Allowance { freedom: Freedom::LooseQuotes, basis: Basis::Examples })
}
