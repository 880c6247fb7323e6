//! An input that a search has something to say about.

use super::inputs::Label;
use base::text::Blob;
use base::verdict::Verdict;
use input::Recipe;
use judge::rule::{Judged, Ruling};
use judge::run::Trial;

/// A failure that a fresh process has confirmed, or an answer that could not be judged.
pub struct Finding {
    /// The index of the solution, or `None` for the reference.
    pub solution: Option<usize>,
    /// The input, and the reference's answer or the case's.
    pub trial: Trial,
    pub judged: Judged,
    /// The input is one of the problem's cases.
    pub is_case: bool,
    /// How the reference failed on the same input, if it did by accident.
    pub accident: Option<Ruling>,
    /// The input's number in the search.
    pub(super) index: u64,
    /// How the input was made, unless by a generator or by shrinking.
    pub(super) recipe: Option<Recipe>,
    pub(super) is_compared: bool,
}

impl Finding {
    pub(super) fn of_reference(trial: Trial, judged: Judged) -> Self {
        Self {
            solution: None,
            trial,
            judged,
            is_case: false,
            accident: None,
            index: 0,
            recipe: None,
            is_compared: false,
        }
    }

    pub(super) fn of_solution(
        solution: usize,
        trial: Trial,
        judged: Judged,
        label: &Label,
    ) -> Self {
        let index = label.index;
        let recipe = label.recipe.clone();
        Self { solution: Some(solution), index, recipe, ..Self::of_reference(trial, judged) }
    }

    pub(super) fn on_case(solution: Option<usize>, trial: Trial, judged: Judged) -> Self {
        Self { solution, is_case: true, is_compared: true, ..Self::of_reference(trial, judged) }
    }

    pub fn verdict(&self) -> Verdict {
        self.judged.ruling.verdict
    }

    /// The right answer. The empty placeholder that a checker may be given does not count.
    pub fn expected(&self) -> Option<&Blob> {
        self.trial.expected.as_ref().filter(|_| self.is_compared)
    }

    /// Whether the reference or the set-up is at fault, and not a solution.
    pub fn is_error(&self) -> bool {
        self.solution.is_none() || self.verdict() == Verdict::Error
    }
}
