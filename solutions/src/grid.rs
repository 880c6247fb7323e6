//! A rectangle of cells and the steps between them.

use std::ops::{Index, IndexMut};

/// A cell's row and column.
pub type Cell = (usize, usize);

/// The extent of a rectangle.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
}

impl Shape {
    /// The shape of `rows`, which must all be equally long.
    pub fn of<T>(rows: &[impl AsRef<[T]>]) -> Self {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        Self { rows: rows.len(), columns }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (row, column)))
    }

    /// The cells that share a side with this one: below, above, right, left.
    pub fn neighbours(self, (row, column): Cell) -> impl Iterator<Item = Cell> {
        // A step off the top or the left wraps to a huge index, so one test covers both sides.
        [
            (row + 1, column),
            (row.wrapping_sub(1), column),
            (row, column + 1),
            (row, column.wrapping_sub(1)),
        ]
        .into_iter()
        .filter(move |&(row, column)| row < self.rows && column < self.columns)
    }
}

/// A value for each cell of a [`Shape`].
pub struct Grid<T> {
    columns: usize,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn filled(shape: Shape, value: T) -> Self {
        Self { columns: shape.columns, values: vec![value; shape.rows * shape.columns] }
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, (row, column): Cell) -> &T {
        &self.values[row * self.columns + column]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, (row, column): Cell) -> &mut T {
        &mut self.values[row * self.columns + column]
    }
}
