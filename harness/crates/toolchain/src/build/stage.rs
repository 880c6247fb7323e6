//! Lays out what the compiler is given: the user's files, copies where they must differ, a driver.

use super::cargo::Package;
use super::imports::Imports;
use super::inputs::Inputs;
use super::launch::{BINARY, DEPFILE, Launch, mirrored};
use super::source::{SourceFile, Unit};
use super::{HeadStart, text, toolchain};
use crate::language::Placeholders;
use crate::language::entry_point::EntryPoint;
use anyhow::{Context, Result, anyhow};
use base::files::{self, shown};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Stage {
    pub folder: PathBuf,
    /// What the compiler is given.
    pub sources: Vec<PathBuf>,
    pub inputs: Inputs,
    pub launch: Launch,
    pub package: Option<Package>,
    pub head_start: Option<HeadStart>,
}

impl Stage {
    pub fn prepare(unit: &Unit, entry: Option<&EntryPoint>, folder: &Path) -> Result<Self> {
        let mut stage = Self {
            folder: folder.into(),
            sources: Vec::new(),
            inputs: Inputs::default(),
            launch: Launch::default(),
            package: None,
            head_start: None,
        };
        stage.inputs.files.extend(unit.files.iter().map(|file| file.path.clone()));
        stage.inputs.files.extend(unit.contents.clone());
        match unit.language.syntax {
            _ if unit.is_scripted => stage.copy_scripts(unit)?,
            Some(syntax) => (syntax.stage)(&mut stage, unit, entry)?,
            None => stage.add_sources(unit)?,
        }
        if stage.launch.source.as_os_str().is_empty() {
            stage.launch.source = stage.sources.first().cloned().unwrap_or_default();
        }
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

    /// Gives the compiler each file as it is, unless it has to be decoded.
    pub fn add_sources(&mut self, unit: &Unit) -> Result<()> {
        for file in &unit.files {
            let path = if file.needs_decoding { self.mirror(file)? } else { file.path.clone() };
            self.sources.push(path);
        }
        Ok(())
    }

    /// A script runs where it is, or else as a copy among copies of its modules.
    pub fn add_script(&mut self, unit: &Unit, is_copied: bool) -> Result<()> {
        let mut path = unit.main().path.clone();
        if is_copied {
            Imports::of(unit)
                .modules
                .iter()
                .try_for_each(|module| self.mirror(module).map(drop))?;
            path = self.mirror(unit.main())?;
        }
        self.sources.push(path);
        Ok(())
    }

    /// Notes that the compiler looked for a file. Returns whether there is one, not yet copied.
    pub fn wants(&mut self, path: &Path) -> bool {
        self.inputs.files.insert(path.into());
        path.is_file() && !self.folder.join(mirrored(path)).exists()
    }

    /// Runs a tool that a driver needs, in the build's folder.
    pub fn run(&self, words: Vec<String>) -> Result<()> {
        let mut program =
            toolchain::find(words).context("function style needs it for this language")?;
        program.directory = Some(text(&self.folder)?);
        let Err(log) = toolchain::run(&program)? else { return Ok(()) };
        super::breakdown::check(&log)?;
        Err(anyhow!("cannot build the driver:\n{}", String::from_utf8_lossy(&log)))
    }
}
