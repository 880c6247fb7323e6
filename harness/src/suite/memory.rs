//! What a watch remembers between runs, so that it judges only what a save can have changed.

use super::{Contest, Pair, Row};
use crate::base::files;
use crate::base::text::hash;
use crate::build::Built;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Memory {
    /// By a hash of everything that the verdict depends on.
    rows: HashMap<u128, Row>,
    /// By a hash of the pair's names alone, which outlasts a change.
    failed: HashSet<u128>,
}

/// Every pair of a run, with its two hashes.
pub struct Recalled(Vec<(Pair, u128, u128)>);

impl Memory {
    /// Takes out of `pairs` those whose verdicts still stand, and moves last time's failures first.
    pub(super) fn recall(&self, contests: &[Contest], pairs: &mut Vec<Pair>) -> Recalled {
        let program = |built: &Built| {
            let stamps: Vec<_> = built.inputs.iter().map(|path| files::stamp(path)).collect();
            hash(&(&built.program.words, &built.program.environment, stamps))
        };
        let entrants = |contest: &Contest| -> Vec<u128> {
            let referees: Vec<u128> = contest.judge.referees().map(program).collect();
            let setting = (format!("{:?}", contest.problem().settings), referees);
            let built = contest.entrants.iter().map(|entrant| entrant.built.as_ref().map(program));
            built.map(|built| hash(&(&setting, built))).collect()
        };
        let entrants: Vec<Vec<u128>> = contests.iter().map(entrants).collect();
        let identify = |pair: Pair| {
            let contest = &contests[pair.contest];
            let case = &contest.problem().cases[pair.case];
            let names = hash(&(&contest.entrants[pair.entrant].solution.name, &case.input));
            let stamps = (files::stamp(&case.input), case.expected.as_deref().map(files::stamp));
            (
                pair,
                hash(&(names, entrants[pair.contest][pair.entrant], stamps, &case.validator_flags)),
                names,
            )
        };
        let mut all: Vec<_> = pairs.drain(..).map(identify).collect();
        all.sort_by_key(|(_, _, names)| !self.failed.contains(names));
        pairs.extend(
            all.iter().filter(|(_, key, _)| !self.rows.contains_key(key)).map(|(pair, ..)| *pair),
        );
        Recalled(all)
    }

    /// Adds the standing rows to the new ones and remembers them all. Returns how many stood.
    pub(super) fn merge(&mut self, Recalled(all): Recalled, rows: &mut Vec<Row>) -> usize {
        let mut fresh: std::collections::BTreeMap<Pair, Row> =
            rows.drain(..).map(|row| (row.pair, row)).collect();
        let (judged, mut old) = (fresh.len(), std::mem::take(&mut self.rows));
        for (pair, key, names) in all {
            let Some(row) = fresh.remove(&pair).or_else(|| old.remove(&key)) else { continue };
            if row.verdict.is_clean() {
                self.failed.remove(&names)
            } else {
                self.failed.insert(names)
            };
            self.rows.insert(key, row.clone());
            rows.push(Row { pair, ..row });
        }
        rows.len() - judged
    }
}
