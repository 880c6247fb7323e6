//! The folder in which Cargo keeps a workspace's built dependencies.
//!
//! Cargo tells by dates whether a path dependency has changed, and so misses a file that is
//! replaced by an older one. Here the state of each crate's sources is kept beside its depfile.

use crate::build::cache;
use crate::language::rust::cargo_config;
use crate::language::staging::BuildInputs;
use crate::tool::cannot_write;
use anyhow::{Context, Result};
use base::files;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct TargetFolder {
    pub folder: PathBuf,
    _lock: File,
}

impl TargetFolder {
    /// Waits for other builds, and makes Cargo forget the crates whose sources have changed.
    pub fn open(folder: PathBuf) -> Result<Self> {
        let lock =
            File::create(folder.join("harness.lock")).with_context(|| cannot_write(&folder))?;
        _ = lock.lock();
        let target = Self { folder, _lock: lock };
        for (depfile, inputs) in target.crates() {
            let record = depfile.with_extension("state");
            let state = inputs.state().to_string();
            if !inputs.files.is_empty() && fs::read_to_string(&record).ok() != Some(state) {
                let stem = files::stem(&depfile);
                target.remove(|name| name.ends_with(&stem[stem.rfind('-').unwrap_or(0)..]));
            }
        }
        Ok(target)
    }

    /// Records the state of the crates that were just built.
    pub fn record(&self) {
        for (depfile, inputs) in self.crates() {
            let record = depfile.with_extension("state");
            if !record.exists() {
                _ = fs::write(record, inputs.state().to_string());
            }
        }
    }

    /// The variables that any crate read while it was compiled.
    pub fn variables(&self) -> impl Iterator<Item = String> {
        self.crates().flat_map(|(_, inputs)| inputs.variables)
    }

    /// `release`, and the same for each platform that `build.target` has named.
    pub fn profiles(&self) -> impl Iterator<Item = PathBuf> {
        let platforms = files::entries(&self.folder).into_iter().chain([self.folder.clone()]);
        platforms.map(|folder| folder.join("release")).filter(|folder| folder.is_dir())
    }

    /// Removes what Cargo keeps of some crates, by the stems of its files' names.
    pub fn remove(&self, matches: impl Fn(&str) -> bool) {
        for profile in self.profiles() {
            let folders =
                ["", "deps", "build", ".fingerprint", "incremental"].map(|name| profile.join(name));
            let paths = folders.iter().flat_map(|folder| files::entries(folder));
            paths.filter(|path| matches(&files::stem(path))).for_each(|path| cache::remove(&path));
        }
    }

    /// Each compiled crate's depfile, and what it lists of the user's own.
    fn crates(&self) -> impl Iterator<Item = (PathBuf, BuildInputs)> {
        let folders =
            self.profiles().flat_map(|profile| [profile.join("deps"), profile.join("build")]);
        let paths = folders.flat_map(|folder| WalkDir::new(folder).max_depth(2)).flatten();
        let depfiles =
            paths.map(|entry| entry.into_path()).filter(|path| files::name(path).ends_with(".d"));
        depfiles.filter_map(|depfile| Some((depfile.clone(), self.own_inputs(&depfile)?)))
    }

    /// What a depfile lists, apart from downloaded crates, which never change, and the cache's own
    /// files.
    pub fn own_inputs(&self, depfile: &Path) -> Option<BuildInputs> {
        let mut inputs = BuildInputs::listed_in(depfile)?;
        let home = cargo_config::home();
        let is_downloaded = |path: &Path| home.as_ref().is_some_and(|home| path.starts_with(home));
        inputs.files.retain(|path| !is_downloaded(path) && !cache::is_in_cache(path));
        Some(inputs)
    }
}
