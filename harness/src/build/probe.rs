//! Asking a language's `probe` which compiler or interpreter it has.

use super::{text, toolchain};
use crate::base::files;
use crate::language::Language;
use crate::process::{self, CannotStart, Program};
use anyhow::{Result, anyhow};

/// What it prints, under the first of its program's names that works.
pub fn run(language: &Language) -> Result<String> {
    if let [rustup, which, tool] = &language.probe[..]
        && [rustup, which] == ["rustup", "which"]
        && let Some(answer) = without_rustup(tool)
    {
        return answer;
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

/// The tool as `PATH` has it, unless that is rustup's proxy, which is a link to rustup or a copy.
fn without_rustup(tool: &str) -> Option<Result<String>> {
    let Some(path) = files::executable(tool) else { return Some(Ok(tool.into())) };
    let rustup = path.with_file_name(format!("rustup{}", std::env::consts::EXE_SUFFIX));
    let [own, rustups] = [&path, &rustup].map(|file| file.metadata().map(|it| it.len()).ok());
    (own != rustups).then(|| text(&path))
}
