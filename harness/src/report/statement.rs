//! The rule for answers that was read from a statement.

use crate::base::text::quoted;
use crate::rule::check::{Answers, Mode};
use crate::statement::{Allowance, Basis, Freedom};

/// What it allows and why, then the setting.
pub fn allowance(allowance: &Allowance) -> String {
    let effect = match &allowance.freedom {
        Freedom::Tolerance(_) => "near numbers pass",
        Freedom::Order(Mode::UnorderedInside) => "any order inside each item passes",
        Freedom::Order(Mode::UnorderedDeep) => "any order passes, inside each item too",
        Freedom::Order(_) => "any order of the items passes",
        Freedom::Answers(Answers::Reordered) => "an order that may not count is UNJUDGED",
        Freedom::Answers(Answers::Several(methods)) if !methods.is_empty() => {
            "another result of such a call is UNJUDGED"
        }
        Freedom::Answers(_) => "an answer unlike the example's is UNJUDGED",
        Freedom::IgnoreCase => "either case of a letter passes",
        Freedom::LooseQuotes => "\"1\" passes for 1",
    };
    let cause = match (&allowance.basis, &allowance.freedom) {
        (Basis::Says(words), _) => format!("the statement says {}", quoted(words)),
        (Basis::NamesNoOrder(words), _) => {
            format!("the statement says {} and names no order", quoted(words))
        }
        (Basis::Examples, Freedom::LooseQuotes) => "the table puts no string in quotes".into(),
        (Basis::Examples, _) => "the examples are rounded".into(),
    };
    let (key, value) = allowance.freedom.setting();
    format!("{key} = {value}: {effect}, as {cause}")
}

/// For a rule that gave way to the user's own.
pub fn overruled(allowance: &Allowance, file: &str) -> String {
    let (key, value) = allowance.freedom.setting();
    format!("the statement suggests {key} = {value}, but {file} has its own rule, which stays")
}
