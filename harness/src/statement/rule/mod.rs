//! How a statement lets a right answer differ from its example's, in English or Korean.
//!
//! Words alone mislead: tasks are done "in any order" in problems that return a number. So a phrase
//! counts only in a sentence about the answer. What such a sentence plainly says is told, and lets an
//! answer pass. All else is inferred, and can only keep an answer from being called wrong.

mod order;
mod program;
mod several;
mod tolerance;

pub use program::of_program;

use super::examples::Examples;
use super::sections::Sections;
use crate::base::literal::Value;
use crate::base::text::regex;
use crate::language::signature::Signature;
use crate::problem::Settings;
use crate::rule::check::{Answers, Freedom};

/// One setting of `problem.toml`.
#[derive(Clone, Debug, PartialEq)]
pub enum Leeway {
    /// An answer that needs this freedom is AC.
    Told(Freedom),
    /// An answer that needs this freedom is UNJUDGED.
    Inferred(Freedom),
    Answers(Answers),
    Interactive,
}

impl Leeway {
    /// The key, and its value as TOML.
    pub fn setting(&self) -> (&'static str, String) {
        match self {
            Self::Told(freedom) => freedom.setting(),
            Self::Inferred(freedom) => {
                let key = match freedom {
                    Freedom::Tolerance(_) => "inferred.tolerance",
                    Freedom::Order(_) => "inferred.check",
                    Freedom::LooseQuotes => "inferred.loose-quotes",
                    Freedom::IgnoreCase => "inferred.ignore-case",
                };
                (key, freedom.setting().1)
            }
            Self::Answers(answers) => ("answers", format!("\"{answers}\"")),
            Self::Interactive => ("interactive", "true".into()),
        }
    }

    fn because_of(self, words: &str) -> Allowance {
        Allowance { leeway: self, basis: Basis::Says(words.into()) }
    }

    /// Whether the user's own settings leave room for it, or say the same.
    pub fn fits(&self, own: &Settings) -> bool {
        let leaves_room = |freedom: &Freedom| match *freedom {
            Freedom::Tolerance(error) => own.tolerance.is_none_or(|set| set == error),
            Freedom::Order(mode) => own.check.is_none_or(|set| set == mode),
            Freedom::LooseQuotes | Freedom::IgnoreCase => true,
        };
        match self {
            Self::Interactive => true,
            _ if own.checker.is_some() => false,
            Self::Told(freedom) | Self::Inferred(freedom) => leaves_room(freedom),
            Self::Answers(answers) => own.answers.as_ref().is_none_or(|set| set == answers),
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
    pub leeway: Leeway,
    pub basis: Basis,
}

pub fn read(sections: &Sections, examples: &Examples, signature: &Signature) -> Vec<Allowance> {
    let mut rule = order::read(sections, examples, signature);
    if let Some(several) = several::read(sections, examples, signature, rule.first()) {
        // Doubt about the order is a narrower case of several answers.
        rule.retain(|allowance| matches!(allowance.leeway, Leeway::Told(_)));
        rule.push(several);
    }
    rule.extend(tolerance::of_function(sections, examples));
    rule.extend(loose_quotes(sections, examples));
    rule
}

fn scalars(value: &Value) -> Vec<&Value> {
    match value {
        Value::List(items) => items.iter().flat_map(scalars).collect(),
        _ => vec![value],
    }
}

/// Whether the words before a phrase forbid what it would allow.
fn is_denied(before: &str) -> bool {
    let clause = before.rsplit([',', ';']).next().unwrap_or(before);
    regex!(r"(?i)\b(not|never|cannot|without)\b|n['’]t\b").is_match(clause)
}

/// A table with no quotes in it writes the string "1" as it does the number.
fn loose_quotes(sections: &Sections, examples: &Examples) -> Option<Allowance> {
    let counts = regex!(
        r"(개수|갯수|횟수|의 수|합|곱|차|몫|나머지|최[솟소댓대]값|길이|시간|거리|비용|점수|넓이|크기|인덱스|정수)[을를]? ?(return|반환|리턴)|(몇|얼마|정수 배열).{0,30}(return|반환|리턴)"
    );
    let could_be_text = examples.lack_quotes
        && examples.answers().flat_map(scalars).all(|it| matches!(it, Value::Int(0..)))
        && !sections.task().any(|sentence| counts.is_match(sentence));
    let leeway = Leeway::Inferred(Freedom::LooseQuotes);
    could_be_text.then_some(Allowance { leeway, basis: Basis::Examples })
}
