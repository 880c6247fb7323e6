//! A solution's rows, added up by subtask.

use super::Row;
use crate::rule::Judge;
use anyhow::{Context, Result};
use base::verdict::Verdict;
use problem::{Combine, Member, Needs, Subtask, rounded};
use std::collections::{HashMap, HashSet};

pub struct SubtaskResult<'a> {
    pub subtask: &'a Subtask,
    /// `None` if the score depends on a case that was not run, or could not be judged.
    pub mark: Option<Mark>,
    /// The rows of the cases that are directly in this subtask.
    pub rows: Vec<&'a Row>,
    pub parts: Vec<SubtaskResult<'a>>,
    /// A subtask that this one requires, and that was not passed.
    pub blocked_by: Option<&'a str>,
    /// How the problem's aggregator failed on this subtask.
    fault: Option<anyhow::Error>,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub points: f64,
    verdict: Verdict,
}

impl Mark {
    fn failed(verdict: Verdict) -> Self {
        Self { points: 0.0, verdict }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.verdict <= Verdict::Partial
    }

    fn is_full(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    fn passes(&self, subtask: &Subtask) -> bool {
        self.is_full() || subtask.takes_partial_for_pass && self.is_valid()
    }
}

struct Scorer<'a> {
    judge: &'a Judge<'a>,
    rows: HashMap<&'a str, &'a Row>,
    subtasks: HashMap<&'a str, &'a Subtask>,
}

impl<'a> SubtaskResult<'a> {
    pub(super) fn new(judge: &'a Judge<'a>, rows: &'a [Row]) -> Option<Self> {
        let problem = judge.problem;
        let whole = problem.scoring.as_ref()?;
        let rows = rows.iter().map(|row| (problem.cases[row.pair.case].name.as_str(), row));
        let subtasks =
            whole.all().into_iter().map(|subtask| (subtask.name.as_str(), subtask)).collect();
        Some(Scorer { judge, rows: rows.collect(), subtasks }.subtask_result(whole))
    }

    pub fn points(&self) -> Option<f64> {
        self.mark.map(|mark| mark.points)
    }

    pub fn fault(&self) -> Option<&anyhow::Error> {
        self.all().into_iter().find_map(|part| part.fault.as_ref())
    }

    pub(crate) fn falls_short(&self) -> bool {
        self.points().zip(self.subtask.full_score()).is_some_and(|(got, full)| got < full - 1e-6)
    }

    /// This result and those of all the subtasks within it.
    pub fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts.iter().flat_map(Self::all)).collect()
    }

    /// The results of the subtasks that have a name and cases of their own.
    pub fn groups(&self) -> impl Iterator<Item = &Self> {
        let is_group =
            |subtask: &Subtask| !subtask.name.is_empty() && subtask.cases().next().is_some();
        self.all().into_iter().filter(move |part| is_group(part.subtask))
    }

    /// The verdict of the subtask's first case that did not pass. `None` if no case was run.
    pub fn verdict(&self) -> Option<Verdict> {
        let verdicts = self.rows.iter().map(|row| row.verdict());
        let verdict = verdicts.min_by_key(|verdict| {
            (verdict.is_clean(), *verdict <= Verdict::Partial, *verdict == Verdict::Accepted)
        })?;
        Some(if verdict.is_clean() && self.falls_short() { Verdict::Partial } else { verdict })
    }
}

impl<'a> Scorer<'a> {
    fn subtask_result(&self, subtask: &'a Subtask) -> SubtaskResult<'a> {
        let mut rows = Vec::new();
        let mut parts = Vec::new();
        let mut marks = Vec::new();
        for member in &subtask.members {
            marks.push(match member {
                Member::Case(name, worth) => {
                    rows.extend(self.rows.get(name.as_str()));
                    self.mark(name, *worth)
                }
                Member::Subtask(part) => {
                    let part = self.subtask_result(part);
                    let mark = part.mark;
                    parts.push(part);
                    mark
                }
            });
        }
        let required = self.required_by(subtask);
        let marks_of =
            |other: &'a Subtask| other.cases().map(|(name, worth)| self.mark(name, worth));
        let blocking = required
            .iter()
            .find(|other| marks_of(other).flatten().any(|mark| !mark.passes(subtask)));
        let (combined, fault) = match self.combined(subtask, &marks) {
            Ok(mark) => (mark, None),
            Err(error) => (None, Some(error)),
        };
        let mark = match blocking {
            Some(_) => Some(Mark::failed(Verdict::WrongAnswer)),
            None => combined.filter(|mark| {
                !mark.is_valid()
                    || required.iter().flat_map(|other| marks_of(other)).all(|mark| mark.is_some())
            }),
        };
        SubtaskResult {
            subtask,
            mark,
            rows,
            parts,
            fault,
            blocked_by: blocking.map(|other| other.name.as_str()),
        }
    }

    fn mark(&self, case: &str, worth: Option<f64>) -> Option<Mark> {
        let ruling = &self.rows.get(case)?.ruling;
        let verdict = ruling.verdict;
        let all = worth.unwrap_or(0.0);
        match verdict {
            Verdict::Accepted | Verdict::Partial => Some(Mark {
                points: ruling.score.map_or(all, |score| score.points(worth)),
                verdict,
            }),
            _ => verdict.is_failure().then_some(Mark::failed(verdict)),
        }
    }

    /// The subtasks that one requires, directly or through others.
    fn required_by(&self, subtask: &Subtask) -> Vec<&'a Subtask> {
        let mut found = Vec::new();
        let mut wanted = Vec::from_iter(&subtask.requires);
        let mut seen = HashSet::from([&subtask.name]);
        while let Some(name) = wanted.pop() {
            if seen.insert(name)
                && let Some(&next) = self.subtasks.get(name.as_str())
            {
                found.push(next);
                wanted.extend(&next.requires);
            }
        }
        found.reverse();
        found
    }

    fn combined(&self, subtask: &Subtask, marks: &[Option<Mark>]) -> Result<Option<Mark>> {
        let failure = marks.iter().position(|mark| mark.is_some_and(|mark| !mark.is_valid()));
        let failed = failure.and_then(|at| marks[at]);
        if failed.is_some() && subtask.is_lost_by_one_failure() {
            return Ok(failed);
        }
        let counted = failure.filter(|_| subtask.stops_early).map_or(marks, |at| &marks[..=at]);
        let Some(marks) = counted.iter().copied().collect::<Option<Vec<Mark>>>() else {
            return Ok(None);
        };
        let is_full = marks.iter().all(Mark::is_full);
        let points = match (&subtask.aggregator_flags, subtask.combine) {
            (Some(flags), _) => {
                let members: Vec<_> =
                    marks.iter().map(|mark| (mark.verdict, mark.points)).collect();
                self.judge
                    .aggregator
                    .as_ref()
                    .context("it was not built")?
                    .add_up(flags, &members)?
            }
            _ if subtask.needs == Needs::Any && !marks.iter().any(Mark::is_valid) => None,
            (_, Combine::All) => {
                let is_passed = marks.iter().all(|mark| mark.passes(subtask));
                Some(subtask.full_score().filter(|_| is_passed).unwrap_or(0.0))
            }
            (_, combine) => Some(rounded(combine.of(marks.iter().map(|mark| mark.points)))),
        };
        let verdict = if is_full { Verdict::Accepted } else { Verdict::Partial };
        let mark = points.map(|points| Mark { points, verdict });
        Ok(mark.or(failed).or(Some(Mark::failed(Verdict::WrongAnswer))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Reason;
    use crate::run::Fault;
    use crate::suite::Pair;
    use problem::{Case, Problem};
    use std::sync::Arc;

    /// Three subtasks of two cases, named 0 to 5. Each requires the one before it.
    fn problem() -> Problem {
        let subtask = |index: usize, combine, worth| {
            Member::Subtask(Subtask {
                name: index.to_string(),
                members: [2 * index, 2 * index + 1]
                    .map(|case| Member::Case(case.to_string(), Some(worth)))
                    .into(),
                combine,
                requires: Vec::from_iter(index.checked_sub(1).map(|before| before.to_string())),
                ..Subtask::default()
            })
        };
        let members = vec![
            subtask(0, Combine::Sum, 1.0),
            subtask(1, Combine::Min, 10.0),
            subtask(2, Combine::Max, 100.0),
        ];
        let case = |index: usize| Case::embedded(index.to_string(), "".as_ref(), "", None);
        let scoring = Some(Subtask { members, ..Subtask::default() });
        Problem { cases: (0..6).map(case).collect(), scoring, ..Problem::default() }
    }

    /// The total of a solution that was run on the first cases, and passed those that are true.
    fn total(passes: &[bool]) -> Option<f64> {
        let row = |(case, &is_pass): (usize, &bool)| {
            let reason = if is_pass { Reason::Matches } else { Reason::Fault(Fault::NoReturn) };
            Row::unbuilt(Pair { problem: 0, solution: 0, case }, Arc::new(reason.into()))
        };
        let rows: Vec<Row> = passes.iter().enumerate().map(row).collect();
        SubtaskResult::new(&Judge::without_programs(&problem()), &rows).unwrap().points()
    }

    #[test]
    fn every_set_of_passed_cases_scores_as_the_rules_say() {
        for bits in 0..64 {
            let passes @ [a, b, c, d, e, f] = std::array::from_fn(|case| bits >> case & 1 == 1);
            let parts =
                [(a, 1), (b, 1), (a && b && c && d, 10), (a && b && c && d && (e || f), 100)];
            let wanted: u32 =
                parts.iter().map(|&(is_earned, points)| u32::from(is_earned) * points).sum();
            assert_eq!(total(&passes), Some(wanted.into()), "{passes:?}");
        }
    }

    #[test]
    fn a_total_is_unknown_only_while_a_missing_case_could_change_it() {
        assert_eq!(total(&[true; 4]), None);
        assert_eq!(total(&[true, true, false]), Some(2.0));
    }
}
