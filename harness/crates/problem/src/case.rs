//! A case: an input, and the answer that is expected for it.

use crate::Group;
use anyhow::Result;
use base::files::shown;
use base::text::{self, Blob, Cleaning};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: CaseText,
    pub expected: Option<CaseText>,
    pub group: Option<Arc<Group>>,
}

/// A case's input, or its expected answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CaseText {
    File(PathBuf),
    /// A part of a statement or of another tool's file, which the harness never writes to.
    Embedded(Arc<EmbeddedText>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct EmbeddedText {
    origin: PathBuf,
    case_name: String,
    text: String,
}

/// A folder whose files are cases.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseFolder {
    pub path: PathBuf,
    pub depth: Depth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The folder itself, and such folders in it as `in/` and `out/`.
    Flat,
    /// All the folders below it too.
    Deep,
}

impl CaseFolder {
    pub fn flat(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), depth: Depth::Flat }
    }

    pub fn deep(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), depth: Depth::Deep }
    }

    pub fn is_deep(&self) -> bool {
        self.depth == Depth::Deep
    }
}

impl Case {
    pub fn of_files(name: String, input: PathBuf, expected: Option<PathBuf>) -> Self {
        let expected = expected.map(CaseText::File);
        Self { name, input: CaseText::File(input), expected, group: None }
    }

    /// A case that was read out of the file `origin`.
    pub fn embedded(name: String, origin: &Path, input: &str, expected: Option<&str>) -> Self {
        let embed = |text: &str| {
            CaseText::Embedded(Arc::new(EmbeddedText {
                origin: origin.into(),
                case_name: name.clone(),
                text: text.into(),
            }))
        };
        Self { input: embed(input), expected: expected.map(embed), name, group: None }
    }

    pub fn is_embedded(&self) -> bool {
        self.input.own_file().is_none()
    }

    /// The files that it is read from.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.expected.iter().chain([&self.input]).map(CaseText::origin)
    }
}

impl CaseText {
    /// The file that holds this text and nothing else.
    pub fn own_file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Embedded(_) => None,
        }
    }

    /// The file that this text is read from, which may hold more.
    pub fn origin(&self) -> &PathBuf {
        match self {
            Self::File(path) => path,
            Self::Embedded(part) => &part.origin,
        }
    }

    /// In bytes. `None` if the file cannot be reached.
    pub fn size(&self) -> Option<u64> {
        match self {
            Self::File(path) => path.metadata().ok().map(|file| file.len()),
            Self::Embedded(part) => Some(part.text.len() as u64),
        }
    }

    /// The text, with a note for the user if its encoding was a guess.
    pub fn load(&self, cleaning: Cleaning) -> Result<(Blob, Option<String>)> {
        match self {
            Self::File(path) => text::load(path, cleaning),
            Self::Embedded(part) => {
                let raw = Blob::from(part.text.clone());
                let is_kept_raw = cleaning == Cleaning::Untouched;
                Ok((if is_kept_raw { raw } else { text::with_plain_line_ends(raw)? }, None))
            }
        }
    }

    pub fn read_to_string(&self) -> Result<String> {
        match self {
            Self::File(path) => text::read_to_string(path),
            Self::Embedded(part) => text::decode(part.text.as_bytes().into()),
        }
    }
}

/// What a message calls it.
impl fmt::Display for CaseText {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => out.write_str(&shown(path)),
            Self::Embedded(part) => out.write_str(&part.case_name),
        }
    }
}
