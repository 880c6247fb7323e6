//! A working directory for one run at a time. It links to the real folder's files, so that a
//! program's own data is still found, and leaves out those that a site would lack.

use anyhow::Result;
use base::files;
use base::text::Blob;
use process::Program;
use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use toolchain::build::{self, Cache, Scratch};

/// The real folder that private ones mirror.
pub struct RealFolder {
    pub folder: PathBuf,
    /// A script that looks for its files beside itself, and so runs as a copy.
    pub script: Option<PathBuf>,
    /// The folder above is mirrored too.
    pub has_parent: bool,
}

pub struct PrivateFolder {
    pub path: PathBuf,
    script: Option<PathBuf>,
    /// The entries that mirror the user's files, and are kept between runs.
    mirrored: HashSet<PathBuf>,
    _scratch: Scratch,
}

impl PrivateFolder {
    /// The `hidden` paths start from the original folder.
    pub fn new<'a>(
        original: &RealFolder,
        hidden: impl Iterator<Item = &'a String>,
    ) -> Result<Self> {
        let scratch = Cache::default().scratch()?;
        let real = &original.folder;
        let path = scratch.path().join(real.file_name().unwrap_or("root".as_ref()));
        let hidden: Vec<PathBuf> = hidden.map(|name| files::absolute(real.join(name))).collect();
        let mirror = Mirror { original, hidden };
        match real.parent().filter(|_| original.has_parent) {
            Some(parent) => mirror.fill(parent, scratch.path())?,
            None => mirror.fill(real, &path)?,
        }
        fs::create_dir_all(&path)?;
        let mirrored = fs::read_dir(&path)?.flatten().map(|entry| entry.path()).collect();
        let script = original.script.as_ref().map(|script| path.join(files::name(script)));
        Ok(Self { path, script, mirrored, _scratch: scratch })
    }

    /// The program as it runs here.
    pub fn adapt(&self, mut program: Program) -> Result<Program> {
        if let Some((script, word)) = self.script.as_ref().zip(program.words.last_mut()) {
            *word = build::path_argument(script)?;
        }
        Ok(Program { directory: Some(build::path_argument(&self.path)?), ..program })
    }

    /// Clears away what the last run left, and writes the input under each of the names.
    pub fn lay_out(&self, names: &[String], input: &Blob) -> std::io::Result<()> {
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            match entry.file_type()? {
                _ if self.mirrored.contains(&entry.path()) => {}
                kind if kind.is_dir() => fs::remove_dir_all(entry.path())?,
                _ => fs::remove_file(entry.path())?,
            }
        }
        let Some((first, others)) = names.split_first() else { return Ok(()) };
        let first = self.path.join(first);
        input.write_to(&mut File::create_new(&first)?)?;
        others.iter().try_for_each(|name| fs::hard_link(&first, self.path.join(name)))
    }
}

struct Mirror<'a> {
    original: &'a RealFolder,
    hidden: Vec<PathBuf>,
}

impl Mirror<'_> {
    fn fill(&self, real: &Path, private: &Path) -> Result<()> {
        fs::create_dir_all(private)?;
        for entry in fs::read_dir(real).into_iter().flatten().flatten() {
            let path = entry.path();
            let copy = private.join(entry.file_name());
            // Some file systems do not tell `OUTPUT.TXT` from `output.txt`.
            let is_hidden =
                self.hidden.iter().any(|name| name.as_os_str().eq_ignore_ascii_case(&path));
            if Some(&path) == self.original.script.as_ref() {
                fs::copy(&path, copy)?;
            } else if is_hidden || path.is_file() && process::is_protected(&path) {
                continue;
            } else if path == self.original.folder
                || self.hidden.iter().any(|hidden| hidden.starts_with(&path))
            {
                self.fill(&path, &copy)?;
            } else {
                files::link(&path, &copy)?;
            }
        }
        Ok(())
    }
}
