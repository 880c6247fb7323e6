//! The report of `compare` for a problem with an objective.

use super::{badge, markdown, table};
use base::text::printable;
use base::text::words::number;
use base::text::words::{counted, grouped};
use colored::Colorize;
use judge::compare::{RankedSolution, Ranking};
use std::io::{self, Write};

const HEAD: [&str; 8] =
    ["solution", "verdict", "relative", "total", "mean", "best on", "failed", "won-tied-lost"];

pub fn write(out: &mut dyn Write, ranking: &Ranking, flags: &str) -> io::Result<()> {
    super::blocks::write(out, &Vec::from_iter(ranking.results.summaries()), flags)?;
    let problem = ranking.built_problem.problem();
    let about =
        format!("{}, {}", counted(problem.cases.len(), "case"), ranking.objective.in_words());
    writeln!(out, "{}  {}", printable(&problem.name).bold(), about.dimmed())?;
    let head = HEAD.map(|title| title.dimmed().to_string()).into();
    let lines: Vec<_> = [head].into_iter().chain(ranking.places.iter().map(cells)).collect();
    table::write(out, 2, "<<>>>>>>", &lines)?;
    writeln!(out, "  {}\n", LEGEND.dimmed())?;
    conclusions(ranking).iter().try_for_each(|line| writeln!(out, "{line}"))
}

const LEGEND: &str = "relative: share of the best score on each case (a failure is 0); won-tied-lost: against the first";

pub fn markdown(out: &mut dyn Write, ranking: &Ranking) -> io::Result<()> {
    markdown::table(out, &HEAD, &ranking.places.iter().map(cells).collect())?;
    conclusions(ranking).iter().try_for_each(|line| writeln!(out, "- {}", markdown::escape(line)))
}

fn percent(share: f64) -> String {
    let digits = if share != 0.0 && share < 1e-4 { 5 } else { 2 };
    format!("{:.digits$}%", 100.0 * share)
}

fn cells(place: &RankedSolution) -> Vec<String> {
    let record = place.gap.as_ref().map(|gap| format!("{}-{}-{}", gap.wins, gap.ties, gap.losses));
    vec![
        printable(&place.name),
        badge(place.verdict).to_string(),
        percent(place.relative).bold().to_string(),
        number(place.total),
        place.mean.map_or("-".into(), number),
        grouped(place.bests as u64),
        grouped(place.failures as u64),
        record.unwrap_or_default(),
    ]
}

fn conclusions(ranking: &Ranking) -> Vec<String> {
    let Some(first) = ranking.places.first().filter(|_| ranking.cases > 0) else {
        return vec!["no case was scored, so there is no ranking".into()];
    };
    if !first.may_win {
        return vec!["every solution fails on some case, so none is the winner".into()];
    }
    let first = printable(&first.name);
    let against = |place: &RankedSolution| {
        let gap = place.gap.as_ref()?;
        let name = printable(&place.name);
        let size = percent(gap.size);
        Some(match gap.margin.map(percent) {
            _ if gap.ties == ranking.cases => {
                format!("{first} and {name} score the same on every case")
            }
            _ if gap.size < 0.0 => {
                let lead = percent(-gap.size);
                let failed = counted(place.failures, "case");
                format!(
                    "{name} scores {lead} more than {first}, but fails on {failed}, so it cannot win"
                )
            }
            Some(margin) if gap.is_clear() => {
                format!(
                    "{} is clearly better than {name}, by {size} ± {margin}",
                    first.green().bold()
                )
            }
            Some(margin) => format!(
                "no clear difference between {first} and {name} ({size} ± {margin}); more cases may tell"
            ),
            None => {
                format!(
                    "{first} leads {name} by {size}, but a single case cannot show a clear difference"
                )
            }
        })
    };
    let left_out = ranking.built_problem.problem().cases.len() - ranking.cases;
    let left_out = (left_out > 0).then(|| {
        format!(
            "left out: {} on which no solution scored, or one got an ERROR",
            counted(left_out, "case")
        )
    });
    ranking.places.iter().filter_map(against).chain(left_out).collect()
}
