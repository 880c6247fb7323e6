//! One solution's rows, their verdict and score, and whether they meet what it is declared to get.

use super::{BuiltProblem, Row, SubtaskResult};
use base::verdict::{Status, Verdict};
use problem::{Case, Demand, Problem, Scope, Selected, Solution, rounded};
use process::Usage;

/// A declared score is often rounded to two decimals.
const ROUNDING: f64 = 0.005;

pub struct SolutionSummary<'a> {
    pub selected: &'a Selected,
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    pub rows: &'a [Row],
    /// The result of the root subtask, if the problem has subtasks.
    pub subtask_result: Option<SubtaskResult<'a>>,
    /// The first part of the solution's declaration that the results contradict.
    pub unmet: Option<&'a Demand>,
}

impl<'a> SolutionSummary<'a> {
    pub(super) fn new(
        built_problem: &'a BuiltProblem<'a>,
        rows: &'a [Row],
        is_whole_run: bool,
    ) -> Self {
        let selected = built_problem.selected;
        let problem = &selected.problem;
        let solution = &selected.chosen[rows[0].pair.solution];
        let subtask_result = SubtaskResult::new(&built_problem.judge, rows);
        let summary = Self { selected, problem, solution, rows, subtask_result, unmet: None };
        let saw_every_case = is_whole_run && !selected.is_partial;
        let mut demands = solution.expectation.iter().flat_map(|expected| &expected.demands);
        Self {
            unmet: demands.find(|demand| summary.contradicts(demand, saw_every_case)),
            ..summary
        }
    }

    pub fn case(&self, row: &Row) -> &'a Case {
        &self.problem.cases[row.pair.case]
    }

    fn contradicts(&self, demand: &Demand, saw_every_case: bool) -> bool {
        match demand {
            Demand::Gets(verdicts, scope) => {
                saw_every_case
                    && !self.within(scope.as_ref()).any(|row| verdicts.contains(&row.verdict()))
            }
            Demand::Only(verdicts, scope) => self.outside(verdicts, scope).is_some(),
            Demand::Scores(range, group) => {
                let allowed = range.start() - ROUNDING..=range.end() + ROUNDING;
                let score = self.score_of(group.as_deref());
                (saw_every_case || self.subtask_result.is_some())
                    && score.is_some_and(|score| !allowed.contains(&score))
            }
            Demand::IsTold(message, scope) => {
                let mut said = self.within(scope.as_ref()).filter_map(|row| row.ruling.said());
                saw_every_case && !said.any(|said| said.contains(message))
            }
            Demand::FallsShort => self.subtask_result.as_ref().is_some_and(|subtask_result| {
                let is_full =
                    subtask_result.subtask.full_score().is_some() && !subtask_result.falls_short();
                subtask_result.mark.is_some_and(|mark| !mark.is_valid() || is_full)
            }),
        }
    }

    fn within(&self, scope: Option<&Scope>) -> impl Iterator<Item = &'a Row> {
        self.rows
            .iter()
            .filter(move |row| scope.is_none_or(|scope| scope.cases.contains(&self.case(row).name)))
    }

    /// The first of these cases to get none of these verdicts.
    pub fn outside(&self, verdicts: &[Verdict], scope: &Scope) -> Option<&'a Row> {
        self.within(Some(scope)).find(|row| !verdicts.contains(&row.verdict()))
    }

    /// The scores of the cases that gave a valid answer.
    pub fn scores(&self) -> impl Iterator<Item = (&'a Row, f64)> + use<'a> {
        self.rows.iter().filter_map(|row| Some((row, row.valid_score()?)))
    }

    /// The points from the subtasks, or else the sum of the scores that are to be optimised.
    pub fn total(&self) -> Option<f64> {
        match &self.subtask_result {
            Some(subtask_result) => subtask_result.points(),
            None => self
                .problem
                .settings
                .objective
                .map(|_| rounded(self.scores().fold(0.0, |sum, (_, score)| sum + score))),
        }
    }

    /// The mean of the scores that are to be optimised, if there are any.
    pub fn mean(&self) -> Option<f64> {
        let (sum, count) =
            self.scores().fold((0.0, 0.0), |(sum, count), (_, score)| (sum + score, count + 1.0));
        self.problem.settings.objective.filter(|_| count > 0.0).map(|_| sum / count)
    }

    /// The points of the named subtask, or the total if none is named.
    pub fn score_of(&self, subtask: Option<&str>) -> Option<f64> {
        let Some(name) = subtask else { return self.total() };
        self.subtask_result.as_ref()?.all().iter().find(|part| part.subtask.name == name)?.points()
    }

    fn falls_short(&self) -> bool {
        self.subtask_result.as_ref().is_some_and(SubtaskResult::falls_short)
    }

    /// The failures that the solution is declared to have. They excuse nothing if the declaration
    /// is unmet.
    pub fn declared_failures(&self) -> &'a [Verdict] {
        match &self.solution.expectation {
            Some(expectation) if self.unmet.is_none() => &expectation.permitted,
            _ => &[],
        }
    }

    /// The rows that need the user's attention.
    pub fn unexpected_rows(&self) -> impl Iterator<Item = &'a Row> + use<'a> {
        let declared_failures = self.declared_failures();
        self.rows.iter().filter(|row| {
            row.verdict() != Verdict::Accepted && !declared_failures.contains(&row.verdict())
        })
    }

    pub fn status(&self) -> Status {
        match self.unexpected_rows().map(|row| row.verdict()).max() {
            Some(Verdict::Error) => Status::Error,
            _ if self.subtask_result.as_ref().is_some_and(|result| result.fault().is_some()) => {
                Status::Error
            }
            Some(worst) if worst.is_failure() => Status::Failure,
            _ if self.unmet.is_some() => Status::Failure,
            _ if self.falls_short() && self.solution.expectation.is_none() => Status::Failure,
            _ if self.rows.iter().any(|row| row.ruling.is_unconfirmed()) => Status::Undecided,
            _ => Status::Success,
        }
    }

    /// The verdict of its first failure, as a contest would report it.
    pub fn verdict(&self) -> Verdict {
        let mut verdicts = self.rows.iter().map(|row| row.verdict());
        let best = verdicts.clone().min().unwrap_or(Verdict::Unjudged);
        let short = self.falls_short().then_some(Verdict::Partial);
        let doubted = self.rows.iter().find(|row| row.ruling.is_unconfirmed()).map(Row::verdict);
        verdicts.find(|verdict| !verdict.is_clean()).or(doubted).or(short).unwrap_or(best)
    }

    /// The most time and the most memory that any case took, if any was run.
    pub fn peak(&self) -> Option<Usage> {
        self.rows.iter().filter_map(|row| row.usage).reduce(Usage::or_more)
    }
}
