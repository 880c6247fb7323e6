//! Where the parts of a problem are, and reading it from there.

use super::cases::{self, Depth};
use super::{Project, marks, package};
use crate::base::files::{self, shown};
use crate::language::{Languages, Style};
use crate::problem::{
    self, CONFIG_FILE, Case, Config, Home, Note, Problem, Selected, Settings, Solution,
};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Where tools keep the cases of the sources beside them.
const CASE_FOLDERS: [&str; 3] = ["test", "tests", "testcases"];

#[derive(Clone, PartialEq)]
pub struct Place {
    pub name: String,
    pub(super) target: String,
    /// Holds `problem.toml`, if there is one.
    pub(super) home: PathBuf,
    pub(super) cases: PathBuf,
    pub(super) depth: Depth,
    pub(super) solutions: PathBuf,
    /// The source that was named, whose own cases may be told from its neighbours' by its stem.
    pub(super) source: Option<PathBuf>,
    /// Further folders that hold cases for that source.
    pub(super) other_cases: Vec<PathBuf>,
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
            source: None,
            other_cases: Vec::new(),
        }
    }

    pub(super) fn of_source(source: &Path) -> Self {
        let folder = files::folder_of(source);
        if let Some(place) =
            Project::around(folder).and_then(|project| project.place_holding(folder))
        {
            return place;
        }
        if let Some(package) = package::holding(source) {
            return Self::of_folder(package);
        }
        // A contest's Cargo package keeps the cases of `src/bin/a.rs` in `testcases/a`.
        let package = folder.ancestors().take(3).find(|above| above.join("Cargo.toml").is_file());
        let stem = files::stem(source);
        let inner = [Some(folder), package].into_iter().flatten().flat_map(|owner| {
            let folders = CASE_FOLDERS
                .into_iter()
                .chain(["cases", "samples", "sample"])
                .map(|name| owner.join(name));
            folders.flat_map(|all| [all.join(&stem), all]).map(|cases| (cases, Depth::Any))
        });
        let beside = (folder.to_owned(), Depth::Flat);
        let is_kept = cases::any_kept_in(folder);
        let (first, last) = (is_kept.then(|| beside.clone()), (!is_kept).then(|| beside.clone()));
        let mut found: Vec<(PathBuf, Depth)> = Vec::new();
        for (cases, depth) in first.into_iter().chain(inner).chain(last) {
            // `tests/a` stands for all of `tests`, whose other folders are other sources'.
            let is_known =
                found.iter().any(|(known, _)| known.starts_with(&cases) && depth == Depth::Any);
            if !is_known && cases::any_in(&cases, depth) {
                found.push((cases, depth));
            }
        }
        let other_cases = found.iter().skip(1).map(|(cases, _)| cases.clone()).collect();
        let (cases, depth) = found.into_iter().next().unwrap_or(beside);
        let home = if cases.join(CONFIG_FILE).is_file() { cases.clone() } else { folder.into() };
        let (name, target) = (files::name(folder), shown(source));
        Self {
            name,
            target,
            home,
            cases,
            depth,
            solutions: folder.into(),
            source: Some(source.into()),
            other_cases,
        }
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
        let depth = if config.has_groups() { Depth::Any } else { self.depth };
        // The other problems of a project are as much the user's.
        let project =
            Project::around(&self.home).filter(|project| self.home.starts_with(project.cases()));
        project.iter().for_each(|project| cases::protect(&project.cases(), Depth::Any));
        cases::protect(&self.cases, depth);
        for other in &self.other_cases {
            cases::protect(other, if *other == self.solutions { Depth::Flat } else { Depth::Any });
        }
        let format = package::format_of(&self.home);
        let is_package = format.is_some();
        let mut sources = files::entries(&self.solutions);
        sources.retain(|path| languages.of(path).is_some());
        if let Some(format) = format {
            format.read(&mut selected, languages)?;
        }
        let Selected { problem, home, notes, .. } = &mut selected;
        if !is_package {
            problem.cases = cases::find(&self.cases, depth, notes);
            if let Some(source) = &self.source {
                let (stem, mut neighbours) =
                    (files::stem(source), Vec::from_iter(sources.iter().map(|it| files::stem(it))));
                neighbours.retain(|stem| !marks::is_tool(stem));
                if cases::keep_those_of(&stem, &neighbours, &mut problem.cases, notes) {
                    home.case_prefix = format!("{stem}_");
                }
                let (chosen, others) = (self.cases.clone(), self.other_cases.clone());
                notes.extend((!others.is_empty()).then(|| Note::OtherCases {
                    chosen,
                    others,
                    source: source.clone(),
                }));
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
        config.apply(&mut selected)?;
        Ok(selected)
    }

    /// The solutions to judge when none is named, with a note of the sources that are left out.
    pub(super) fn marked_solutions(
        &self,
        selected: &mut Selected,
        languages: &Languages,
    ) -> Vec<Solution> {
        let Selected { problem, notes, .. } = selected;
        let foreign = marks::foreign_sources(&self.solutions, languages);
        notes.extend((!foreign.is_empty()).then_some(Note::ForeignSources(foreign)));

        let is_laid_out = self.solutions.parent().is_some_and(|it| it.ends_with("solutions/src"))
            || package::format_of(&self.home).is_some();
        let is_near = |case: &Case| {
            let below = case.input.strip_prefix(&self.solutions).unwrap_or(&case.input);
            let first = below.iter().next().unwrap_or_default().to_string_lossy();
            below.iter().count() <= 2 || CASE_FOLDERS.contains(&&*first) || first == "cases"
        };
        let is_beside = self.home.join(CONFIG_FILE).is_file() || problem.cases.iter().any(is_near);
        let has_answers = problem.cases.iter().any(|case| case.expected.is_some());
        let settings = &problem.settings;
        let is_marked = |solution: &Solution| {
            let are_functions = settings.style == Some(Style::Function);
            is_laid_out
                || solution.expectation.is_some()
                || settings.reference.as_ref().is_some_and(|name| solution.is_called(name))
                || (is_beside || has_answers || problem.cases.is_empty())
                    && solution
                        .path()
                        .is_some_and(|path| marks::is_solution(path, is_beside, are_functions))
        };
        let (marked, unmarked): (Vec<_>, Vec<_>) =
            problem.solutions.iter().cloned().partition(is_marked);
        let unmarked: Vec<PathBuf> =
            unmarked.iter().filter_map(Solution::path).map(Path::to_owned).collect();
        notes.extend((!unmarked.is_empty()).then_some(Note::Unmarked(unmarked)));
        marked
    }
}
