//! Lays out what the compiler is given: the user's files, copies where they must differ, a driver.

use super::cargo::Package;
use super::imports::Imports;
use super::inputs::Inputs;
use super::launch::{BINARY, DEPFILE, Launch, mirrored};
use super::source::{SourceFile, Unit};
use super::{CompileError, java, rust, text};
use crate::base::files::{self, shown};

use crate::base::text::regex;
use crate::language::{Callee, Placeholders, Style, Syntax};
use anyhow::{Context, Result, bail};

use std::fs;
use std::path::{Path, PathBuf};

const CPP_DRIVER: &str = include_str!("../../drivers/driver.hpp");
const PYTHON_DRIVER: &str = include_str!("../../drivers/driver.py");
const JAVASCRIPT_DRIVER: &str = include_str!("../../drivers/driver.cjs");

pub struct Stage {
    pub folder: PathBuf,
    /// What the compiler is given.
    pub sources: Vec<PathBuf>,
    pub inputs: Inputs,
    pub launch: Launch,
    pub package: Option<Package>,
}

impl Stage {
    pub fn prepare(unit: &Unit, style: Style, folder: &Path) -> Result<Self> {
        let mut stage = Self {
            folder: folder.into(),
            sources: Vec::new(),
            inputs: Inputs::default(),
            launch: Launch::default(),
            package: None,
        };
        stage.inputs.files.extend(unit.files.iter().map(|file| file.path.clone()));
        stage.inputs.files.extend(unit.contents.clone());
        let callee = if style == Style::Function { Some(callee(unit)?) } else { None };
        match (unit.language.syntax, callee) {
            _ if unit.is_scripted => stage.copy_scripts(unit)?,
            (Some(Syntax::Rust), callee) => rust::stage(&mut stage, unit, callee)?,
            (Some(Syntax::Java), callee) => java::stage(&mut stage, unit, callee)?,
            (Some(Syntax::Cpp), Some(callee)) => stage.cpp_function(unit.main(), callee)?,
            (Some(syntax @ (Syntax::Python | Syntax::Javascript)), callee) => {
                stage.script(syntax, unit, callee)?;
            }
            _ => {
                for file in &unit.files {
                    let path =
                        if file.needs_decoding { stage.mirror(file)? } else { file.path.clone() };
                    stage.sources.push(path);
                }
            }
        }
        stage.launch.source = stage.sources.first().cloned().unwrap_or_default();
        Ok(stage)
    }

    pub fn fill(&self, values: &mut Placeholders) -> Result<()> {
        let sources: Result<Vec<String>> = self.sources.iter().map(|path| text(path)).collect();
        let sources = sources?;
        self.launch.fill(values, &self.folder)?;
        values.insert("source", sources.iter().take(1).cloned().collect());
        values.insert("sources", sources);
        // Relative, as rustc splits its list of outputs at commas.
        values.insert("binary", vec![BINARY.into()]);
        values.insert("depfile", vec![DEPFILE.into()]);
        if let Some(package) = &self.package {
            values.insert("edition", vec![package.edition.clone()]);
        }
        Ok(())
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let full = self.folder.join(&path);
        fs::create_dir_all(files::folder_of(&full))
            .and_then(|()| fs::write(&full, contents))
            .with_context(|| super::cache::cannot_write(&self.folder))?;
        Ok(path.as_ref().into())
    }

    pub fn mirror(&self, file: &SourceFile) -> Result<PathBuf> {
        let filled = self.package.as_ref().map(|package| package.with_variables(&file.text));
        self.write(mirrored(&file.path), filled.as_ref().unwrap_or(&file.text))
    }

    /// Copies a file of any kind and size. Rust is read as a source.
    pub fn copy(&self, original: &Path, copy: &Path) -> Result<()> {
        if self.package.is_some() && files::name(original).ends_with(".rs") {
            return self.mirror(&SourceFile::read(original)?).map(drop);
        }
        let copied = fs::copy(original, self.folder.join(self.write(copy, "")?));
        copied.map(drop).with_context(|| format!("cannot copy {} to the cache", shown(original)))
    }

    fn copy_scripts(&mut self, unit: &Unit) -> Result<()> {
        let folder = files::folder_of(&unit.main().path);
        unit.contents.iter().try_for_each(|path| self.copy(path, path.strip_prefix(folder)?))
    }

    fn cpp_function(&mut self, file: &SourceFile, callee: Callee) -> Result<()> {
        let (prelude, name) = match callee {
            Callee::Function(name) => (String::new(), name),
            Callee::Method(name) => {
                // LeetCode includes the library for its users.
                let headers = "algorithm array bitset climits cmath cstring deque functional \
                    iostream list map numeric queue set sstream stack unordered_map unordered_set";
                let includes = headers.split(' ').map(|header| format!("#include <{header}>\n"));
                (
                    includes.collect::<String>() + "using namespace std;",
                    format!("&Solution::{name}"),
                )
            }
        };
        let (path, source) = (serde_json::to_string(&text(&file.path)?)?, &file.text);
        let program = format!(
            "{CPP_DRIVER}{prelude}\n#define main own_main\n#line 1 {path}\n{source}\n#undef main\n\
             #line 1 \"driver\"\nsigned main() {{ return harness_driver::serve({name}, harness_driver::Rank<4>()); }}\n"
        );
        self.sources.push(self.write("main.cpp", program)?);
        Ok(())
    }

    /// A script runs where it is, unless it has to be decoded.
    fn script(&mut self, syntax: Syntax, unit: &Unit, callee: Option<Callee>) -> Result<()> {
        let file = unit.main();
        let declares_encoding = regex!(r"^(.*\n)?\s*#.*coding[:=]").is_match(&file.text);
        if file.needs_decoding && !declares_encoding {
            Imports::of(unit)
                .modules
                .iter()
                .try_for_each(|module| self.mirror(module).map(drop))?;
            self.sources.push(self.mirror(file)?);
        } else {
            self.sources.push(file.path.clone());
        }

        let name = match callee {
            Some(Callee::Function(name)) => name,
            Some(Callee::Method(name)) => format!("Solution.{name}"),
            None => return Ok(()),
        };
        let script = match syntax {
            Syntax::Python => self.write("driver.py", PYTHON_DRIVER)?,
            _ => self.write("driver.cjs", JAVASCRIPT_DRIVER)?,
        };
        self.launch.driver = Some((script, name));
        Ok(())
    }
}

fn callee(unit: &Unit) -> Result<Callee> {
    let file = shown(&unit.main().path);
    let Some(outline) = unit.outline() else {
        bail!("{file}: {} is judged in stdio style only", unit.language.name);
    };
    if let Some(name) = outline.linked_type() {
        bail!(
            "{file}: the type `{name}` is not supported; use numbers, strings and lists of those"
        );
    }
    Ok(outline.callee().map_err(|lack| CompileError::new(format!("{file}: {lack}")))?)
}
