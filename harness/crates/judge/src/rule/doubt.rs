//! An answer that differs from the expected one, in a problem where that need not make it wrong.

use super::{Judge, function};
use anyhow::Result;
use base::Style;
use base::literal::{Event, Reader, Value};
use base::signature::Signature;
use base::text::Blob;
use check::{Answers, Check, Freedom};
use std::mem::discriminant;
use toolchain::language::entry_point::Guess;

#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// It would pass with this freedom, which nobody has confirmed or ruled out.
    Free(Freedom),
    /// Several answers are right. A function's checker could have this signature.
    Several(Option<Signature>),
    /// The problem is interactive, and has no interactor.
    Interactive,
    /// The program read standard input, but answered in this file.
    OutputFile(String),
    /// It fails only after other cases in the same process, and the site is not known.
    KeepsState,
    /// The verdict depends on how the source is run, which one of these settings would tell.
    Guessed(Guess, Vec<String>),
}

impl Doubt {
    pub fn cause(&self) -> &'static str {
        match self {
            Self::Free(Freedom::Order(_)) => {
                "the expected items in another order, which may be right too"
            }
            Self::Free(Freedom::Tolerance(_)) => {
                "near the expected answer, which may be near enough"
            }
            Self::Free(Freedom::LooseQuotes) => {
                "a string where the example has bare digits, which may be right too"
            }
            Self::Free(Freedom::IgnoreCase) => {
                "the expected letters in another case, which may be right too"
            }
            Self::Several(_) => {
                "not the expected answer, but several are right and only a checker can tell"
            }
            Self::Interactive => "the problem is interactive, so only an interactor can judge it",
            Self::OutputFile(_) => "it reads standard input, but its answer is in a file",
            Self::Guessed(Guess::Entry, _) => {
                "several of its functions could be the one to call, and they disagree"
            }
            Self::Guessed(Guess::Answer, _) => {
                "it returns nothing, and is right only if its answer is in a later argument"
            }
            Self::Guessed(Guess::Digits, _) => {
                "it is right only if the case's digits are a string, as its source declares"
            }
            Self::Guessed(Guess::Nodes, _) => {
                "it declares no types, and is right only with others than it was given"
            }
            Self::Guessed(Guess::Style, _) => {
                "it could be a whole program or a function, and is right only as one of them"
            }
            Self::KeepsState => {
                "it passes alone, and fails on what an earlier call left in the process"
            }
        }
    }
}

impl Judge<'_> {
    /// `None` if an answer that the check refuses is surely wrong.
    pub(super) fn doubt(
        &self,
        check: Check,
        style: Style,
        [input, expected, actual]: [&Blob; 3],
    ) -> Result<Option<Doubt>> {
        let settings = &self.problem.settings;
        if settings.answers == Some(Answers::One) {
            return Ok(None);
        }
        // One inferred freedom may be of use only with another, so they are added up.
        let mut loosest = check;
        for &freedom in &settings.inferred {
            loosest = loosest.allowing(freedom);
            if loosest.accepts(expected, actual)? {
                return Ok(Some(Doubt::Free(freedom)));
            }
        }
        let answers = self.answers();
        let may_be_right = match &answers {
            Answers::One => false,
            Answers::Reordered => {
                let order = loosest.reordering(expected, actual)?;
                return Ok(order.map(|mode| Doubt::Free(Freedom::Order(mode))));
            }
            Answers::Several(_) if style == Style::Stdio => true,
            Answers::Several(methods) if methods.is_empty() => is_same_kind(expected, actual),
            Answers::Several(_) => {
                let [input, expected, actual] =
                    [input, expected, actual].map(|text| first_value(text).unwrap_or(Value::Null));
                let is_free = |number: &usize| answers.frees(input.items().get(*number));
                expected.items().len() == actual.items().len()
                    && loosest.wrong_calls(expected.items(), actual.items())?.iter().all(is_free)
            }
        };
        let checker = || (style == Style::Function).then(|| function::signature(self.problem));
        Ok(may_be_right.then(|| Doubt::Several(checker())))
    }
}

fn first_value(text: &Blob) -> Option<Value> {
    Reader::new(text).value().ok()?
}

/// No right answer is a string where the example's is a list, or nothing where it is a number.
pub(super) fn is_same_kind(expected: &Blob, actual: &Blob) -> bool {
    match [expected, actual].map(|text| Reader::new(text).event().ok().flatten()) {
        [Some(Event::Open), Some(Event::Open)] | [Some(Event::Scalar(Value::Null)), Some(_)] => {
            true
        }
        [Some(Event::Scalar(wanted)), Some(Event::Scalar(got))] => {
            discriminant(&wanted) == discriminant(&got) || wanted.is_number() && got.is_number()
        }
        _ => false,
    }
}
