//! How a solution takes many inputs in one process, each with the state of a new one: a whole program
//! under its host, and a function under its driver. Without a way only speed is lost, so failure is silent.

use super::inputs::Inputs;
use super::launch::Launch;
use super::{Built, Cache, RECIPES, SourceFile, text, toolchain};
use crate::language::host::{Host, NATIVE};
use base::Style;
use base::files;
use base::text::hash;
use process::Program;
use std::path::PathBuf;

impl Built {
    pub fn warm_program(&self) -> Option<Program> {
        if self.style == Style::Function {
            return self.with_isolated_calls();
        }
        let host = self.syntax.map_or(&NATIVE, |syntax| syntax.host);
        let folder = (host.suits)(&self.program).then(|| build(host))??;
        (host.start)(self.program.clone(), &folder)
    }

    /// False only if no call of the function can change what a later one sees.
    pub fn may_keep_state(&self) -> bool {
        let Some(syntax) = self.syntax.filter(|_| self.inputs_are_complete) else { return true };
        let keeps = |file: SourceFile| (syntax.may_keep_state)(&syntax.code(&file.text));
        let mut files = self.inputs.iter().filter(|path| path.is_file());
        files.any(|path| SourceFile::read(path).map_or(true, keeps))
    }

    fn with_isolated_calls(&self) -> Option<Program> {
        let mut program = self.program.clone();
        if !self.may_keep_state() {
            return Some(program);
        }
        program.environment.push(("HARNESS_ISOLATE".into(), "1".into()));
        self.syntax?.isolates_calls.then_some(program)
    }
}

fn build(host: &Host) -> Option<PathBuf> {
    let words = host.compile.iter().map(|word| word.to_string()).collect();
    let compiler = if host.compile.is_empty() { None } else { Some(Program::find(words)?) };
    let stamp = compiler.as_ref().map(|compiler| files::stamp(compiler.words[0].as_ref()));
    let (cache, key) = (Cache::default(), hash(&(RECIPES, host.file, stamp)));
    if let Some(entry) = cache.find(key) {
        return Some(entry.folder);
    }
    let scratch = cache.scratch().ok()?;
    std::fs::write(scratch.path().join(host.file), host.text).ok()?;
    if let Some(compiler) = compiler {
        let folder = text(scratch.path()).ok()?;
        let environment = vec![(files::TEMP_VARIABLE.into(), folder.clone())];
        toolchain::run(&Program { directory: Some(folder), environment, ..compiler }).ok()?.ok()?;
    }
    Some(cache.store(key, scratch, Inputs::default(), Launch::default()).ok()?.folder)
}
