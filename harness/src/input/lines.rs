//! Values as a program's lines of words, in both directions.

use super::expression::Scope;
use super::shape::{self, Field, Shape};
use crate::base::literal::{self, Value};
use std::fmt::Write;

pub fn is_one_line(shape: &Shape) -> bool {
    match shape {
        Shape::List(list) => !list.as_lines && list.item.is_word(),
        Shape::Graph(_) => false,
        _ => true,
    }
}

#[derive(Default)]
pub struct Writer {
    pub text: String,
    line_is_open: bool,
}

impl Writer {
    pub fn end_line(&mut self) {
        self.text.extend(std::mem::take(&mut self.line_is_open).then_some('\n'));
    }

    fn word(&mut self, value: &Value) {
        self.text.extend(std::mem::replace(&mut self.line_is_open, true).then_some(' '));
        match value {
            Value::Text(text) => self.text.push_str(text),
            other => _ = write!(self.text, "{other}"),
        }
    }

    /// A list starts a new line and ends it, unless it is `inline`.
    pub fn value(&mut self, shape: &Shape, value: &Value, inline: bool) {
        match shape {
            Shape::Either(choices) => {
                self.value(&choices[shape::chosen(choices, value)], value, inline)
            }
            Shape::Row(fields) => {
                let parts = fields.iter().zip(value.items());
                parts.for_each(|(field, part)| self.value(&field.shape, part, inline));
            }
            _ if !matches!(value, Value::List(_)) => self.word(value),
            _ if inline => self.flat(value),
            _ if is_one_line(shape) => self.line(value),
            Shape::List(list) if !list.as_lines => value.items().iter().for_each(|item| {
                self.end_line();
                self.value(&list.item, item, false);
                self.end_line();
            }),
            _ => value.items().iter().for_each(|item| self.line(item)),
        }
    }

    fn line(&mut self, value: &Value) {
        self.end_line();
        self.flat(value);
        self.line_is_open = true;
        self.end_line();
    }

    fn flat(&mut self, value: &Value) {
        match value {
            Value::List(items) => items.iter().for_each(|item| self.flat(item)),
            word => self.word(word),
        }
    }
}

/// Reads words as `scanf` does, and minds lines only where a length is not otherwise known.
#[derive(Clone)]
pub struct Reader<'a> {
    rest: &'a str,
    scope: Scope,
    at_line_start: bool,
    /// How many more items may take no text.
    blanks: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, scope: Scope) -> Self {
        Self { rest: text, scope, at_line_start: true, blanks: 1 << 20 }
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_ascii_start();
        let (word, rest) =
            text.split_at(text.find(|it: char| it.is_ascii_whitespace()).unwrap_or(text.len()));
        (self.rest, self.at_line_start) = (rest, false);
        Some(word).filter(|word| !word.is_empty())
    }

    fn line_is_spent(&self) -> bool {
        matches!(self.rest.trim_start_matches([' ', '\t']).as_bytes(), [] | [b'\n', ..])
    }

    /// The rest of this line, or the next line if nothing is left of this one.
    fn line(&mut self, inline: bool) -> &'a str {
        if !self.at_line_start {
            self.rest = match self.rest.split_once('\n') {
                Some((_, next))
                    if self.line_is_spent() && !(inline && self.rest.starts_with('\n')) =>
                {
                    next
                }
                _ => self.rest.strip_prefix(' ').unwrap_or(self.rest),
            };
        }
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        (self.rest, self.at_line_start) = (rest, true);
        line
    }

    pub fn field(&mut self, field: &Field, inline: bool) -> Option<Value> {
        let value = self.value(&field.shape, inline)?;
        field.bind(&value, &mut self.scope);
        Some(value)
    }

    fn literal(&mut self) -> Option<Value> {
        let word = self.word()?;
        let parsed =
            word.parse().ok().map(Value::Int).or_else(|| literal::parse_str(word).ok()?.pop());
        Some(parsed.unwrap_or_else(|| Value::Text(word.into())))
    }

    fn value(&mut self, shape: &Shape, inline: bool) -> Option<Value> {
        let lengths = shape.length().and_then(|length| length.lengths(&self.scope));
        let count = lengths.filter(|(low, high)| low == high).map(|(count, _)| count);
        match shape {
            Shape::Exactly(Value::Text(text)) => {
                let words = text.split(' ').map(|_| self.word()).collect::<Option<Vec<_>>>()?;
                Some(Value::Text(words.join(" ")))
            }
            Shape::Number { .. } | Shape::Exactly(_) => self.literal(),
            Shape::Text { alphabet, .. } => {
                let is_line = alphabet.contains(&' ') || lengths.is_some_and(|(low, _)| low == 0);
                Some(Value::Text(if is_line { self.line(false) } else { self.word()? }.into()))
            }
            Shape::Row(fields) => fields
                .iter()
                .map(|field| self.field(field, inline))
                .collect::<Option<_>>()
                .map(Value::List),
            Shape::Either(choices) => {
                let fits = |choice: &&Shape| {
                    self.clone().value(choice, inline).is_some_and(|it| choice.resembles(&it))
                };
                self.value(choices.iter().find(fits).unwrap_or(&choices[0]), inline)
            }
            _ if count.is_none() && is_one_line(shape) => {
                let rest = self.line(inline);
                Self::new(rest, self.scope.clone()).items(shape, None, true)
            }
            _ => self.items(shape, count, inline),
        }
    }

    /// Without a `count`, they run to the end of the text.
    fn items(&mut self, shape: &Shape, count: Option<usize>, inline: bool) -> Option<Value> {
        let mut items = Vec::new();
        while count.map_or(!self.rest.trim_ascii_start().is_empty(), |count| items.len() < count) {
            let before = self.rest.len();
            items.push(match shape {
                Shape::List(list) => self.value(
                    &list.item,
                    (inline || list.as_lines) && !list.item.fields().is_empty(),
                )?,
                Shape::Graph(graph) => {
                    let mut parts = vec![self.literal()?, self.literal()?];
                    if let Some(weight) = &graph.weight {
                        parts.push(self.value(weight, true)?);
                    }
                    Value::List(parts)
                }
                _ => self.literal()?,
            });
            // Items that take no text must not let a false count run on.
            if self.rest.len() == before {
                self.blanks = count.and(self.blanks.checked_sub(1))?;
            }
        }
        Some(Value::List(items))
    }
}
