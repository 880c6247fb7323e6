//! Settings that a command adds to `problem.toml`, around whatever the user has written there.

use crate::base::files::{self, shown};
use crate::base::toml_file::TomlFile;
use crate::problem::CONFIG_FILE;
use anyhow::{Context, Result};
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
    let (is_new, mut keys, mut old) = (!path.exists(), Vec::new(), Vec::new());
    if !is_new {
        keys.extend(TomlFile::read(&path)?.entries()?.into_iter().map(|entry| entry.key));
        old = std::fs::read(&path).with_context(|| format!("cannot read {}", shown(&path)))?;
    }
    let lacking = || settings.iter().filter(|(key, _)| keys.iter().all(|known| known != key));
    let lines: String = lacking().map(|(key, value)| format!("{key} = {value}\n")).collect();
    if is_new {
        files::create_all(&[(&path, lines)])?;
    } else if !lines.is_empty() {
        files::replace(&path, &with_lines(&old, &lines, false))?;
    }
    Ok(Completed { path, is_new, added: lacking().map(|(key, _)| *key).collect() })
}

/// Adds a table that the file lacks, after all that it has.
pub fn append_table(folder: &Path, table: &str) -> Result<PathBuf> {
    let path = folder.join(CONFIG_FILE);
    if path.exists() {
        let old = std::fs::read(&path).with_context(|| format!("cannot read {}", shown(&path)))?;
        files::replace(&path, &with_lines(&old, &format!("\n{table}"), true))?;
    } else {
        files::create_all(&[(&path, table)])?;
    }
    Ok(path)
}

/// At the end, or at the start if a `[table]` would take them for its own.
fn with_lines(old: &[u8], lines: &str, are_table: bool) -> Vec<u8> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(old).unwrap_or((encoding_rs::UTF_8, 0));
    let text = encoding.decode_without_bom_handling(&old[mark..]).0;
    let has_table = !are_table && text.lines().any(|line| line.trim_start().starts_with('['));
    let is_open = !has_table && !text.is_empty() && !text.ends_with('\n');
    let lines = format!("{}{lines}", if is_open { "\n" } else { "" });
    let lines = if text.contains("\r\n") { lines.replace('\n', "\r\n") } else { lines };
    let bytes: Vec<u8> = match encoding.name() {
        "UTF-16LE" => lines.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => lines.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => lines.into(),
    };
    let (before, after) = old.split_at(if has_table { mark } else { old.len() });
    [before, &bytes, after].concat()
}
