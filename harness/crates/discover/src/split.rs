//! A folder that holds several problems: sources with cases of their own, or a tree of folders
//! that each have sources, and either cases or a statement.

use super::cases::{self, Depth};
use super::family::Families;
use super::of_source::stores_in;
use super::{Place, beside, marks, package};
use anyhow::Result;
use base::files;
use problem::{CONFIG_FILE, Case, Note, Selected, Settings};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use toolchain::language::Languages;
use walkdir::WalkDir;

/// Deep enough for a site, a level and a problem inside a repository of other things.
const DEEPEST: usize = 6;

pub type Opened = (Place, Result<Selected>);

impl Place {
    /// The problems in it that can be judged, with one note for the rest. `None` if it is one problem.
    pub(super) fn open_parts(
        &self,
        flags: &Settings,
        languages: &Languages,
    ) -> Option<Vec<Opened>> {
        if self.source.is_some()
            || self.cases != self.solutions
            || package::format_of(&self.home).is_some()
        {
            return None;
        }
        let families = self.families(languages);
        let are_folders = families.is_none();
        let parts = families.or_else(|| self.inner_problems(languages))?;
        let has_folders = are_folders && !parts.is_empty();
        let loose = has_folders.then(|| self.left_out_by(&parts, languages)).flatten();
        let selected: Vec<_> =
            parts.par_iter().map(|part| part.open_with_examples(flags, languages)).collect();
        let is_idle = |(_, selected): &Opened| {
            selected
                .as_ref()
                .is_ok_and(|it| it.problem.cases.is_empty() || it.problem.solutions.is_empty())
        };
        let (idle, mut opened): (Vec<_>, Vec<_>) =
            parts.into_iter().zip(selected).partition(is_idle);
        // What would be said of each, such as where its cases are from, is said once.
        for selected in opened.iter_mut().filter_map(|(_, selected)| selected.as_mut().ok()) {
            selected.notes.retain(|note| {
                !matches!(
                    note,
                    Note::NeighboursCases { .. }
                        | Note::FromStatement { .. }
                        | Note::SettingsFrom { .. }
                        | Note::Reading(_)
                        | Note::Rule(_)
                )
            });
        }
        let (judged, idle) = (opened.len(), idle.into_iter().map(|(part, _)| part.name).collect());
        let first = opened.iter_mut().find_map(|(_, selected)| selected.as_mut().ok())?;
        first.notes.insert(0, Note::Parts { judged, idle, are_folders });
        first.notes.extend(loose);
        Some(opened)
    }

    fn families(&self, languages: &Languages) -> Option<Vec<Self>> {
        let families = Families::in_folder(&self.solutions, languages);
        let mut sources = sources_in(&self.solutions, languages);
        sources.retain(|source| !marks::is_tool(&files::stem(source)));
        let has_page =
            |it: &PathBuf| ["html", "md"].iter().any(|end| it.with_extension(end).is_file());
        let is_paged = families.numbered() > 1 && sources.iter().any(has_page);
        if sources.len() < 2 || !is_paged && !families.are_apart(&cases_near(&self.solutions)) {
            return None;
        }
        sources.sort_by(|a, b| {
            alphanumeric_sort::compare_str(families.of(a), families.of(b))
                .then(files::stem(a).len().cmp(&files::stem(b).len()))
        });
        sources.dedup_by_key(|source| families.of(source));
        Some(sources.iter().map(|source| Self::of_family(source, languages)).collect())
    }

    /// The folders below it that are problems, unless it is one itself.
    fn inner_problems(&self, languages: &Languages) -> Option<Vec<Self>> {
        let top = &self.solutions;
        let has_own = || {
            let has_examples =
                |path: PathBuf| beside::read(&path, None).is_ok_and(|it| it.is_some());
            cases::any_in(top, Depth::Flat)
                || stores_in(top).any(|store| cases::any_in(&store, Depth::Any))
                || beside::statement_in(top, None).is_some_and(has_examples)
        };
        if !sources_in(top, languages).is_empty() && has_own() {
            return None;
        }
        let is_entered = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.file_type().is_dir()
                && !files::is_clutter(&name)
                && !files::is_build_folder(&name)
        };
        let walk = WalkDir::new(top).min_depth(1).max_depth(DEEPEST).into_iter();
        let (mut walk, mut parts, mut with_cases) =
            (walk.filter_entry(is_entered), Vec::new(), Vec::new());
        while let Some(entry) = walk.next() {
            let Ok(folder) = entry.map(|it| it.into_path()) else { continue };
            if beside::statement_in(&folder, None).is_some_and(|it| beside::is_from_a_judge(&it)) {
                parts.push(Self::of_folder(&folder));
            } else if holds_solution_and_cases(&folder, languages) {
                with_cases.push(folder);
                walk.skip_current_dir();
            }
        }
        if !with_cases.is_empty() && !self.has_as_groups(&with_cases, languages) {
            parts.extend(with_cases.iter().flat_map(|folder| self.problems_in(folder, languages)));
        }
        parts.sort_by(|a, b| alphanumeric_sort::compare_path(&a.solutions, &b.solutions));
        Some(parts)
    }

    /// Whether inner folders are only groups of its own cases, in which someone has left a source.
    fn has_as_groups(&self, inner: &[PathBuf], languages: &Languages) -> bool {
        let top = &self.solutions;
        let is_for_all = |source: &PathBuf| {
            let stem = files::stem(source);
            !stem.to_lowercase().contains("template")
                && !top.join(stem).is_dir()
                && marks::is_solution(source, true, false)
        };
        let hold_most = || {
            let all = cases::find(top, Depth::Any, &mut Vec::new());
            let is_inside =
                |case: &&Case| inner.iter().any(|it| case.input.origin().starts_with(it));
            2 * all.iter().filter(is_inside).count() > all.len()
        };
        top.join(CONFIG_FILE).exists()
            || sources_in(top, languages).iter().any(is_for_all)
                && (inner.len() < 3 || !hold_most())
    }

    /// Named by their paths, as several contests may be judged at once, each with its own `a`.
    fn problems_in(&self, folder: &Path, languages: &Languages) -> Vec<Self> {
        let above = if self.solutions == files::working_directory() { "" } else { &self.name };
        let below = folder.strip_prefix(&self.solutions).unwrap_or(folder);
        let (path, whole) =
            (files::slashed(&Path::new(above).join(below)), Self::of_folder(folder));
        let named = |part: Self| Self { name: format!("{path}/{}", part.name), ..part };
        match whole.families(languages) {
            Some(families) => families.into_iter().map(named).collect(),
            None => vec![Self { name: path, ..whole }],
        }
    }

    /// The sources at its top, and the folders of cases that are in none of its parts.
    fn left_out_by(&self, parts: &[Self], languages: &Languages) -> Option<Note> {
        let mut paths = sources_in(&self.solutions, languages);
        let homes: HashSet<&Path> = parts.iter().map(|part| &*part.solutions).collect();
        let all = cases::find(&self.solutions, Depth::Any, &mut Vec::new());
        let is_loose = |case: &&Case| !case.input.origin().ancestors().any(|it| homes.contains(it));
        let loose = all.iter().filter(|case| case.expected.is_some()).filter(is_loose);
        paths.extend(loose.map(|case| files::folder_of(case.input.origin()).to_owned()));
        paths.dedup();
        (!paths.is_empty()).then_some(Note::Loose(paths))
    }
}

fn holds_solution_and_cases(folder: &Path, languages: &Languages) -> bool {
    let sources = sources_in(folder, languages);
    !sources.is_empty()
        && cases_near(folder).iter().any(|case| case.expected.is_some())
        && sources.iter().any(|source| marks::is_solution(source, false, false))
}

fn cases_near(folder: &Path) -> Vec<Case> {
    let mut near = cases::find(folder, Depth::Flat, &mut Vec::new());
    for store in stores_in(folder) {
        near.extend(cases::find(&store, Depth::Any, &mut Vec::new()));
    }
    near
}

pub fn sources_in(folder: &Path, languages: &Languages) -> Vec<PathBuf> {
    let mut sources = files::entries(folder);
    sources.retain(|path| languages.of(path).is_some() && path.is_file());
    sources
}
