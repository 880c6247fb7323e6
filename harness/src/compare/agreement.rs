//! Which solutions give which answers, on the inputs where they do not all give the same.

use crate::base::text::{Blob, Excerpt};
use crate::language::Style;
use crate::rule::verdict::Verdict;
use crate::rule::{Reason, Ruling};
use crate::run::Trial;
use crate::suite::{Lineup, Results};
use anyhow::Result;

pub struct Disagreement {
    pub case: usize,
    pub camps: Vec<Camp>,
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
        // An answer that may be right too contradicts nobody.
        let rows = rows.filter(|row| !row.ruling.is_unconfirmed());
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
    let (judge, style) = (&lineup.judge, lineup.style().unwrap_or(Style::Stdio));
    let mut camps: Vec<(Option<&Blob>, Camp)> = Vec::new();
    'votes: for &(solution, ruling, answer) in votes {
        let verdict = ruling.verdict;
        let mut difference = verdict.is_failure().then(|| ruling.reason.clone());
        for (first, camp) in camps.iter_mut().filter(|(_, camp)| camp.verdict == verdict) {
            if let (Verdict::WrongAnswer | Verdict::Unjudged, Some(first), Some(answer)) =
                (verdict, *first, answer)
                && !judge.alike(trial, style, first, answer)?
            {
                let trial = trial.expecting(Some(first.clone()));
                difference = difference.or(Some(judge.assess(&trial, style, answer)?.reason));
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

/// With no expected answer, only the reference's camp is above suspicion, or else a strict majority.
pub fn doubted(lineup: &Lineup, camps: &[Camp]) -> Vec<usize> {
    let reference = lineup.problem().reference(None).ok().map(|solution| solution.source);
    let has_reference = |camp: &Camp| {
        camp.solutions
            .iter()
            .any(|&at| Some(&lineup.selected.chosen[at].source) == reference.as_ref())
    };
    let unjudged = || camps.iter().filter(|camp| camp.verdict == Verdict::Unjudged);
    let voters: usize = unjudged().map(|camp| camp.solutions.len()).sum();
    let is_trusted = |camp: &&Camp| match unjudged().any(has_reference) {
        true => has_reference(camp),
        false => 2 * camp.solutions.len() > voters,
    };
    unjudged().filter(|camp| !is_trusted(camp)).flat_map(|camp| camp.solutions.clone()).collect()
}
