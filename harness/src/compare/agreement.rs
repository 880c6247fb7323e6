//! Which solutions give which answers, on the cases where they do not all give the same.

use crate::base::text::Excerpt;
use crate::language::Style;
use crate::rule::verdict::Verdict;
use crate::suite::{Contest, Results, Row};
use anyhow::Result;

pub struct Disagreement {
    pub case: usize,
    pub camps: Vec<Camp>,
}

/// Solutions whose answers the problem's check takes for the same.
pub struct Camp {
    pub entrants: Vec<usize>,
    pub verdict: Verdict,
    pub answer: Excerpt,
    /// How it first differs from the expected answer, or from the first camp's.
    pub difference: Option<String>,
}

impl Disagreement {
    /// With no expected file, only a strict majority is above suspicion.
    pub fn puts_in_doubt(&self, entrant: usize) -> bool {
        let unjudged = || self.camps.iter().filter(|camp| camp.verdict == Verdict::Unjudged);
        let own = unjudged().find(|camp| camp.entrants.contains(&entrant));
        own.is_some_and(|own| {
            unjudged().filter(|camp| camp.entrants.len() >= own.entrants.len()).count() > 1
        })
    }
}

pub fn disagreements(contest: &Contest, results: &Results) -> Result<Vec<Disagreement>> {
    let (cases, style) = (&contest.problem().cases, contest.style().unwrap_or(Style::Stdio));
    let mut found = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let rows = results.on_case(index);
        let rows: Vec<&Row> = rows.filter(|row| row.verdict < Verdict::CompileError).collect();
        if rows.iter().all(|row| row.verdict == Verdict::Accepted) {
            continue;
        }
        let trial = contest.judge.load(case, style)?;
        let mut camps: Vec<(&Row, Camp)> = Vec::new();
        'rows: for row in rows {
            let mut difference =
                row.message.as_deref().filter(|_| row.verdict.is_failure()).map(str::to_owned);
            for (leader, camp) in
                camps.iter_mut().filter(|(leader, _)| leader.verdict == row.verdict)
            {
                if let (Verdict::WrongAnswer | Verdict::Unjudged, Some(answer)) =
                    (row.verdict, &row.answer)
                    && !crate::rule::check::identical(
                        &leader.answer.clone().unwrap_or_default(),
                        answer,
                    )?
                    && let ruling = contest.judge.assess(
                        &trial.expecting(leader.answer.clone()),
                        style,
                        answer,
                    )?
                    && ruling.verdict != Verdict::Accepted
                {
                    difference = difference.or(ruling.message);
                    continue;
                }
                camp.entrants.push(row.pair.entrant);
                continue 'rows;
            }
            let answer =
                Excerpt::of(&row.answer.clone().or(trial.expected.clone()).unwrap_or_default())?;
            camps.push((
                row,
                Camp { entrants: vec![row.pair.entrant], verdict: row.verdict, answer, difference },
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
