//! Inputs as files hold them: a function's arguments, or a program's lines.

mod level_order;
mod reader;
mod spelling;
mod writer;

pub use level_order::TreeForm;
pub use spelling::Spelling;
pub use writer::starts_with;

use super::expression::Range;
use super::scope::Scope;
use super::shape::{Field, Shape};
use super::{Declaration, Input, value};
use base::Style;
use base::literal::{self, Value};
use base::text::quoted;
use base::text::words::counted;
use reader::Reader;
use writer::Writer;

/// A value of the input: a field, or one part of how that is spelled.
#[derive(Clone, Copy, Debug)]
pub struct Given {
    pub field: usize,
    pub part: Option<usize>,
}

impl Given {
    fn place(self, input: &mut Input) -> &mut Value {
        let value = &mut input[self.field];
        let Some(part) = self.part else { return value };
        let mut parts = value::into_items(std::mem::replace(value, Value::Null));
        parts.resize(parts.len().max(part + 1), Value::Null);
        *value = Value::List(parts);
        &mut value::items_mut(value)[part]
    }
}

impl Declaration {
    fn given(&self) -> impl Iterator<Item = Given> {
        self.lines.iter().flatten().copied()
    }

    fn field_of(&self, given: Given) -> &Field {
        match (&self.fields[given.field].shape, given.part) {
            (Shape::Spelled { outer, .. }, Some(part)) => &outer.shape.parts()[part],
            _ => &self.fields[given.field],
        }
    }

    /// The names of a function's arguments.
    pub fn argument_names(&self) -> Vec<String> {
        self.given().map(|given| self.field_of(given).name.clone()).collect()
    }

    /// Calls on a class are two lists of literals, even for a program.
    fn is_literals(&self, style: Style) -> bool {
        let is_calls =
            |it: &Field| matches!(it.shape, Shape::Spelled { spelling: Spelling::Calls, .. });
        style == Style::Function || self.fields.iter().any(is_calls)
    }

    pub fn arguments(&self, mut input: Input) -> Vec<Value> {
        if self.is_spelled {
            let mut scope = self.scope();
            self.fields
                .iter()
                .zip(&mut input)
                .for_each(|(field, value)| spelling::spell(field, value, &mut scope));
        }
        self.given().map(|given| std::mem::replace(given.place(&mut input), Value::Null)).collect()
    }

    /// The text of a `.in` file.
    pub fn write(&self, input: Input, style: Style) -> String {
        let arguments = self.arguments(input);
        if self.is_literals(style) {
            return literal::to_file_text(&arguments);
        }
        let (mut writer, mut values) = (Writer::default(), arguments.iter());
        for line in &self.lines {
            for (&given, value) in line.iter().zip(&mut values) {
                let field = self.field_of(given);
                writer.value(field, value, line.len() > 1 && writer::is_one_line(&field.shape));
            }
            writer.end_line();
        }
        writer.text
    }

    /// The values in the text of a `.in` file, legal or not. The error says why there are none.
    pub fn read(&self, text: &str, style: Style) -> Result<Input, String> {
        let arguments = match self.is_literals(style) {
            true => literal::parse_str(text).map_err(|error| error.message)?,
            false => self.read_lines(text)?,
        };
        let (found, declared) = (arguments.len(), self.given().count());
        if found != declared {
            return Err(format!("it has {}, not {declared}", counted(found, "argument")));
        }
        let (mut input, mut scope) = (vec![Value::Null; self.fields.len()], self.scope());
        self.given().zip(arguments).for_each(|(given, value)| *given.place(&mut input) = value);

        self.given().for_each(|it| scope.bind(&self.fields[it.field], &input[it.field]));
        for (field, value) in self.fields.iter().zip(&mut input).filter(|_| self.is_spelled) {
            spelling::unspell(field, value, &mut scope)
                .map_err(|fault| format!("{} {fault}", field.name))?;
        }
        self.given().for_each(|it| measure(&self.fields[it.field], &input[it.field], &mut scope));
        for (field, value) in
            self.fields.iter().zip(&mut input).filter(|(_, it)| **it == Value::Null)
        {
            // The width of a grid with no rows could be anything.
            let least = field.shape.range().and_then(|range| range.low.evaluate(&scope));
            let number = &mut scope.numbers[field.slot];
            *number =
                number.or(least).filter(|_| self.fields.iter().any(|it| it.shows(field.slot)));
            *value = number.map_or(Value::Null, Value::Int);
        }
        Ok(input)
    }

    fn read_lines(&self, text: &str) -> Result<Vec<Value>, String> {
        let (mut reader, mut values) = (Reader::new(text, self.scope()), Vec::new());
        let fields: Vec<&Field> = self.given().map(|given| self.field_of(given)).collect();
        for (at, field) in fields.iter().enumerate() {
            // A list that does not give its length stops at the fixed words that follow it.
            reader.end = fields[at + 1..]
                .iter()
                .map_while(|next| writer::fixed_words(next))
                .flatten()
                .collect();
            values.push(
                reader
                    .field(field, false)
                    .ok_or_else(|| format!("it ends before the whole of {}", field.name))?,
            );
        }
        match reader.word() {
            Some(word) => Err(format!("it goes on after the last value, with {}", quoted(word))),
            None => Ok(values),
        }
    }
}

/// Works out the sizes that are not given from the lengths of what is.
fn measure(field: &Field, value: &Value, scope: &mut Scope) {
    if let (Some(size), Some(length)) =
        (field.shape.length().and_then(Range::exact), value::length(value))
    {
        size.solve(length as i128, scope);
    }
    match (&field.shape, value.items()) {
        (Shape::List(list), [first, ..]) => measure(&list.item, first, scope),
        (Shape::Spelled { inner, .. }, _) => measure(inner, value, scope),
        (Shape::Row { parts, .. }, values) => parts.iter().zip(values).for_each(|(part, value)| {
            measure(part, value, scope);
            scope.bind(part, value);
        }),
        _ => {}
    }
}
