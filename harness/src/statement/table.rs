//! Which of a table's columns are arguments, and which is the result.

use super::{Examples, cell};
use crate::base::text::words::counted;
use crate::base::text::{quoted, regex};
use anyhow::{Result, bail};

/// The header first.
pub type Rows = Vec<Vec<String>>;

pub fn is_result(name: &str) -> bool {
    regex!(r"(?i)^(results?|return( value)?|answer|output|출력|결과|반환값)$").is_match(name)
}

/// A header holds names, so a row with a literal in it is an example.
pub fn is_header(row: &[String]) -> bool {
    !row.iter()
        .any(|cell| crate::base::literal::parse_str(cell).is_ok_and(|values| !values.is_empty()))
}

pub fn has_result(rows: &Rows) -> bool {
    rows.first().is_some_and(|head| head.iter().any(|name| is_result(name))) || is_transposed(rows)
}

/// It has a row for each argument, and a column for each example.
fn is_transposed(rows: &Rows) -> bool {
    rows.len() > 1
        && !rows[0].iter().any(|name| is_result(name))
        && rows.last().and_then(|row| row.first()).is_some_and(|name| is_result(name))
}

pub fn read(mut rows: Rows) -> Result<Examples> {
    rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    let width = rows.first().map_or(0, Vec::len);
    if let Some(at) = rows.iter().position(|row| row.len() != width) {
        let (found, row) = (counted(rows[at].len(), "cell"), quoted(rows[at].join(" ")));
        bail!("row {at} of the table, {row}, has {found}, but the header has {width}");
    }
    if is_transposed(&rows) {
        let has_header = regex!(r"(?i)^(|매개변수|parameters?|name)$").is_match(&rows[0][0]);
        let body = &rows[usize::from(has_header)..];
        rows =
            (0..width).map(|column| body.iter().map(|row| row[column].clone()).collect()).collect();
    }
    if rows.first().is_some_and(|first| !is_header(first)) {
        rows.insert(0, (1..=width).map(|number| format!("column {number}")).collect());
    }
    let [head, body @ ..] = &rows[..] else { bail!("the table is empty") };
    if body.is_empty() || head.len() < 2 {
        bail!(
            "the table needs a row of examples, with a column for the result after the arguments"
        );
    }

    let mut examples = Examples::default();
    let cells = |column: usize| body.iter().map(move |row| row[column].as_str());
    let result = head
        .iter()
        .rposition(|name| is_result(name))
        .filter(|&at| at > 0)
        .unwrap_or(head.len() - 1);
    let mut columns = Vec::new();
    for (column, name) in head.iter().enumerate() {
        if column > result || column < result && is_label(name, cells(column)) {
            examples
                .notes
                .push(format!("left out the column {}, which is no argument", quoted(name)));
            continue;
        }
        columns.push(cell::read_column(
            name,
            &cells(column).collect::<Vec<_>>(),
            &mut examples.notes,
        )?);
        examples.parameters.extend((column < result).then(|| name.clone()));
    }
    let results = columns.pop().unwrap_or_default();
    let arguments = |row: usize| columns.iter().map(|column| column[row].clone()).collect();
    examples.cases =
        results.into_iter().enumerate().map(|(row, result)| (arguments(row), result)).collect();
    Ok(examples)
}

/// It only numbers the examples.
fn is_label<'a>(name: &str, cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers = |(cell, number): (&str, usize)| {
        cell.trim_matches(|it: char| !it.is_ascii_digit()) == number.to_string()
    };
    regex!(r"(?i)^(|no\.?|#|예|예제|예시|번호|입출력 예|example)$").is_match(name)
        && cells.zip(1..).all(numbers)
}
