//! A problem as one command sees it: where its files are, and what was chosen of it.

use super::discover::Project;
use super::{Problem, Solution, give_distinct_names};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Selected {
    /// With only the cases that were asked for.
    pub problem: Problem,
    pub home: Home,
    /// The solutions to judge, which may come from elsewhere.
    pub chosen: Vec<Solution>,
    /// Some of its cases were left out on request.
    pub is_partial: bool,
    pub notes: Vec<Note>,
}

/// Where a problem's files are, and where new ones go.
pub struct Home {
    /// What to type to reach it.
    pub target: String,
    /// Where its settings are.
    pub folder: PathBuf,
    pub cases: PathBuf,
    /// Starts a new case's name, to tie it to one of the sources that share the folder.
    pub case_prefix: String,
    /// Its expected files all end in `.ans`.
    pub wants_ans: bool,
    pub solutions: PathBuf,
    /// The one that lies beside its sources.
    pub statement: Option<PathBuf>,
}

impl Home {
    /// For a source at the top of a project: what to type to reach one of the project's problems.
    fn problem_nearby(&self) -> Option<String> {
        let project = Project::around(&self.solutions).filter(|it| it.root == self.solutions)?;
        project.first_target().filter(|_| Path::new(&self.target).is_file())
    }
}

/// What discovery chose, left out or could not read. `report/notes.rs` has the words.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// Expected files that no input goes with.
    Orphans(Vec<PathBuf>),
    /// Expected files that gave way to an `.ans`.
    PassedOver(Vec<PathBuf>),
    /// An input, and the case that another file is the input of.
    SecondInput(PathBuf, String),
    /// With the system's reason.
    Unreadable(PathBuf, String),
    Loop(PathBuf),
    /// With the limit.
    LinkedTooOften(PathBuf, usize),
    /// Sources in languages that are not set up.
    ForeignSources(Vec<PathBuf>),
    /// Sources that nothing marks as solutions.
    Unmarked(Vec<PathBuf>),
    /// Cases that are named after other sources, by their stems.
    NeighboursCases {
        count: usize,
        owners: Vec<String>,
    },
    /// A source has cases in several folders.
    OtherCases {
        chosen: PathBuf,
        others: Vec<PathBuf>,
        source: PathBuf,
    },
    /// A folder was taken for several problems, by its sources or by its inner folders.
    Parts {
        judged: usize,
        /// Those that have no cases, or no source in a known language.
        idle: Vec<String>,
        are_folders: bool,
    },
    FromStatement {
        path: PathBuf,
        count: usize,
    },
    /// Settings that another tool's file gave.
    SettingsFrom {
        path: PathBuf,
        keys: Vec<&'static str>,
    },
    /// Sources and folders of cases that are in none of a folder's problems.
    Loose(Vec<PathBuf>),
    /// A guess that was made in reading a statement.
    Reading(String),
    Rule(crate::statement::Allowance),
    /// Several problems go by one short name.
    Latest {
        word: String,
        chosen: String,
        others: Vec<String>,
    },
    NoCases {
        problem: String,
        folder: PathBuf,
    },
    /// A source at the top of a project has no cases, and is named after none of its problems.
    WhichProblem {
        source: String,
        example: String,
    },
    NoSolution {
        problem: String,
        folder: PathBuf,
    },
    /// Submissions in languages that are not set up.
    ForeignSubmissions(Vec<String>),
    /// The time limit, and the slowest run, from which it follows.
    InferredTime {
        limit: Duration,
        solution: String,
        time: Duration,
    },
    /// A package's secret cases are yet to be made, by this command.
    OnlySamples {
        folder: PathBuf,
        how: String,
    },
    /// A package declares cases that are yet to be made, in this way.
    Ungenerated {
        folder: PathBuf,
        missing: usize,
        all: usize,
        how: String,
    },
}

impl Selected {
    /// What it lacks in order to be judged.
    pub fn lack(&self) -> Option<Note> {
        let problem = self.problem.name.clone();
        if self.problem.cases.is_empty() {
            Some(match self.home.problem_nearby() {
                Some(example) => Note::WhichProblem { source: self.home.target.clone(), example },
                None => Note::NoCases { problem, folder: self.home.cases.clone() },
            })
        } else {
            let folder = self.home.solutions.clone();
            self.chosen.is_empty().then_some(Note::NoSolution { problem, folder })
        }
    }

    pub fn choose(&mut self, solutions: Vec<Solution>) {
        self.chosen.clear();
        for solution in solutions {
            if self.chosen.iter().all(|known| known.source != solution.source) {
                self.chosen.push(solution);
            }
        }
        give_distinct_names(&mut self.chosen);
    }
}
