//! What `-v` adds to a run's report: a row for every case, with the debug text of those that pass.

use super::{badge, failure, table};
use base::text::printable;
use base::verdict::Verdict;
use colored::Colorize;
use judge::suite::{Results, Row};
use std::io::{self, Write};

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    for summary in results.summaries().filter(|summary| summary.peak().is_some()) {
        let title = format!("{}: {}", summary.problem.name, summary.solution.name);
        writeln!(out, "{}", printable(title).bold())?;
        let cells = |row: &Row| {
            let cost = row.usage.map(super::cost);
            let cost = cost.unwrap_or_default().map(|cell| cell.dimmed().to_string());
            let name = printable(&summary.case(row).name);
            [badge(row.verdict()).to_string(), name].into_iter().chain(cost).collect()
        };
        let lines = table::lines("<<>>", &summary.rows.iter().map(cells).collect::<Vec<_>>());
        for (line, row) in lines.iter().zip(summary.rows) {
            writeln!(out, "  {line}")?;
            if let Some(detail) = row.detail.as_ref().filter(|_| row.verdict() == Verdict::Accepted)
            {
                failure::log(out, &detail.log, usize::MAX)?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
