//! Draws a wrong tree beside the right one, or the calls that led to a wrong result.

use base::text::printable;
use check::{DrawnTree, MethodCall, Picture};
use colored::{Color, Colorize};
use console::{Alignment, measure_text_width, pad_str, truncate_str};
use std::io::{self, Write};

const GAP: usize = 6;

/// Returns whether the picture shows all that a diff would.
pub fn write(out: &mut dyn Write, picture: &Picture, width: usize) -> io::Result<bool> {
    let lines = match picture {
        Picture::Calls(calls) => call_lines(calls, width - 4),
        Picture::Trees(trees) => tree_lines(trees, width - 4),
    };
    if !lines.is_empty() {
        writeln!(out)?;
    }
    lines.iter().try_for_each(|line| writeln!(out, "  {}", line.trim_end()))?;
    Ok(matches!(picture, Picture::Trees(_)) && !lines.is_empty())
}

fn call_lines(calls: &[MethodCall], width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut next = 0;
    let last = calls.last().map_or(0, |call| call.number);
    let digits = last.to_string().len();
    for MethodCall { number, text, result } in calls {
        if *number > next {
            lines.push(format!("  {:>digits$}", "⋮").dimmed().to_string());
        }
        next = number + 1;
        let result = if result.is_empty() { String::new() } else { format!(" → {result}") };
        let text = format!("{text}{result}");
        let text = truncate_str(&text, width - digits - 4, "…");
        lines.push(match *number == last {
            true => format!("> {number:>digits$}  {text}").red().bold().to_string(),
            false => format!("  {}  {text}", format!("{number:>digits$}").dimmed()),
        });
    }
    lines
}

/// Side by side, or one above the other, or not at all, as the width allows.
fn tree_lines([expected, actual]: &[DrawnTree; 2], width: usize) -> Vec<String> {
    let sides = [draw(expected, "expected", Color::Green), draw(actual, "got", Color::Red)];
    let [left, right] = sides
        .each_ref()
        .map(|rows| rows.iter().map(|row| measure_text_width(row)).max().unwrap_or(0));
    if left + GAP + right > width {
        return if left.max(right) > width { Vec::new() } else { sides.concat() };
    }
    let row = |index: usize| {
        let [first, second] =
            sides.each_ref().map(|rows| rows.get(index).map_or("", String::as_str));
        format!("{}{second}", pad_str(first, left + GAP, Alignment::Left, None))
    };
    (0..sides[0].len().max(sides[1].len())).map(row).collect()
}

/// A title, then a row for each level. Each node has columns of its own, in left-to-right order.
fn draw(tree: &DrawnTree, title: &str, colour: Color) -> Vec<String> {
    let mut drawing =
        Drawing { tree, colour, rows: vec![title.color(colour).to_string()], used: 0 };
    drawing.place(0, 1);
    drawing.rows
}

struct Drawing<'a> {
    tree: &'a DrawnTree,
    colour: Color,
    rows: Vec<String>,
    /// The columns that the nodes so far have taken.
    used: usize,
}

impl Drawing<'_> {
    /// Draws a subtree, and gives the column of its root's middle.
    fn place(&mut self, index: usize, level: usize) -> usize {
        let node = &self.tree.nodes[index];
        let label = match printable(node.value.to_string()) {
            text if index == self.tree.marked => {
                format!("[{text}]").color(self.colour).bold().reversed().to_string()
            }
            text => text,
        };
        let left = node.children[0].map(|child| self.place(child, level + 1));
        let start = self.used;
        let length = measure_text_width(&label);
        self.used += length + 1;
        let right = node.children[1].map(|child| self.place(child, level + 1));

        self.rows.resize(self.rows.len().max(level + 1), String::new());
        let row = &mut self.rows[level];
        *row += &" ".repeat(left.unwrap_or(start) - measure_text_width(row));
        let to_left = left.map(|column| format!("┌{}", "─".repeat(start - column - 1)));
        let to_right = right.map(|column| format!("{}┐", "─".repeat(column - start - length)));
        let [to_left, to_right] = [to_left, to_right]
            .map(|line| line.map(|line| line.dimmed().to_string()).unwrap_or_default());
        *row += &format!("{to_left}{label}{to_right}");
        start + length / 2
    }
}
