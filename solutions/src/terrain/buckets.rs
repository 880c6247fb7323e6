//! Kruskal on the cells, with most steps settled beforehand and a counting sort for the rest.
//!
//! Two local rules need no order. The steepest step around a 2 x 2 square closes a cycle of gentler
//! ones, so the tree does not have it. The gentlest step out of a cell is the best way to reach
//! that cell, so the tree does. On random land they leave about a quarter of the steps, and as
//! climbs are small, counting sorts those in linear time.
//!
//! Read `kruskal` first: this one is tuned for speed. On random land the processor cannot predict
//! a branch, so the loops avoid them. They compute both results and select one, and use `&` and `|`
//! for `&&` and `||`. Working a whole row at a time lets the compiler use vector instructions.
//!
//! O(cells + H) space and nearly that time, where H is the steepest climb.

use crate::grid::Shape;
use std::hint::select_unpredictable;

/// A step is one number: its climb, above `2 * cell + is_down`. No two are equal, so the two rules
/// never disagree about a tie.
type Step = u32;
const PLACE_BITS: u32 = 18;
/// Off the edge of the land.
const NO_STEP: Step = Step::MAX;

/// # Panics
/// Beyond 131,071 cells, or heights in `0..16383`.
pub fn solution(land: &[Vec<i32>], height: i32) -> i64 {
    let Shape { rows, columns } = Shape::of(land);
    let cells = rows * columns;
    assert!(cells < 1 << (PLACE_BITS - 1), "the land is too large");
    assert!(
        land.iter().all(|row| row.iter().fold(true, |fits, it| fits & (0..16383).contains(it)))
    );
    if cells < 2 {
        return 0;
    }
    let (parents, gentlest_cost, open) = settle(land, columns, height);
    let mut connected = Forest::new(parents);
    let cost_if_needed = |step: Step| {
        let (first, second) = ends(step, columns);
        i64::from(u32::from(connected.join(first, second)) * cost(step, height))
    };
    gentlest_cost + by_climb(&open).into_iter().map(cost_if_needed).sum::<i64>()
}

fn ends(step: Step, columns: usize) -> (u32, u32) {
    let cell = step % (1 << PLACE_BITS) / 2;
    (cell, cell.wrapping_add(select_unpredictable(step & 1 == 0, 1, columns as u32)))
}

fn cost(step: Step, height: i32) -> u32 {
    Some(step >> PLACE_BITS).filter(|&climb| climb as i32 > height).unwrap_or(0)
}

/// One row's steps, with a `NO_STEP` at each end, and each of its cells' gentlest.
struct Row {
    right: Vec<Step>,
    down: Vec<Step>,
    gentlest: Vec<Step>,
}

impl Row {
    fn new(land: &[Vec<i32>], index: usize, above: &[Step]) -> Self {
        let columns = above.len() - 2;
        let here = land.get(index).map_or(&[][..], Vec::as_slice);
        let steps = |to: &[i32], is_down: u32| {
            let mut steps = vec![NO_STEP; columns + 2];
            let mut place = 2 * (index * columns) as u32 + is_down;
            for (step, (from, to)) in steps[1..].iter_mut().zip(here.iter().zip(to)) {
                // Wrapping, as an overflow check would keep this loop from being vectorised.
                *step = from.wrapping_sub(*to).unsigned_abs() << PLACE_BITS | place;
                place = place.wrapping_add(2);
            }
            steps
        };
        let right = steps(here.get(1..).unwrap_or_default(), 0);
        let down = steps(land.get(index + 1).map_or(&[], Vec::as_slice), 1);
        let around = together([&right, &right[1..], &above[1..], &down[1..]]);
        let gentlest = around.map(|[a, b, c, d]| a.min(b).min(c.min(d))).collect();
        Self { right, down, gentlest }
    }
}

/// Four rows side by side, in a form that the compiler turns into vector instructions.
fn together([a, b, c, d]: [&[Step]; 4]) -> impl Iterator<Item = [Step; 4]> {
    a.iter().zip(b).zip(c.iter().zip(d)).map(|((a, b), (c, d))| [*a, *b, *c, *d])
}

/// The forest of gentlest steps, what it costs, and the steps that neither rule settles.
fn settle(land: &[Vec<i32>], columns: usize, height: i32) -> (Vec<u32>, i64, Vec<Step>) {
    let (mut parents, mut total) = (Vec::with_capacity(land.len() * columns), 0);
    let (mut open, mut count) = (vec![0; 2 * land.len() * columns + 1], 0);
    let mut steepest_above = vec![NO_STEP; columns + 2];
    let mut row = Row::new(land, 0, &steepest_above);
    for index in 0..land.len() {
        let below = Row::new(land, index + 1, &row.down);
        let (own, beside, under) =
            (&row.gentlest[..columns], &row.gentlest[1..], &below.gentlest[..]);

        // Two cells that choose each other share the step, and the first is their root.
        let choices = || {
            together([own, beside, under, own])
                .map(|[own, beside, under, _]| (own, (own == beside) | (own == under)))
        };
        let first_cell = parents.len() as u32;
        parents.extend(choices().enumerate().map(|(at, (step, is_root))| {
            let (cell, (first, second)) = (first_cell.wrapping_add(at as u32), ends(step, columns));
            select_unpredictable(is_root, cell, first ^ second ^ cell)
        }));
        let costs =
            choices().map(|(step, is_root)| select_unpredictable(is_root, 0, cost(step, height)));
        total += i64::from(costs.fold(0, u32::wrapping_add));

        // At the edge this is NO_STEP, which rules that non-step out as well.
        let squares = together([&row.right, &below.right, &row.down, &row.down[1..]]);
        let steepest: Vec<Step> = squares.map(|[a, b, c, d]| a.max(b).max(c.max(d))).collect();
        for (steps, settling) in [
            (&row.right[1..], [own, beside, &steepest[1..], &steepest_above[1..]]),
            (&row.down[1..], [own, under, &steepest[1..], &steepest]),
        ] {
            let is_open = |(&step, [a, b, c, d]): (&Step, [Step; 4])| {
                (step != a) & (step != b) & (step != c) & (step != d)
            };
            let marks: Vec<bool> = steps.iter().zip(together(settling)).map(is_open).collect();
            for (&step, is_open) in steps.iter().zip(marks) {
                // Writing first and advancing after keeps an unpredictable branch out of the loop.
                open[count] = step;
                count += usize::from(is_open);
            }
        }
        (row, steepest_above) = (below, steepest);
    }
    open.truncate(count);
    (parents, total, open)
}

fn by_climb(steps: &[Step]) -> Vec<Step> {
    let climb = |step: &Step| (step >> PLACE_BITS) as usize;
    let mut next = vec![0u32; steps.iter().map(climb).max().map_or(0, |steepest| steepest + 1)];
    steps.iter().for_each(|step| next[climb(step)] += 1);
    next.iter_mut().fold(0, |start, slot| start + std::mem::replace(slot, start));
    let mut sorted = vec![0; steps.len()];
    for step in steps {
        sorted[next[climb(step)] as usize] = *step;
        next[climb(step)] += 1;
    }
    sorted
}

/// Union-find like [`DisjointSets`](crate::disjoint_sets::DisjointSets), but it starts from trees,
/// takes 5 bytes a member to stay in the cache, and hardly branches.
struct Forest {
    parent: Vec<u32>,
    /// A bound on how much deeper joins have made each root's tree.
    rank: Vec<u8>,
}

impl Forest {
    /// A root is its own parent.
    fn new(mut parent: Vec<u32>) -> Self {
        // One pass in order flattens most trees, far more cheaply than searches at random would.
        for member in 0..parent.len() {
            parent[member] = (0..4).fold(member as u32, |at, _| parent[at as usize]);
        }
        Self { rank: vec![0; parent.len()], parent }
    }

    /// Tells whether the two were apart.
    #[inline]
    fn join(&mut self, first: u32, second: u32) -> bool {
        let (first, second) = (self.root(first), self.root(second));
        // Joining a set to itself changes nothing, so that case needs no branch.
        let (were_apart, first_is_lower) = (first != second, self.rank[first] < self.rank[second]);
        let small = select_unpredictable(first_is_lower, first, second);
        // Exclusive or cancels `small`, which leaves the other one.
        let large = first ^ second ^ small;
        self.parent[small] = large as u32;
        self.rank[large] = self.rank[large].max(self.rank[small] + u8::from(were_apart));
        were_apart
    }

    #[inline]
    fn root(&mut self, member: u32) -> usize {
        // Most members are this near their root, and two blind steps beat a mispredicted branch.
        let mut at = self.parent[self.parent[member as usize] as usize] as usize;
        while self.parent[at] as usize != at {
            self.parent[at] = self.parent[self.parent[at] as usize];
            at = self.parent[at] as usize;
        }
        self.parent[member as usize] = at as u32;
        at
    }
}
