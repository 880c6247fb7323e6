//! The user's own modules that a script may load. When in doubt, a module is included.

use super::inputs::BuildInputs;
use super::source::{FILE_LIMIT, SourceFile, Unit};
use crate::language::Loading;
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Default)]
pub struct Imports {
    pub modules: Vec<SourceFile>,
    /// Every place where a module is or would be found.
    pub inputs: BuildInputs,
    /// The folders in which modules are searched for.
    pub roots: Vec<PathBuf>,
}

impl Imports {
    pub fn of(unit: &Unit) -> Self {
        let mut imports = Self::default();
        let Some(Loading::Imports(places)) = unit.language.syntax.map(|syntax| syntax.loading)
        else {
            return imports;
        };
        let mut unread = places(&mut imports, unit, unit.main());
        let mut read = BTreeSet::new();
        while let Some(path) = unread.pop() {
            imports.inputs.files.insert(path.clone());
            if !path.is_file() || !read.insert(path.canonicalize().ok()) {
                continue;
            }
            match SourceFile::read(&path) {
                Ok(module) if read.len() <= FILE_LIMIT => {
                    unread.extend(places(&mut imports, unit, &module));
                    imports.modules.push(module);
                }
                _ => imports.inputs.are_partial = true,
            }
        }
        imports
    }
}
