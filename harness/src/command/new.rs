//! `harness new`

use super::say_written;
use crate::author;
use crate::report;
use anyhow::{Context, Result, bail};
use base::Style;
use base::files::{self, shown};
use base::signature::{Answer, Signature};
use base::text::{quoted, words};
use base::verdict::Status;
use discover::{Location, Project};
use problem::{CONFIG_FILE, Case, DecidedBy, Selected, Settings, StyleDecision};
use toolchain::language::{Language, Languages, Syntax};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  harness new two-sum --lang python
  harness new two-sum --lang cpp --solution brute
  harness new a-plus-b --style stdio")]
pub struct Arguments {
    /// The problem's name; it may have cases already
    name: String,
    /// A language's name or extension
    #[arg(short, long, alias = "language", default_value = "rust")]
    lang: String,
    /// [default: the problem's, or else what its solutions or cases look like, or else function unless you have a template]
    #[arg(long)]
    style: Option<Style>,
    /// The solution's name
    #[arg(short, long, value_name = "NAME", default_value = "solution")]
    solution: String,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let languages = Languages::load()?;
    let language = language(&languages, &arguments.lang)?;
    let (location, beside) = location_for(&arguments.name, language, &languages)?;
    let Selected { problem, home, .. } = location.open(&Settings::default(), &languages)?;
    if let (Some(asked), Some(set)) = (arguments.style, problem.settings.style)
        && asked != set
    {
        let config = shown(&home.folder.join(CONFIG_FILE));
        bail!("{config} says {}; change it there, or leave out --style", set.setting());
    }
    let StyleDecision { style, decided_by, .. } = problem.decide_style(None, &languages);
    let (style, decided_by) = match (arguments.style, decided_by) {
        (Some(asked), _) => (asked, DecidedBy::Setting),
        (None, DecidedBy::Setting) => (style, decided_by),
        _ if language.syntax.is_none() => (Style::Stdio, decided_by),
        // A template of the user's own is a whole program.
        (None, DecidedBy::Default) if language.template.is_none() => (Style::Function, decided_by),
        _ => (style, decided_by),
    };
    let stem = stem(&arguments, beside)?;
    let path = home.solutions.join(format!("{stem}.{}", language.extensions[0]));
    if path.exists() {
        bail!("{} is there already; choose another name with --solution", shown(&path));
    }

    let mut text = author::starting_solution(&problem, language, style)?;
    if languages.of(&path).is_some_and(|usual| usual.name != language.name) {
        text.insert_str(
            0,
            &format!("#!/usr/bin/env {}\n", language.probe.first().unwrap_or(&language.name)),
        );
    }
    match (decided_by, style) {
        // The solutions that are there may differ in style, and a setting would bind them all.
        (DecidedBy::Source, _) => {}
        // Plain numbers could be a function's arguments too, so that guess binds no later solution.
        (DecidedBy::Cases, Style::Stdio) if language.syntax.is_none() => {}
        (DecidedBy::Cases, Style::Stdio) => report::note(
            "the cases look like a program's input; --style function starts a function",
        ),
        _ => {
            let settings = Settings { style: Some(style), ..Settings::default() };
            say_written(author::create_config(&home.folder, &settings)?.as_slice())?;
        }
    }
    files::create_all(&[(&path, text.as_bytes())])?;
    say_written(&[&path])?;
    let is_unnamed = |it: &Signature| it.name.is_empty() && it.answer != Answer::RoundTrip;
    if style == Style::Function && problem.settings.signature.as_ref().is_some_and(is_unnamed) {
        report::note(
            "the statement names no function, so it is `solution`; the site's own template works too",
        );
    }
    // LeetCode's form leaves types to the site, and so would break the crate.
    let is_whole =
        |syntax: &Syntax| syntax.has_crates() && syntax.outline(&text).classes.is_empty();
    if !beside && language.syntax.is_some_and(is_whole) {
        say_written(&author::declare(&path)?)?;
    }
    let next = match problem.cases.is_empty() {
        true => report::command(["add", &home.target]),
        false => report::run_command(&home, ["--watch"]),
    };
    report::say(&format!("next: {next}")).map(|()| Status::Success)
}

/// A source that goes `beside` those of other problems is named after its own.
fn stem(
    Arguments { name: problem, solution: name, .. }: &Arguments,
    beside: bool,
) -> Result<String> {
    if name.is_empty()
        || name.contains(std::path::is_separator)
        || files::is_clutter(name)
        || name == "mod"
    {
        bail!("{} cannot name a solution; use a plain word, such as greedy", quoted(name));
    }
    Ok(match beside {
        true if name == "solution" => problem.clone(),
        true => format!("{problem}_{name}"),
        false => name.clone(),
    })
}

/// Also whether its source goes right here, as the cases that are named after it are.
fn location_for(
    name: &str,
    language: &Language,
    languages: &Languages,
) -> Result<(Location, bool)> {
    let project = Project::here();
    let own = project.location_for(name)?;
    if project.cases().is_dir() {
        let received =
            project.by_short_name(name, languages).filter(|_| !project.cases().join(name).exists());
        return Ok((received.unwrap_or(own), false));
    }
    let location = Location::of_new_source(
        &files::absolute(format!("{name}.{}", language.extensions[0])),
        languages,
    );
    let Selected { problem, home, .. } = location.open(&Settings::default(), languages)?;
    let is_its = |case: &Case| case.name.starts_with(name) || home.cases.ends_with(name);
    Ok(if problem.cases.iter().any(is_its) { (location, true) } else { (own, false) })
}

pub fn language<'a>(languages: &'a Languages, typed: &str) -> Result<&'a Language> {
    let name = typed.to_lowercase();
    languages
        .all()
        .find(|language| language.name == name || language.extensions.contains(&name))
        .with_context(|| {
            let suggestion =
                words::suggestion(typed, languages.all().map(|language| &language.name));
            format!("there is no language {}; {suggestion}", quoted(typed))
        })
}
