//! The values in a table's column, where authors drop quotes and group digits.

use anyhow::{Result, bail};
use base::literal::{self, Value};
use base::text::{quoted, regex};

/// `150,000` as `150000`.
pub fn without_grouping(text: &str) -> Option<String> {
    regex!(r"^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$").is_match(text).then(|| text.replace(',', ""))
}

/// A column has one type, so one unquoted word in it makes its unquoted numbers strings too.
pub fn read_column(name: &str, cells: &[&str], notes: &mut Vec<String>) -> Result<Vec<Value>> {
    let name = quoted(name);
    let plain = |cell: &&str| one_value(without_grouping(cell).as_deref().unwrap_or(cell));
    if let Ok(values) = cells.iter().map(plain).collect() {
        if let Some(cell) = cells.iter().find(|cell| without_grouping(cell).is_some()) {
            notes.push(format!("read {} in the column {name} as one number", quoted(cell)));
        }
        return Ok(values);
    }

    let has_lists = cells.iter().any(|cell| cell.starts_with('['));
    let mut values = Vec::new();
    for (row, cell) in (1..).zip(cells) {
        if cell.is_empty() {
            bail!("row {row}, column {name} is empty; write \"\" for an empty string");
        }
        let value = match plain(cell) {
            Ok(value) if cell.contains(['"', '\'', '“', '‘']) => Ok(value),
            Err(fault) if !is_unquoted_text(cell) => Err(fault),
            _ if has_lists != cell.starts_with('[') => {
                Err("only some cells of its column are lists".into())
            }
            _ if has_lists => one_value(&with_quoted_items(cell)),
            _ => Ok(Value::Text(cell.to_string())),
        };
        match value {
            Ok(value) => values.push(value),
            Err(fault) => bail!(
                "row {row}, column {name}: cannot tell what {} means: {fault}; write it as JSON",
                quoted(cell)
            ),
        }
    }
    notes.push(format!("read the column {name} as strings that have lost their quotes"));
    Ok(values)
}

fn with_quoted_items(list: &str) -> String {
    let quote = |item: &regex_lite::Captures| Value::Text(item[0].trim_end().into()).to_string();
    regex!(r"[^\[\],\s][^\[\],]*").replace_all(list, quote).into_owned()
}

/// Whether a cell is a string that has lost its quotes, and not a literal that is broken, cut short
/// with an ellipsis, or a list without brackets.
fn is_unquoted_text(cell: &str) -> bool {
    let is_numbers = regex!(r"^[-\d.\[\]\s]*[,\s][-\d.,\[\]\s]*$").is_match(cell);
    let is_cut = cell.starts_with('[') && (cell.contains("...") || cell.contains('…'));
    !(cell.contains(['"', '“', '”']) || cell.starts_with(['\'', '‘']) || is_numbers || is_cut)
}

fn one_value(text: &str) -> Result<Value, String> {
    // In a case file `a=1` names an argument and `(1)` is a list, but in a table both are text.
    if regex!(r"^\w+\s*=|^\(|^(?i:nan|inf|infinity|none)$|^\d+[eE]\d+$").is_match(text) {
        return Err("it is not a literal".into());
    }
    match <[Value; 1]>::try_from(literal::parse_str(text).map_err(|error| error.message)?) {
        Ok([value]) => Ok(value),
        Err(values) if values.is_empty() => Err("it is empty".into()),
        Err(_) => Err("it is several values".into()),
    }
}
