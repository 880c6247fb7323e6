//! Where the parts of a problem are, and reading it from there.

use super::cases::{self, Depth};
use super::{Project, kattis};
use crate::base::files::{self, shown};
use crate::language::Languages;
use crate::problem::{self, CONFIG_FILE, Config, Home, Problem, Selected, Settings, Solution};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Where tools keep the cases of the sources beside them.
const CASE_FOLDERS: [&str; 3] = ["test", "tests", "testcases"];

#[derive(Clone, PartialEq)]
pub struct Place {
    pub(super) name: String,
    pub(super) target: String,
    /// Holds `problem.toml`, if there is one.
    pub(super) home: PathBuf,
    pub(super) cases: PathBuf,
    pub(super) depth: Depth,
    pub(super) solutions: PathBuf,
    /// The source that was named, whose own cases may be told from its neighbours' by its stem.
    pub(super) source_stem: Option<String>,
}

impl Place {
    pub(super) fn of_folder(folder: &Path) -> Self {
        if let Some(place) =
            Project::around(folder).and_then(|project| project.place_holding(folder))
        {
            return match folder.starts_with(&place.home) && folder != place.home {
                true => Self { cases: folder.into(), target: shown(folder), ..place },
                false => place,
            };
        }
        let name = files::name(folder);
        let is_inner = CASE_FOLDERS.contains(&name.as_str()) || name == "cases";
        let owner = if is_inner { files::folder_of(folder) } else { folder };
        let home = if folder.join(CONFIG_FILE).is_file() { folder } else { owner };
        Self {
            name: files::name(owner),
            target: shown(folder),
            home: home.into(),
            cases: folder.into(),
            depth: Depth::Any,
            solutions: owner.into(),
            source_stem: None,
        }
    }

    pub(super) fn of_source(source: &Path) -> Self {
        let folder = files::folder_of(source);
        if let Some(place) =
            Project::around(folder).and_then(|project| project.place_holding(folder))
        {
            return place;
        }
        let submitted =
            source.ancestors().filter(|above| above.ends_with("submissions")).map(files::folder_of);
        if let Some(package) = submitted.chain([folder]).find(|it| kattis::is_package(it)) {
            return Self::of_folder(package);
        }
        // A contest's Cargo package keeps the cases of `src/bin/a.rs` in `testcases/a`.
        let package = folder.ancestors().take(3).find(|above| above.join("Cargo.toml").is_file());
        let stem = files::stem(source);
        let inner = [Some(folder), package].into_iter().flatten().flat_map(|owner| {
            let folders = CASE_FOLDERS.into_iter().chain(["cases"]).map(|name| owner.join(name));
            folders.flat_map(|all| [all.join(&stem), all]).map(|cases| (cases, Depth::Any))
        });
        let beside = (folder.to_owned(), Depth::Flat);
        let mut candidates = [beside.clone()].into_iter().chain(inner);
        let (cases, depth) =
            candidates.find(|(cases, depth)| cases::any_in(cases, *depth)).unwrap_or(beside);
        let home = if cases.join(CONFIG_FILE).is_file() { cases.clone() } else { folder.into() };
        let (name, target) = (files::name(folder), shown(source));
        Self { name, target, home, cases, depth, solutions: folder.into(), source_stem: Some(stem) }
    }

    /// The folders in which a change can matter, each with whether that goes for those inside it.
    pub fn folders(&self) -> [(&Path, bool); 3] {
        [(&self.home, false), (&self.solutions, false), (&self.cases, self.depth == Depth::Any)]
    }

    /// Reads the problem. `flags` beat its own settings.
    pub fn open(&self, flags: &Settings, languages: &Languages) -> Result<Selected> {
        let mut config = Config::read(&self.home)?;
        let mut selected = Selected {
            problem: Problem {
                name: self.name.clone(),
                settings: flags.clone().or(config.settings.clone()),
                declaration: config.declaration.take(),
                parameters: std::mem::take(&mut config.parameters),
                ..Problem::default()
            },
            home: Home {
                target: self.target.clone(),
                folder: self.home.clone(),
                cases: self.cases.clone(),
                case_prefix: String::new(),
                wants_ans: false,
                solutions: self.solutions.clone(),
            },
            chosen: Vec::new(),
            is_partial: self.cases != self.home
                && self.home.parent().is_some_and(|it| it.ends_with("cases")),
            notes: Vec::new(),
        };
        let is_package = kattis::is_package(&self.home);
        let mut sources = files::entries(&self.solutions);
        sources.retain(|path| languages.of(path).is_some());
        if is_package {
            kattis::read(&mut selected, languages)?;
        }
        let Selected { problem, home, notes, .. } = &mut selected;
        if !is_package {
            problem.cases = cases::find(&self.cases, self.depth, notes);
            if let Some(stem) = &self.source_stem {
                let neighbours: Vec<String> =
                    sources.iter().map(|path| files::stem(path)).collect();
                if cases::keep_those_of(stem, &neighbours, &mut problem.cases) {
                    home.case_prefix = format!("{stem}_");
                }
            }
        }
        if !is_package || self.solutions != self.home {
            let tools: Vec<_> = problem.settings.tools().chain(config.settings.tools()).collect();
            let is_solution = |path: &PathBuf| {
                path.is_file() && !path.ends_with("mod.rs") && !tools.contains(&path)
            };
            let sources = sources.into_iter().filter(is_solution);
            problem
                .solutions
                .extend(sources.map(|path| Solution { is_listed: true, ..Solution::at(&path) }));
        }
        problem::give_distinct_names(&mut problem.solutions);
        config.mark_expected(&mut problem.solutions)?;
        Ok(selected)
    }
}
