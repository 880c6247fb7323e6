//! Where the cases and the settings of one source are.

use super::cases::{self, Depth};
use super::family::{Families, problem_id};
use super::place::CASE_FOLDERS;
use super::{Place, Project, package};
use base::files::{self, shown};
use problem::{CONFIG_FILE, Case};
use std::path::{Path, PathBuf};
use toolchain::language::Languages;

impl Place {
    pub fn of_source(source: &Path, languages: &Languages) -> Self {
        let folder = files::folder_of(source);
        let project = Project::around(folder);
        if let Some(place) = project.as_ref().and_then(|project| project.place_holding(folder)) {
            return place;
        }
        if let Some(package) = package::holding(source) {
            return Self::of_folder(package);
        }
        let has_own = |project: &Project| project.cases().join(files::stem(source)).is_dir();
        let project = project.filter(|project| project.root == folder && !has_own(project));
        let named = project.and_then(|project| project.problem_for(source));
        named.unwrap_or_else(|| Self::around_source(source, languages))
    }

    /// The problem that a source and its variants answer, among others in their folder.
    pub(super) fn of_family(source: &Path, languages: &Languages) -> Self {
        let place = Self::of_source(source, languages);
        let (stem, families) =
            (files::stem(source), Families::in_folder(&place.solutions, languages));
        let name = stem.get(..families.of(source).len()).unwrap_or(&stem).into();
        if place.source.is_some() { Self { name, is_family: true, ..place } } else { place }
    }

    fn around_source(source: &Path, languages: &Languages) -> Self {
        let (folder, stem) = (files::folder_of(source), files::stem(source));
        let families = Families::in_folder(folder, languages).with(source);
        let family = families.of(source);
        let is_numbered = problem_id(&family).is_some();
        // A contest's Cargo package keeps the cases of `src/bin/a.rs` in `testcases/a`.
        let package = folder.ancestors().take(3).find(|above| above.join("Cargo.toml").is_file());
        let stores: Vec<PathBuf> =
            ([Some(folder), package].into_iter().flatten()).flat_map(stores_in).collect();
        let own_in =
            |store: &Path| [&stem, &family, &family.to_uppercase()].map(|it| store.join(it));

        let is_its = |case: &Case| families.owner(case).is_none_or(|(owner, _)| owner == family);
        let has_cases = |(cases, depth): &(PathBuf, Depth)| match is_numbered {
            true => cases::find(cases, *depth, &mut Vec::new()).iter().any(is_its),
            false => cases::any_in(cases, *depth),
        };
        let inner = stores.iter().flat_map(|store| {
            let whole = (!holds_problems(store)).then(|| store.clone());
            own_in(store).into_iter().chain(whole).map(|cases| (cases, Depth::Any))
        });
        // `a.py` may also lie beside the folder that a tool made for its problem.
        let next_door = own_in(folder).into_iter().filter(|_| is_numbered);
        let inner = inner.chain(next_door.map(|cases| (cases, Depth::Any)));
        let beside = (folder.to_owned(), Depth::Flat);
        let is_kept = cases::any_kept_in(folder);
        let (first, last) = (is_kept.then(|| beside.clone()), (!is_kept).then(|| beside.clone()));
        let mut found: Vec<(PathBuf, Depth)> = Vec::new();
        for (cases, depth) in first.into_iter().chain(inner).chain(last) {
            // `tests/a` stands for all of `tests`, whose other folders are other sources'.
            let is_known =
                found.iter().any(|(known, _)| known.starts_with(&cases) && depth == Depth::Any);
            if !is_known && has_cases(&(cases.clone(), depth)) {
                found.push((cases, depth));
            }
        }
        let other_cases = found.iter().skip(1).map(|(cases, _)| cases.clone()).collect();

        // A problem that is one of many keeps its settings in a folder of its own.
        let store = stores[..3].iter().find(|store| store.is_dir()).unwrap_or(&stores[1]);
        let mut owns = stores.iter().flat_map(|store| own_in(store));
        let own = owns.find(|own| own.is_dir()).unwrap_or(store.join(&family));
        let new = if is_numbered && !is_kept { (own.clone(), Depth::Any) } else { beside };
        let (cases, depth) = found.into_iter().next().unwrap_or(new);
        let is_apart =
            || is_numbered && !families.share_any(&cases::find(&cases, depth, &mut Vec::new()));
        let home = match cases.join(CONFIG_FILE).is_file() {
            _ if cases == own || own.join(CONFIG_FILE).is_file() && is_apart() => own,
            true => cases.clone(),
            false if is_apart() => own,
            false => folder.into(),
        };
        Self {
            target: shown(source),
            home,
            cases,
            depth,
            source: Some(source.into()),
            other_cases,
            ..Self::plain(files::name(folder), folder)
        }
    }
}

/// The folders beside sources in which their cases may be.
pub fn stores_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    CASE_FOLDERS.into_iter().chain(["cases", "samples", "sample"]).map(|name| folder.join(name))
}

/// Its folders are problems with settings of their own, and no groups of one problem's cases.
fn holds_problems(store: &Path) -> bool {
    let entries = std::fs::read_dir(store).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.filter(|folder| folder.path().join(CONFIG_FILE).is_file()).nth(1).is_some()
}
