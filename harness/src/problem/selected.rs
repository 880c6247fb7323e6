//! A problem as one command sees it: where its files are, and what was chosen of it.

use super::{Problem, Solution, give_distinct_names};
use std::path::PathBuf;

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
}

/// What discovery chose, left out or could not read. `report/notes.rs` has the words.
#[derive(Clone, Debug, PartialEq, Hash)]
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
    /// Submissions in languages that are not set up.
    ForeignSubmissions(Vec<String>),
}

impl Selected {
    /// `None` chooses all of its own.
    pub fn choose(&mut self, named: Option<Vec<Solution>>) {
        self.chosen.clear();
        for solution in named.unwrap_or_else(|| self.problem.solutions.clone()) {
            if self.chosen.iter().all(|known| known.source != solution.source) {
                self.chosen.push(solution);
            }
        }
        give_distinct_names(&mut self.chosen);
    }
}
