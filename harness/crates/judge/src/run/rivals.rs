//! A source that can be run in more than one way is built in each, so that no verdict rests on
//! the harness's choice among them. `rule/rivals.rs` weighs their results.

use super::{Runner, Trial};
use anyhow::Result;
use base::Style;
use base::signature::{Answer, Signature};
use problem::{Problem, Solution};
use toolchain::build::{Builder, Unit};
use toolchain::language::Variant;
use toolchain::language::entry::{Alternative, Entry, Form, Guess};

/// Each costs a build, and a run on every case.
const MOST_RIVALS: usize = 8;

/// The same source, run as it would be with another setting.
pub struct Rival {
    pub guess: Guess,
    /// That line of `problem.toml`.
    pub setting: String,
    pub runner: Runner,
}

/// What a build is told. The source and the problem give the rest.
pub(super) struct Reading {
    pub style: Option<Style>,
    pub signature: Option<Signature>,
}

/// What a source and its cases say of a style that is not set.
enum Evidence {
    /// It has a `main` that only tries its function out.
    Function,
    /// It may have this other style.
    Allows(Style),
}

impl Runner {
    pub(super) fn of_variant(
        solution: &Solution,
        variant: Variant,
        problem: &Problem,
        builder: &Builder,
    ) -> Result<Self> {
        let build = |style, signature| {
            Self::read_as(&Reading { style, signature }, solution, variant, problem, builder)
        };
        let (style, other_style) = match evidence(solution, problem, builder) {
            Some(Evidence::Function) => (Some(Style::Function), None),
            Some(Evidence::Allows(other)) => (None, Some(other)),
            None => (problem.settings.style, None),
        };
        let mut runner = build(style, None)?;
        if variant == Variant::Traced {
            return Ok(runner);
        }

        // What cannot be built is not what the site runs.
        let by_style = other_style.filter(|style| *style != runner.style()).and_then(|style| {
            let runner = build(Some(style), None).ok()?;
            Some(Rival { guess: Guess::Style, setting: style.setting(), runner })
        });
        let by_signature = |Alternative { guess, signature }: &Alternative| {
            let runner = build(Some(Style::Function), Some(signature.clone())).ok()?;
            Some(Rival { guess: *guess, setting: runner.signature_setting(), runner })
        };
        let alternatives = runner.built.alternatives.iter().take(MOST_RIVALS);
        runner.rivals = alternatives.filter_map(by_signature).chain(by_style).collect();
        Ok(runner)
    }

    pub fn has_guessed_entry(&self) -> bool {
        self.rivals.iter().any(|rival| rival.guess == Guess::Entry)
    }

    /// The line of `problem.toml` that has it called as it is.
    pub fn signature_setting(&self) -> String {
        format!("signature = \"{}\"", self.built.call.signature)
    }

    /// Whether it would be sent the same values as another function.
    pub fn is_sent_as(&self, other: &Self, trial: &Trial) -> bool {
        let values = trial.arguments().unwrap_or_default();
        self.built.call.encode(&values).ok() == other.built.call.encode(&values).ok()
    }
}

/// `None` if the style is set, or is surely the one that the source looks like.
fn evidence(solution: &Solution, problem: &Problem, builder: &Builder) -> Option<Evidence> {
    let path = solution.path().filter(|_| problem.settings.style.is_none())?;
    let unit = Unit::read(path, &builder.languages).ok()??;
    let syntax = unit.language.syntax?;
    let code = syntax.code(&unit.main().text);
    let (outline, reads) = ((syntax.read)(&code), code.may_read_input());
    let offers_a_function = || {
        let hint = problem.signature();
        // Any program may have a helper class.
        Entry::find(syntax, &code, &outline, &hint).is_ok_and(|entry| {
            !matches!(entry.form, Form::Class(..)) || matches!(hint.answer, Answer::Calls(_))
        })
    };
    if outline.likely_style() == Style::Function {
        return (reads && outline.has_statements).then_some(Evidence::Allows(Style::Stdio));
    }
    match (reads, problem.has_cases_of_arguments()) {
        (true, false) => None,
        _ if !offers_a_function() => None,
        (false, true) => Some(Evidence::Function),
        _ => Some(Evidence::Allows(Style::Function)),
    }
}
