//! The format's globs, which may have choices in braces.

use anyhow::{Result, ensure};
use glob::{MatchOptions, Pattern};
use std::path::Path;

const LONGEST: usize = 4096;
const MOST_SPELLINGS: usize = 1024;

pub struct Glob(Vec<Pattern>);

impl Glob {
    pub fn new(text: &str) -> Result<Self> {
        ensure!(text.len() <= LONGEST, "it is longer than the limit of 4 KB for a glob");
        let (mut unread, mut patterns) = (vec![text.trim_end_matches('/').to_owned()], Vec::new());
        while let Some(text) = unread.pop() {
            let close = text.split_once('}');
            match close.and_then(|(head, after)| Some((head.rsplit_once('{')?, after))) {
                Some(((before, choices), after)) => {
                    let choices = choices.split(',').map(str::trim);
                    unread.extend(choices.map(|choice| format!("{before}{choice}{after}")));
                }
                None => patterns.push(Pattern::new(&text)?),
            }
            ensure!(
                patterns.len() + unread.len() <= MOST_SPELLINGS,
                "its braces give more spellings than the limit of {MOST_SPELLINGS}"
            );
        }
        Ok(Self(patterns))
    }

    /// Whether it matches a path, or a folder that the path is in.
    pub fn matches(&self, path: &str) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let mut paths = Path::new(path).ancestors().filter(|path| !path.as_os_str().is_empty());
        paths.any(|path| self.0.iter().any(|pattern| pattern.matches_path_with(path, options)))
    }
}
