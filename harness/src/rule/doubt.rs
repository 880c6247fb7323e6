//! An answer that differs from the expected one, in a problem where that need not make it wrong.

use super::check::{Answers, Check, Leniency, Mismatch, Mode};
use crate::base::literal::{Event, Reader, Value};
use crate::base::text::Blob;
use crate::language::Style;
use anyhow::Result;
use std::mem::discriminant;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// This check would accept it.
    Order(Mode),
    Several,
}

impl Doubt {
    /// `None` if the answer is surely wrong.
    pub(super) fn about(
        mismatch: &Mismatch,
        answers: &Answers,
        check: Check,
        style: Style,
        [input, expected, actual]: [&Blob; 3],
    ) -> Result<Option<Self>> {
        let may_be_right = match (answers, mismatch.leniency) {
            (Answers::One, _) => false,
            (Answers::Reordered, Some(Leniency::Order(mode))) => {
                return Ok(Some(Self::Order(mode)));
            }
            (Answers::Reordered, _) => {
                return Ok(check.reordering(expected, actual)?.map(Self::Order));
            }
            (Answers::Several(_), _) if style == Style::Stdio => true,
            (Answers::Several(methods), _) if methods.is_empty() => is_same_kind(expected, actual),
            (Answers::Several(_), _) => {
                let [input, expected, actual] =
                    [input, expected, actual].map(|text| first_value(text).unwrap_or(Value::Null));
                let is_free = |number: &usize| answers.frees(input.items().get(*number));
                expected.items().len() == actual.items().len()
                    && check.wrong_calls(expected.items(), actual.items())?.iter().all(is_free)
            }
        };
        Ok(may_be_right.then_some(Self::Several))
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
