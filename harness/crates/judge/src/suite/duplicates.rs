//! Duplicate cases: one file that is linked into several subtasks, and so needs only one run.

use super::{BuiltProblem, Pair, Row};
use base::verdict::Verdict;
use problem::{Case, Problem};
use std::collections::HashMap;

/// The pairs in the same order, but with each case's later duplicates grouped behind it.
pub(super) fn gather(built_problems: &[BuiltProblem], pairs: &[Pair]) -> Vec<Vec<Pair>> {
    let firsts: Vec<_> =
        built_problems.iter().map(|built_problem| firsts(built_problem.problem())).collect();
    let mut sets = Vec::<Vec<Pair>>::new();
    let mut places = HashMap::new();
    for &pair in pairs {
        let first = Pair { case: firsts[pair.problem][pair.case], ..pair };
        let place = *places.entry(first).or_insert(sets.len());
        if place == sets.len() {
            sets.push(Vec::new());
        }
        sets[place].push(pair);
    }
    sets
}

/// For each case, the first that has the same files and is judged in the same way.
fn firsts(problem: &Problem) -> Vec<usize> {
    let mut seen = HashMap::new();
    let first = |(index, case): (usize, &Case)| {
        if problem.scoring.is_none() || case.is_embedded() {
            return None;
        }
        let files =
            case.files().map(|path| path.canonicalize().ok()).collect::<Option<Vec<_>>>()?;
        let group = case.group.as_deref()?;
        let way = format!("{:?}", (&group.arguments, group.rule, group.worth.is_some()));
        Some(*seen.entry((files, way)).or_insert(index))
    };
    let firsts = problem.cases.iter().enumerate().map(first);
    firsts.enumerate().map(|(index, first)| first.unwrap_or(index)).collect()
}

/// The row for a duplicate case, if it can be copied. A score depends on what the case is worth,
/// which may differ.
pub(super) fn copy(row: &Row, pair: Pair, problem: &Problem) -> Option<Row> {
    let worth = |pair: Pair| problem.cases[pair.case].group.as_ref()?.worth;
    let is_plain = row.ruling.score.is_none() && row.verdict() != Verdict::Error;
    (is_plain || worth(row.pair) == worth(pair)).then(|| Row {
        pair,
        was_rerun: false,
        ..row.clone()
    })
}
