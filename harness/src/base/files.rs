//! Paths as the user sees them, and writing files so that none is left half written.

use anyhow::{Context, Result};
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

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
                clean = clean.canonicalize().unwrap_or(clean);
                clean.pop();
            }
            _ => clean.push(component),
        }
    }
    clean
}

/// A path from the working directory if it lies below it.
pub fn shown(path: &Path) -> String {
    match path.strip_prefix(working_directory()).unwrap_or(path).to_string_lossy() {
        text if text.is_empty() => ".".into(),
        text => text.into_owned(),
    }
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
    alphanumeric_sort::sort_path_slice(&mut paths);
    paths
}

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Writes new files, all or none, and makes their folders. An existing file is an error.
pub fn create_all(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
    let drafts: Result<Vec<_>> =
        files.iter().map(|(path, bytes)| draft(path.as_ref(), bytes.as_ref())).collect();
    for (index, (draft, (path, _))) in drafts?.into_iter().zip(files).enumerate() {
        if let Err(failure) = draft.persist_noclobber(path) {
            files[..index].iter().for_each(|(written, _)| _ = fs::remove_file(written));
            return Err(failure.error).with_context(|| cannot_write(path.as_ref()));
        }
    }
    Ok(())
}

/// Gives a file new contents in one step. It keeps its permissions, and a link stays a link.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = draft(path, bytes)?;
    if let Ok(old) = fs::metadata(path) {
        fs::set_permissions(&draft, old.permissions()).with_context(|| cannot_write(path))?;
    }
    draft.persist(path).map_err(|failure| failure.error).with_context(|| cannot_write(path))
}

/// A hidden file beside `path`, which discovery ignores if a kill strands it.
fn draft(path: &Path, bytes: &[u8]) -> Result<tempfile::TempPath> {
    let write = || {
        fs::create_dir_all(folder_of(path))?;
        let mut draft = tempfile::Builder::new()
            .prefix(".draft")
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder_of(path))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_data()?;
        std::io::Result::Ok(draft.into_temp_path())
    };
    // The kind alone, as the full error would name the draft.
    write().map_err(|error| anyhow::anyhow!("{}: {}", cannot_write(path), error.kind()))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

/// The judge's folder under an XDG base directory, given its variable and its place in the home.
pub fn own_folder(variable: &str, in_home: &str) -> Option<PathBuf> {
    let set = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(set.or_else(|| Some(std::env::home_dir()?.join(in_home)))?.join("judge-harness"))
}

/// Something that differs after any write to a file, or any save by rename.
pub type Stamp = (u64, u64, [i64; 4]);

pub fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok()?;
    Some((
        file.ino(),
        file.len(),
        [file.ctime(), file.ctime_nsec(), file.mtime(), file.mtime_nsec()],
    ))
}

/// Makes `link` another name for a file or a folder.
pub fn link(original: &Path, link: &Path) -> std::io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}
