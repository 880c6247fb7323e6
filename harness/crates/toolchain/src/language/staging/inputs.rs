//! What a build depends on besides its key: files, which need not exist, and variables.

use super::source;
use base::files;
use base::text::{hash, regex};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default, Serialize, Deserialize)]
pub struct BuildInputs {
    pub files: BTreeSet<PathBuf>,
    /// The environment variables that the compiler read.
    pub variables: BTreeSet<String>,
    /// The build may depend on more than is listed, so it cannot be cached.
    pub are_partial: bool,
}

impl BuildInputs {
    /// What a compiler listed in Makefile syntax. Relative paths, which are copies, are left out.
    pub fn listed_in(depfile: &Path) -> Option<Self> {
        let listing = fs::read(depfile).ok()?;
        let mut inputs = Self::default();
        for line in String::from_utf8_lossy(&listing).lines() {
            if let Some(variable) = line.strip_prefix("# env-dep:") {
                inputs.variables.extend(variable.split('=').next().map(str::to_owned));
                continue;
            }
            let words = regex!(r"(?:\\[ #]|\S)+").find_iter(line).map(|word| word.as_str());
            let unescape =
                |word: &str| word.replace("\\ ", " ").replace("\\#", "#").replace("$$", "$");
            let paths = words.filter(|word| !word.ends_with(':')).map(unescape).map(PathBuf::from);
            inputs.files.extend(paths.filter(|path| path.is_absolute()));
        }
        Some(inputs)
    }

    pub fn add(&mut self, other: Self) {
        self.files.extend(other.files);
        self.variables.extend(other.variables);
        self.are_partial |= other.are_partial;
    }

    /// A hash that differs after any change to the files or the variables, whatever the files'
    /// dates say.
    pub fn state(&self) -> u128 {
        let of_file = |path: &Path| match fs::metadata(path) {
            Ok(file) if file.is_file() && file.len() <= source::SIZE_LIMIT => {
                hash(&files::hash_contents(path).ok())
            }
            Ok(file) if !file.is_dir() => hash(&files::stamp(path)),
            _ => 0,
        };
        let files: Vec<_> = self.files.iter().map(|path| (path, of_file(path))).collect();
        let values: Vec<_> =
            self.variables.iter().map(|name| (name, std::env::var_os(name))).collect();
        hash(&(files, values))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_depfile_gives_its_absolute_paths_and_its_variables() {
        let depfile = tempfile::NamedTempFile::new().unwrap();
        fs::write(&depfile, "/out: copy.c /a\\ b.h \\\n /c$$\\#.h\n\n# env-dep:HOME=/x\n").unwrap();
        let inputs = BuildInputs::listed_in(depfile.path()).unwrap();
        assert_eq!(inputs.files, ["/a b.h", "/c$#.h"].map(PathBuf::from).into());
        assert_eq!(inputs.variables, ["HOME".to_owned()].into());
    }
}
