//! Where right answers come from: a reference, as far as it can keep up, or a checker by itself.

use super::Finding;
use crate::base::literal::Value;
use crate::base::text::{Blob, regex};
use crate::language::Style;
use crate::rule::verdict::Verdict;
use crate::rule::{Judge, Judged};
use crate::run::{CrashKind, Fault, Pace, Runner, Trial};
use anyhow::Result;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

/// A reference gets this long, and more for a larger input or beside a slow solution.
const PATIENCE: Duration = Duration::from_millis(400);
const PATIENCE_PER_VALUE: Duration = Duration::from_micros(5);
/// A brute force that crashes on more values than this was not written for so many.
const MANY_VALUES: usize = 500;
/// A reference that fails this often before its first answer is of no use.
const MOST_REFUSALS: u64 = 200;

/// What a brute force's time may rest on.
#[derive(Clone, Copy, Default)]
pub struct Bulk {
    pub values: usize,
    /// Of its greatest number.
    pub magnitude: u128,
}

impl Bulk {
    pub fn of(values: &[Value]) -> Self {
        let mut bulk = Self::default();
        for value in values {
            let part = match value {
                Value::Int(number) => Self { values: 1, magnitude: number.unsigned_abs() },
                Value::Text(text) => Self { values: text.len(), magnitude: 0 },
                Value::List(items) => Self::of(items),
                _ => Self { values: 1, magnitude: 0 },
            };
            bulk = Self {
                values: bulk.values + part.values,
                magnitude: bulk.magnitude.max(part.magnitude),
            };
        }
        bulk
    }

    /// A guess from a text's length and its start.
    pub fn of_text(text: &Blob) -> Result<Self> {
        let start = text.slice(0, 256)?;
        let start = String::from_utf8_lossy(&start);
        let magnitude =
            start.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).max();
        Ok(Self { values: text.len() as usize / 3, magnitude: magnitude.unwrap_or(0) })
    }

    /// Whether an input is so short that its numbers may be what makes it slow.
    pub fn is_short(self) -> bool {
        self.values < 100
    }

    /// Whether it is likely to be too slow as well.
    fn comes_near(self, slow: Self) -> bool {
        3 * self.values >= 2 * slow.values
            && (!slow.is_short()
                || self.magnitude >= slow.magnitude / if slow.magnitude < 1000 { 2 } else { 16 })
    }
}

/// What the reference made of an input.
pub enum Opinion {
    Answer(Blob),
    /// There is no reference, or the input is too much for it.
    None,
    Illegal,
    Broken(Box<Finding>),
}

pub struct Oracle<'a> {
    pub reference: Option<&'a Runner>,
    /// The checker can rule without the reference's answer.
    pub checks_alone: bool,
    /// The inputs come from a draft, which is likelier to be at fault than a reference that crashes.
    is_drafted: bool,
    too_slow: RwLock<Vec<Bulk>>,
    /// The reference's quickest answer, in microseconds. Until there is one, it is the greatest.
    quickest: AtomicU64,
    refusals: AtomicU64,
    has_rejected: AtomicBool,
    first_failure: Mutex<Option<Finding>>,
}

impl<'a> Oracle<'a> {
    pub fn new(
        reference: Option<&'a Runner>,
        judge: &Judge,
        style: Style,
        is_drafted: bool,
    ) -> Result<Self> {
        Ok(Self {
            reference,
            checks_alone: checks_alone(judge, style)?,
            is_drafted,
            too_slow: RwLock::default(),
            quickest: u64::MAX.into(),
            refusals: 0.into(),
            has_rejected: false.into(),
            first_failure: Mutex::default(),
        })
    }

    pub fn can_answer(&self, bulk: Bulk) -> bool {
        let too_slow = self.too_slow.read().unwrap_or_else(PoisonError::into_inner);
        self.reference.is_some() && !too_slow.iter().any(|&slow| bulk.comes_near(slow))
    }

    /// The least input that it was too slow for.
    pub fn cap(&self) -> Option<Bulk> {
        let too_slow = self.too_slow.read().unwrap_or_else(PoisonError::into_inner);
        too_slow.iter().copied().min_by_key(|bulk| (bulk.values, bulk.magnitude))
    }

    /// How long to wait for it on an input that took a solution some time.
    pub fn pace(&self, bulk: Bulk, solution: Duration, pace: Pace) -> Pace {
        let quickest = Duration::from_micros(self.quickest.load(Relaxed));
        let patience =
            PATIENCE + PATIENCE_PER_VALUE * bulk.values as u32 + 4 * (solution + quickest);
        let is_short = self.reference.is_some_and(|it| patience < it.time_limit(Pace::Alone));
        if is_short { Pace::Hasty(patience) } else { pace.unhurried() }
    }

    pub fn note_answer(&self, time: Duration) {
        if (time.as_micros() as u64) < self.quickest.load(Relaxed) {
            self.quickest.fetch_min(time.as_micros() as u64, Relaxed);
        }
    }

    pub fn has_rejected(&self) -> bool {
        self.has_rejected.load(Relaxed)
    }

    fn has_answered(&self) -> bool {
        self.quickest.load(Relaxed) < u64::MAX
    }

    /// Interprets a fresh run of the reference.
    pub fn opinion(&self, judged: Judged, trial: Trial, bulk: Bulk) -> Opinion {
        let (verdict, execution) = (judged.ruling.verdict, &judged.execution);
        let is_deep = matches!(
            execution.crash_kind(),
            Some(CrashKind::StackOverflow | CrashKind::RecursionLimit)
        );
        // One that crashes on a draft's small inputs too is no judge of what is large.
        let is_large = bulk.values > MANY_VALUES && !(self.is_drafted && self.has_rejected());
        let (opinion, weight) = match verdict {
            _ if verdict.is_clean() => {
                self.note_answer(execution.usage.map_or(Duration::ZERO, |usage| usage.time()));
                return Opinion::Answer(judged.execution.output);
            }
            _ if is_deliberate(&judged) => (Opinion::Illegal, 1),
            Verdict::TimeLimit | Verdict::MemoryLimit => (Opinion::None, MOST_REFUSALS / 2),
            Verdict::RuntimeError if self.has_answered() && (is_deep || is_large) => {
                (Opinion::None, 0)
            }
            Verdict::RuntimeError if self.is_drafted => (Opinion::Illegal, 1),
            _ => {
                return Opinion::Broken(
                    Finding { player: None, trial, judged, recipe: None, is_compared: false }
                        .into(),
                );
            }
        };
        let failure = Finding { player: None, trial, judged, recipe: None, is_compared: false };
        self.has_rejected.fetch_or(matches!(opinion, Opinion::Illegal), Relaxed);
        if !self.has_answered() {
            if self.refusals.fetch_add(weight, Relaxed) >= MOST_REFUSALS {
                return Opinion::Broken(failure.into());
            }
            self.first_failure
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .get_or_insert(failure);
        }
        if matches!(opinion, Opinion::None) && self.can_answer(bulk) {
            self.too_slow.write().unwrap_or_else(PoisonError::into_inner).push(bulk);
        }
        opinion
    }

    /// How the reference first failed, if it never gave an answer.
    pub fn failure_if_useless(&self) -> Option<Finding> {
        self.first_failure
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .filter(|_| !self.has_answered())
    }
}

/// A failed assertion, a complaint about an argument, or a plain exit with an error code.
fn is_deliberate(judged: &Judged) -> bool {
    let Some(Fault::Crash(crash)) = &judged.execution.fault else { return false };
    match &crash.report {
        Some(report) => {
            regex!(r"(?i)assert|ValueError|IllegalArgument|invalid_argument").is_match(&report.what)
        }
        None => {
            judged.execution.exit_code().is_some() && crash.kind == CrashKind::Other
                || regex!("(?i)assertion").is_match(&judged.execution.log)
        }
    }
}

/// A checker needs no answer if, given an empty one, it accepts the cases' own answers.
fn checks_alone(judge: &Judge, style: Style) -> Result<bool> {
    if !judge.needs_expected() || !judge.has_referee() {
        return Ok(!judge.needs_expected());
    }
    let mut tried = false;
    for case in judge.problem.cases.iter().filter(|case| case.expected.is_some()).take(5) {
        let trial = judge.load(case, style)?;
        let (answer, blind) =
            (trial.expected.clone().unwrap_or_default(), trial.expecting(Some(Blob::default())));
        if judge.assess(&blind, style, &answer)?.verdict != Verdict::Accepted {
            return Ok(false);
        }
        tried |= answer.len() > 0;
    }
    Ok(tried)
}
