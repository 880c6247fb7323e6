//! Adding to a project: cases, settings and starting solutions. Nothing here replaces a user's work.

mod blessing;
mod cases;
pub mod companion;
mod config;
mod rust_crate;
mod seeds;
mod template;

pub use blessing::ask_reference;
pub use cases::{Added, NewCase, add_cases};
pub use config::{Setting, append_table, complete_config};
pub use rust_crate::declare;
pub use seeds::{add_seeded, parse_seeds};
pub use template::starting_solution;

use anyhow::Result;
use base::files;
use problem::CONFIG_FILE;
use std::path::{Path, PathBuf};

/// Writes a `problem.toml` of these lines, unless there is one. Returns its path if it did.
pub fn create_config(folder: &Path, lines: &[String]) -> Result<Option<PathBuf>> {
    let path = folder.join(CONFIG_FILE);
    if path.exists() {
        return Ok(None);
    }
    files::create_all(&[(&path, (lines.join("\n") + "\n").as_bytes())])?;
    Ok(Some(path))
}
