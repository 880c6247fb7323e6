//! The subtasks that solutions have failed in so far, and the runs that this makes needless.

use super::{Lineup, Pair};
use base::verdict::Verdict;
use problem::{Demand, Problem, Solution, Subtask};
use std::collections::{HashMap, HashSet};

/// A case's place in a subtask that holds it.
struct Seat {
    subtask: usize,
    position: usize,
    is_lost_by_one_failure: bool,
    stops_early: bool,
}

/// Indices of a lineup, and of a solution and a subtask in it.
type Attempt = (usize, usize, usize);

pub(super) struct Losses {
    /// For each lineup and case.
    seats: Vec<Vec<Vec<Seat>>>,
    lost: HashSet<Attempt>,
    /// The position of the first declared failure, in a subtask that stops there.
    ends: HashMap<Attempt, usize>,
}

impl Losses {
    pub fn new(lineups: &[Lineup]) -> Self {
        let seats = lineups.iter().map(|lineup| seats(lineup.problem())).collect();
        Self { seats, lost: HashSet::new(), ends: HashMap::new() }
    }

    pub fn record(&mut self, pair: Pair, solution: &Solution, verdict: Verdict) {
        if !verdict.is_failure() || verdict == Verdict::Partial {
            return;
        }
        for seat in &self.seats[pair.lineup][pair.case] {
            let attempt = (pair.lineup, pair.solution, seat.subtask);
            if seat.is_lost_by_one_failure {
                self.lost.insert(attempt);
            }
            if seat.stops_early && is_declared(solution, verdict) {
                let end = self.ends.entry(attempt).or_insert(seat.position);
                *end = seat.position.min(*end);
            }
        }
    }

    /// It can no longer change the score.
    pub fn is_lost(&self, pair: Pair) -> bool {
        self.everywhere(pair, |attempt, _| self.lost.contains(&attempt))
    }

    /// The package's own judge would not have come to it.
    pub fn is_past_the_end(&self, pair: Pair) -> bool {
        self.everywhere(pair, |attempt, at| self.ends.get(&attempt).is_some_and(|end| *end < at))
    }

    fn everywhere(&self, pair: Pair, holds: impl Fn(Attempt, usize) -> bool) -> bool {
        let seats = &self.seats[pair.lineup][pair.case];
        let holds = |seat: &Seat| holds((pair.lineup, pair.solution, seat.subtask), seat.position);
        !seats.is_empty() && seats.iter().all(holds)
    }
}

/// A failure that is only permitted will not do, as the required one may come later.
fn is_declared(solution: &Solution, verdict: Verdict) -> bool {
    let waits = |demand: &Demand| match demand {
        Demand::Gets(any, _) => !any.contains(&verdict),
        _ => matches!(demand, Demand::IsTold(..)),
    };
    let expectation = solution.expectation.as_ref();
    expectation.is_some_and(|it| it.permitted.contains(&verdict) && !it.demands.iter().any(waits))
}

fn seats(problem: &Problem) -> Vec<Vec<Seat>> {
    let mut by_name = HashMap::<&str, Vec<Seat>>::new();
    for (index, subtask) in problem.scoring.iter().flat_map(Subtask::all).enumerate() {
        for (position, (name, _)) in subtask.cases().enumerate() {
            by_name.entry(name).or_default().push(Seat {
                subtask: index,
                position,
                is_lost_by_one_failure: subtask.is_lost_by_one_failure(),
                stops_early: subtask.stops_early,
            });
        }
    }
    problem.cases.iter().map(|case| by_name.remove(&*case.name).unwrap_or_default()).collect()
}
