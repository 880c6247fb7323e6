//! `harness add`

use super::{build_reference, say_added, say_written};
use crate::author::{self, NewCase};
use crate::base::files::shown;
use crate::base::literal;
use crate::base::text::{self, Blob};
use crate::build::Builder;
use crate::language::Style;
use crate::problem::discover;
use crate::problem::{Case, Problem, Selected, Settings};
use crate::report;
use crate::rule::Judge;
use crate::rule::verdict::Status;
use crate::run::{Pace, Trial};
use crate::statement::{self, Examples};
use anyhow::{Context, Result, anyhow, bail};
use std::io::{IsTerminal, Read};
use std::path::PathBuf;

/// A terminal silently drops what is typed or pasted past this point of a line.
const LONGEST_TYPED_LINE: usize = if cfg!(target_os = "macos") { 1023 } else { 4095 };

#[derive(clap::Args)]
#[command(after_help = "Examples:
  harness add two-sum                   then paste, and press Ctrl-D
  harness add two-sum saved-page.html
  harness add two-sum --input '[2, 7], 9' --expected '[0, 1]'")]
pub struct Arguments {
    /// A problem's name, which may be new, or a folder of cases
    problem: String,
    /// A table of examples, a saved page, a README or LeetCode's text [default: standard input]
    #[arg(conflicts_with = "input")]
    file: Option<PathBuf>,
    /// One case's input; repeat it for more lines
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Vec<String>,
    /// Its expected answer; repeat it for more lines [default: ask the reference, if there is one]
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, requires = "input")]
    expected: Vec<String>,
    /// The solution to ask [default: `reference` in problem.toml]
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "expected")]
    against: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let builder = Builder::new()?;
    let selected = discover::locate_or_make(&arguments.problem)?
        .open(&Settings::default(), &builder.languages)?;
    let (problem, home) = (&selected.problem, &selected.home);
    if !home.folder.exists() {
        let others = crate::base::files::entries(crate::base::files::folder_of(&home.folder));
        if let Some(near) = text::words::nearest(
            &problem.name,
            others.iter().map(|it| crate::base::files::name(it)),
        ) {
            report::note(&format!("{} is a new problem, and not {near}", problem.name));
        }
    }
    let lines = |lines: &[String]| (!lines.is_empty()).then(|| lines.join("\n"));
    if let Some(input) = lines(&arguments.input) {
        return add_one(
            &selected,
            &builder,
            input,
            lines(&arguments.expected),
            arguments.against.as_deref(),
        );
    }

    let file = arguments.file.as_deref().filter(|path| path.as_os_str() != "-");
    let is_typed = file.is_none() && std::io::stdin().is_terminal();
    let (source, text) = match file {
        Some(path) => (shown(path), text::read_to_string(path)?),
        None => (
            "the pasted text".into(),
            ask("Paste the examples, or type one input. End with Enter and Ctrl-D.")?,
        ),
    };
    let is_stdio = problem.settings.style == Some(Style::Stdio);
    match if is_stdio && is_typed {
        None
    } else {
        statement::read(&text).with_context(|| source.clone())?
    } {
        Some(_) if is_stdio => {
            bail!("{} is a stdio problem, and examples like these are a function's", problem.name)
        }
        Some(examples) => add_examples(&selected, examples),
        None if is_typed && !text.trim().is_empty() => {
            let expected = ask(
                "Now the expected answer, and Ctrl-D. Ctrl-D alone leaves it to the reference.",
            )?;
            let expected = Some(expected).filter(|text| !text.trim().is_empty());
            add_one(&selected, &builder, text, expected, arguments.against.as_deref())
        }
        None => bail!(
            "{source} has no table of examples and no `Input:` and `Output:` lines; for one case, use --input and --expected"
        ),
    }
}

/// Standard input to its end, with a prompt if a person is there.
fn ask(prompt: &str) -> Result<String> {
    let (mut bytes, is_typed) = (Vec::new(), std::io::stdin().is_terminal());
    if is_typed {
        eprintln!("{prompt}");
    }
    std::io::stdin().take(1 << 30).read_to_end(&mut bytes).context("cannot read standard input")?;
    if is_typed && bytes.split(|&byte| byte == b'\n').any(|line| line.len() >= LONGEST_TYPED_LINE) {
        bail!(
            "the terminal cut off a long line; save the text in a file, and give that file's name"
        );
    }
    text::decode(bytes)
}

fn add_examples(selected: &Selected, examples: Examples) -> Result<Status> {
    let problem = &selected.problem;
    examples.cases.iter().try_for_each(|(arguments, _)| check_count(problem, arguments.len()))?;
    examples.notes.iter().for_each(|note| report::note(note));
    let file = |values: &[literal::Value]| Blob::from(literal::to_file_text(values));
    let case = |(arguments, result): (Vec<_>, _)| NewCase {
        input: file(&arguments),
        expected: Some(file(&[result])),
    };
    let cases: Vec<NewCase> = examples.cases.into_iter().map(case).collect();
    say_added(&author::add_cases(selected, "sample", &cases, Style::Function)?)?;

    let names =
        literal::Value::List(examples.parameters.into_iter().map(literal::Value::Text).collect());
    let config = [Style::Function.setting(), format!("parameters = {names}")];
    say_written(author::create_config(&selected.home.folder, &config)?.as_slice())
        .map(|()| Status::Success)
}

/// Catches examples that are pasted into the wrong problem.
fn check_count(problem: &Problem, given: usize) -> Result<()> {
    let count = |case: &Case| {
        Some(literal::parse_str(&text::read_to_string(&case.input).ok()?).ok()?.len())
    };
    match problem.cases.iter().find_map(count) {
        Some(taken) if taken != given => {
            bail!(
                "{} takes {}, but this has {given}; nothing was added",
                problem.name,
                text::words::counted(taken, "argument")
            )
        }
        _ => Ok(()),
    }
}

fn add_one(
    selected: &Selected,
    builder: &Builder,
    input: String,
    expected: Option<String>,
    against: Option<&str>,
) -> Result<Status> {
    let problem = &selected.problem;
    let clean = |name: &str, text: String| {
        let text = text::with_plain_line_ends(text.into())?;
        match literal::parse(&text) {
            Err(error) if problem.settings.style == Some(Style::Function) => {
                Err(anyhow!(error.in_file(name, &text)))
            }
            _ => Ok(text),
        }
    };
    let (input, mut expected) =
        (clean("input", input)?, expected.map(|text| clean("expected", text)).transpose()?);
    if problem.settings.style == Some(Style::Function) {
        check_count(problem, literal::parse(&input).map_or(0, |it| it.len()))?;
    }
    if expected.is_none() && (against.is_some() || problem.settings.reference.is_some()) {
        let reference = build_reference(&problem.reference(against)?, selected, builder)?;
        let (judge, trial) = (Judge::new(problem, builder)?, Trial::new(input.clone()));
        expected = Some(author::ask_reference(&judge, &reference, &trial, Pace::Alone)?.0);
    } else if expected.is_none() && problem.settings.interactor.is_none() {
        report::note("there is no reference to ask, so the case is UNJUDGED until it is blessed");
    }
    let style = problem.settings.style.unwrap_or(Style::Stdio);
    say_added(&author::add_cases(selected, "case", &[NewCase { input, expected }], style)?)
        .map(|()| Status::Success)
}
