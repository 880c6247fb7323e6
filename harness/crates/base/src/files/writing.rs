//! Writing the user's files so that none is left half written.

use super::{folder_of, real, shown, system};
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path};
use std::time::Duration;
use tempfile::{PathPersistError, TempPath};

/// Writes new files, all or none, and makes their folders. An existing file is an error.
pub fn create_all(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
    let temporaries: Result<Vec<_>> =
        files.iter().map(|(path, bytes)| write_temporary(path.as_ref(), bytes.as_ref())).collect();
    for (index, (temporary, (path, _))) in temporaries?.into_iter().zip(files).enumerate() {
        if let Err(error) = persist(temporary, |temporary| temporary.persist_noclobber(path)) {
            files[..index].iter().for_each(|(written, _)| _ = fs::remove_file(written));
            return Err(error).with_context(|| cannot_write(path.as_ref()));
        }
    }
    Ok(())
}

/// Gives a file new contents in one step. It keeps its mode and its owner, and a link stays a link.
/// A file that cannot be kept so is an error.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let path = &real(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        let fault = cannot_write(path);
        ensure!(old.is_file(), "{fault}: it is not a plain file");
        ensure!(!old.permissions().readonly(), "{fault}: it is read-only; make it writable");
    }
    let temporary = write_temporary(path, bytes)?;
    if old.is_some() {
        system::copy_attributes(&temporary, path).with_context(|| cannot_write(path))?;
    }
    persist(temporary, |temporary| temporary.persist(path)).with_context(|| cannot_write(path))
}

/// Runs `edit`, which reads a file and then writes it, while no other harness does the same.
pub fn edit_under_lock<T>(path: &Path, edit: impl FnOnce() -> Result<T>) -> Result<T> {
    check_name(path)?;
    let file = real(path).unwrap_or_else(|_| path.to_owned());
    let folder = folder_of(&file);
    let lock = fs::create_dir_all(folder).and_then(|()| system::lock(folder));
    let _lock = lock.with_context(|| cannot_write(path))?;
    edit()
}

/// Writes a hidden file beside `path`. If a kill leaves it behind, discovery ignores it.
fn write_temporary(path: &Path, bytes: &[u8]) -> Result<TempPath> {
    check_name(path)?;
    let write = || {
        fs::create_dir_all(folder_of(path))?;
        let mut builder = tempfile::Builder::new();
        system::use_ordinary_permissions(builder.prefix(".draft"));
        let mut temporary = builder.tempfile_in(folder_of(path))?;
        temporary.as_file_mut().write_all(bytes)?;
        temporary.as_file().sync_data()?;
        io::Result::Ok(temporary.into_temp_path())
    };
    // The kind alone, as the full error would name the temporary file.
    write().map_err(|error| anyhow::anyhow!("{}: {}", cannot_write(path), error.kind()))
}

fn check_name(path: &Path) -> Result<()> {
    let mut names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    match names.find_map(|name| system::why_name_is_invalid(&name.as_os_str().to_string_lossy())) {
        Some(why) => bail!("{}: {why}; choose another name", cannot_write(path)),
        None => Ok(()),
    }
}

fn persist(
    temporary: TempPath,
    rename: impl Fn(TempPath) -> Result<(), PathPersistError>,
) -> io::Result<()> {
    let mut temporary = Some(temporary);
    retry_while_busy(|| {
        temporary.take().map_or(Ok(()), &rename).map_err(|failure| {
            temporary = Some(failure.path);
            failure.error
        })
    })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

/// Retries for up to a second while another program holds the file.
pub fn retry_while_busy<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const PAUSE: Duration = Duration::from_millis(20);
    const RETRIES: u32 = 50;
    for _ in 0..RETRIES {
        match attempt() {
            Err(error) if system::is_transient(&error) => std::thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn if_one_new_file_exists_then_none_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let [new, taken] = ["new", "taken"].map(|name| folder.path().join(name));
        fs::write(&taken, "old").unwrap();
        assert!(create_all(&[(&new, "a"), (&taken, "b")]).is_err());
        assert_eq!(fs::read_to_string(&taken).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
