//! Parses `given`: which values an input holds, on which lines.

use super::lexer::Parsed;
use super::names::Names;
use crate::layout::{Given, Spelling};
use crate::shape::{Field, Shape};
use base::text::{quoted, words};

/// Every field, one to a line.
pub fn all(fields: &[Field]) -> Vec<Vec<Given>> {
    (0..fields.len()).flat_map(|index| whole(fields, index)).map(|given| vec![given]).collect()
}

/// Calls are two arguments: their names, and what each is passed.
fn whole(fields: &[Field], field: usize) -> Vec<Given> {
    match fields[field].shape {
        Shape::Spelled { spelling: Spelling::Calls, .. } => {
            [0, 1].map(|part| Given { field, part: Some(part) }).into()
        }
        _ => vec![Given { field, part: None }],
    }
}

/// Commas separate lines, and spaces the values on one line. A list whose parts are named one by
/// one is split into columns.
pub fn listed(text: &str, fields: &mut [Field], names: &mut Names) -> Parsed<Vec<Vec<Given>>> {
    let (mut lines, mut seen) = (Vec::new(), Vec::<Given>::new());
    for line in text.split([',', ';', '\n']).filter(|line| !line.trim().is_empty()) {
        let start = seen.len();
        for word in line.split_whitespace() {
            for given in find(word, fields)? {
                let overlaps = |it: &Given| {
                    it.field == given.field && it.part.zip(given.part).is_none_or(|(a, b)| a == b)
                };
                if seen.iter().any(overlaps) {
                    return Err(format!("{} is listed twice", quoted(word)));
                }
                seen.push(given);
            }
        }
        lines.push(seen[start..].to_vec());
    }
    for (index, field) in fields.iter_mut().enumerate() {
        let taken: Vec<usize> =
            seen.iter().filter(|it| it.field == index).filter_map(|it| it.part).collect();
        if taken.is_empty() || matches!(field.shape, Shape::Spelled { .. }) {
            continue;
        } else if taken.len() < columns(field).len() {
            return Err(format!("it lists some parts of {}, but not all", quoted(&field.name)));
        }
        *field = names.columns_of(field.clone())?;
    }
    Ok(lines)
}

fn columns(field: &Field) -> &[Field] {
    if let Shape::List(list) = &field.shape { list.item.shape.parts() } else { &[] }
}

fn find(word: &str, fields: &[Field]) -> Parsed<Vec<Given>> {
    if let Some(index) = fields.iter().position(|field| field.name == word) {
        return Ok(whole(fields, index));
    }
    let mut known: Vec<String> = fields.iter().map(|field| field.name.clone()).collect();
    for (index, field) in fields.iter().enumerate().rev() {
        for (at, part) in
            columns(field).iter().enumerate().filter(|(_, part)| !part.name.is_empty())
        {
            known.push(format!("{}.{}", field.name, part.name));
            if word == part.name || known.last().is_some_and(|path| path == word) {
                return Ok(vec![Given { field: index, part: Some(at) }]);
            }
        }
    }
    Err(format!("{} is not declared; {}", quoted(word), words::suggestion(word, known)))
}
