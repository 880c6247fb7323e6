//! Finding compilers and interpreters, telling their versions apart, and running them.

use crate::language::{Language, Placeholders, SETTINGS_FILE};
use anyhow::{Context, Result, anyhow, bail};
use base::text::{Blob, quoted};
use process::{Ending, Limits, Program};
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// Long enough for cargo to fetch and build a contest's dependencies.
const TIME_LIMIT: Duration = Duration::from_secs(600);

/// What a tool printed: its output if it succeeded, and its complaint if not.
pub type Outcome = Result<Vec<u8>, Vec<u8>>;

/// What each language's probe printed, asked once in a run.
#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<String, String>>);

impl Toolchains {
    /// The placeholders that the language itself fills, and a text that changes with its compiler.
    pub fn identify(&self, language: &Language) -> Result<(Placeholders, String)> {
        let probed = self.probe(language)?;
        let values = Placeholders::from([
            ("probe", vec![probed.clone()]),
            ("flags", language.flags.clone()),
            ("edition", vec![language.edition.clone()]),
        ]);
        let words = language.compile.as_ref().map(|compile| compile.fill(&values));
        let compiler = words.and_then(Program::find).map(|program| program.words[0].clone());
        let stamp = compiler.as_ref().map(|path| base::files::stamp(path.as_ref()));
        let search_paths = super::search::INCLUDE_VARIABLES.map(std::env::var_os);
        Ok((values, format!("{probed} {compiler:?} {stamp:?} {search_paths:?}")))
    }

    fn probe(&self, language: &Language) -> Result<String> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !language.probe.is_empty() && !known.contains_key(&language.name) {
            known.insert(language.name.clone(), super::probe::run(language)?);
        }
        Ok(known.get(&language.name).cloned().unwrap_or_default())
    }
}

pub fn find(words: Vec<String>) -> Result<Program> {
    let name = words.first().context("the command is empty")?.clone();
    Program::find(words).with_context(|| not_found(&name))
}

pub fn find_for(language: &Language, words: Vec<String>) -> Result<Program> {
    let name = words.first().context("the command is empty")?.clone();
    Program::find(words).ok_or_else(|| missing(language, &name))
}

fn not_found(tool: &str) -> String {
    format!("{} was not found, or is not executable", quoted(tool))
}

pub fn missing(language: &Language, tool: &str) -> anyhow::Error {
    let (lack, name) = (not_found(tool), &language.name);
    anyhow!("{lack}; install it, or set another command for {name} in {SETTINGS_FILE}")
}

pub fn run(program: &Program) -> Result<Outcome> {
    run_for(program, false)
}

/// The same, but a compiler that succeeds gives its warnings.
pub fn compile(program: &Program) -> Result<Outcome> {
    run_for(program, true)
}

fn run_for(program: &Program, wants_log: bool) -> Result<Outcome> {
    let finished = process::run(program, Limits::generous(TIME_LIMIT), &Blob::default())?;
    let output = finished.output.slice(0, 64 << 20)?.into_owned();
    let (name, log) = (&program.words[0], String::from_utf8_lossy(&finished.log));
    let complaint = [&output[..output.len().min(1 << 14)], log.as_bytes()].concat();
    match finished.ending {
        Ending::Exited(0) => Ok(Ok(if wants_log { finished.log.clone() } else { output })),
        Ending::Exited(_) => Ok(Err(complaint)),
        Ending::Signalled(signal) => bail!("{name}: {}\n{log}", process::describe_signal(signal)),
        _ => bail!("{name} was stopped for using more than 10 minutes or 4 GB"),
    }
}
