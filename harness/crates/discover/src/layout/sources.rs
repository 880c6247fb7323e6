//! One folder with a source for each problem, such as `a.cpp` and `b.cpp`, each with its own cases.

use super::folders;
use crate::survey::Survey;
use crate::{Location, of_source};
use base::files;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

pub fn problems(survey: &Survey, folder: &Path) -> Option<Vec<Location>> {
    let mut problems = families_in(survey, folder)?;
    // People who use an editor's tool also keep sources in folders at any depth.
    if !survey.folder(folder).tool_files.of_source.is_empty() {
        problems.extend(folders::tool_problems_below(survey, folder));
    }
    Some(problems)
}

/// A location for each family of sources, if the families are separate problems.
pub fn families_in(survey: &Survey, folder: &Path) -> Option<Vec<Location>> {
    if !are_separate_problems(survey, folder) {
        return None;
    }
    let families = &survey.folder(folder).families;
    let leaders: Vec<&PathBuf> =
        families.keys().iter().filter_map(|key| families.leader(key)).collect();
    Some(leaders.par_iter().map(|source| of_source::locate_family(survey, source)).collect())
}

fn are_separate_problems(survey: &Survey, path: &Path) -> bool {
    let folder = survey.folder(path);
    if !folder.tool_files.of_source.is_empty() {
        return true;
    }
    let families = &folder.families;
    let solutions = || folder.sources.iter().filter(|source| families.has_stem_of(source));
    if solutions().nth(1).is_none() {
        return false;
    }
    let has_page =
        |source: &PathBuf| folder.pages.contains_key(&files::stem(source).to_lowercase());
    if families.numbered_count() > 1 && solutions().any(has_page) {
        return true;
    }
    let near = survey.case_folders_near(path);
    let cases: Vec<_> = near.iter().map(|cases| families.ownership(survey, cases)).collect();
    families.are_separate_problems(&cases)
}
