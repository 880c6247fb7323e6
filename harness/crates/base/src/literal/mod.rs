//! The arguments and results of function-style cases: JSON, and the ways people write it instead.

mod reader;

pub use reader::{Event, Reader, SyntaxError};

use crate::text::Blob;
use std::fmt;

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
    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self { items } else { &[] }
    }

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
        if text.len() - start > 72 && matches!(value.items(), [Value::List(_), ..]) {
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
