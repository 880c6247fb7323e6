//! What the exit code, output and files of a checker or interactor mean, in each protocol.

use super::{Score, score};
use crate::run::{Execution, Fault};
use base::text::regex;
use problem::Protocol::{self, Atcoder, Cms, Kattis, Testlib};
use std::path::Path;

pub(super) enum Decision {
    Accepts,
    Rejects,
    Scores(Score),
}

/// How a checker or interactor failed to give a ruling.
#[derive(Clone)]
pub enum ProgramError {
    /// It crashed or passed a limit, and printed this if it was a crash.
    Failed(Fault, String),
    /// It said that the fault is its own.
    GaveUp,
    /// It exited with testlib's code for points, and printed none.
    NoPoints,
    /// It exited with a code that only Kattis's protocol has.
    SpeaksKattis(i32),
    /// It exited with a code that Kattis's protocol lacks.
    NotKattis(i32),
    /// It exited with 0, but what it printed looks like a ruling, and no protocol was set.
    PrintedScore,
    PrintedRejection,
    PrintedObjective,
    /// It printed no number from 0 to 1, under the protocol of CMS.
    NoScore,
    /// It gave no score to optimise, when called by this protocol.
    NoObjective(Protocol),
    OutOfRange(Score),
    /// This file of a Kattis validator's holds no number.
    BadScoreFile(&'static str),
    TwoScores,
    /// It asked for another pass, after this many.
    TooManyPasses(u32),
    PassAfterRejection,
    /// A function returned neither true nor false.
    NoTruth,
}

/// Reads the decision from a finished run. Without a `protocol`, testlib's is assumed, unless the
/// run contradicts that. `full` is the points of a perfect answer.
pub(super) fn read(
    protocol: Option<Protocol>,
    ran: &Execution,
    crashed: &dyn Fn() -> bool,
    feedback: &Path,
    full: Option<f64>,
) -> Result<Decision, ProgramError> {
    let printed =
        String::from_utf8_lossy(&ran.output.slice(0, 4096).unwrap_or_default()).trim().to_owned();
    // CMS reads no further than the first line.
    let first_line = printed.lines().next().unwrap_or_default().trim();
    let share = first_line.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    // testlib's `_pc(n)` exits with n, which may be any other ruling's code.
    let percent = score::testlib_percent(&ran.log).map(|value| Score { value, full: Some(100.0) });
    let points = |value| Decision::Scores(Score { value, full });
    match (protocol.unwrap_or_default(), ran.exit_code(), percent) {
        (Testlib, Some(_), Some(score)) => Ok(Decision::Scores(score)),
        (_, Some(0), _) if protocol.is_none() && share.is_some() => Err(ProgramError::PrintedScore),
        (_, Some(0), _) if protocol.is_none() && is_rejection(&printed, &ran.log) => {
            Err(ProgramError::PrintedRejection)
        }
        (_, Some(0), _) if protocol.is_none() && score::is_announced_alone(&printed) => {
            Err(ProgramError::PrintedObjective)
        }
        (Cms, Some(0), _) => {
            share.map(Score::share).map(Decision::Scores).ok_or(ProgramError::NoScore)
        }
        (Atcoder, Some(0), _) => match score::announced_by(ran) {
            // These tools score an invalid answer 0, which must not win where lower is better.
            Some(..=0.0) => Ok(Decision::Rejects),
            value => value.map(points).ok_or(ProgramError::NoObjective(Atcoder)),
        },
        (Testlib, Some(0), _) => Ok(Decision::Accepts),
        (Kattis, Some(42), _) => {
            Ok(score::in_feedback(feedback, full)?.map_or(Decision::Accepts, Decision::Scores))
        }
        (Kattis, Some(43), _) => Ok(Decision::Rejects),
        (Testlib, Some(1 | 2 | 4 | 8), _) | (Atcoder, Some(1), _) if !crashed() => {
            Ok(Decision::Rejects)
        }
        (Testlib, Some(3), _) => Err(ProgramError::GaveUp),
        (Testlib, Some(7), _) => {
            score::testlib_points(&ran.log).map(points).ok_or(ProgramError::NoPoints)
        }
        (Testlib | Atcoder, Some(code @ (42 | 43)), _) => Err(ProgramError::SpeaksKattis(code)),
        (Kattis, Some(code), _) if code == 0 || !crashed() => Err(ProgramError::NotKattis(code)),
        _ => {
            let log = if crashed() { ran.log.clone() } else { String::new() };
            Err(ProgramError::Failed(ran.fault.clone().unwrap_or(Fault::NoReturn), log))
        }
    }
}

fn is_rejection(printed: &str, log: &str) -> bool {
    let says_wrong = regex!(r"(?i)\b(wa|wrong answer|incorrect)\b");
    let starts_badly = regex!(r"(?i)^(wrong|no|false|fail(ed)?|rejected|0(\.0+)?)($|[\s:,!])");
    // After testlib's own `ok` may come anything that the answer held.
    starts_badly.is_match(printed)
        || [printed, log].iter().any(|text| !text.starts_with("ok") && says_wrong.is_match(text))
}
