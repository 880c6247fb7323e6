//! Builds the host for a whole program. Without one only speed is lost, so failure is silent.

use super::inputs::Inputs;
use super::launch::Launch;
use super::{Built, Cache, RECIPES, text, toolchain};
use crate::base::files;
use crate::base::text::hash;
use crate::language::host::{Host, NATIVE};
use crate::process::Program;
use std::path::PathBuf;

impl Built {
    pub fn hosted(&self) -> Option<Program> {
        let host = self.syntax.map_or(&NATIVE, |syntax| syntax.host);
        let folder = (host.suits)(&self.program).then(|| build(host))??;
        (host.start)(self.program.clone(), &folder)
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
