//! The `value` check: two literals walked side by side.

use super::window::{self, Focus};
use super::{BadExpected, Leniency, MOST_COUNTED, MatchRule, Mismatch, extent, number};
use anyhow::Result;
use base::literal::{Event, Reader, SyntaxError, Value};
use base::text::words::{counted, grouped};
use base::text::{Blob, Spool, quoted};
use std::io::Write;

/// How much of a value is laid out beyond its first difference.
const SHOWN_AFTER: u64 = 16 << 10;

struct Difference {
    /// How many events came before it, the same in both texts.
    event: usize,
    description: String,
    leniency: Option<Leniency>,
}

#[derive(Default)]
struct Walk {
    first: Option<Difference>,
    differing: usize,
    scalars: usize,
    lengths_differ: bool,
}

impl MatchRule {
    pub(super) fn same_value(self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::Int(expected), Value::Int(actual)) => expected == actual,
            (Value::Int(number), Value::Text(digits)) => {
                self.loose_quotes && number.to_string() == *digits
            }
            (Value::List(expected), Value::List(actual)) => {
                expected.len() == actual.len()
                    && expected.iter().zip(actual).all(|(a, b)| self.same_value(a, b))
            }
            (Value::Text(a), Value::Text(b)) => {
                // The reader takes a raw no-break space for a plain one, so an escaped one must match.
                a == b || {
                    let [a, b] = [a, b].map(|text| text.replace('\u{a0}', " "));
                    a == b || self.ignore_case && a.eq_ignore_ascii_case(&b)
                }
            }
            _ if expected.is_number() && actual.is_number() => {
                self.same_word(expected.to_string().as_bytes(), actual.to_string().as_bytes())
            }
            _ => expected == actual,
        }
    }
}

pub fn compare(rule: MatchRule, expected: &Blob, actual: &Blob) -> Result<Option<Mismatch>> {
    let walk = match walk(rule, expected, actual)? {
        Ok(walk) => walk,
        Err(error) => return Ok(Some(unreadable(&error, actual))),
    };
    let Some(Difference { event, description, leniency }) = walk.first else { return Ok(None) };

    let [wanted, got] = [lay_out(expected, event)?, lay_out(actual, event)?];
    let focuses = [&wanted, &got].map(|&(ref text, offset, line)| Focus { text, offset, line });
    let rows = window::rows(focuses, !walk.lengths_differ, |a, b| same_row(rule, a, b))?;
    let counts = !walk.lengths_differ && walk.scalars > 1;
    let extent = counts.then(|| extent(walk.differing, Some(walk.scalars), "value"));
    Ok(Some(Mismatch { first: description, extent, leniency, rows, picture: None }))
}

/// Compares two lines of [`lay_out`], which need not be whole literals.
fn same_row(rule: MatchRule, expected: &[u8], actual: &[u8]) -> bool {
    let is_mark = |byte: &u8| b"[], ".contains(byte);
    let [wanted, got] = [expected, actual].map(|row| row.split(is_mark));
    expected.iter().copied().filter(is_mark).eq(actual.iter().copied().filter(is_mark))
        && wanted.zip(got).all(|(wanted, got)| rule.same_word(wanted, got))
}

pub fn unreadable(error: &SyntaxError, actual: &Blob) -> Mismatch {
    let first = format!("not a value: {}", error.in_file("output", actual));
    Mismatch { first, ..Mismatch::default() }
}

/// The inner error is a fault in the actual text.
fn walk(rule: MatchRule, expected: &Blob, actual: &Blob) -> Result<Result<Walk, SyntaxError>> {
    let mut readers = [expected, actual].map(Reader::new);
    let mut walk = Walk::default();
    // The index reached in each open list, after that among the top-level values.
    let mut path = vec![0];
    macro_rules! both {
        ($step:expr) => {
            match ($step(&mut readers[0], 0).map_err(BadExpected)?, $step(&mut readers[1], 1)) {
                (wanted, Ok(got)) => [wanted, got],
                (_, Err(error)) => return Ok(Err(error)),
            }
        };
    }
    for event in 0.. {
        let events = both!(|reader: &mut Reader, _| reader.event());
        let (description, leniency) = match &events {
            _ if walk.differing > MOST_COUNTED => break,
            [None, None] => break,
            [Some(Event::Open), Some(Event::Open)] => {
                path.push(0);
                continue;
            }
            [Some(Event::Close), Some(Event::Close)] => {
                path.pop();
                (None, None)
            }
            [Some(Event::Scalar(wanted)), Some(Event::Scalar(got))] => {
                walk.scalars += 1;
                match rule.same_value(wanted, got) {
                    true => (None, None),
                    false => (Some(describe(&path, &events)), leniency(wanted, got)),
                }
            }
            [None | Some(Event::Close), _] | [_, None | Some(Event::Close)] => {
                let rest =
                    both!(|reader: &mut Reader, side: usize| rest_of_list(reader, &events[side]));
                let done = path.pop().unwrap_or_default();
                let noun = if path.is_empty() { "value" } else { "item" };
                let (wanted, got) =
                    (counted(done + rest[0], noun), grouped((done + rest[1]) as u64));
                walk.lengths_differ = true;
                (Some(format!("{}: expected {wanted}, got {got}", name(&path))), None)
            }
            _ => {
                both!(|reader: &mut Reader, side: usize| rest_of_value(reader, &events[side]));
                walk.lengths_differ = true;
                (Some(describe(&path, &events)), None)
            }
        };
        if let Some(description) = description {
            let is_nothing = event == 0 && events[1] == Some(Event::Scalar(Value::Null));
            let leniency = if is_nothing { Some(Leniency::NoResult) } else { leniency };
            walk.differing += 1;
            walk.first.get_or_insert(Difference { event, description, leniency });
        }
        match path.last_mut() {
            Some(index) => *index += 1,
            None => break,
        }
    }
    Ok(Ok(walk))
}

fn rest_of_value(reader: &mut Reader, begun: &Option<Event>) -> Result<usize, SyntaxError> {
    if *begun == Some(Event::Open) { reader.skip_rest() } else { Ok(0) }
}

/// How many more items a list has, counting the one that has `begun`.
fn rest_of_list(reader: &mut Reader, begun: &Option<Event>) -> Result<usize, SyntaxError> {
    match begun {
        None | Some(Event::Close) => Ok(0),
        Some(_) => rest_of_value(reader, begun).and_then(|_| Ok(1 + reader.skip_rest()?)),
    }
}

/// `result[2][0]`
fn name(path: &[usize]) -> String {
    let head = match path.first() {
        None | Some(0) => "result".into(),
        Some(index) => format!("value {}", index + 1),
    };
    path.iter().skip(1).fold(head, |name, index| format!("{name}[{index}]"))
}

fn describe(path: &[usize], events: &[Option<Event>; 2]) -> String {
    let [wanted, got] = events.each_ref().map(|event| match event {
        Some(Event::Scalar(value)) => brief(value),
        _ => "a list".into(),
    });
    format!("{}: expected {wanted}, got {got}", name(path))
}

pub fn brief(value: &Value) -> String {
    let quotation = quoted(value.to_string());
    quotation[1..quotation.len() - 1].into()
}

fn leniency(expected: &Value, actual: &Value) -> Option<Leniency> {
    let [wanted, got] = [expected, actual].map(Value::to_string);
    match actual {
        _ if wanted.trim_matches('"') == got.trim_matches('"') => Some(Leniency::Type),
        _ if wanted.eq_ignore_ascii_case(&got) => Some(Leniency::LetterCaseHere),
        _ => number::leniency(wanted.as_bytes(), got.as_bytes()),
    }
}

/// A value in one spelling, with a line for each inner list, and the offset and line of an event.
fn lay_out(text: &Blob, wanted_event: usize) -> Result<(Blob, u64, usize)> {
    let (mut reader, mut out) = (Reader::new(text), Spool::default());
    let (mut depth, mut line, mut follows_item) = (0, 1, false);
    let (mut index, mut found) = (0, None);
    while let Ok(Some(event)) = reader.event()
        && found.is_none_or(|(offset, _)| out.len() < offset + SHOWN_AFTER)
    {
        let separator = match event {
            _ if !follows_item || event == Event::Close => "",
            _ if depth == 0 => "\n",
            Event::Open if depth == 1 => ",\n ",
            _ => ", ",
        };
        out.write_all(separator.as_bytes())?;
        line += usize::from(separator.contains('\n'));
        if index == wanted_event {
            found = Some((out.len(), line));
        }
        (index, follows_item) = (index + 1, event != Event::Open);
        match event {
            Event::Open => (depth, _) = (depth + 1, out.write_all(b"[")?),
            Event::Close => (depth, _) = (depth - 1, out.write_all(b"]")?),
            Event::Scalar(value) => write!(out, "{value}")?,
        }
    }
    let (offset, line) = found.unwrap_or((out.len(), line));
    Ok((out.finish()?, offset, line))
}
