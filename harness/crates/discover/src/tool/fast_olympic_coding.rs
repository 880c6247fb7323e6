//! FastOlympicCoding, for Sublime Text. It keeps the cases of `a.cpp` in `a.cpp__tests` or
//! `a.cpp:tests`, as JSON, each with the outputs that the user has marked as right.

use super::{Contents, Owner, Tool};
use crate::survey::Survey;
use anyhow::Result;
use base::files::{self, ItemKind};
use problem::Case;
use serde::Deserialize;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub static TOOL: Tool = Tool { name: "FastOlympicCoding", files: "*__tests", find, parse };

const SUFFIXES: [&str; 2] = ["__tests", ":tests"];

#[derive(Deserialize)]
struct Test {
    test: String,
    /// Without the white space at either end.
    #[serde(default)]
    correct_answers: Vec<String>,
}

fn find(survey: &Survey, folder: &Path, sources: &[PathBuf]) -> Vec<(Owner, PathBuf)> {
    let mut found = Vec::new();
    for item in survey.tree.listing(folder).items.iter().filter(|item| item.kind == ItemKind::File)
    {
        let name = item.name.to_string_lossy();
        if let Some(source) = SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix)) {
            found.push((source.to_owned(), folder.join(&*item.name)));
        }
    }
    if found.is_empty() {
        return Vec::new();
    }
    let names: HashSet<String> = sources.iter().map(|source| files::name(source)).collect();
    found.retain(|(source, _)| names.contains(source));
    found.into_iter().map(|(source, path)| (Owner::Source(source), path)).collect()
}

fn parse(text: &str, path: &Path) -> Result<Contents> {
    let mut contents = Contents::default();
    if text.trim().is_empty() {
        return Ok(contents);
    }
    let tests: Vec<Test> = serde_json::from_str(text)?;
    for (number, Test { test, correct_answers }) in (1..).zip(&tests) {
        let answer = correct_answers.first().map(String::as_str);
        if correct_answers.len() > 1 {
            contents.allow_other_answers("a case has several accepted answers");
        } else if answer.is_some_and(|answer| answer.contains("\n ")) {
            contents.allow_other_answers(
                "an indented answer was saved without its first line's indent",
            );
        }
        if answer.is_some() || !test.trim().is_empty() {
            contents.cases.push(Case::embedded(format!("test-{number}"), path, test, answer));
        }
    }
    Ok(contents)
}
