//! Which solutions give which answers, on the inputs where they do not all give the same.

use crate::rule::{Reason, Ruling};
use crate::run::Trial;
use crate::suite::{Lineup, Results};
use anyhow::Result;
use base::Style;
use base::text::{Blob, Excerpt};
use base::verdict::Verdict;
use check::identical;

pub struct Disagreement {
    pub case: usize,
    pub camps: Vec<Camp>,
}

impl Disagreement {
    pub fn is_certain(&self) -> bool {
        contradict(&self.camps)
    }
}

/// Solutions whose answers the problem's check takes for the same.
pub struct Camp {
    pub solutions: Vec<usize>,
    pub verdict: Verdict,
    pub answer: Excerpt,
    /// How it first differs from the expected answer, or from the first camp's.
    pub difference: Option<Reason>,
}

/// A solution's index, the ruling on it, and its answer unless that was accepted.
pub type Vote<'a> = (usize, &'a Ruling, Option<&'a Blob>);

pub fn disagreements(lineup: &Lineup, results: &Results) -> Result<Vec<Disagreement>> {
    let mut found = Vec::new();
    for (index, case) in lineup.problem().cases.iter().enumerate() {
        let rows = results.on_case(index).filter(|row| row.verdict() < Verdict::CompileError);
        let votes: Vec<Vote> =
            rows.map(|row| (row.pair.solution, &*row.ruling, row.answer.as_ref())).collect();
        if votes.iter().any(|(_, ruling, _)| ruling.verdict != Verdict::Accepted) {
            let trial = lineup.judge.load(case, lineup.style().unwrap_or(Style::Stdio))?;
            let camps = camps(lineup, &trial, &votes)?;
            found.extend((camps.len() > 1).then_some(Disagreement { case: index, camps }));
        }
    }
    Ok(found)
}

pub fn camps(lineup: &Lineup, trial: &Trial, votes: &[Vote]) -> Result<Vec<Camp>> {
    let mut camps: Vec<(Option<&Blob>, Camp)> = Vec::new();
    'votes: for &(solution, ruling, answer) in votes {
        let verdict = ruling.verdict;
        let is_faulted = verdict.is_failure() || ruling.is_unconfirmed();
        let mut difference = is_faulted.then(|| ruling.reason.clone());
        for (first, camp) in camps.iter_mut().filter(|(_, camp)| camp.verdict == verdict) {
            if let (Verdict::WrongAnswer | Verdict::Unjudged, Some(first), Some(answer)) =
                (verdict, *first, answer)
                && let Some(reason) = difference_between(lineup, trial, first, answer)?
            {
                difference = difference.or(Some(reason));
                continue;
            }
            camp.solutions.push(solution);
            continue 'votes;
        }
        let shown = Excerpt::of(&answer.or(trial.expected.as_ref()).cloned().unwrap_or_default())?;
        camps
            .push((answer, Camp { solutions: vec![solution], verdict, answer: shown, difference }));
    }
    Ok(camps.into_iter().map(|(_, camp)| camp).collect())
}

/// Each is held against the other, since a checker may take the expected answer on trust.
fn difference_between(
    lineup: &Lineup,
    trial: &Trial,
    first: &Blob,
    second: &Blob,
) -> Result<Option<Reason>> {
    if identical(first, second)? {
        return Ok(None);
    }
    let style = lineup.style().unwrap_or(Style::Stdio);
    for (expected, actual) in [(first, second), (second, first)] {
        let ruling =
            lineup.judge.assess(&trial.expecting(Some(expected.clone())), style, actual)?;
        if ruling.verdict != Verdict::Accepted {
            return Ok(Some(ruling.reason));
        }
    }
    Ok(None)
}

/// Whether some camp is surely wrong. An answer that may be right too contradicts nobody.
pub fn contradict(camps: &[Camp]) -> bool {
    let may_be_right_too = |camp: &Camp| {
        camp.difference.clone().is_some_and(|reason| Ruling::from(reason).is_unconfirmed())
    };
    camps.iter().filter(|camp| !may_be_right_too(camp)).count() > 1
}

/// Where unjudged answers differ, only the reference's is above suspicion: a majority can share a bug.
pub fn doubted(lineup: &Lineup, camps: &[Camp]) -> Vec<usize> {
    let reference = lineup.problem().reference(None).ok().map(|solution| solution.source);
    let is_reference = |at: &usize| Some(&lineup.selected.chosen[*at].source) == reference.as_ref();
    let unjudged = || camps.iter().filter(|camp| camp.verdict == Verdict::Unjudged);
    let is_doubted =
        |camp: &&Camp| unjudged().count() > 1 && !camp.solutions.iter().any(is_reference);
    unjudged().filter(is_doubted).flat_map(|camp| camp.solutions.clone()).collect()
}
