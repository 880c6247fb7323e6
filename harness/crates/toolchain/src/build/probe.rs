//! Asking a language's `probe` which compiler or interpreter it has.

use super::{text, toolchain};
use crate::language::Language;
use anyhow::{Result, anyhow};
use process::{CannotStart, Program};

/// What it prints, under the first of its program's names that works.
pub fn run(language: &Language) -> Result<String> {
    if let Some(path) = language.syntax.and_then(|syntax| (syntax.answer_probe)(&language.probe)) {
        return text(&path);
    }
    let under = |name: &str| Program::find([&[name.to_owned()], &language.probe[1..]].concat());
    let mut complaint = None;
    for program in process::names_of(&language.probe[0]).into_iter().filter_map(under) {
        let unstarted =
            |error: anyhow::Error| anyhow::Ok(Err(error.downcast::<CannotStart>()?.0.into()));
        match toolchain::run(&program).or_else(unstarted)? {
            Ok(output) => return Ok(String::from_utf8_lossy(&output).trim().into()),
            Err(log) => complaint.get_or_insert(String::from_utf8_lossy(&log).into_owned()),
        };
    }
    Err(match complaint {
        Some(log) => anyhow!("{} does not work: {log}", language.probe[0]),
        None => toolchain::missing(language, &language.probe[0]),
    })
}
