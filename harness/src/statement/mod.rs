//! A statement's examples, from however they were copied: a page, a table or LeetCode's text.

mod cell;
mod document;
mod leetcode;
mod table;

use crate::base::literal::Value;
use anyhow::{Result, bail};

#[derive(Default)]
pub struct Examples {
    pub parameters: Vec<String>,
    /// Arguments and the result.
    pub cases: Vec<(Vec<Value>, Value)>,
    /// Each guess that was made in reading them.
    pub notes: Vec<String>,
}

/// `None` if the text holds no examples in any known form.
pub fn read(text: &str) -> Result<Option<Examples>> {
    if let Some(examples) = leetcode::read(&document::without_markup(text))? {
        return Ok(Some(examples));
    }
    let mut all: Option<Examples> = None;
    for rows in document::example_tables(text)? {
        let examples = table::read(rows)?;
        let all = all.get_or_insert_default();
        if !all.cases.is_empty() && all.parameters != examples.parameters {
            bail!("it has tables with different columns; paste only the examples");
        }
        all.parameters = examples.parameters;
        all.cases.extend(examples.cases);
        all.notes.extend(examples.notes);
    }
    Ok(all)
}
