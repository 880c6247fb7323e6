//! Looks for an input on which a solution and the reference part ways, and makes it small.
//!
//! Input number `i` depends on the seed and `i` alone, and the lowest failing number wins, so the
//! number of jobs does not change the result.

mod inputs;
mod minimise;
mod prober;
mod search;

pub use inputs::{GeneratorFailed, Inputs};

use crate::base::progress::Progress;
use crate::language::Style;
use crate::process::interrupt::Interrupted;
use crate::rule::verdict::{Status, Verdict};
use crate::rule::{Judge, Judged};
use crate::run::{Runner, Trial};
use anyhow::Result;
use std::time::{Duration, Instant};

pub struct Stress<'a> {
    pub judge: &'a Judge<'a>,
    /// An interactive problem needs none.
    pub reference: Option<&'a Runner>,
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
}

pub struct Summary {
    pub iterations: u64,
    /// Of the search alone.
    pub elapsed: Duration,
    pub finding: Option<Finding>,
    /// The bytes in the first failing input.
    pub size_before: u64,
    pub warnings: Vec<String>,
    pub interrupted: bool,
}

impl Stress<'_> {
    pub fn culprit(&self, finding: &Finding) -> &str {
        let player = finding.player.map(|index| self.players[index]);
        player.or(self.reference).map_or("", Runner::name)
    }

    pub fn run(&self) -> Result<Summary> {
        let (started, progress) = (Instant::now(), Progress::new("stress", None));
        let search = search::Search::new(self, &progress);
        let found = search.run();
        let mut summary = Summary {
            iterations: search.tried(),
            elapsed: started.elapsed(),
            finding: None,
            size_before: 0,
            warnings: Vec::new(),
            interrupted: false,
        };
        match found {
            Ok(Some((index, finding))) => {
                (summary.iterations, summary.size_before) = (index + 1, finding.trial.input.len());
                summary.finding = Some(minimise::minimise(
                    self,
                    index,
                    finding,
                    &progress,
                    &mut summary.warnings,
                ));
            }
            Ok(None) => {}
            Err(error) if error.is::<Interrupted>() => {}
            Err(error) => return Err(error),
        }
        summary.interrupted = crate::process::interrupt::ctrl_c_pressed();
        for player in self.reference.iter().chain(&self.players).filter(|it| it.keeps_state()) {
            let name = player.name();
            summary.warnings.push(format!(
                "{name} answers differently after earlier calls, so each call had a fresh process"
            ));
        }
        Ok(summary)
    }
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        self.judged.ruling.verdict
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
