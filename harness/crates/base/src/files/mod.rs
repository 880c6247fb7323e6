//! Paths as the user sees them, and what differs between the systems' files.

mod saved_form;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod writing;

pub use saved_form::{SavedForm, rewrite};
pub use system::{
    TEMP_VARIABLE, create_private, hold, identity, is_executable, link, own_temporary,
    read_exact_at, remove_unless_held, stamp, touch, why_name_is_invalid,
};
pub use writing::{create_all, edit_under_lock, replace, retry_while_busy};

use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

pub const OWN_NAME: &str = "judge-harness";

static WORKING_DIRECTORY: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::current_dir().unwrap_or_else(|_| "/".into()));

pub fn working_directory() -> &'static Path {
    &WORKING_DIRECTORY
}

/// An absolute path without `.` or `..`. Links stay, so a linked file keeps its name and place.
pub fn absolute(path: impl AsRef<Path>) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in working_directory().join(path).components() {
        match component {
            Component::ParentDir => {
                clean = real(&clean).unwrap_or(clean);
                clean.pop();
            }
            _ => clean.push(component),
        }
    }
    clean
}

/// With all links followed, and without the `\\?\` that other programs do not take on Windows.
pub fn real(path: &Path) -> std::io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// With `/` between its parts on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A path from the working directory if it lies below it. Every shell takes it with slashes.
pub fn shown(path: &Path) -> String {
    match slashed(path.strip_prefix(working_directory()).unwrap_or(path)) {
        text if text.is_empty() => ".".into(),
        text => text,
    }
}

/// A text whose paths start from `folder`, if they lie below it.
pub fn relative_paths_in(text: String, folder: &Path) -> String {
    let spellings = [format!("{}{MAIN_SEPARATOR}", folder.display()), slashed(folder) + "/"];
    let spellings = spellings.iter().filter(|_| folder.parent().is_some());
    spellings.fold(text, |text, start| text.replace(start, ""))
}

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Hidden files and the leavings of editors and archivers.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || ["__MACOSX", "__pycache__"].contains(&name)
}

/// Folders that tools fill, where no case is kept.
pub fn is_build_folder(name: &str) -> bool {
    ["target", "node_modules"].contains(&name)
}

/// What a folder holds, clutter aside, in natural order. A missing folder holds nothing.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let found = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = found.filter(|path| !is_clutter(&name(path))).collect();
    paths.sort_by(|a, b| alphanumeric_sort::compare_path(a, b));
    paths
}

/// The program that a command's first word names: by its path, or else on `PATH`.
pub fn executable(word: &str) -> Option<PathBuf> {
    let is_path = word.contains(std::path::is_separator);
    let listed = std::env::var_os("PATH").filter(|_| !is_path);
    let here = (is_path || system::RUNS_FROM_HERE).then(|| working_directory().to_owned());
    let places = listed.iter().flat_map(std::env::split_paths).chain(here);
    let endings = |place: PathBuf| {
        system::EXECUTABLE_ENDINGS.iter().map(move |ending| place.join(format!("{word}{ending}")))
    };
    places.flat_map(endings).map(absolute).find(|path| is_executable(path))
}

pub fn cache_folder() -> Option<PathBuf> {
    own_folder("XDG_CACHE_HOME", system::cache_home)
}

pub fn settings_folder() -> Option<PathBuf> {
    own_folder("XDG_CONFIG_HOME", system::settings_home)
}

fn own_folder(variable: &str, usual: fn() -> Option<PathBuf>) -> Option<PathBuf> {
    let set = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(set.or_else(usual)?.join(OWN_NAME))
}

/// The same for every name of one file: its device and its number there.
#[derive(Clone, Copy, Hash, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code))]
pub struct Identity(u64, u64);

/// Differs after any write to a file, or any save by rename.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    identity: u64,
    length: u64,
    /// By the file system's clock.
    pub changed: (i64, i64),
    written: (i64, i64),
}
