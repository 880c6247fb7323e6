//! The report of `list`.

use super::table;
use base::text::words::grouped;
use base::text::{printable, units};
use colored::Colorize;
use problem::{Problem, Selected, Solution};
use std::io::{self, Write};

pub fn write(out: &mut dyn Write, problems: &[Selected], verbose: bool) -> io::Result<()> {
    let head = ["problem", "cases", "time", "memory", "solutions", "layout"];
    let mut rows = vec![head.map(|title| title.dimmed().to_string()).to_vec()];
    rows.extend(problems.iter().map(row));
    let alignments = if verbose { "<>>><<" } else { "<>>><" };
    rows.iter_mut().for_each(|row| row.truncate(alignments.len()));
    table::write(out, 0, alignments, &rows)
}

fn row(Selected { problem, chosen, home, .. }: &Selected) -> Vec<String> {
    let solutions: Vec<String> =
        chosen.iter().map(|solution| describe(solution, problem)).collect();
    let unjudged = problem.cases.iter().filter(|case| case.expected.is_none()).count();
    let remark = if unjudged > 0 && !problem.settings.does_without_expected() {
        format!("({unjudged} unjudged) ")
    } else {
        String::new()
    };
    vec![
        printable(&problem.name).bold().to_string(),
        format!("{}{}", remark.yellow(), grouped(problem.cases.len() as u64)),
        match problem.calibration {
            Some(_) => "inferred".into(),
            None => units::duration(problem.settings.time()),
        },
        units::size(problem.settings.memory()),
        if solutions.is_empty() { "none".dimmed().to_string() } else { solutions.join(", ") },
        home.layout.clone(),
    ]
}

fn describe(solution: &Solution, problem: &Problem) -> String {
    let is_reference =
        problem.settings.reference.as_ref().is_some_and(|name| solution.is_called(name));
    let role = match solution.expectation.as_ref().and_then(|expected| expected.demands.first()) {
        Some(demand) => format!(
            " ({})",
            demand.verdict().map_or(super::scores::declared(demand), |verdict| verdict.to_string())
        ),
        None if is_reference => " (reference)".into(),
        None => String::new(),
    };
    format!("{}{}", printable(&solution.name), role.dimmed())
}
