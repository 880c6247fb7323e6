//! Looks for an input on which a solution and the reference part ways, and makes it small.
//!
//! Input number `i` depends on the seed and `i` alone, and the lowest failing number wins, so the
//! number of jobs does not change the result.

mod inputs;
mod minimise;
mod prober;
mod search;

pub use inputs::Inputs;

use crate::base::progress::Progress;
use crate::build::Built;
use crate::judge::{Judge, Outcome, Trial};
use crate::language::Style;
use crate::process::interrupt::Interrupted;
use crate::rule::verdict::{Status, Verdict};
use anyhow::Result;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub struct Stress<'a> {
    pub judge: &'a Judge<'a>,
    /// An interactive problem needs none.
    pub reference: Option<Player<'a>>,
    pub players: Vec<Player<'a>>,
    pub inputs: Inputs<'a>,
    pub style: Style,
    pub iterations: Option<u64>,
    pub duration: Option<Duration>,
}

pub struct Player<'a> {
    pub name: &'a str,
    pub built: &'a Built,
    /// Its answers depend on earlier calls, so every call gets a fresh process.
    keeps_state: AtomicBool,
    /// It died in a session where a fresh process did not, with the same result.
    broke_a_session: AtomicBool,
}

impl<'a> Player<'a> {
    pub fn new(name: &'a str, built: &'a Built) -> Self {
        Self { name, built, keeps_state: false.into(), broke_a_session: false.into() }
    }

    fn shares_process(&self) -> bool {
        self.built.style == Style::Function
            && !self.keeps_state()
            && !self.broke_a_session.load(Relaxed)
    }

    fn keeps_state(&self) -> bool {
        self.keeps_state.load(Relaxed)
    }
}

/// A failure that a fresh process has confirmed.
pub struct Finding {
    /// The index of the player at fault, or `None` for the reference.
    pub player: Option<usize>,
    /// The input, and the reference's answer.
    pub trial: Trial,
    pub outcome: Outcome,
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
        let player = finding.player.map(|index| &self.players[index]);
        player.or(self.reference.as_ref()).map_or("", |player| player.name)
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
            let name = player.name;
            summary.warnings.push(format!(
                "{name} answers differently after earlier calls, so each call had a fresh process"
            ));
        }
        Ok(summary)
    }
}

impl Finding {
    /// Whether the reference or the set-up is at fault, and not a solution.
    pub fn is_error(&self) -> bool {
        self.player.is_none() || self.outcome.verdict == Verdict::Error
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
