//! Any order inside an item: the members of each inner list, or the words of each line.
//! Both texts get their items sorted, and then go to the check that they would have had.

use super::{Check, Mode, number};
use anyhow::Result;
use base::literal::{Event, Reader, SyntaxError, Value};
use base::text::{Blob, Cursor, Spool, hash};
use std::cmp::Ordering;
use std::collections::HashMap;
use std::io::Write;

impl Mode {
    /// Whether two values are equal but for the orders that this frees.
    pub fn equates(self, first: &Value, second: &Value) -> bool {
        let [first, second] = [first, second].map(|value| {
            let Value::List(mut items) = value.clone() else { return value.clone() };
            if matches!(self, Self::UnorderedInside | Self::UnorderedDeep) {
                items.iter_mut().for_each(sort);
            }
            if matches!(self, Self::Unordered | Self::UnorderedDeep) {
                items.sort();
            }
            Value::List(items)
        });
        first == second
    }
}

impl Check {
    /// `None` if the order inside an item counts.
    pub(super) fn with_insides_sorted(self, texts: [&Blob; 2]) -> Result<Option<[Blob; 2]>> {
        let sorted = match self {
            Self::Text(rule) | Self::UnorderedLines(rule) if rule.sorts_inside => with_sorted_words,
            Self::Value(rule) if rule.sorts_inside => with_sorted_items,
            Self::UnorderedItems(rule)
                if rule.sorts_inside && !shows_inner_order(items(texts[0])) =>
            {
                with_sorted_items
            }
            _ => return Ok(None),
        };
        Ok(Some([sorted(texts[0])?, sorted(texts[1])?]))
    }
}

fn sort(value: &mut Value) {
    if let Value::List(items) = value {
        items.iter_mut().for_each(sort);
        items.sort_by(by_size);
    }
}

/// Numbers go by size however they are written, so that near ones end up in the same place.
fn by_size(first: &Value, second: &Value) -> Ordering {
    let size = |value: &Value| match value {
        Value::Int(number) => *number as f64,
        Value::Decimal(digits) => digits.parse().unwrap_or(f64::NAN),
        _ => f64::NAN,
    };
    size(first).total_cmp(&size(second)).then_with(|| first.cmp(second))
}

/// Two items that differ only in their order show that it counts, as among permutations.
pub fn shows_inner_order(items: impl IntoIterator<Item = Value>) -> bool {
    let mut seen = HashMap::new();
    items.into_iter().any(|mut item| {
        let written = hash(&item);
        sort(&mut item);
        *seen.entry(hash(&item)).or_insert(written) != written
    })
}

/// Those of the list that a text starts with, up to any fault.
fn items(text: &Blob) -> impl Iterator<Item = Value> {
    let mut reader = Reader::new(text);
    let is_list = matches!(reader.event(), Ok(Some(Event::Open)));
    std::iter::from_fn(move || reader.value().ok()?.filter(|_| is_list))
}

/// Anything but a well-formed list is left as it is, for the next check to describe.
fn with_sorted_items(text: &Blob) -> Result<Blob> {
    let is_one_list = |mut reader: Reader| -> Result<bool, SyntaxError> {
        Ok(reader.event()? == Some(Event::Open) && reader.skip_rest().and(reader.skip_rest())? == 0)
    };
    if !is_one_list(Reader::new(text)).unwrap_or(false) {
        return Ok(text.clone());
    }
    let mut out = Spool::default();
    out.write_all(b"[")?;
    for mut item in items(text) {
        sort(&mut item);
        write!(out, "{item},")?;
    }
    out.write_all(b"]")?;
    Ok(out.finish()?)
}

fn with_sorted_words(text: &Blob) -> Result<Blob> {
    let (mut cursor, mut out, mut line) = (Cursor::new(text), Spool::default(), Vec::new());
    while cursor.take_line(&mut line) {
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let mut words: Vec<_> =
            words.map(|it| (number::parse(it).unwrap_or(f64::NAN), it)).collect();
        words.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(b.1)));
        out.write_all(&words.iter().map(|(_, word)| *word).collect::<Vec<_>>().join(&b' '))?;
        out.write_all(b"\n")?;
    }
    cursor.finish()?;
    Ok(out.finish()?)
}
