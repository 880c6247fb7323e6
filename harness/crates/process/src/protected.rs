//! The files that no program may change.

use base::files::{self, Identity};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::SystemTime;

static PROTECTED: Mutex<BTreeMap<PathBuf, ProtectedFolder>> = Mutex::new(BTreeMap::new());

struct ProtectedFolder {
    since: SystemTime,
    listing: LazyLock<Listing, Box<dyn FnOnce() -> Listing + Send>>,
}

struct Listing {
    names: HashSet<PathBuf>,
    /// A hard link has another name, and the same identity.
    identities: HashMap<Identity, PathBuf>,
}

/// Protects the files that `list` gives, which are below `folder` and need not all exist. Few
/// programs write there, so `list` is called only when one may be about to.
pub fn protect(folder: &Path, list: impl FnOnce() -> Vec<PathBuf> + Send + 'static) {
    let listing = LazyLock::new(Box::new(move || Listing::of(list())) as Box<_>);
    let folder = files::real(folder).unwrap_or(folder.into());
    let mut protected = PROTECTED.lock().unwrap_or_else(PoisonError::into_inner);
    protected.insert(folder, ProtectedFolder { since: SystemTime::now(), listing });
}

/// Whether this is a protected file, or a folder that holds one.
pub fn is_protected(path: &Path) -> bool {
    protected_as(path).is_some()
}

/// The name under which a path is protected, if it is.
pub(super) fn protected_as(path: &Path) -> Option<PathBuf> {
    let protected = PROTECTED.lock().unwrap_or_else(PoisonError::into_inner);
    let aliases = aliases(path);
    let file = path.metadata().ok();
    let is_near = |folder: &Path| {
        aliases.iter().any(|path| path.starts_with(folder) || folder.starts_with(path))
    };
    // A hard link can put a protected file anywhere. But a file that was created after the
    // protection began cannot be such a link.
    let is_old = |since: SystemTime| {
        file.as_ref().is_some_and(|file| file.created().ok().is_none_or(|made| made <= since))
    };
    let mut candidates =
        protected.iter().filter(|(path, folder)| is_near(path) || is_old(folder.since));
    candidates.find_map(|(_, folder)| folder.listing.find(path, &aliases))
}

impl Listing {
    fn of(paths: Vec<PathBuf>) -> Self {
        let names = paths.iter().flat_map(|path| aliases(path)).collect();
        let identified = paths.into_iter().filter_map(|path| Some((files::identity(&path)?, path)));
        Self { names, identities: identified.collect() }
    }

    fn find(&self, path: &Path, aliases: &[PathBuf]) -> Option<PathBuf> {
        let holds = |path: &PathBuf| {
            self.names.contains(path)
                || path.is_dir() && self.names.iter().any(|name| name.starts_with(path))
        };
        let linked = files::identity(path).and_then(|identity| self.identities.get(&identity));
        match linked {
            // The identity of a file that the user has removed can pass to a new one.
            Some(name) if files::identity(name) == files::identity(path) => Some(name.clone()),
            _ => aliases.iter().any(holds).then(|| path.into()),
        }
    }
}

/// The path as it is, with the links to its folder followed, and with all links followed.
fn aliases(path: &Path) -> Vec<PathBuf> {
    let entry = files::real(files::folder_of(path)).ok().zip(path.file_name());
    let entry = entry.map(|(folder, name)| folder.join(name));
    [Some(path.to_owned()), entry, files::real(path).ok()].into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn a_listed_file_is_protected_under_any_name() {
        let scratch = tempfile::tempdir().unwrap();
        let root = files::real(scratch.path()).unwrap();
        let cases = root.join("cases");
        fs::create_dir(&cases).unwrap();
        let listed = vec![cases.join("1.in"), cases.join("not-written-yet.out")];
        fs::write(&listed[0], "1").unwrap();
        protect(&cases, {
            let listed = listed.clone();
            move || listed
        });

        assert!(listed.iter().all(|path| is_protected(path)));
        assert!(is_protected(&cases), "removing the folder would remove them");
        assert!(!is_protected(&cases.join("notes.txt")));
        if cfg!(unix) {
            fs::hard_link(&listed[0], root.join("other")).unwrap();
            assert_eq!(protected_as(&root.join("other")).as_ref(), Some(&listed[0]));
        }
    }
}
