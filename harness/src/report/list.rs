//! The report of `list`.

use super::table;
use base::text::words::grouped;
use base::text::{printable, units};
use colored::Colorize;
use problem::{Problem, Solution};
use std::io::{self, Write};

pub fn write(out: &mut dyn Write, problems: &[Problem]) -> io::Result<()> {
    let head =
        ["problem", "cases", "time", "memory", "solutions"].map(|it| it.dimmed().to_string());
    let rows = problems.iter().map(|problem| {
        let solutions: Vec<String> =
            problem.solutions.iter().map(|it| describe(it, problem)).collect();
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
        ]
    });
    table::write(out, 0, "<>>><", &[head.into()].into_iter().chain(rows).collect::<Vec<_>>())
}

fn describe(solution: &Solution, problem: &Problem) -> String {
    let is_reference =
        problem.settings.reference.as_ref().is_some_and(|name| solution.is_called(name));
    let role = match solution.expectation.as_ref().and_then(|it| it.demands.first()) {
        Some(demand) => format!(
            " ({})",
            demand.verdict().map_or(super::scores::declared(demand), |it| it.to_string())
        ),
        None if is_reference => " (reference)".into(),
        None => String::new(),
    };
    format!("{}{}", printable(&solution.name), role.dimmed())
}
