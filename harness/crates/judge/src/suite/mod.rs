//! Every chosen solution on every chosen case, in parallel.

mod bounds;
mod judging;
mod lineup;
mod losses;
mod plan;
pub mod reference;
mod results;
mod standing;
mod tally;
mod time_limit;
mod twins;

pub use lineup::{Lineup, prepare};
pub use plan::Plan;
pub use results::{Detail, Results, Row};
pub use standing::Standing;
pub use tally::Tally;
pub use time_limit::infer_time_limit;

use anyhow::Result;
use judging::Shortcuts;
use std::collections::HashMap;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub fail_fast: bool,
    pub shard: Option<Shard>,
    /// Keep every answer that was not accepted, to be compared with the others.
    pub keep_answers: bool,
    /// Keep the debug text of the runs that pass.
    pub keep_logs: bool,
}

/// Indices of a lineup, and of a solution and a case in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    pub lineup: usize,
    pub solution: usize,
    pub case: usize,
}

/// Passes that are known already, by the solution's path and the input's.
type Timed = HashMap<(PathBuf, problem::CaseText), Row>;

/// Judges some of the [`pairs`], starting them in the order given.
pub fn run<'a>(
    lineups: &'a [Lineup<'a>],
    pairs: Vec<Pair>,
    options: Options,
) -> Result<Results<'a>> {
    judging::run(lineups, pairs, options, Shortcuts::default())
}

/// In natural order. Shards take turns, so each gets its share of every slow solution.
pub fn pairs(lineups: &[Lineup], shard: Option<Shard>) -> Vec<Pair> {
    let all = lineups.iter().enumerate().flat_map(|(lineup, one)| {
        let cases = one.problem().cases.len();
        (0..one.runners.len())
            .flat_map(move |solution| (0..cases).map(move |case| Pair { lineup, solution, case }))
    });
    let Shard { index, count } = shard.unwrap_or(Shard { index: 1, count: 1 });
    all.skip(index - 1).step_by(count).collect()
}
