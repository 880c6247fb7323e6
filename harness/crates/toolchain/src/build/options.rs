//! What a problem adds to the programs that are built for it.

use super::source::{SourceFile, Unit};
use super::text;
use crate::language::Languages;
use anyhow::{Result, ensure};
use base::files::{self, shown};
use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Folders in which C and C++ look for headers.
    pub headers: Vec<PathBuf>,
    /// A macro that the package's own judge defines for C and C++.
    pub define: Option<&'static str>,
    /// Sources that hold `main` and call the solution. A program gets those in its own language.
    pub graders: Vec<PathBuf>,
    /// The file or the class to start from, in a program of several files.
    pub entry: Option<String>,
    /// The row of the table that the package's own judge would use, in place of the usual one.
    pub language: Option<&'static str>,
}

impl BuildOptions {
    /// The part that checkers and interactors get too.
    pub fn headers_only(&self) -> Self {
        Self { headers: self.headers.clone(), ..Self::default() }
    }

    pub(super) fn equip(&self, mut unit: Unit, languages: &Languages) -> Result<Unit> {
        if let Some(language) = languages.all().find(|it| Some(&*it.name) == self.language) {
            unit.language = language.clone();
        }
        let name = unit.language.name.clone();
        let takes_headers = ["c", "cpp"].contains(&name.as_str());
        for folder in self.headers.iter().filter(|_| takes_headers) {
            unit.language.flags.push(format!("-I{}", text(folder)?));
        }
        let define = self.define.filter(|_| takes_headers);
        unit.language.flags.extend(define.map(|name| format!("-D{name}")));
        if let Some(entry) = &self.entry {
            let class = entry.rsplit('.').next().unwrap_or(entry);
            let is_named = |file: &SourceFile| {
                let stem = files::stem(&file.path);
                files::name(&file.path) == *entry
                    || [class, class.trim_end_matches("Kt")]
                        .iter()
                        .any(|it| stem.eq_ignore_ascii_case(it))
            };
            let declares = |file: &SourceFile| file.text.contains(&format!("class {class}"));
            let found =
                unit.files.iter().position(is_named).or(unit.files.iter().position(declares));
            let folder = files::folder_of(&unit.main().path);
            ensure!(found.is_some(), "{} has no entry point {entry}", shown(folder));
            unit.files[..=found.unwrap_or(0)].rotate_right(1);
            unit.class = (!entry.ends_with(".java")).then(|| class.into());
        }
        for grader in &self.graders {
            if languages.of(grader).is_some_and(|language| language.name == name) {
                ensure!(
                    takes_headers || name == "java",
                    "{}: this package needs a grader in {name}, which the judge does not support",
                    shown(grader)
                );
                unit.files.insert(0, SourceFile::read(grader)?);
            }
        }
        Ok(unit)
    }
}
