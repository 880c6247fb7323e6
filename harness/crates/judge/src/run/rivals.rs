//! A source that can be run in more than one way is built in each, so that no verdict rests on
//! the harness's choice among them. `rule/rivals.rs` weighs their results.

use super::{Runner, Trial};
use anyhow::Result;
use base::Style;
use base::signature::Signature;
use problem::{DecidedBy, Problem, Solution};
use toolchain::build::Builder;
use toolchain::language::Variant;
use toolchain::language::entry_point::{Alternative, Guess};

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
    pub style: Style,
    pub style_is_guess: bool,
    pub signature: Option<Signature>,
}

impl Runner {
    pub(super) fn of_variant(
        solution: &Solution,
        variant: Variant,
        problem: &Problem,
        builder: &Builder,
    ) -> Result<Self> {
        let decision = problem.decide_style(Some(solution), &builder.languages);
        let build = |style, signature| {
            let style_is_guess = decision.decided_by != DecidedBy::Setting;
            let reading = Reading { style, style_is_guess, signature };
            Self::read_as(&reading, solution, variant, problem, builder)
        };
        let mut runner = build(decision.style, None)?;
        if variant == Variant::Traced {
            return Ok(runner);
        }

        // What cannot be built is not what the site runs.
        let by_style = decision.alternative.and_then(|style| {
            let runner = build(style, None).ok()?;
            Some(Rival { guess: Guess::Style, setting: style.setting(), runner })
        });
        let by_signature = |Alternative { guess, signature }: &Alternative| {
            let runner = build(Style::Function, Some(signature.clone())).ok()?;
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
