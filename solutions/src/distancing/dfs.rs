//! Depth-first search from each person, within Manhattan distance 2 of them.
//!
//! Inside that diamond every walk from the centre starts through a side neighbour, and the outer
//! cells touch only those neighbours. So whatever the search reaches is at most two steps away,
//! and it need not count them. As in `bfs`, each person has visited marks of their own.
//!
//! Takes any rectangle. O(cells) time and space for a room, as a search sees at most 13 cells.

use crate::grid::{Cell, Grid, Shape};

pub fn solution(places: &[Vec<String>]) -> Vec<i32> {
    places.iter().map(|room| i32::from(is_safe(room))).collect()
}

fn is_safe(room: &[String]) -> bool {
    let shape = Shape::of::<u8>(room);
    let mut search = Search { room, shape, visited_by: Grid::filled(shape, None) };
    !shape.cells().any(|cell| search.seat(cell) == b'P' && search.meets_another(cell, cell))
}

struct Search<'a> {
    room: &'a [String],
    shape: Shape,
    visited_by: Grid<Option<Cell>>,
}

impl Search<'_> {
    fn seat(&self, (row, column): Cell) -> u8 {
        self.room[row].as_bytes()[column]
    }

    fn meets_another(&mut self, person: Cell, cell: Cell) -> bool {
        self.visited_by[cell] = Some(person);
        self.shape.neighbours(cell).any(|next| {
            person.0.abs_diff(next.0) + person.1.abs_diff(next.1) <= 2
                && self.seat(next) != b'X'
                && self.visited_by[next] != Some(person)
                && (self.seat(next) == b'P' || self.meets_another(person, next))
        })
    }
}
