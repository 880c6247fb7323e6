//! `harness [run]`

use super::Jobs;
use crate::report;
use crate::watch;
use anyhow::{Context, Result, anyhow, bail, ensure};
use base::verdict::Status;
use discover::Selection;
use judge::suite::{self, Options, Plan, Results, Shard};
use problem::Settings;
use toolchain::build::Builder;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Junit,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name, a folder of cases or a source file [default: every problem]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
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
    /// Show what the solutions give for this input, or for standard input if it is -; repeat it for more lines
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["watch", "shard", "cases"])]
    input: Vec<String>,
    /// Also show every case, the debug text of those that pass, and the compiler's warnings
    #[arg(short, long, help_heading = "Output")]
    verbose: bool,
    /// The form of the report
    #[arg(long, default_value = "human", help_heading = "Output")]
    format: Format,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    arguments.jobs.start()?;
    let options = Options {
        fail_fast: arguments.fail_fast,
        shard: arguments.shard,
        keep_answers: false,
        keep_logs: arguments.verbose,
    };
    if arguments.watch {
        return watch::watch(watch::WatchRequest {
            targets: &arguments.targets,
            options,
            plan: &|builder| arguments.plan(builder),
            report: &|plan, results| arguments.report(plan, results),
            clears_screen: arguments.format == Format::Human,
        });
    }
    let builder = Builder::new()?;
    if !arguments.input.is_empty() {
        return arguments.try_input(&builder);
    }
    let plan = arguments.plan(&builder)?;
    let built_problems = suite::prepare(&plan.problems, &builder)?;
    arguments.report(&plan, &plan.run(&built_problems, options)?)
}

impl Arguments {
    fn plan(&self, builder: &Builder) -> Result<Plan> {
        let opened = self.selection.open(&self.targets, &self.settings, &builder.languages)?;
        super::protect_cases(opened.iter().flat_map(|(_, selected)| selected));
        Plan::new(opened, !self.targets.is_empty()).with_time_limits(builder)
    }

    fn try_input(&self, builder: &Builder) -> Result<Status> {
        ensure!(self.format != Format::Junit, "--input judges no case, so it has no JUnit report");
        let opened = self.selection.open(&self.targets, &self.settings, &builder.languages)?;
        super::protect_cases(opened.iter().flat_map(|(_, selected)| selected));
        let is_source = |target: &String| std::path::Path::new(target).is_file();
        let mut opened = opened.into_iter();
        let mut selected = opened.next().context("there is no problem here")?.1?;
        for (name, other) in opened {
            // Sources that are named one by one are given the same input.
            if self.targets.is_empty() || !self.targets.iter().all(is_source) {
                let first = &selected.problem.name;
                bail!("an input is for one problem; name one, such as {first} or {name}");
            }
            selected.choose([selected.chosen.clone(), other?.chosen].concat());
        }
        let input = super::input::read(&self.input)?;
        super::input::run(&selected, input, builder, self.format == Format::Json)
    }

    fn report(&self, plan: &Plan, results: &Results) -> Result<Status> {
        report::notes::write(&plan.notes);
        report::notes::guessed_files(
            results.built_problems.iter().flat_map(|built| &built.runners).flatten(),
        );
        report::notes::of_builds(results.built_problems, self.verbose || self.settings.debug);
        report::warnings(&results.notes);
        report::warn_of_passes(results);
        let flags = self.settings.as_flags();
        report::print(|out| match self.format {
            Format::Human => report::run::write(out, results, &flags, self.verbose),
            Format::Json => report::json::run(out, results, &plan.errors),
            Format::Junit => report::junit::write(out, results, &plan.errors, &flags),
        })?;
        plan.errors.iter().for_each(|(_, error)| report::error(error));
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
    let numbers = text.split_once('/').map(|(index, count)| (index.parse(), count.parse()));
    match numbers {
        Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => Ok(Shard { index, count }),
        _ => Err("expected I/N with I from 1 to N, such as 1/4".into()),
    }
}
