//! The reference: Prim's algorithm on the cells themselves.
//!
//! Give a free step the cost 0, and the answer is a minimum spanning tree of the whole grid. It
//! needs no regions and no union-find, and shares no code with the solutions that it checks.
//!
//! Takes any rectangle. O(cells log cells) time, O(cells) space.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub fn solution(land: &[Vec<i32>], height: i32) -> i64 {
    let mut reached: Vec<Vec<bool>> = land.iter().map(|row| vec![false; row.len()]).collect();
    let mut frontier = BinaryHeap::from([Reverse((0, 0usize, 0usize))]);
    let mut total = 0;

    while let Some(Reverse((cost, row, column))) = frontier.pop() {
        match reached.get_mut(row).and_then(|cells| cells.get_mut(column)) {
            Some(cell) if !*cell => *cell = true,
            _ => continue,
        }
        total += i64::from(cost);
        for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let (y, x) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if reached.get(y).and_then(|cells| cells.get(x)) == Some(&false) {
                let climb = (land[y][x] - land[row][column]).abs();
                frontier.push(Reverse((if climb > height { climb } else { 0 }, y, x)));
            }
        }
    }
    total
}
