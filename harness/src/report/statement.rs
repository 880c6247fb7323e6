//! The rule for answers that was read from a statement.

use crate::base::text::quoted;
use crate::rule::check::{Answers, Freedom, Mode};
use crate::statement::{Allowance, Basis, Leeway};

/// What it allows and why, then the setting.
pub fn allowance(allowance: &Allowance) -> String {
    let effect = match &allowance.leeway {
        Leeway::Told(freedom) => format!("{} passes", answer_with(*freedom)),
        Leeway::Inferred(freedom) => format!("{} is UNJUDGED", answer_with(*freedom)),
        Leeway::Answers(Answers::Reordered) => "an order that may not count is UNJUDGED".into(),
        Leeway::Answers(Answers::Several(methods)) if !methods.is_empty() => {
            "another result of such a call is UNJUDGED".into()
        }
        Leeway::Answers(_) => "an answer unlike the example's is UNJUDGED".into(),
        Leeway::Interactive => "every run is UNJUDGED until there is an interactor".into(),
    };
    let cause = match (&allowance.basis, &allowance.leeway) {
        (Basis::Says(words), _) => format!("the statement says {}", quoted(words)),
        (Basis::NamesNoOrder(words), _) => {
            format!("the statement says {} and names no order", quoted(words))
        }
        (Basis::Examples, Leeway::Inferred(Freedom::LooseQuotes)) => {
            "the table puts no string in quotes".into()
        }
        (Basis::Examples, _) => "the examples are rounded".into(),
    };
    let (key, value) = allowance.leeway.setting();
    format!("{key} = {value}: {effect}, as {cause}")
}

fn answer_with(freedom: Freedom) -> &'static str {
    match freedom {
        Freedom::Tolerance(_) => "a near number",
        Freedom::Order(Mode::UnorderedInside) => "any order inside each item",
        Freedom::Order(Mode::UnorderedDeep) => "any order of the items and inside them",
        Freedom::Order(_) => "any order of the items",
        Freedom::IgnoreCase => "either case of a letter",
        Freedom::LooseQuotes => "\"1\" for 1",
    }
}

/// For a rule that gave way to the user's own.
pub fn overruled(allowance: &Allowance, file: &str) -> String {
    let (key, value) = allowance.leeway.setting();
    format!("the statement suggests {key} = {value}, but {file} has its own rule, which stays")
}
