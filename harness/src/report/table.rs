//! Columns that line up on screen, whatever script or colour their text is in.

use console::{Alignment, measure_text_width, pad_str};
use std::io::{self, Write};

/// `layout` has `<` or `>` for each column. A row's last cell may run on past its column.
pub fn write(
    out: &mut dyn Write,
    indent: usize,
    layout: &str,
    rows: &[Vec<String>],
) -> io::Result<()> {
    lines(layout, rows).iter().try_for_each(|line| writeln!(out, "{:indent$}{line}", ""))
}

pub fn lines(layout: &str, rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| {
        let bounded = rows.iter().filter(|row| column + 1 < row.len() || row.len() == layout.len());
        bounded
            .filter_map(|row| row.get(column))
            .map(|cell| measure_text_width(cell))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..layout.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let mut line = String::new();
        for (column, (cell, side)) in row.iter().zip(layout.chars()).enumerate() {
            let runs_on = column + 1 == row.len() && row.len() < layout.len();
            let side = if side == '>' && !runs_on { Alignment::Right } else { Alignment::Left };
            line += &pad_str(cell, widths[column], side, None);
            line += if widths[column] > 0 { "  " } else { "" };
        }
        line.trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(layout: &str, rows: &[&[&str]]) -> Vec<String> {
        let cells = |row: &&[&str]| row.iter().map(|cell| cell.to_string()).collect();
        lines(layout, &rows.iter().map(cells).collect::<Vec<_>>())
    }

    #[test]
    fn wide_letters_take_two_columns_and_colour_none() {
        let lines = table("<>", &[&["한글", "1"], &["\x1b[31ma\x1b[0m", "100"]]);
        assert_eq!(lines, ["한글    1", "\x1b[31ma\x1b[0m     100"]);
    }

    #[test]
    fn the_end_of_a_short_row_widens_no_column() {
        let lines = table("<>>", &[&["a", "1", "2"], &["b", "was not run"]]);
        assert_eq!(lines, ["a  1  2", "b  was not run"]);
    }
}
