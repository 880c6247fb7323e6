//! A statement beside a source is a source of cases. They are kept in the cache, so that nothing is
//! written among the user's files.

use super::Place;
use super::family::Families;
use anyhow::Result;
use base::Style;
use base::files;
use base::text::{self, regex};
use problem::{Allowance, Case, Note, Selected, Settings};
use statement::Found;
use std::io::Read;
use std::path::{Path, PathBuf};
use toolchain::language::Languages;

const NAMES: [&str; 4] = ["readme", "problem", "statement", "question"];
const EXTENSIONS: [&str; 3] = ["md", "html", "htm"];

/// The one that is named after the source, or else the folder's.
pub fn statement_in(folder: &Path, source: Option<&Path>) -> Option<PathBuf> {
    let mut pages = files::entries(folder);
    pages.retain(|path| path.extension().is_some_and(|it| EXTENSIONS.iter().any(|one| it == *one)));
    let called = |name: &str| {
        pages.iter().find(|path| files::stem(path).eq_ignore_ascii_case(name) && path.is_file())
    };
    source
        .and_then(|it| called(&files::stem(it)))
        .or_else(|| NAMES.into_iter().find_map(called))
        .cloned()
}

/// Whether it opens as the statements do that BaekjoonHub, LeetHub and their kin write. Any other
/// README may belong to a program that is not meant to be run.
pub fn is_from_a_judge(path: &Path) -> bool {
    let mut start = Vec::new();
    _ = std::fs::File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    let signs = regex!(
        r"\[문제 링크\]|leetcode\.(com|cn)/problems/|programmers\.co\.kr/learn|acmicpc\.net/problem|<h3>(Easy|Medium|Hard)</h3>|Difficulty-(Easy|Medium|Hard)"
    );
    signs.is_match(&String::from_utf8_lossy(&start))
}

pub fn read(path: &Path, known: Option<Style>) -> Result<Option<Found>> {
    statement::find(&text::read_to_string(path)?, known)
}

impl Place {
    /// For the commands that run a problem. Beside case files, only a judge's own statement counts.
    pub(super) fn open_with_examples(
        &self,
        flags: &Settings,
        languages: &Languages,
    ) -> Result<Selected> {
        let mut selected = self.open(flags, languages)?;
        let Some(path) = statement_in(&self.solutions, self.source.as_deref()) else {
            return Ok(selected);
        };
        let is_named = self.source.as_ref().is_some_and(|it| it.file_stem() == path.file_stem());
        let is_its = is_named || Families::in_folder(&self.solutions, languages).numbered() < 2;
        if is_its && (selected.problem.cases.is_empty() || is_from_a_judge(&path)) {
            add_examples(&mut selected, &path)?;
        }
        Ok(selected)
    }
}

/// Adds the statement's examples that are not cases already, and its settings where there are none.
fn add_examples(selected: &mut Selected, path: &Path) -> Result<()> {
    let Selected { problem, home, notes, .. } = selected;
    let known = problem.settings.style;
    let found = match read(path, known) {
        Ok(Some(found)) if known.is_none_or(|style| style == found.style) => found,
        Ok(_) => return Ok(()),
        Err(error) => {
            let is_missed = problem.cases.is_empty() && is_from_a_judge(path);
            notes.extend(is_missed.then(|| Note::Unreadable(path.into(), format!("{error:#}"))));
            return Ok(());
        }
    };
    home.statement = Some(path.into());
    let words = |text: &str| text.replace(|it: char| it.is_whitespace() || it == ',', "");
    let is_small = |case: &&Case| case.input.size().is_some_and(|size| size < 1 << 16);
    let inputs = problem.cases.iter().filter(is_small).flat_map(|it| it.input.read_to_string());
    let had: Vec<String> = inputs.map(|input| words(&input)).collect();
    let mut examples = Vec::new();
    for (index, (input, expected)) in found.cases.iter().enumerate() {
        if !had.contains(&words(input)) {
            examples.push(Case::embedded(
                format!("example-{}", index + 1),
                path,
                input,
                Some(expected),
            ));
        }
    }
    // The rule holds for the user's own cases too.
    let rule: Vec<_> = found.rule.iter().filter(|it| it.leeway.fits(&problem.settings)).collect();
    let mut stated = Allowance::settings(rule.iter().copied());
    if !examples.is_empty() {
        notes.push(Note::FromStatement { path: path.into(), count: examples.len() });
        notes.extend(found.notes.into_iter().map(Note::Reading));
        problem.cases.splice(0..0, examples);
        stated = stated.or(found.settings);
    }
    notes.extend(rule.iter().map(|&it| Note::Rule(it.clone())));
    problem.settings = std::mem::take(&mut problem.settings).or(stated);
    Ok(())
}
