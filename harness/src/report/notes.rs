//! The words for what discovery chose, left out or could not read.

use crate::base::files::shown;
use crate::base::text::words::listed;
use crate::problem::Note;
use std::path::PathBuf;

pub fn write<'a>(notes: impl IntoIterator<Item = &'a Note>) {
    super::warnings(&notes.into_iter().map(words).collect::<Vec<_>>());
}

fn words(note: &Note) -> String {
    let files = |paths: &[PathBuf]| listed(paths.iter().map(|path| shown(path)), 5);
    match note {
        Note::Orphans(paths) => format!("no input file goes with {}", files(paths)),
        Note::PassedOver(paths) => {
            format!("where a case has two expected files, .ans wins; ignoring {}", files(paths))
        }
        Note::SecondInput(path, case) => {
            format!("{} is skipped, as another file is the input of {case}", shown(path))
        }
        Note::Unreadable(path, cause) => format!("skipped {}: {cause}", shown(path)),
        Note::Loop(path) => format!("skipped {}: it is a link that makes a loop", shown(path)),
        Note::ForeignSubmissions(names) => {
            format!("skipped submissions in other languages: {}", listed(names, 20))
        }
    }
}
