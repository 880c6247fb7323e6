//! Inputs as files hold them: a function's arguments, or a program's lines.

use super::expression::{Range, Scope};
use super::lines::{Reader, Writer, is_one_line};
use super::shape::{self, Shape};
use super::{Declaration, Input};
use crate::base::literal::{self, Value};
use crate::base::text::quoted;
use crate::base::text::words::counted;
use crate::language::Style;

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
            let (found, declared) = (arguments.len(), self.given().count());
            if found != declared {
                return Err(format!("it has {}, not {declared}", counted(found, "argument")));
            }
            self.given().zip(arguments).for_each(|(index, value)| input[index] = value);
        } else {
            let mut reader = Reader::new(text, self.empty_scope());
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
