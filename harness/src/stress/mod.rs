//! Looks for a legal input on which a solution fails, and makes it small.
//!
//! Input number `i` depends on the seed and `i` alone, and the lowest failing number wins, so the
//! number of jobs does not change the result.

mod inputs;
mod minimise;
mod oracle;
mod prober;
mod search;
mod slowest;
mod tally;
mod validator;

pub use inputs::{GeneratorFailed, Inputs};
pub use oracle::{Bulk, Oracle};
pub use slowest::Slowest;
pub use tally::Tally;
pub use validator::{Validator, ValidatorFailed};

use crate::base::progress::Progress;
use crate::base::text::Blob;
use crate::input::Recipe;
use crate::language::Style;
use crate::process::interrupt::{self, Interrupted};
use crate::rule::verdict::{Status, Verdict};
use crate::rule::{Judge, Judged};
use crate::run::{Runner, Trial};
use anyhow::Result;
use std::time::{Duration, Instant};

pub struct Stress<'a> {
    pub judge: &'a Judge<'a>,
    pub oracle: Oracle<'a>,
    pub validator: Option<Validator>,
    pub players: Vec<&'a Runner>,
    pub inputs: Inputs<'a>,
    pub style: Style,
    pub iterations: Option<u64>,
    pub duration: Option<Duration>,
}

/// A failure that a fresh process has confirmed.
pub struct Finding {
    /// The index of the player at fault, or `None` for the reference.
    pub player: Option<usize>,
    /// The input, and the reference's answer.
    pub trial: Trial,
    pub judged: Judged,
    /// How the input was made, unless by a generator or by shrinking.
    recipe: Option<Recipe>,
    is_compared: bool,
}

#[derive(Default)]
pub struct Summary {
    pub iterations: u64,
    /// Of the search alone.
    pub elapsed: Duration,
    pub finding: Option<Finding>,
    /// The first failing input.
    pub original: Blob,
    /// The failing input in words, if it is declared.
    pub shape: Option<String>,
    pub tally: Tally,
    /// For each player, if none failed.
    pub slowest: Vec<Slowest>,
    pub warnings: Vec<Warning>,
    pub interrupted: bool,
}

pub enum Warning {
    KeepsState(String),
    IgnoresSeed,
    /// How the generator's input breaks the declaration.
    Undeclared(String),
    ShrinkingFailed(anyhow::Error),
    ShrinkingRanOut(Duration),
    /// The reference gave no answer on the short input that a solution is too slow for.
    NeitherEnds,
}

impl Stress<'_> {
    pub fn culprit(&self, finding: &Finding) -> &str {
        let player = finding.player.map(|index| self.players[index]);
        player.or(self.oracle.reference).map_or("", Runner::name)
    }

    pub fn run(&self) -> Result<Summary> {
        let mut summary = Summary::default();
        match self.search(&mut summary) {
            Err(error) if !error.is::<Interrupted>() => return Err(error),
            _ => summary.interrupted = interrupt::ctrl_c_pressed(),
        }
        let stateful = self
            .runners()
            .filter(|it| it.keeps_state())
            .map(|it| Warning::KeepsState(it.name().into()));
        summary
            .warnings
            .extend(stateful.chain(self.inputs.ignores_seed().then_some(Warning::IgnoresSeed)));
        Ok(summary)
    }

    fn runners(&self) -> impl Iterator<Item = &Runner> {
        self.oracle.reference.iter().chain(&self.players).copied()
    }

    fn search(&self, summary: &mut Summary) -> Result<()> {
        // Asking builds each host, which must not use up the search's time.
        self.runners().for_each(|runner| _ = runner.runs_warm());
        let (started, progress) = (Instant::now(), Progress::new("stress", None));
        let search = search::Search::new(self, &progress);
        let found = search.run();
        (summary.tally, summary.elapsed) = (search.into_tally(), started.elapsed());
        summary.iterations = summary.tally.tried;
        let (index, first) = match found? {
            Some((index, finding)) => {
                summary.iterations = index + 1;
                (index, finding)
            }
            None => match self.conclude(summary)? {
                Some(finding) => (summary.iterations, finding),
                None => return Ok(()),
            },
        };
        summary.original = first.trial.input.clone();
        let finding = summary.finding.insert(minimise::minimise(
            self,
            index,
            first,
            &progress,
            &mut summary.warnings,
        ));
        let is_endless = matches!(finding.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit);
        let is_unanswered =
            self.oracle.reference.is_some() && finding.player.is_some() && !finding.is_compared;
        if is_endless && is_unanswered && Bulk::of_text(&finding.trial.input)?.is_short() {
            summary.warnings.push(Warning::NeitherEnds);
        }
        summary.shape = self.shape_of(finding.recipe.as_ref(), &finding.trial).ok().flatten();
        Ok(())
    }

    /// A search that found nothing may have tested nothing, or have come near a limit.
    fn conclude(&self, summary: &mut Summary) -> Result<Option<Finding>> {
        if let Some(failure) = self.oracle.failure_if_useless() {
            return Ok(Some(failure));
        } else if let Some(fault) = summary.tally.unmade.take().filter(|_| summary.tally.tried == 0)
        {
            return Err(anyhow::anyhow!(fault));
        }
        self.validator.iter().try_for_each(Validator::check_it_accepted_some)?;
        slowest::measure(self, summary)
    }

    fn shape_of(&self, recipe: Option<&Recipe>, trial: &Trial) -> Result<Option<String>> {
        let Some(declaration) = &self.judge.problem.declaration else { return Ok(None) };
        Ok(match recipe {
            Some(recipe) => declaration.describe_made(&declaration.make(recipe)?),
            None => inputs::read(declaration, trial, self.style)?
                .ok()
                .map(|it| declaration.describe(&it)),
        })
    }
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        self.judged.ruling.verdict
    }

    /// The reference's answer. The empty one that a checker is given in its absence is none.
    pub fn expected(&self) -> Option<&Blob> {
        self.trial.expected.as_ref().filter(|_| self.is_compared)
    }

    /// Whether the reference or the set-up is at fault, and not a solution.
    pub fn is_error(&self) -> bool {
        self.player.is_none() || self.verdict() == Verdict::Error
    }
}

impl Summary {
    pub fn status(&self) -> Status {
        match &self.finding {
            _ if self.interrupted => Status::Interrupted,
            Some(finding) if finding.is_error() => Status::Error,
            Some(_) => Status::Failure,
            None => Status::Success,
        }
    }
}
