//! A file's `mod` lines.

use crate::language::code::{Code, after_last, find, flat, levels};
use crate::language::tokens::TokenKind;
use std::ops::Range;

pub struct ModuleLine {
    pub name: String,
    /// Where its attributes start.
    pub start: usize,
    /// `None` if it has a body instead.
    pub semicolon: Option<Range<usize>>,
    /// What its `#[path]` says.
    pub path: Option<String>,
    pub has_macros: bool,
    pub is_public: bool,
    pub is_documented: bool,
}

pub fn declarations(code: &Code) -> Vec<ModuleLine> {
    let tokens = &code.tokens;
    let line = |at: usize| {
        let end = at + find(&tokens[at..], &["; {"])?;
        let mut before = after_last(&tokens[..at], "; {");
        // `#![..]` belongs to the file.
        while let Some(inner) = find(before, &["#", "!", "["]) {
            before = &before[inner + 3..];
        }
        let first = before.first().unwrap_or(&tokens[at]);
        let path = levels(before)
            .into_iter()
            .find_map(|level| level.get(find(level, &["path", "="])? + 2));
        Some(ModuleLine {
            name: tokens[end - 1].text.into(),
            start: first.at,
            semicolon: tokens[end].is(";").then(|| tokens[end].at..tokens[end].end),
            path: path
                .filter(|token| token.kind == TokenKind::Text)
                .and_then(|literal| literal.text.split('"').nth(1))
                .map(Into::into),
            has_macros: flat(before).iter().any(|token| token.is("macro_use")),
            is_public: find(before, &["pub"]).is_some(),
            is_documented: first.lead.contains("///"),
        })
    };
    (0..tokens.len()).filter(|&at| tokens[at].is("mod")).filter_map(line).collect()
}
