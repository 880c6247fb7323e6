//! Scores in the report of `run`: each group's, the total, and what was declared.

use super::{badge, table};
use base::text::words::number;
use base::text::words::{counted, grouped, listed};
use base::text::{printable, quoted};
use base::verdict::Verdict;
use colored::Colorize;
use judge::suite::{SolutionSummary, SubtaskResult};
use problem::{Demand, Objective, Scope};
use std::io::{self, Write};

const WORST_SHOWN: usize = 3;

fn points(subtask_result: &SubtaskResult) -> String {
    let full = subtask_result.subtask.full_score().map(|full| format!("/{}", number(full)));
    subtask_result.points().map_or("?".into(), number) + &full.unwrap_or_default()
}

/// A block for each solution that was run, if the problem gives scores.
pub(super) fn write(out: &mut dyn Write, summaries: &[SolutionSummary]) -> io::Result<()> {
    for summary in summaries.iter().filter(|summary| summary.peak().is_some()) {
        let name = printable(&summary.solution.name).bold();
        if let Some(subtask_result) = &summary.subtask_result {
            let groups = subtask_result.groups().filter(|group| !group.rows.is_empty());
            let mut lines: Vec<_> = groups.map(|group| group_line(summary, group)).collect();
            lines.push(vec![
                String::new(),
                "total".into(),
                points(subtask_result).bold().to_string(),
            ]);
            writeln!(out, "\n  {name}")?;
            table::write(out, 4, "<<><", &lines)?;
            if let Some(fault) = subtask_result.fault() {
                writeln!(
                    out,
                    "    {} the grader failed: {}",
                    badge(Verdict::Error),
                    printable(format!("{fault:#}"))
                )?;
            }
        } else if let Some(objective) = summary.problem.settings.objective {
            writeln!(out, "\n  {name}")?;
            table::write(out, 4, "<<", &objective_lines(summary, objective))?;
        }
    }
    Ok(())
}

fn group_line(summary: &SolutionSummary, group: &SubtaskResult) -> Vec<String> {
    let verdict = group.verdict().unwrap_or(Verdict::Unjudged);
    let passed = group.rows.iter().filter(|row| row.verdict() == Verdict::Accepted).count();
    let mut remark =
        format!("{passed} of {} passed", counted(group.subtask.cases().count(), "case"));
    if let Some(row) = group.rows.iter().find(|row| row.verdict() == verdict && !verdict.is_clean())
    {
        remark += &format!("; {verdict} on {}", printable(&summary.case(row).name));
    }
    if let left @ 1.. = group.subtask.cases().count() - group.rows.len() {
        remark += &format!("; {} not run", grouped(left as u64));
    }
    if let Some(required) = group.blocked_by {
        remark += &format!("; it requires {}", printable(required));
    }
    let name = printable(&group.subtask.name);
    vec![badge(verdict).to_string(), name, points(group), remark.dimmed().to_string()]
}

fn objective_lines(summary: &SolutionSummary, objective: Objective) -> Vec<Vec<String>> {
    let mut scores: Vec<_> = summary.scores().collect();
    let Some(mean) = summary.mean() else {
        return vec![vec!["no case was scored".dimmed().to_string()]];
    };
    scores.sort_by(|a, b| objective.best_first(b.1, a.1));
    let total = summary.total().unwrap_or(0.0);
    let mut remark = objective.in_words().to_owned();
    if let failed @ 1.. = summary.rows.len() - scores.len() {
        remark += &format!("; {} with no score left out", counted(failed, "case"));
    }
    let worst = scores.iter().take(WORST_SHOWN).map(|(row, score)| {
        format!("{} on {}", number(*score), printable(&summary.case(row).name))
    });
    let lines = [
        ("total", format!("{}  {}", number(total).bold(), remark.dimmed())),
        ("mean", number(mean)),
        ("worst", listed(worst, WORST_SHOWN)),
    ];
    lines.map(|(label, text)| vec![label.into(), text]).into()
}

/// What a solution is declared to get.
pub(super) fn declared(demand: &Demand) -> String {
    let on = |scope: Option<&Scope>| scope.map(|scope| format!(" on {}", printable(&scope.label)));
    let either =
        |all: &[Verdict]| Vec::from_iter(all.iter().map(|verdict| verdict.code())).join(" or ");
    match demand {
        Demand::Gets(verdicts, scope) => either(verdicts) + &on(scope.as_ref()).unwrap_or_default(),
        Demand::Only(verdicts, scope) => {
            format!("only {}{}", either(verdicts), on(Some(scope)).unwrap_or_default())
        }
        Demand::Scores(range, group) => {
            let amount = match (*range.start(), *range.end()) {
                (low, high) if low == high => number(low),
                (low, f64::INFINITY) => format!("at least {}", number(low)),
                (low, high) => format!("{} to {}", number(low), number(high)),
            };
            let on = group.as_ref().map(|name| format!(" on {}", printable(name)));
            format!("{amount} points{}", on.unwrap_or_default())
        }
        Demand::IsTold(message, scope) => {
            format!("the message {}{}", quoted(message), on(scope.as_ref()).unwrap_or_default())
        }
        Demand::FallsShort => "a partial score".into(),
    }
}

/// What a solution was declared to get, and what it got instead.
pub(super) fn unmet(summary: &SolutionSummary) -> Option<String> {
    let demand = summary.unmet?;
    let scored =
        |group| format!("it scored {}", summary.score_of(group).map_or("?".into(), number));
    let instead = match demand {
        Demand::Gets(verdicts, _) if verdicts.len() == 1 => format!("no case gave {}", verdicts[0]),
        Demand::Gets(..) => "no case gave any".into(),
        Demand::Only(verdicts, scope) => {
            let row = summary.outside(verdicts, scope)?;
            format!("{} gave {}", printable(&summary.case(row).name), row.verdict())
        }
        Demand::Scores(_, group) => scored(group.as_deref()),
        Demand::IsTold(..) => "no case gave it".into(),
        Demand::FallsShort => scored(None),
    };
    Some(format!("declared {}, but {instead}", declared(demand)))
}
