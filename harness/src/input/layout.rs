//! Inputs as files hold them: a function's arguments, or a program's lines.

use super::expression::{Range, Scope};
use super::shape::{self, Field, Shape};
use super::{Declaration, Input};
use crate::language::Style;
use crate::literal::{self, Value};
use crate::text::quoted;
use crate::text::words::counted;
use std::fmt::Write;

impl Declaration {
    pub fn arguments(&self, mut input: Input) -> Vec<Value> {
        self.given().map(|index| std::mem::replace(&mut input[index], Value::Null)).collect()
    }

    /// The text of a `.in` file.
    pub fn write(&self, input: Input, style: Style) -> String {
        if style == Style::Function {
            return literal::to_file_text(&self.arguments(input));
        }
        let mut writer = Writer::default();
        for line in &self.lines {
            let shares_line = line.len() > 1;
            for &index in line {
                let shape = &self.fields[index].shape;
                writer.value(shape, &input[index], shares_line && is_one_line(shape));
            }
            writer.end_line();
        }
        writer.text
    }

    /// The values in the text of a `.in` file, legal or not. The error says why there are none.
    pub fn read(&self, text: &str, style: Style) -> Result<Input, String> {
        let (mut input, mut scope) = (vec![Value::Null; self.fields.len()], self.empty_scope());
        if style == Style::Function {
            let arguments = literal::parse_str(text).map_err(|error| error.message)?;
            if let (found, declared) = (arguments.len(), self.given().count())
                && found != declared
            {
                return Err(format!("it has {}, not {declared}", counted(found, "argument")));
            }
            self.given().zip(arguments).for_each(|(index, value)| input[index] = value);
        } else {
            let mut reader = Reader { rest: text, scope: self.empty_scope(), at_line_start: true };
            for index in self.given() {
                let field = &self.fields[index];
                let ends = || format!("it ends before the whole of {}", field.name);
                input[index] = reader.field(field, false).ok_or_else(ends)?;
            }
            if let Some(word) = reader.word() {
                return Err(format!("it goes on after the last value, with {}", quoted(word)));
            }
        }

        self.given().for_each(|index| self.fields[index].bind(&input[index], &mut scope));
        self.given()
            .for_each(|index| measure(&self.fields[index].shape, &input[index], &mut scope));
        for (field, value) in self.fields.iter().zip(&mut input) {
            if let (Value::Null, Shape::Number { range, .. }) = (&value, &field.shape) {
                // The width of a grid with no rows could be anything.
                scope[field.slot] = scope[field.slot].or(range.low.evaluate(&scope));
            }
            if *value == Value::Null {
                *value = scope[field.slot].map_or(Value::Null, Value::Int);
            }
        }
        Ok(input)
    }
}

/// Works out the sizes that are not given from the lengths of what is.
fn measure(shape: &Shape, value: &Value, scope: &mut Scope) {
    if let (Some(size), Some(length)) =
        (shape.length().and_then(Range::exact), shape::length(value))
    {
        size.solve(length as i128, scope);
    }
    match (shape, value.items()) {
        (Shape::List(list), [first, ..]) => measure(&list.item, first, scope),
        (Shape::Row(fields), parts) => fields.iter().zip(parts).for_each(|(field, part)| {
            measure(&field.shape, part, scope);
            field.bind(part, scope);
        }),
        _ => {}
    }
}

fn is_one_line(shape: &Shape) -> bool {
    match shape {
        Shape::List(list) => !list.as_lines && list.item.is_word(),
        Shape::Graph(_) => false,
        _ => true,
    }
}

#[derive(Default)]
struct Writer {
    text: String,
    line_is_open: bool,
}

impl Writer {
    fn end_line(&mut self) {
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
    fn value(&mut self, shape: &Shape, value: &Value, inline: bool) {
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
struct Reader<'a> {
    rest: &'a str,
    scope: Scope,
    at_line_start: bool,
}

impl<'a> Reader<'a> {
    fn word(&mut self) -> Option<&'a str> {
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

    fn field(&mut self, field: &Field, inline: bool) -> Option<Value> {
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
                Self { rest, at_line_start: true, scope: self.scope.clone() }
                    .items(shape, None, true)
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
            (self.rest.len() < before || count.is_some() && items.len() < 1 << 20).then_some(())?;
        }
        Some(Value::List(items))
    }
}
