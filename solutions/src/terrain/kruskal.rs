//! BFS regions, then Kruskal.
//!
//! Cells joined by free steps act as one place. Label those regions, and the cheapest ladders that
//! connect them are a minimum spanning tree of the graph of regions. Each call has its own list of
//! edges: the published C++ has a global one, which spoils every call after the first.
//!
//! Takes any rectangle. O(cells log cells) time for the sort, O(cells) space.

use crate::disjoint_sets::DisjointSets;
use crate::grid::{Grid, Shape};
use std::collections::VecDeque;

const UNLABELLED: u32 = u32::MAX;

struct Ladder {
    cost: u32,
    from: u32,
    to: u32,
}

pub fn solution(land: &[Vec<i32>], height: i32) -> i64 {
    let (region, count) = label_regions(land, height);
    let mut ladders = ladders_between(land, &region);
    ladders.sort_unstable_by_key(|ladder| ladder.cost);

    let mut connected = DisjointSets::new(count as usize);
    ladders
        .iter()
        .filter(|ladder| connected.join(ladder.from as usize, ladder.to as usize))
        .map(|ladder| i64::from(ladder.cost))
        .sum()
}

/// Each cell's region, and how many regions there are.
fn label_regions(land: &[Vec<i32>], height: i32) -> (Grid<u32>, u32) {
    let shape = Shape::of(land);
    let mut region = Grid::filled(shape, UNLABELLED);
    let mut count = 0;
    let mut queue = VecDeque::new();

    for start in shape.cells() {
        if region[start] != UNLABELLED {
            continue;
        }
        region[start] = count;
        queue.push_back(start);
        while let Some(cell) = queue.pop_front() {
            for next in shape.neighbours(cell) {
                let climb = (land[cell.0][cell.1] - land[next.0][next.1]).abs();
                if climb <= height && region[next] == UNLABELLED {
                    region[next] = count;
                    queue.push_back(next);
                }
            }
        }
        count += 1;
    }
    (region, count)
}

fn ladders_between(land: &[Vec<i32>], region: &Grid<u32>) -> Vec<Ladder> {
    let shape = Shape::of(land);
    let mut ladders = Vec::with_capacity(2 * shape.rows * shape.columns);
    for cell in shape.cells() {
        // Each border is seen from both sides; taking the one from the lower label lists it once.
        for next in shape.neighbours(cell).filter(|&next| region[cell] < region[next]) {
            let cost = land[cell.0][cell.1].abs_diff(land[next.0][next.1]);
            ladders.push(Ladder { cost, from: region[cell], to: region[next] });
        }
    }
    ladders
}
