//! What a run found, and what that means for each solution and for the exit code.

use super::{Contest, Pair};
use crate::base::text::{Blob, Excerpt};
use crate::judge::{Outcome, Trial};
use crate::problem::{Case, Problem, Solution};
use crate::process::{Speaker, Usage};
use crate::rule::check::Mismatch;
use crate::rule::verdict::{Status, Verdict};
use anyhow::Result;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct Row {
    pub pair: Pair,
    pub verdict: Verdict,
    pub usage: Usage,
    pub message: Option<Arc<str>>,
    pub detail: Option<Box<Detail>>,
    /// What it answered, if that was asked to be kept.
    pub answer: Option<Blob>,

    pub was_rerun: bool,
    pub(super) is_borderline: bool,
}

/// Enough of a failure to show it, in a few kilobytes.
#[derive(Clone)]
pub struct Detail {
    pub input: Excerpt,
    pub output: Excerpt,
    pub expected: Option<Excerpt>,
    pub log: String,
    pub hint: Option<String>,
    pub mismatch: Option<Mismatch>,
    pub dialogue: Vec<(Speaker, Vec<u8>)>,
}

impl Detail {
    pub fn new(trial: &Trial, outcome: &Outcome) -> std::io::Result<Self> {
        let Outcome { output, log, hint, mismatch, dialogue, .. } = outcome.clone();
        let expected = trial.expected.as_ref().map(Excerpt::of).transpose()?;
        let (input, output) = (Excerpt::of(&trial.input)?, Excerpt::of(&output)?);
        Ok(Self { input, output, expected, log, hint, mismatch, dialogue })
    }
}

impl Row {
    pub(super) fn unbuilt(pair: Pair, verdict: Verdict, message: Arc<str>) -> Self {
        let (usage, message) = (Usage::default(), Some(message));
        Self {
            pair,
            verdict,
            usage,
            message,
            detail: None,
            answer: None,

            was_rerun: false,
            is_borderline: false,
        }
    }

    pub(super) fn new(
        pair: Pair,
        trial: &Trial,
        outcome: Outcome,
        keep_detail: bool,
        keep_answer: bool,
    ) -> Result<Self> {
        let is_accepted = outcome.verdict == Verdict::Accepted;
        Ok(Self {
            pair,
            verdict: outcome.verdict,
            usage: outcome.usage,
            message: outcome.message.as_deref().map(Arc::from),
            answer: (keep_answer && !is_accepted).then(|| outcome.output.clone()),

            was_rerun: false,
            is_borderline: outcome.is_borderline,
            detail: (keep_detail && !is_accepted)
                .then(|| Detail::new(trial, &outcome).map(Box::new))
                .transpose()?,
        })
    }
}

pub struct Results<'a> {
    pub contests: &'a [Contest<'a>],
    /// In natural order.
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
    /// How many pairs were not reached, after a failure or Ctrl-C.
    pub skipped: usize,
    /// How many rows were carried over from the last run of a watch.
    pub reused: usize,
    pub interrupted: bool,
    pub elapsed: Duration,
    pub(super) is_complete: bool,
}

/// One solution's rows.
pub struct Standing<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    pub rows: &'a [Row],
    saw_every_case: bool,
}

impl Results<'_> {
    pub fn standings(&self) -> impl Iterator<Item = Standing<'_>> {
        let same =
            |a: &Row, b: &Row| (a.pair.contest, a.pair.entrant) == (b.pair.contest, b.pair.entrant);
        self.rows.chunk_by(same).map(|rows| {
            let contest = &self.contests[rows[0].pair.contest];
            let (problem, solution) =
                (contest.problem(), &contest.entrants[rows[0].pair.entrant].solution);
            Standing {
                problem,
                solution,
                rows,
                saw_every_case: self.is_complete && !problem.is_partial,
            }
        })
    }

    /// Each solution's row for one case, in a whole run of a single problem.
    pub fn on_case(&self, case: usize) -> impl Iterator<Item = &Row> {
        self.rows.iter().skip(case).step_by(self.contests[0].problem().cases.len())
    }

    pub fn summary(&self) -> BTreeMap<Verdict, usize> {
        let mut counts = BTreeMap::new();
        self.rows.iter().for_each(|row| *counts.entry(row.verdict).or_default() += 1);
        counts
    }

    pub fn judged_nothing(&self) -> bool {
        self.rows.iter().all(|row| row.verdict == Verdict::Unjudged)
    }

    pub fn status(&self) -> Status {
        match self.standings().map(|standing| standing.status()).max() {
            _ if self.interrupted => Status::Interrupted,
            Some(status) if !self.judged_nothing() => status,
            _ => Status::Error,
        }
    }
}

impl<'a> Standing<'a> {
    pub fn case(&self, row: &Row) -> &'a Case {
        &self.problem.cases[row.pair.case]
    }

    /// The verdict that it is declared to get, if the cases did not catch it so.
    pub fn unmet(&self) -> Option<Verdict> {
        let required = &self.solution.expectation.as_ref()?.required;
        let is_met = || self.rows.iter().any(|row| required.contains(&row.verdict));
        required.first().copied().filter(|_| self.saw_every_case && !is_met())
    }

    /// The failures that it is declared to have. They excuse nothing if the declaration is unmet.
    pub fn foreseen(&self) -> &'a [Verdict] {
        match &self.solution.expectation {
            Some(expectation) if self.unmet().is_none() => &expectation.permitted,
            _ => &[],
        }
    }

    /// The rows that need the user's attention.
    pub fn surprises(&self) -> impl Iterator<Item = &'a Row> + use<'a> {
        let foreseen = self.foreseen();
        self.rows
            .iter()
            .filter(|row| row.verdict != Verdict::Accepted && !foreseen.contains(&row.verdict))
    }

    pub fn status(&self) -> Status {
        match self.surprises().map(|row| row.verdict).max() {
            Some(Verdict::Error) => Status::Error,
            Some(worst) if worst.is_failure() => Status::Failure,
            _ if self.unmet().is_some() => Status::Failure,
            _ => Status::Success,
        }
    }

    /// The verdict of its first failure, as a contest would report it.
    pub fn verdict(&self) -> Verdict {
        let mut verdicts = self.rows.iter().map(|row| row.verdict);
        let best = verdicts.clone().min().unwrap_or(Verdict::Unjudged);
        verdicts.find(|verdict| !verdict.is_clean()).unwrap_or(best)
    }

    /// The most time and the most memory that any case took.
    pub fn peak(&self) -> (Duration, u64) {
        let usages = self.rows.iter().map(|row| row.usage);
        usages.fold((Duration::ZERO, 0), |(cpu, memory), usage| {
            (cpu.max(usage.cpu), memory.max(usage.memory))
        })
    }
}
