//! Which solutions give which answers, on the cases where they do not all give the same.

use crate::base::text::Excerpt;
use crate::language::Style;
use crate::rule::Reason;
use crate::rule::verdict::Verdict;
use crate::suite::{Lineup, Results, Row};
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

impl Disagreement {
    /// With no expected file, only a strict majority is above suspicion.
    pub fn puts_in_doubt(&self, solution: usize) -> bool {
        let unjudged = || self.camps.iter().filter(|camp| camp.verdict == Verdict::Unjudged);
        let own = unjudged().find(|camp| camp.solutions.contains(&solution));
        own.is_some_and(|own| {
            unjudged().filter(|camp| camp.solutions.len() >= own.solutions.len()).count() > 1
        })
    }
}

pub fn disagreements(lineup: &Lineup, results: &Results) -> Result<Vec<Disagreement>> {
    let (cases, style) = (&lineup.problem().cases, lineup.style().unwrap_or(Style::Stdio));
    let mut found = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let rows = results.on_case(index);
        let rows: Vec<&Row> = rows.filter(|row| row.verdict() < Verdict::CompileError).collect();
        if rows.iter().all(|row| row.verdict() == Verdict::Accepted) {
            continue;
        }
        let trial = lineup.judge.load(case, style)?;
        let mut camps: Vec<(&Row, Camp)> = Vec::new();
        'rows: for row in rows {
            let mut difference = row.verdict().is_failure().then(|| row.ruling.reason.clone());
            for (leader, camp) in
                camps.iter_mut().filter(|(leader, _)| leader.verdict() == row.verdict())
            {
                if let (Verdict::WrongAnswer | Verdict::Unjudged, Some(answer)) =
                    (row.verdict(), &row.answer)
                    && !crate::rule::check::identical(
                        &leader.answer.clone().unwrap_or_default(),
                        answer,
                    )?
                    && let ruling = lineup.judge.assess(
                        &trial.expecting(leader.answer.clone()),
                        style,
                        answer,
                    )?
                    && ruling.verdict != Verdict::Accepted
                {
                    difference = difference.or(Some(ruling.reason));
                    continue;
                }
                camp.solutions.push(row.pair.solution);
                continue 'rows;
            }
            let answer =
                Excerpt::of(&row.answer.clone().or(trial.expected.clone()).unwrap_or_default())?;
            camps.push((
                row,
                Camp {
                    solutions: vec![row.pair.solution],
                    verdict: row.verdict(),
                    answer,
                    difference,
                },
            ));
        }
        if camps.len() > 1 {
            found.push(Disagreement {
                case: index,
                camps: camps.into_iter().map(|(_, camp)| camp).collect(),
            });
        }
    }
    Ok(found)
}
