//! An input in a line of words, for one that is too large to print.

use super::make::Role;
use super::shape::{Field, Shape};
use super::{Declaration, Input, Made, order};
use crate::base::literal::Value;
use crate::base::text::words::{counted, grouped};
use std::collections::HashMap;

impl Declaration {
    /// `n = 200,000; a: 200,000 values in 1..999, ascending`
    pub fn describe(&self, input: &Input) -> String {
        self.describe_with(input, &[])
    }

    /// The same, with what the generator did on purpose.
    pub fn describe_made(&self, made: &Made) -> Option<String> {
        made.input.as_ref().ok().map(|input| self.describe_with(input, &made.notes))
    }

    fn describe_with(&self, input: &Input, notes: &[(usize, &str)]) -> String {
        let mut phrases = Vec::new();
        for (field, value) in self.fields.iter().zip(input) {
            if field.shape.is_word() {
                phrases.push(format!("{} = {}", field.name, shown(value)));
                continue;
            }
            let (subject, mut words) = (field.subject(), Vec::new());
            field.each(value, subject.slot, &mut |subject, value| {
                words = self.outline(subject, value)
            });
            let parts = subject.all();
            let purposes =
                notes.iter().filter(|(slot, _)| parts.iter().any(|part| part.has_slot(*slot)));
            for &(_, purpose) in purposes {
                words.extend((!words.iter().any(|it| it == purpose)).then(|| purpose.to_owned()));
            }
            phrases.push(format!("{}: {}", field.name, words.join(", ")));
        }
        phrases.join("; ")
    }

    fn outline(&self, field: &Field, value: &Value) -> Vec<String> {
        let mut words = Vec::new();
        match (&field.shape, value) {
            (Shape::List(_), Value::List(edges)) if field.shape.graph().is_some() => {
                let mut degrees = HashMap::<&Value, u64>::new();
                edges
                    .iter()
                    .flat_map(|edge| edge.items().iter().take(2))
                    .for_each(|end| *degrees.entry(end).or_default() += 1);
                let most = grouped(degrees.into_values().max().unwrap_or(0));
                words.push(format!(
                    "{} with at most {most} at a vertex",
                    counted(edges.len(), "edge")
                ));
            }
            (Shape::List(_), Value::List(items)) => words.push(counted(items.len(), "item")),
            (_, Value::Text(text)) => words.push(counted(text.chars().count(), "character")),
            _ => {}
        }
        let is_end = |part: &Field| {
            field.shape.graph().is_some()
                && field.child(0).is_some_and(|edge| {
                    edge.shape.parts()[..2].iter().any(|it| it.slot == part.slot)
                })
        };
        let is_flat = |part: &&Field| {
            part.shape.is_word() && !matches!(part.shape, Shape::Either(_))
                || matches!(part.shape, Shape::Text(_))
        };
        for part in field
            .all()
            .into_iter()
            .filter(is_flat)
            .filter(|it| self.hints.of[it.slot].varies || !it.shape.is_word())
            .filter(|it| !is_end(it))
            .take(4)
        {
            let mut values = Vec::new();
            field.each(value, part.slot, &mut |_, value| match value {
                Value::Text(text) => {
                    values.extend(text.chars().map(|letter| Value::Int(u32::from(letter).into())))
                }
                other => values.push(other.clone()),
            });
            let spell = |value: &Value| match (value, &part.shape) {
                (Value::Int(code), Shape::Text(_)) => {
                    format!("{:?}", char::from_u32(*code as u32).unwrap_or('?'))
                }
                _ => shown(value),
            };
            let name = if part.name.is_empty() || part.slot == field.slot {
                String::new()
            } else {
                format!("{} ", part.name)
            };
            let is_size = self.hints.of[part.slot].role == Role::Size && part.shape.is_word();
            words.extend(spread(&values, spell, is_size).map(|spread| name + &spread));
        }
        words
    }
}

fn spread(values: &[Value], spell: impl Fn(&Value) -> String, is_size: bool) -> Option<String> {
    let by_size = |a: &&Value, b: &&Value| order::compare(a, b);
    let (least, most) =
        (spell(values.iter().min_by(by_size)?), spell(values.iter().max_by(by_size)?));
    Some(match values {
        [_] => format!("= {most}"),
        _ if least == most => format!("all {most}"),
        _ if is_size => format!("up to {most}"),
        _ if values.is_sorted_by(|a, b| by_size(&a, &b).is_le()) => {
            format!("ascending from {least} to {most}")
        }
        _ if values.is_sorted_by(|a, b| by_size(&a, &b).is_ge()) => {
            format!("descending from {most} to {least}")
        }
        _ => format!("from {least} to {most}"),
    })
}

fn shown(value: &Value) -> String {
    match value {
        Value::Int(number) if u64::try_from(number.abs()).is_ok() => {
            format!(
                "{}{}",
                if *number < 0 { "-" } else { "" },
                grouped(number.unsigned_abs() as u64)
            )
        }
        other => other.to_string(),
    }
}
