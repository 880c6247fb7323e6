//! Time against size on logarithmic axes, where a power of n is a straight line.

use base::text::units;
use base::text::words::grouped;
use colored::{Color, ColoredString, Colorize};
use judge::compare::Curve;
use std::io::{self, Write};

const ROWS: usize = 15;
const MARGIN: usize = 9;

/// A shape as well as a colour, so that the plot reads without colour.
pub fn mark(index: usize) -> ColoredString {
    let colours =
        [Color::Cyan, Color::Yellow, Color::Magenta, Color::Green, Color::Blue, Color::Red];
    ["●", "▲", "■", "◆", "×", "+", "○"][index % 7].color(colours[index % colours.len()])
}

/// Draws nothing unless some curve has two points.
pub fn write(out: &mut dyn Write, curves: &[Curve], width: usize) -> io::Result<()> {
    if curves.iter().all(|curve| curve.points.len() < 2) {
        return Ok(());
    }
    let extent = |axis: fn(&(f64, f64)) -> f64| {
        let values = curves.iter().flat_map(|curve| &curve.points).map(axis);
        values.fold((f64::INFINITY, 0.0f64), |(low, high), value| (low.min(value), high.max(value)))
    };
    let sizes = extent(|point| point.0);
    let times = extent(|point| point.1);
    let columns = width - MARGIN - 4;
    let place = |value: f64, (low, high): (f64, f64), cells: usize| {
        (value / low).ln() / (high / low).ln() * (cells - 1) as f64
    };
    let cell = |&(size, time): &(f64, f64)| (place(size, sizes, columns), place(time, times, ROWS));

    let mut canvas = vec![vec![" ".normal(); columns]; ROWS];
    for (index, curve) in curves.iter().enumerate() {
        for pair in curve.points.windows(2) {
            let ((x0, y0), (x1, y1)) = (cell(&pair[0]), cell(&pair[1]));
            for x in (x0.ceil() as usize..x1 as usize).filter(|x| x % 2 == 0) {
                let mut dot = mark(index);
                dot.input = "·".into();
                canvas[(y0 + (y1 - y0) * (x as f64 - x0) / (x1 - x0)).round() as usize][x] = dot;
            }
        }
    }
    for (index, curve) in curves.iter().enumerate() {
        for (x, y) in curve.points.iter().map(cell) {
            canvas[y.round() as usize][x.round() as usize] = mark(index);
        }
    }
    for (row, cells) in canvas.iter().enumerate().rev() {
        let time = times.0 * (times.1 / times.0).powf(row as f64 / (ROWS - 1) as f64);
        let label = if row % (ROWS / 2) == 0 { units::nanoseconds(time) } else { String::new() };
        let line: String = cells.iter().map(ToString::to_string).collect();
        writeln!(out, "{}{}", format!("{label:>MARGIN$} │").dimmed(), line.trim_end())?;
    }
    let first = format!("n = {}", grouped(sizes.0 as u64));
    let last = grouped(sizes.1 as u64);
    let axis = format!(
        "{:MARGIN$} └{}\n{:MARGIN$}  {first}{last:>3$}",
        "",
        "─".repeat(columns),
        "",
        columns.saturating_sub(first.len())
    );
    writeln!(out, "{}\n", axis.dimmed())
}
