//! `harness listen`

use super::{say_added, say_written};
use crate::author;
use crate::author::companion::{self, Task};
use crate::report;
use anyhow::{Context, Result};
use base::Style;
use base::files;
use base::interrupt;
use base::verdict::Status;
use discover::Project;
use problem::{Config, Problem, Selected, Settings};
use std::time::Duration;
use toolchain::language::{Language, Languages};

#[derive(clap::Args)]
pub struct Arguments {
    /// One of the extension's ports: 1327, 4244, 6174, 10042, 10043, 10045 or 27121
    #[arg(long, default_value_t = 10043)]
    port: u16,
    /// Also write a source for each problem in this language [default: the one with a `template`]
    #[arg(short, long, alias = "language")]
    lang: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    process::catch_ctrl_c()?;
    let (project, languages) = (Project::here(), Languages::load()?);
    let named = arguments.lang.as_ref().map(|name| super::new::language(&languages, name));
    let language =
        named.transpose()?.or_else(|| languages.all().find(|language| language.template.is_some()));
    // A template that cannot be read is an error now, and not when the contest has begun.
    let start = |language| {
        let text = author::starting_solution(&Problem::default(), language, Style::Stdio)?;
        anyhow::Ok((language, text))
    };
    let start = language.map(start).transpose()?;
    let (port, deliveries) = companion::listen(arguments.port)?;
    report::say(&format!(
        "listening on 127.0.0.1:{port}; press the extension's green plus, or Ctrl-C to stop"
    ))?;
    if start.is_none() {
        report::note(
            "--lang cpp, or a `template` in harness.toml, also writes a source for each problem",
        );
    }
    while !interrupt::ctrl_c_pressed() {
        match deliveries.recv_timeout(Duration::from_millis(50)) {
            Ok(Ok(task)) => store(&task, &project, &languages, start.as_ref())
                .unwrap_or_else(|error| report::error(&error)),
            Ok(Err(reason)) => report::warning(&format!("refused a request: {reason}")),
            Err(_) => {}
        }
    }
    Ok(Status::Interrupted)
}

fn store(
    task: &Task,
    project: &Project,
    languages: &Languages,
    start: Option<&(&Language, String)>,
) -> Result<()> {
    // Many contests have a problem called "A", and each gets a folder of its own.
    let base = task.folder_name();
    let names = [base.clone()].into_iter().chain((2..).map(|number| format!("{base}-{number}")));
    let is_free_or_its = |name: &String| {
        let folder = project.cases().join(name);
        folder.symlink_metadata().is_err()
            || Config::read(&folder).is_ok_and(|config| task.is_stored_in(&config.settings))
    };
    let location = names.filter(is_free_or_its).find_map(|name| project.location_for(&name).ok());
    let location = location.context("no folder name is free")?;
    let selected = location.open(&Settings::default(), languages)?;

    report::say(&format!("{}: {}", selected.problem.name, task.name))?;
    say_written(author::create_config(&selected.home.folder, &task.settings())?.as_slice())?;
    say_added(&author::add_cases(&selected, "sample", &task.cases()?, Style::Stdio)?)?;
    task.caveats().for_each(report::warning);

    // With its title on file, a source that is named after its letter counts as its own.
    let Selected { problem, home, .. } = location.open(&Settings::default(), languages)?;
    if let Some((language, text)) = start.filter(|_| problem.solutions.is_empty()) {
        let mut names = discover::short_names(&home.folder).into_iter();
        let stem = names.find(|name| discover::problem_id(name) == Some(name));
        let name = format!("{}.{}", stem.as_deref().unwrap_or("solution"), language.extensions[0]);
        let path = home.solutions.join(name);
        files::create_all(&[(&path, text)])?;
        say_written(&[&path])?;
    }
    Ok(())
}
