//! `harness [run]`

use super::{Jobs, lack};
use crate::build::Builder;
use crate::problem::discover::{self, Selection, Target};
use crate::problem::{Note, Selected, Settings};
use crate::report;
use crate::rule::verdict::Status;
use crate::suite::{self, Options, Results, Shard};
use anyhow::{Result, anyhow};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Human,
    Json,
    Junit,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name, a folder of cases or a source file [default: every problem]
    #[arg(value_name = "TARGET")]
    pub targets: Vec<String>,
    #[command(flatten)]
    jobs: Jobs,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Judge again whenever a solution, a case or a setting is saved
    #[arg(long)]
    watch: bool,
    /// Judge only the I-th of N equal parts, such as 1/4
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<Shard>,
    /// The form of the report
    #[arg(long, default_value = "human", help_heading = "Output")]
    pub format: Format,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    settings: Settings,
}

/// The problems that can be judged, and what is wrong with the others.
#[derive(Default)]
pub struct Plan {
    pub problems: Vec<Selected>,
    pub notes: Vec<Note>,
    pub warnings: Vec<String>,
    pub errors: Vec<anyhow::Error>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    arguments.jobs.start()?;
    if arguments.watch {
        return crate::watch::watch(&arguments);
    }
    let builder = Builder::new()?;
    let plan = arguments.plan(&discover::locate(&arguments.targets)?, &builder)?;
    let lineups = suite::prepare(&plan.problems, &builder)?;
    let pairs = suite::pairs(&lineups, arguments.shard);
    arguments.report(&plan, &suite::run(&lineups, pairs, arguments.options())?)
}

impl Arguments {
    pub fn plan(&self, targets: &[Target], builder: &Builder) -> Result<Plan> {
        let mut plan = Plan::default();
        let opened = self.selection.open(targets, &self.settings, &builder.languages)?;
        // Among all of a project's problems, one that is only begun is no error.
        let is_asked_for = !self.targets.is_empty() || opened.len() == 1;
        for problem in opened {
            match problem.map(|problem| (lack(&problem), problem)) {
                Ok((lack, mut problem)) => {
                    plan.notes.append(&mut problem.notes);
                    match lack {
                        Some(lack) if is_asked_for => plan.errors.push(anyhow!(lack)),
                        Some(lack) => plan.warnings.push(lack),
                        None => plan.problems.push(problem),
                    }
                }
                Err(error) => plan.errors.push(error),
            }
        }
        Ok(plan)
    }

    pub fn options(&self) -> Options {
        Options { fail_fast: self.fail_fast, shard: self.shard, keep_answers: false }
    }

    pub fn report(&self, plan: &Plan, results: &Results) -> Result<Status> {
        report::notes::write(&plan.notes);
        report::warnings(&[&plan.warnings[..], &results.notes].concat());
        report::warn_of_passes(results);
        let flags = self.settings.as_flags();
        report::print(|out| match self.format {
            Format::Human => report::run::write(out, results, &flags),
            Format::Json => report::json::run(out, results),
            Format::Junit => report::junit::write(out, results, &flags),
        })?;
        plan.errors.iter().for_each(report::error);
        if results.judged_nothing() && plan.errors.is_empty() && !results.interrupted {
            let cause = match self.shard {
                _ if !results.rows.is_empty() => ", as no case has an expected file",
                Some(_) => ", as there are more shards than runs",
                None => "",
            };
            report::error(&anyhow!("nothing was judged{cause}"));
        }
        Ok(results.status().max(if plan.errors.is_empty() {
            Status::Success
        } else {
            Status::Error
        }))
    }
}

fn parse_shard(text: &str) -> Result<Shard, String> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    let shard = numbers.filter(|(index, count)| (1..=*count).contains(index));
    shard
        .map(|(index, count)| Shard { index, count })
        .ok_or("expected I/N with I from 1 to N, such as 1/4".into())
}
