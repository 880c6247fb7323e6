//! Breadth-first search from each person, two steps deep.
//!
//! A table within reach of one person can also be the only way between two others, so each search
//! needs visited marks of its own. A mark holds the person who left it, which spares clearing them.
//!
//! Takes any rectangle. O(cells) time and space for a room, as a search sees at most 13 cells.

use crate::grid::{Cell, Grid, Shape};
use std::collections::VecDeque;

pub fn solution(places: &[Vec<String>]) -> Vec<i32> {
    places.iter().map(|room| i32::from(is_safe(room))).collect()
}

fn is_safe(room: &[String]) -> bool {
    let shape = Shape::of::<u8>(room);
    let seat = |(row, column): Cell| room[row].as_bytes()[column];
    let mut visited_by = Grid::filled(shape, None);
    let mut queue = VecDeque::new();

    for person in shape.cells().filter(|&cell| seat(cell) == b'P') {
        visited_by[person] = Some(person);
        queue.push_back((person, 0));
        while let Some((cell, steps)) = queue.pop_front() {
            for next in shape.neighbours(cell) {
                if seat(next) == b'X' || visited_by[next] == Some(person) {
                    continue;
                }
                if seat(next) == b'P' {
                    return false;
                }
                visited_by[next] = Some(person);
                if steps + 1 < 2 {
                    queue.push_back((next, steps + 1));
                }
            }
        }
    }
    true
}
