//! The arguments and results of function-style cases: JSON, and the ways people write it instead.

mod reader;

pub use reader::{Event, Reader, SyntaxError};

use crate::text::Blob;
use std::fmt;

/// A list of lists that is wider than this is written a row to a line.
const WIDEST_LINE: usize = 72;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i128),
    /// Any other number, kept as its JSON spelling so that no digit is lost.
    Decimal(String),
    Text(String),
    List(Vec<Value>),
}

impl Value {
    /// The items of a list; any other value has none.
    #[inline]
    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self { items } else { &[] }
    }

    #[inline]
    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Decimal(_))
    }

    /// Appends the value as JSON on one line.
    pub fn write(&self, out: &mut String) {
        match self {
            Value::Null => out.push_str("null"),
            Value::Bool(truth) => out.push_str(if *truth { "true" } else { "false" }),
            Value::Int(number) => out.push_str(itoa::Buffer::new().format(*number)),
            Value::Decimal(digits) => out.push_str(digits),
            // Most strings need no escape. 0xA0 is the last byte of a no-break space.
            Value::Text(text)
                if !text.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\' | 0xA0)) =>
            {
                out.push('"');
                out.push_str(text);
                out.push('"');
            }
            // A raw no-break space would be read back as a plain one.
            Value::Text(text) => {
                let json = serde_json::Value::from(text.as_str()).to_string();
                out.push_str(&json.replace('\u{a0}', "\\u00a0"));
            }
            Value::List(items) => write_list(items, ", ", out),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        formatter.write_str(&text)
    }
}

#[inline]
pub fn write_list(items: &[Value], separator: &str, out: &mut String) {
    out.push('[');
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.push_str(separator);
        }
        item.write(out);
    }
    out.push(']');
}

/// Values as a case file holds them: one to a line, with a wide table spread a row to a line.
pub fn to_file_text(values: &[Value]) -> String {
    let mut text = String::new();
    for value in values {
        let start = text.len();
        value.write(&mut text);
        if text.len() - start > WIDEST_LINE && matches!(value.items(), [Value::List(_), ..]) {
            text.truncate(start);
            write_list(value.items(), ",\n ", &mut text);
        }
        text.push('\n');
    }
    text
}

/// Every value in a text.
pub fn parse(text: &Blob) -> Result<Vec<Value>, SyntaxError> {
    let mut reader = Reader::new(text);
    std::iter::from_fn(|| reader.value().transpose()).collect()
}

pub fn parse_str(text: &str) -> Result<Vec<Value>, SyntaxError> {
    parse(&text.to_owned().into())
}

/// Where each value starts, with a list before its items. Two spellings of the same values give
/// their starts in the same order, which maps a place in one to the place in the other.
pub fn starts(text: &Blob) -> impl Iterator<Item = u64> {
    let mut reader = Reader::new(text);
    let events = std::iter::from_fn(move || Some((reader.event().ok()??, reader.start())));
    events.filter(|(event, _)| *event != Event::Close).map(|(_, start)| start)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_value(rng: &mut fastrand::Rng, depth: u32) -> Value {
        let letters: Vec<char> = "a\"'\\\n\t\u{1}\u{a0}가“😀 ,]".chars().collect();
        match rng.u32(..4 + depth.min(2)) {
            0 => Value::Null,
            1 => Value::Bool(rng.bool()),
            2 => Value::Int(rng.i64(..).into()),
            3 => Value::Text((0..rng.u32(..6)).map(|_| rng.choice(&letters).unwrap()).collect()),
            _ => Value::List((0..rng.u32(..6)).map(|_| random_value(rng, depth - 1)).collect()),
        }
    }

    fn as_json(value: &Value) -> serde_json::Value {
        match value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(truth) => (*truth).into(),
            Value::Int(number) => (*number as i64).into(),
            Value::Decimal(digits) => digits.parse().unwrap(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(as_json).collect(),
        }
    }

    #[test]
    fn literals_agree_with_serde_json_in_both_directions() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let values = [random_value(&mut rng, 3)];
            let (written, json) = (to_file_text(&values), as_json(&values[0]));
            assert_eq!(serde_json::from_str::<serde_json::Value>(&written).unwrap(), json);
            assert_eq!(parse_str(&written).unwrap(), values);
            let pretty = format!("{json:#}").replace('\u{a0}', "\\u00a0");
            assert_eq!(parse_str(&pretty).unwrap(), values);
        }
    }

    #[test]
    fn other_languages_spellings_become_json() {
        let values = parse_str("a = ('x', True, None,), b={-.5, 2.}").unwrap();
        assert_eq!(to_file_text(&values), "[\"x\", true, null]\n[-0.5, 2.0]\n");
    }

    #[test]
    fn a_syntax_error_has_its_place() {
        for (text, offset) in
            [("[1 2]", 3), ("1, [2", 3), ("\"a\\q\"", 2), ("1,000", 2), ("[abc]", 1)]
        {
            assert_eq!(parse_str(text).unwrap_err().offset, offset, "{text}");
        }
    }
}
