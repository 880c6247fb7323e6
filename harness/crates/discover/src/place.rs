//! Where the parts of a problem are, and reading it from there.

use super::cases::{self, Depth};
use super::family::Families;
use super::{Project, atcoder_tools, marks, package, split};
use anyhow::Result;
use base::Style;
use base::files::{self, shown};
use problem::{CONFIG_FILE, Case, Config, Home, Note, Problem, Selected, Settings, Solution};
use std::path::{Path, PathBuf};
use toolchain::language::Languages;

/// Where tools keep the cases of the sources beside them.
pub(super) const CASE_FOLDERS: [&str; 3] = ["test", "tests", "testcases"];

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
    /// Its solutions are that source and its variants, and not all that share their folder.
    pub(super) is_family: bool,
    /// Why it is this place and no other.
    pub(super) note: Option<Note>,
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
        let is_inner = is_case_folder(&name);
        let owner = if is_inner { files::folder_of(folder) } else { folder };
        let home = if folder.join(CONFIG_FILE).is_file() { folder } else { owner };
        let home = sole_problem_in(folder).unwrap_or(home.into());
        Self { home, solutions: owner.into(), ..Self::plain(files::name(owner), folder) }
    }

    /// With all its parts in one folder.
    pub(super) fn plain(name: String, folder: &Path) -> Self {
        Self {
            name,
            target: shown(folder),
            home: folder.into(),
            cases: folder.into(),
            depth: Depth::Any,
            solutions: folder.into(),
            source: None,
            is_family: false,
            other_cases: Vec::new(),
            note: None,
        }
    }

    /// The folders in which a change can matter, each with whether that goes for those inside it.
    pub fn folders(&self) -> [(&Path, bool); 3] {
        [(&self.home, false), (&self.solutions, false), (&self.cases, self.depth == Depth::Any)]
    }

    /// Reads the problem. `flags` beat its own settings.
    pub fn open(&self, flags: &Settings, languages: &Languages) -> Result<Selected> {
        // A source with no settings of its own has those of its folder.
        let is_shared = self.source.is_some() && !self.home.join(CONFIG_FILE).exists();
        let mut config = Config::read(if is_shared { &self.solutions } else { &self.home })?;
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
                statement: None,
                problem_nearby: None,
            },
            chosen: Vec::new(),
            is_partial: self.cases != self.home
                && self.home.parent().is_some_and(|it| it.ends_with("cases")),
            notes: self.note.clone().into_iter().collect(),
        };
        let depth = if config.has_groups() { Depth::Any } else { self.depth };
        let project = self.project();
        self.protect_cases(depth, project.as_ref());
        let format = package::format_of(&self.home);
        match format {
            Some(format) => format.read(&mut selected, languages)?,
            None => self.find_cases(depth, &mut selected, languages),
        }
        atcoder_tools::add_settings(&mut selected, &self.solutions)?;
        let problem = &mut selected.problem;
        if format.is_none() || self.solutions != self.home {
            let tools: Vec<_> = problem.settings.tools().chain(config.settings.tools()).collect();
            let mut sources = self.sources(project.as_ref(), languages);
            sources.retain(|path| !path.ends_with("mod.rs") && !tools.contains(&path));
            let listed = |path: &PathBuf| Solution { is_listed: true, ..Solution::at(path) };
            problem.solutions.extend(sources.iter().map(listed));
        }
        problem::give_distinct_names(&mut problem.solutions);
        config.apply(&mut selected)?;
        if selected.problem.cases.is_empty() {
            selected.home.problem_nearby = self.problem_nearby();
        }
        Ok(selected)
    }

    fn problem_nearby(&self) -> Option<String> {
        let project = Project::around(&self.solutions).filter(|it| it.root == self.solutions)?;
        project.first_target().filter(|_| Path::new(&self.target).is_file())
    }

    /// The project that it is a problem of.
    fn project(&self) -> Option<Project> {
        Project::around(&self.home).filter(|project| self.home.starts_with(project.cases()))
    }

    fn protect_cases(&self, depth: Depth, project: Option<&Project>) {
        // The other problems of a project are as much the user's.
        project.iter().for_each(|project| cases::protect(&project.cases(), Depth::Any));
        cases::protect(&self.cases, depth);
        for other in &self.other_cases {
            cases::protect(other, if *other == self.solutions { Depth::Flat } else { Depth::Any });
        }
    }

    fn find_cases(&self, depth: Depth, selected: &mut Selected, languages: &Languages) {
        let Selected { problem, home, notes, .. } = selected;
        problem.cases = cases::find(&self.cases, depth, notes);
        let Some(source) = &self.source else { return };
        let families = Families::in_folder(&self.solutions, languages).with(source);
        let family = families.of(source);
        let is_named = cases::keep_those_of(&family, &families, &mut problem.cases, notes);
        if is_named || self.home != self.cases && self.home != self.solutions {
            home.case_prefix = format!("{}_", files::stem(source));
        }
        if !self.other_cases.is_empty() {
            let (chosen, others) = (self.cases.clone(), self.other_cases.clone());
            notes.push(Note::OtherCases { chosen, others, source: source.clone() });
        }
    }

    fn sources(&self, project: Option<&Project>, languages: &Languages) -> Vec<PathBuf> {
        let mut sources = split::sources_in(&self.solutions, languages);
        match &self.source {
            Some(source) if self.is_family => {
                let families = Families::in_folder(&self.solutions, languages);
                sources.retain(|path| families.of(path) == families.of(source));
            }
            Some(_) => {}
            None => sources.extend(project.iter().flat_map(|it| it.sources_for(self, languages))),
        }
        sources
    }

    /// The solutions to judge when none is named, with a note of the sources that are left out.
    pub(super) fn marked_solutions(
        &self,
        selected: &mut Selected,
        languages: &Languages,
    ) -> Vec<Solution> {
        let Selected { problem, notes, .. } = selected;
        let mut foreign = marks::foreign_sources(&self.solutions, languages);
        foreign.retain(|path| !self.is_family || files::stem(path) == self.name);
        notes.extend((!foreign.is_empty()).then_some(Note::ForeignSources(foreign)));

        let is_laid_out = self.solutions.parent().is_some_and(|it| it.ends_with("solutions/src"))
            || package::format_of(&self.home).is_some();
        let is_near = |case: &Case| {
            let below =
                case.input.origin().strip_prefix(&self.solutions).unwrap_or(case.input.origin());
            let first = below.iter().next().unwrap_or_default().to_string_lossy();
            case.is_embedded() || below.iter().count() <= 2 || is_case_folder(&first)
        };
        let is_beside = self.home.join(CONFIG_FILE).is_file()
            || self.is_family
            || problem.cases.iter().any(is_near);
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

fn is_case_folder(name: &str) -> bool {
    CASE_FOLDERS.contains(&name) || name == "cases"
}

/// `tests/a`, if it has settings and the folder has no other problem and no settings itself.
fn sole_problem_in(folder: &Path) -> Option<PathBuf> {
    let mut inner =
        CASE_FOLDERS.iter().flat_map(|name| std::fs::read_dir(folder.join(name))).flatten();
    let only = inner.next()?.ok()?.path();
    let is_sole = inner.next().is_none() && only.join(CONFIG_FILE).is_file();
    (is_sole && !folder.join(CONFIG_FILE).exists() && !cases::any_kept_in(folder)).then_some(only)
}
