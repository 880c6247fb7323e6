//! The words for why an answer could not be judged, and for the one step that settles it.

use crate::language::entry::Guess;
use crate::language::signature::{Parameter, Signature, Type};
use crate::rule::Doubt;
use crate::rule::check::Freedom;

pub fn cause(doubt: &Doubt) -> &'static str {
    match doubt {
        Doubt::Free(Freedom::Order(_)) => {
            "the expected items in another order, which may be right too"
        }
        Doubt::Free(Freedom::Tolerance(_)) => "near the expected answer, which may be near enough",
        Doubt::Free(Freedom::LooseQuotes) => {
            "a string where the example has bare digits, which may be right too"
        }
        Doubt::Free(Freedom::IgnoreCase) => {
            "the expected letters in another case, which may be right too"
        }
        Doubt::Several(_) => {
            "not the expected answer, but several are right and only a checker can tell"
        }
        Doubt::Interactive => "the problem is interactive, so only an interactor can judge it",
        Doubt::OutputFile(_) => "it reads standard input, but its answer is in a file",
        Doubt::Guessed(Guess::Entry, _) => {
            "several of its functions could be the one to call, and they disagree"
        }
        Doubt::Guessed(Guess::Answer, _) => {
            "it returns nothing, and is right only if its answer is in a later argument"
        }
        Doubt::Guessed(Guess::Digits, _) => {
            "it is right only if the case's digits are a string, as its source declares"
        }
        Doubt::Guessed(Guess::Style, _) => {
            "it could be a whole program or a function, and is right only as one of them"
        }
        Doubt::KeepsState => {
            "it passes alone, and fails on what an earlier call left in the process"
        }
    }
}

pub fn step(doubt: &Doubt) -> String {
    match doubt {
        Doubt::Free(freedom) => {
            let (key, value) = freedom.setting();
            let condition = match freedom {
                Freedom::Order(_) => "the order is free",
                Freedom::Tolerance(_) => "that error is allowed",
                Freedom::LooseQuotes => "the answer is a string",
                Freedom::IgnoreCase => "either case is allowed",
            };
            format!("set {key} = {value} in problem.toml if {condition}, or else answers = \"one\"")
        }
        Doubt::Several(None) => "name a checker with --checker".into(),
        Doubt::Several(Some(signature)) => format!(
            "set checker = \"check.py\" in problem.toml, and in check.py beside it write `def check({}):` to return whether the answer is right",
            python_parameters(signature)
        ),
        Doubt::Interactive => "name an interactor with --interactor".into(),
        Doubt::OutputFile(name) => format!(
            "set output-file = \"{name}\" in problem.toml if the problem says so, or else print the answer"
        ),
        Doubt::Guessed(_, settings) => format!("set {} in problem.toml", settings.join(" or ")),
        Doubt::KeepsState => "set site = \"leetcode\" in problem.toml if all tests share a process, or else site = \"programmers\"".into(),
    }
}

/// Only a node needs its type to be passed as one.
fn python_parameters(signature: &Signature) -> String {
    let parameter = |(it, number): (&Parameter, usize)| {
        let name = if it.name.is_empty() { format!("arg{number}") } else { it.name.clone() };
        match it.kind {
            Type::Node(node) => format!("{name}: {}", node.class_name()),
            _ => name,
        }
    };
    signature.parameters.iter().zip(1..).map(parameter).collect::<Vec<_>>().join(", ")
}
