//! `harness compare`

use super::{Jobs, drop_known_failures};
use crate::report::{self, Colour};
use anyhow::{Result, bail};
use base::text::units::parse_duration;
use base::verdict::Status;
use discover::Selection;
use judge::{compare, suite};
use problem::{CONFIG_FILE, Settings};
use std::time::Duration;
use toolchain::build::Builder;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Markdown,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  harness compare distancing bfs dfs
  harness compare terrain --scale --format markdown")]
pub struct Arguments {
    /// A problem's name, a folder of cases or a source file
    problem: String,
    /// Names or files [default: all that are not known to fail]
    #[arg(value_name = "SOLUTION")]
    names: Vec<String>,
    /// Also plot time against the size of inputs generated from [input]
    #[arg(long)]
    scale: bool,
    /// About how long to spend on timing
    #[arg(long, value_name = "TIME", default_value = "3s", value_parser = parse_duration)]
    duration: Duration,
    #[command(flatten)]
    jobs: Jobs,
    /// The form of the report
    #[arg(long, default_value = "human", help_heading = "Output")]
    format: Format,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(mut arguments: Arguments) -> Result<Status> {
    arguments.jobs.start()?;
    arguments.selection.solutions.append(&mut arguments.names);
    let builder = Builder::new()?;
    let mut selected = arguments.selection.open_one(
        &arguments.problem,
        &arguments.settings,
        &builder.languages,
    )?;
    super::protect_cases([&selected]);
    suite::infer_time_limit(&mut selected, &builder)?;
    report::notes::write(&selected.notes);
    drop_known_failures(&mut selected);
    let problem = &selected.problem;
    if let Some(lack) = selected.lack() {
        bail!(lack);
    } else if arguments.scale && problem.declaration.is_none() {
        bail!(
            "--scale generates its inputs, so {} needs an [input] table in {CONFIG_FILE}",
            problem.name
        );
    }

    let built_problems = suite::prepare(std::slice::from_ref(&selected), &builder)?;
    report::notes::of_builds(&built_problems, problem.settings.debug);
    if let Some(objective) = problem.settings.objective.filter(|_| !arguments.scale) {
        return rank(&compare::rank(&built_problems[0], objective)?, &arguments);
    }
    let scale = problem.declaration.as_ref().filter(|_| arguments.scale);
    let comparison = compare::compare(&built_problems[0], arguments.duration, scale)?;
    report::warnings(&comparison.results.notes);
    report::notes::guessed_files(built_problems[0].runners.iter().flatten());
    report::warn_of_passes(&comparison.results);
    report::note_unconfirmed(comparison.results.rows.iter().map(|row| &*row.ruling));
    report::print(|out| match arguments.format {
        Format::Human => report::compare::write(out, &comparison, &arguments.settings.as_flags()),
        Format::Json => report::json::compare(out, &comparison),
        Format::Markdown => {
            report::set_colour(Colour::Never, false);
            report::markdown::write(out, &comparison)
        }
    })?;
    Ok(comparison.status())
}

fn rank(ranking: &compare::Ranking, arguments: &Arguments) -> Result<Status> {
    report::warnings(&ranking.results.notes);
    report::print(|out| match arguments.format {
        Format::Human => report::ranking::write(out, ranking, &arguments.settings.as_flags()),
        Format::Json => report::json::ranking(out, ranking),
        Format::Markdown => {
            report::set_colour(Colour::Never, false);
            report::ranking::markdown(out, ranking)
        }
    })?;
    Ok(ranking.results.status())
}
