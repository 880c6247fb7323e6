//! A problem: its settings, its cases and its solutions.

mod case;
mod config;
mod drafting;
mod expectation;
mod groups;
mod leeway;
mod migration;
mod note;
mod selected;
mod settings;
mod signature;
mod style;
mod subtask;

pub use case::{Case, CaseText};
pub use config::{CONFIG_FILE, Config, DRAFT, INPUT};
pub use expectation::{Demand, Expectation, Scope};
pub use groups::parse_points;
pub use leeway::{Allowance, Basis, Leeway};
pub use note::Note;
pub use selected::{Home, Selected};
pub use settings::{
    Objective, Protocol, Settings, Site, parse_file, parse_file_name, parse_memory, parse_tolerance,
};
pub use style::{DecidedBy, StyleDecision};
pub use subtask::{Combine, Member, Needs, Subtask, rounded};

use anyhow::{Result, anyhow};
use base::files;
use base::text::{quoted, words};
use base::verdict::Verdict;
use check::MatchRule;
use input::Declaration;
use std::path::{Path, PathBuf};
use toolchain::build::{BuildOptions, Source};

#[derive(Default)]
pub struct Problem {
    pub name: String,
    pub settings: Settings,
    pub declaration: Option<Declaration>,
    /// The names of a function's parameters, for a new solution to start from.
    pub parameters: Vec<String>,
    pub cases: Vec<Case>,
    /// The group of every input that has none of its own.
    pub group: Group,
    /// How the cases add up to a score, if they do.
    pub scoring: Option<Subtask>,
    /// The program that adds up the subtasks that have flags for it.
    pub aggregator: Option<PathBuf>,
    pub solutions: Vec<Solution>,
    /// If it has no time limit but the one that follows from its solutions.
    pub calibration: Option<Calibration>,
}

/// The limit is the first multiple of `step` that is `multiplier` times the slowest of these runs.
pub struct Calibration {
    /// Each solution that counts, with the names of the cases on which it does.
    pub timed: Vec<(Solution, std::collections::HashSet<String>)>,
    pub cases: Vec<Case>,
    pub multiplier: f64,
    pub step: std::time::Duration,
}

/// What some of a problem's cases have in common.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// For the checker or the interactor.
    pub arguments: Vec<String>,
    /// How answers are compared, unless a setting says otherwise.
    pub rule: Option<MatchRule>,
    /// The points that one case can give.
    pub worth: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub name: String,
    pub source: Source,
    /// In place of the problem's.
    pub build_options: Option<BuildOptions>,
    /// What it is declared to get, if that is not simply a pass.
    pub expectation: Option<Expectation>,
    /// It is one of the problem's own, so its name is enough to select it.
    pub is_listed: bool,
}

impl Solution {
    pub fn at(path: &Path) -> Self {
        let source = Source::Path(files::absolute(path));
        Self {
            name: files::stem(path),
            source,
            build_options: None,
            expectation: None,
            is_listed: false,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Source::Path(path) = &self.source { Some(path) } else { None }
    }

    pub fn is_known_to_fail(&self) -> bool {
        let may_fail = |it: &Expectation| it.permitted.iter().any(|it| *it != Verdict::Partial);
        self.expectation.as_ref().is_some_and(may_fail)
    }

    pub fn is_called(&self, name: &str) -> bool {
        let by_file = |path: &Path| files::name(path) == name || files::stem(path) == name;
        self.name == name || self.path().is_some_and(by_file)
    }
}

impl Problem {
    /// The solutions that a name or a path stands for. Asked for so, none is expected to fail.
    pub fn solutions_called(&self, name: &str) -> Vec<Solution> {
        let path = files::absolute(name);
        let matching = |wanted: &dyn Fn(&Solution) -> bool| -> Option<Vec<Solution>> {
            let found = self.solutions.iter().filter(|solution| wanted(solution));
            let found: Vec<_> =
                found.map(|it| Solution { expectation: None, ..it.clone() }).collect();
            (!found.is_empty()).then_some(found)
        };
        let is_program = path.is_file() || path.is_dir() && name.contains('/');
        matching(&|solution| solution.name == name || solution.path() == Some(&path))
            .or_else(|| is_program.then(|| vec![Solution::at(&path)]))
            .or_else(|| matching(&|solution| solution.is_called(name)))
            .unwrap_or_default()
    }

    /// The trusted solution: the one given, or else the one that `problem.toml` names.
    pub fn reference(&self, given: Option<&str>) -> Result<Solution> {
        let name = given.or(self.settings.reference.as_deref()).ok_or_else(|| {
            let advice = format!("name one with --against, or with `reference` in {CONFIG_FILE}");
            anyhow!("{} has no reference solution; {advice}", self.name)
        })?;
        match &self.solutions_called(name)[..] {
            [] => Err(unknown_solution(name, [self])),
            [one] => Ok(one.clone()),
            several => {
                let names = words::listed(several.iter().map(|one| &one.name), 8);
                Err(anyhow!("{} could be any of {names}; name one in full", quoted(name)))
            }
        }
    }
}

pub fn unknown_solution<'a>(
    name: &str,
    problems: impl IntoIterator<Item = &'a Problem>,
) -> anyhow::Error {
    let known = problems.into_iter().flat_map(|problem| &problem.solutions).map(|one| &one.name);
    anyhow!("there is no solution or file {}; {}", quoted(name), words::suggestion(name, known))
}

/// Names each by its file's stem, by the file's name where stems collide, or else by its path.
pub fn give_distinct_names(solutions: &mut [Solution]) {
    for longer in [files::name, files::shown] {
        let names: Vec<String> = solutions.iter().map(|solution| solution.name.clone()).collect();
        for solution in solutions.iter_mut() {
            if names.iter().filter(|name| **name == solution.name).count() > 1 {
                solution.name = solution.path().map_or(solution.name.clone(), longer);
            }
        }
    }
    solutions.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
}
