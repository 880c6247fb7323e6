//! The `value` check: two literals walked side by side.

use super::mismatch::{MOST_COUNTED, extent};
use super::window::{self, Focus};
use super::{BadExpected, Leniency, MatchRule, Mismatch, number};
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

/// Which of the two texts is not a literal.
enum Unreadable {
    Expected(SyntaxError),
    Actual(SyntaxError),
}

/// What was found on a walk through both literals.
#[derive(Default)]
struct Walk {
    first: Option<Difference>,
    differing: usize,
    scalars: usize,
    lengths_differ: bool,
}

pub fn compare(rule: MatchRule, expected: &Blob, actual: &Blob) -> Result<Option<Mismatch>> {
    let walk = match walk(rule, expected, actual) {
        Ok(walk) => walk,
        Err(Unreadable::Expected(error)) => return Err(BadExpected(error).into()),
        Err(Unreadable::Actual(error)) => return Ok(Some(unreadable(&error, actual))),
    };
    let Some(Difference { event, description, leniency }) = walk.first else { return Ok(None) };

    let [wanted, got] = [lay_out(expected, event)?, lay_out(actual, event)?];
    let focuses =
        [&wanted, &got].map(|&LaidOut { ref text, offset, line }| Focus { text, offset, line });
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

/// Takes the same step in the expected text (side 0) and in the actual one (side 1).
fn in_both<T>(
    [expected, actual]: &mut [Reader; 2],
    step: impl Fn(&mut Reader, usize) -> Result<T, SyntaxError>,
) -> Result<[T; 2], Unreadable> {
    Ok([
        step(expected, 0).map_err(Unreadable::Expected)?,
        step(actual, 1).map_err(Unreadable::Actual)?,
    ])
}

fn walk(rule: MatchRule, expected: &Blob, actual: &Blob) -> Result<Walk, Unreadable> {
    let mut readers = [expected, actual].map(Reader::new);
    let mut walk = Walk::default();
    // The index reached among the top-level values, and then in each open list.
    let mut path = vec![0];
    for event in 0.. {
        let events = in_both(&mut readers, |reader, _| reader.event())?;
        let difference = |description, leniency| Difference { event, description, leniency };
        let difference = match &events {
            _ if walk.differing > MOST_COUNTED => break,
            [None, None] => break,
            [Some(Event::Open), Some(Event::Open)] => {
                path.push(0);
                continue;
            }
            [Some(Event::Close), Some(Event::Close)] => {
                path.pop();
                None
            }
            [Some(Event::Scalar(wanted)), Some(Event::Scalar(got))] => {
                walk.scalars += 1;
                let differs = !rule.same_value(wanted, got);
                differs.then(|| difference(describe(&path, &events), leniency(wanted, got)))
            }
            // One list ends before the other.
            [None | Some(Event::Close), _] | [_, None | Some(Event::Close)] => {
                let rest =
                    in_both(&mut readers, |reader, side| rest_of_list(reader, &events[side]))?;
                let done = path.pop().unwrap_or_default();
                let noun = if path.is_empty() { "value" } else { "item" };
                let wanted = counted(done + rest[0], noun);
                let got = grouped((done + rest[1]) as u64);
                walk.lengths_differ = true;
                Some(difference(format!("{}: expected {wanted}, got {got}", name(&path)), None))
            }
            // One side has a list where the other has a single value.
            _ => {
                in_both(&mut readers, |reader, side| rest_of_value(reader, &events[side]))?;
                walk.lengths_differ = true;
                Some(difference(describe(&path, &events), None))
            }
        };
        if let Some(mut difference) = difference {
            if event == 0 && events[1] == Some(Event::Scalar(Value::Null)) {
                difference.leniency = Some(Leniency::NoResult);
            }
            walk.differing += 1;
            walk.first.get_or_insert(difference);
        }
        match path.last_mut() {
            Some(index) => *index += 1,
            None => break,
        }
    }
    Ok(walk)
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

/// A value for a message, cut short if it is long.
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

/// A literal printed for a diff, with a line for each inner list.
struct LaidOut {
    text: Blob,
    /// Where the first difference is in `text`.
    offset: u64,
    line: usize,
}

/// Prints a literal as far as a little past the event with the index `wanted_event`.
fn lay_out(text: &Blob, wanted_event: usize) -> Result<LaidOut> {
    let mut reader = Reader::new(text);
    let mut out = Spool::default();
    let mut depth = 0;
    let mut line = 1;
    let mut follows_item = false;
    let mut index = 0;
    let mut found = None;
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
        index += 1;
        follows_item = event != Event::Open;
        match event {
            Event::Open => {
                depth += 1;
                out.write_all(b"[")?;
            }
            Event::Close => {
                depth -= 1;
                out.write_all(b"]")?;
            }
            Event::Scalar(value) => write!(out, "{value}")?,
        }
    }
    let (offset, line) = found.unwrap_or((out.len(), line));
    Ok(LaidOut { text: out.finish()?, offset, line })
}
