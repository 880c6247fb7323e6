//! Settings that a command adds to `problem.toml`, around whatever the user has written there.

use anyhow::{Result, bail};
use base::files::{self, Spelling, shown};
use base::text;
use base::toml_file::TomlFile;
use problem::CONFIG_FILE;
use std::path::{Path, PathBuf};

/// A key, and its value as TOML.
pub type Setting = (&'static str, String);

pub struct Completed {
    pub path: PathBuf,
    pub is_new: bool,
    pub added: Vec<&'static str>,
}

/// Adds the settings whose keys the file lacks. Every byte that it has stays.
pub fn complete_config(folder: &Path, settings: &[Setting]) -> Result<Completed> {
    let path = folder.join(CONFIG_FILE);
    files::edit_alone(&path, || {
        let (is_new, keys) = (!path.exists(), keys_in(&path)?);
        let lacking = || settings.iter().filter(|(key, _)| keys.iter().all(|known| known != key));
        let lines: String = lacking().map(|(key, value)| format!("{key} = {value}\n")).collect();
        if is_new {
            files::create_all(&[(&path, lines)])?;
        } else if !lines.is_empty() {
            add_lines(&path, &lines, false)?;
        }
        let added = lacking().map(|(key, _)| *key).collect();
        Ok(Completed { path: path.clone(), is_new, added })
    })
}

/// Adds a table after all that the file has. Another command may have added one of that name since
/// the caller looked, which is an error unless it is the same.
pub fn append_table(folder: &Path, table: &str) -> Result<PathBuf> {
    let path = folder.join(CONFIG_FILE);
    files::edit_alone(&path, || {
        if !path.exists() {
            return files::create_all(&[(&path, table)]);
        } else if text::read_settings(&path)?.contains(table) {
            return Ok(());
        }
        let (keys, new) = (keys_in(&path)?, TomlFile::new("the new table", table));
        if let Some(entry) = new.entries()?.iter().find(|entry| keys.contains(&entry.key)) {
            bail!("{} has an [{}] already, which stays", shown(&path), entry.key);
        }
        add_lines(&path, &format!("\n{table}"), true)
    })?;
    Ok(path)
}

/// Those at the top level. A missing file has none.
fn keys_in(path: &Path) -> Result<Vec<String>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    Ok(TomlFile::read(path)?.entries()?.into_iter().map(|entry| entry.key).collect())
}

/// At the end, or at the start if a `[table]` would take them for its own.
fn add_lines(path: &Path, lines: &str, are_table: bool) -> Result<()> {
    let (old, text) = (Spelling::of(path)?, text::read_settings(path)?);
    let line_end = old.encode("\n")?;
    let parts = if !are_table && text.lines().any(|line| line.trim_start().starts_with('[')) {
        [old.encode(lines)?, old.body]
    } else if old.body.is_empty() || old.body.ends_with(&line_end) {
        [old.body.clone(), old.encode(lines)?]
    } else {
        [old.body.clone(), old.encode(&format!("\n{lines}"))?]
    };
    files::replace(path, &[old.mark, parts.concat()].concat())
}
