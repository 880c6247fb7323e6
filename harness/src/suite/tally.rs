//! A solution's rows, added up by subtask.

use super::Row;
use crate::problem::{Combine, Member, Needs, Problem, Subtask, rounded};
use crate::rule::verdict::Verdict;
use std::collections::HashMap;

pub struct Tally<'a> {
    pub subtask: &'a Subtask,
    /// `None` while it hangs on a case that was not run, or could not be judged.
    pub mark: Option<Mark>,
    /// Of the cases that it holds itself.
    pub rows: Vec<&'a Row>,
    pub parts: Vec<Tally<'a>>,
    /// A subtask that it requires, and that was not passed.
    pub barred_by: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub points: f64,
    pub is_valid: bool,
    is_full: bool,
}

const FAILED: Mark = Mark { points: 0.0, is_valid: false, is_full: false };

struct Sheet<'a> {
    rows: HashMap<&'a str, &'a Row>,
    subtasks: Vec<&'a Subtask>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(problem: &'a Problem, rows: &'a [Row]) -> Option<Self> {
        let whole = problem.scoring.as_ref()?;
        let rows = rows.iter().map(|row| (problem.cases[row.pair.case].name.as_str(), row));
        Some(Sheet { rows: rows.collect(), subtasks: whole.all() }.tally(whole))
    }

    pub fn points(&self) -> Option<f64> {
        self.mark.map(|mark| mark.points)
    }

    pub fn falls_short(&self) -> bool {
        self.points().zip(self.subtask.full_score()).is_some_and(|(got, full)| got < full - 1e-6)
    }

    /// Itself and all the tallies within it.
    pub fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts.iter().flat_map(Self::all)).collect()
    }

    /// Those that have a name and cases of their own.
    pub fn groups(&self) -> impl Iterator<Item = &Self> {
        let is_group = |it: &Subtask| !it.name.is_empty() && it.cases().next().is_some();
        self.all().into_iter().filter(move |it| is_group(it.subtask))
    }

    /// That of its first case that is no pass. `None` if none was run.
    pub fn verdict(&self) -> Option<Verdict> {
        let verdicts = self.rows.iter().map(|row| row.verdict());
        let verdict = verdicts
            .min_by_key(|it| (it.is_clean(), *it <= Verdict::Partial, *it == Verdict::Accepted))?;
        Some(if verdict.is_clean() && self.falls_short() { Verdict::Partial } else { verdict })
    }
}

impl<'a> Sheet<'a> {
    fn tally(&self, subtask: &'a Subtask) -> Tally<'a> {
        let (mut rows, mut parts, mut marks) = (Vec::new(), Vec::new(), Vec::new());
        for member in &subtask.members {
            marks.push(match member {
                Member::Case(name, worth) => {
                    rows.extend(self.rows.get(name.as_str()));
                    self.mark(name, *worth)
                }
                Member::Subtask(part) => {
                    let part = self.tally(part);
                    let mark = part.mark;
                    parts.push(part);
                    mark
                }
            });
        }
        let required = self.required_by(subtask);
        let marks_of = |it: &'a Subtask| it.cases().map(|(name, worth)| self.mark(name, worth));
        let barring = required.iter().find(|it| marks_of(it).flatten().any(|mark| !mark.is_full));
        let mark = match barring {
            Some(_) => Some(FAILED),
            None => combined(subtask, &marks).filter(|mark| {
                !mark.is_valid || required.iter().flat_map(|it| marks_of(it)).all(|it| it.is_some())
            }),
        };
        Tally { subtask, mark, rows, parts, barred_by: barring.map(|it| it.name.as_str()) }
    }

    fn mark(&self, case: &str, worth: Option<f64>) -> Option<Mark> {
        let ruling = &self.rows.get(case)?.ruling;
        match ruling.verdict {
            Verdict::Accepted | Verdict::Partial => Some(Mark {
                points: ruling.score.map_or(worth.unwrap_or(0.0), |score| score.points(worth)),
                is_valid: true,
                is_full: ruling.verdict == Verdict::Accepted,
            }),
            verdict => verdict.is_failure().then_some(FAILED),
        }
    }

    /// At any remove.
    fn required_by(&self, subtask: &Subtask) -> Vec<&'a Subtask> {
        let (mut found, mut wanted) = (Vec::<&Subtask>::new(), Vec::from_iter(&subtask.requires));
        while let Some(name) = wanted.pop() {
            if let Some(&next) = self.subtasks.iter().find(|it| it.name == *name)
                && *name != subtask.name
                && found.iter().all(|known| known.name != *name)
            {
                found.push(next);
                wanted.extend(&next.requires);
            }
        }
        found.reverse();
        found
    }
}

fn combined(subtask: &Subtask, marks: &[Option<Mark>]) -> Option<Mark> {
    let failure = marks.iter().position(|mark| mark.is_some_and(|it| !it.is_valid));
    if failure.is_some() && subtask.is_lost_by_one_failure() {
        return Some(FAILED);
    }
    let counted = failure.filter(|_| subtask.stops_early).map_or(marks, |at| &marks[..=at]);
    let marks: Vec<Mark> = counted.iter().copied().collect::<Option<_>>()?;
    let is_full = marks.iter().all(|mark| mark.is_full);
    let points = match subtask.combine {
        Combine::All => subtask.full_score().filter(|_| is_full).unwrap_or(0.0),
        combine => rounded(combine.of(marks.iter().map(|mark| mark.points))),
    };
    let is_valid = subtask.needs != Needs::Any || marks.iter().any(|mark| mark.is_valid);
    Some(Mark { points, is_valid, is_full })
}

/// For each case, the subtasks that hold it, each with whether one failure loses it.
pub(super) fn holders(problem: &Problem) -> Vec<Vec<(usize, bool)>> {
    let mut by_name = HashMap::<&str, Vec<_>>::new();
    for (index, subtask) in problem.scoring.iter().flat_map(Subtask::all).enumerate() {
        for (name, _) in subtask.cases() {
            by_name.entry(name).or_default().push((index, subtask.is_lost_by_one_failure()));
        }
    }
    problem
        .cases
        .iter()
        .map(|case| by_name.remove(case.name.as_str()).unwrap_or_default())
        .collect()
}
