//! The breadth-first search as it was published. **It is wrong**, and is kept to be caught.
//!
//! All the people in a room share one `visited` grid. Here the first person's search marks the
//! table between the other two, who then never see each other, and the room scores 1 instead of 0:
//!
//! ```text
//! OPOOO
//! OOOOO
//! POPOO
//! OOOOO
//! OOOOO
//! ```
//!
//! O(cells) time and space for a room.

use crate::grid::{Grid, Shape};
use std::collections::VecDeque;

pub fn solution(places: &[Vec<String>]) -> Vec<i32> {
    places.iter().map(|room| i32::from(seems_safe(room))).collect()
}

fn seems_safe(room: &[String]) -> bool {
    let shape = Shape::of::<u8>(room);
    // Zero for a cell not yet visited, else one more than its distance from a person.
    let mut visited = Grid::filled(shape, 0u8);
    let mut queue = VecDeque::new();

    for (row, column) in shape.cells() {
        if room[row].as_bytes()[column] == b'P' {
            visited[(row, column)] = 1;
            queue.push_back((row, column));
        }
        while let Some(cell) = queue.pop_front() {
            for next in shape.neighbours(cell) {
                match room[next.0].as_bytes()[next.1] {
                    b'X' => {}
                    _ if visited[next] != 0 => {}
                    b'P' => return false,
                    _ => {
                        visited[next] = visited[cell] + 1;
                        if visited[next] <= 2 {
                            queue.push_back(next);
                        }
                    }
                }
            }
        }
    }
    true
}
