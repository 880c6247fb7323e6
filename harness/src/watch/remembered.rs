//! What a watch remembers between runs, so that it judges only what a save can have changed.

use crate::base::files;
use crate::base::text::hash;
use crate::build::Built;
use crate::suite::{Lineup, Pair, Results, Row};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Remembered {
    /// By a hash of everything that the verdict depends on.
    rows: HashMap<u128, Row>,
    /// By a hash of the pair's names alone, which outlasts a change.
    failed: HashSet<u128>,
}

/// Every pair of a run, with its two hashes.
pub struct Recalled(Vec<(Pair, u128, u128)>);

impl Remembered {
    /// Takes out of `pairs` those whose verdicts still stand, and moves last time's failures first.
    pub(super) fn recall(&self, lineups: &[Lineup], pairs: &mut Vec<Pair>) -> Recalled {
        let program = |built: &Built| {
            let stamps: Vec<_> = built.inputs.iter().map(|path| files::stamp(path)).collect();
            hash(&(&built.program.words, &built.program.environment, stamps))
        };
        let runners = |lineup: &Lineup| -> Vec<u128> {
            let referees: Vec<u128> = lineup.judge.referees().map(program).collect();
            let setting = (format!("{:?}", lineup.problem().settings), referees);
            let built = lineup.runners.iter().map(|runner| {
                runner
                    .as_ref()
                    .map(|it| program(&it.built))
                    .map_err(|it| it.ruling.reason.to_string())
            });
            built.map(|built| hash(&(&setting, built))).collect()
        };
        let runners: Vec<Vec<u128>> = lineups.iter().map(runners).collect();
        let identify = |pair: Pair| {
            let lineup = &lineups[pair.lineup];
            let case = &lineup.problem().cases[pair.case];
            let names = hash(&(&lineup.selected.chosen[pair.solution].name, &case.input));
            let stamps = (files::stamp(&case.input), case.expected.as_deref().map(files::stamp));
            (
                pair,
                hash(&(
                    names,
                    runners[pair.lineup][pair.solution],
                    stamps,
                    format!("{:?}", case.group),
                )),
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

    /// Adds the standing rows to the new ones and remembers them all.
    pub(super) fn merge(&mut self, Recalled(all): Recalled, results: &mut Results) {
        let rows = &mut results.rows;
        let mut fresh: std::collections::BTreeMap<Pair, Row> =
            rows.drain(..).map(|row| (row.pair, row)).collect();
        let (judged, mut old) = (fresh.len(), std::mem::take(&mut self.rows));
        for (pair, key, names) in all {
            let Some(row) = fresh.remove(&pair).or_else(|| old.remove(&key)) else { continue };
            if row.verdict().is_clean() {
                self.failed.remove(&names)
            } else {
                self.failed.insert(names)
            };
            self.rows.insert(key, row.clone());
            rows.push(Row { pair, ..row });
        }
        rows.sort_unstable_by_key(|row| row.pair);
        results.reused = rows.len() - judged;
    }
}
