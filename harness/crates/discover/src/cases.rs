//! Walks a folder and pairs its inputs with their expected files.

use super::family::{Families, problem_id};
use super::layout::{self, Role};
use base::files;
use problem::{Case, Note};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// The folder itself, and its `in/` and `out/`.
    Flat,
    Any,
}

struct Found {
    name: String,
    role: Role,
    path: PathBuf,
}

/// Links can make the paths to a few folders beyond counting.
const MOST_VISITS_BY_LINK: usize = 8;

pub fn any_in(folder: &Path, depth: Depth) -> bool {
    walk(folder, depth).flatten().any(|file| file.role == Role::Input)
}

/// Whether a folder's own files hold cases that someone has kept, and not only the one unnumbered
/// pair that a run by hand leaves.
pub fn any_kept_in(folder: &Path) -> bool {
    let cases = find(folder, Depth::Flat, &mut Vec::new());
    let paired: Vec<&Case> = cases.iter().filter(|case| case.expected.is_some()).collect();
    paired.len() > 1 || paired.iter().any(|case| case.name.contains(char::is_numeric))
}

/// Keeps every program that is run from changing a folder's cases, or making up a missing answer.
pub fn protect(folder: &Path, depth: Depth) {
    let owned = folder.to_owned();
    process::protect(folder, move || {
        let cases = find(&owned, depth, &mut Vec::new());
        let names: HashSet<String> = cases.iter().map(|case| case.name.to_lowercase()).collect();
        let own =
            walk(&owned, depth).flatten().filter(|file| names.contains(&file.name.to_lowercase()));
        // An `.ans` would outrank the expected file.
        let answers = cases.iter().flat_map(|case| {
            [true, false].map(|ans| layout::expected_path(case.input.origin(), ans))
        });
        own.map(|file| file.path).chain(answers).collect()
    });
}

/// In natural order.
pub fn find(folder: &Path, depth: Depth, notes: &mut Vec<Note>) -> Vec<Case> {
    let mut found = Vec::new();
    for file in walk(folder, depth) {
        match file {
            Ok(file) => found.push(file),
            Err(note) => notes.push(note),
        }
    }
    found.sort_by_cached_key(|file| file.name.to_lowercase());
    let (mut cases, mut orphans, mut passed_over) = (Vec::new(), Vec::new(), Vec::new());

    // `A.in` pairs with `a.out`, unless `a.in` is there to claim it.
    for alike in found.chunk_by_mut(|a, b| a.name.eq_ignore_ascii_case(&b.name)) {
        alike.sort_by(|a, b| (a.role, &a.path).cmp(&(b.role, &b.path)));
        let (inputs, answers) = alike.split_at(alike.partition_point(|it| it.role == Role::Input));
        if inputs.is_empty() {
            orphans.extend(answers.iter().map(|it| it.path.clone()));
        }
        for (index, input) in inputs.iter().enumerate() {
            if inputs[..index].iter().any(|earlier| earlier.name == input.name) {
                notes.push(Note::SecondInput(input.path.clone(), input.name.clone()));
                continue;
            }
            let is_its = |it: &&Found| inputs.len() == 1 || it.name == input.name;
            let mut own = answers.iter().rev().filter(is_its);
            let expected = own.next().map(|answer| answer.path.clone());
            passed_over.extend(own.map(|answer| answer.path.clone()));
            cases.push(Case::of_files(input.name.clone(), input.path.clone(), expected));
        }
    }
    notes.extend((!orphans.is_empty()).then_some(Note::Orphans(orphans)));
    notes.extend((!passed_over.is_empty()).then_some(Note::PassedOver(passed_over)));
    cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    cases
}

/// Where sources share a folder, editors name cases after theirs: `a_input0.txt`, `a_1.in`. A
/// source is spared its neighbours' cases if it has some of its own, or if their names are those of
/// other problems. Returns whether any case is named so.
pub fn keep_those_of(
    family: &str,
    families: &Families,
    cases: &mut Vec<Case>,
    notes: &mut Vec<Note>,
) -> bool {
    let owner = |case: &Case| families.owner(case).map(|(owner, _)| owner);
    let has_own = cases.iter().any(|case| owner(case).is_some_and(|owner| owner == family));
    let is_other = |owner: String| {
        owner != family && (has_own || problem_id(family).and(problem_id(&owner)).is_some())
    };
    let theirs = cases.extract_if(.., |case| owner(case).is_some_and(is_other));
    let mut owners: Vec<String> = theirs.filter_map(|case| owner(&case)).collect();
    let count = owners.len();
    owners.dedup();
    notes.extend((count > 0).then_some(Note::NeighboursCases { count, owners }));
    count > 0 || cases.iter().any(|case| owner(case).is_some())
}

fn walk(folder: &Path, depth: Depth) -> impl Iterator<Item = Result<Found, Note>> {
    let wanted = move |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_entered = match depth {
            Depth::Flat => entry.depth() == 1 && layout::is_side(&name),
            Depth::Any => !files::is_build_folder(&name),
        };
        entry.depth() == 0
            || !files::is_clutter(&name) && (is_entered || !entry.file_type().is_dir())
    };
    let mut entries = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(wanted);
    let mut visits = HashMap::<PathBuf, usize>::new();
    let found = std::iter::from_fn(move || {
        Some(match entries.next()? {
            Ok(entry) if entry.path_is_symlink() && entry.file_type().is_dir() => {
                let count =
                    visits.entry(entry.path().canonicalize().unwrap_or_default()).or_default();
                *count += 1;
                if *count > MOST_VISITS_BY_LINK {
                    entries.skip_current_dir();
                }
                (*count == MOST_VISITS_BY_LINK + 1)
                    .then(|| Err(Note::LinkedTooOften(entry.into_path(), MOST_VISITS_BY_LINK)))
            }
            Ok(entry) if entry.file_type().is_file() => {
                let part = layout::classify(&files::slashed(entry.relative_path()));
                let part = part.filter(|_| !layout::is_program(entry.path()));
                part.map(|(name, role)| Ok(Found { name, role, path: entry.into_path() }))
            }
            Ok(_) => None,
            Err(error) if error.depth() == 0 && !folder.exists() => None,
            Err(error) => {
                let path = error.path().unwrap_or(folder);
                let note = match error.io_error() {
                    Some(cause) => Note::Unreadable(path.into(), cause.to_string()),
                    None => Note::Loop(path.into()),
                };
                (!files::is_clutter(&files::name(path))).then_some(Err(note))
            }
        })
    });
    found.flatten()
}
