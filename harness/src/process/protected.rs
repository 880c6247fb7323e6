//! The files that no program may change.

use crate::base::files;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

type Listing = LazyLock<HashSet<PathBuf>, Box<dyn FnOnce() -> HashSet<PathBuf> + Send>>;

static PROTECTED: Mutex<BTreeMap<PathBuf, Listing>> = Mutex::new(BTreeMap::new());

/// Protects some of the files below a folder, which need not all exist. Few programs write there,
/// so they are listed only when one is about to.
pub fn protect(folder: &Path, list: impl FnOnce() -> Vec<PathBuf> + Send + 'static) {
    let listing = move || list().iter().flat_map(|path| spellings(path)).collect();
    let folder = files::real(folder).unwrap_or(folder.into());
    let mut protected = PROTECTED.lock().unwrap_or_else(PoisonError::into_inner);
    protected.insert(folder, LazyLock::new(Box::new(listing)));
}

/// Whether this is a protected file, or a folder that holds one.
pub fn is_protected(path: &Path) -> bool {
    let protected = PROTECTED.lock().unwrap_or_else(PoisonError::into_inner);
    let spellings = spellings(path);
    let is_near = |folder: &Path| {
        spellings.iter().any(|path| path.starts_with(folder) || folder.starts_with(path))
    };
    let holds = |listing: &Listing, path: &PathBuf| {
        listing.contains(path) || path.is_dir() && listing.iter().any(|it| it.starts_with(path))
    };
    let mut near = protected.iter().filter(|(folder, _)| is_near(folder));
    near.any(|(_, listing)| spellings.iter().any(|path| holds(listing, path)))
}

/// The path as it is, with the links to its folder followed, and with all links followed.
fn spellings(path: &Path) -> Vec<PathBuf> {
    let entry = files::real(files::folder_of(path)).ok().zip(path.file_name());
    let entry = entry.map(|(folder, name)| folder.join(name));
    [Some(path.to_owned()), entry, files::real(path).ok()].into_iter().flatten().collect()
}
