//! Runs a solution with an interactor. The harness relays what each writes, and keeps the last
//! lines.

use super::{Ending, Finished, Limits, Program, Running, Wiring};
use anyhow::Result;
use std::collections::VecDeque;
use std::time::Duration;

const LINES_KEPT: usize = 12;
const LONGEST_LINE: usize = 200;
/// How many bytes either side may write ahead of the other's reading. A judge's pipes hold fewer.
const LARGEST_BACKLOG: usize = 4 << 20;
/// After a solution fails, the interactor gets this much CPU time to reject its last output before
/// its input is closed.
const TIME_TO_REJECT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// How the interactor ended, and what was said.
pub struct Dialogue {
    pub interactor: Finished,
    /// The interactor ended or hung by itself, and not because the solution had gone.
    pub interactor_was_first: bool,
    /// The solution wrote more than the interactor could read.
    pub was_flooded: bool,
    /// The last lines said.
    pub lines: Vec<(Speaker, Vec<u8>)>,
}

/// Runs both to their end. The solution is stopped if the interactor ends without `accepting`.
pub fn converse(
    (solution, solution_limits): (&Program, Limits),
    (interactor, interactor_limits): (&Program, Limits),
    accepting: Ending,
) -> Result<(Finished, Dialogue)> {
    // The interactor may wait for the solution for any time, so its idle limit applies only once
    // the solution has ended.
    let patient = Limits { idle: Duration::MAX, output: u64::MAX, ..interactor_limits };
    let mut interactor = Running::start(interactor, patient, Wiring::Pipe)?;
    let mut solution = Running::start(solution, solution_limits, Wiring::Pipe)?;
    let mut lines = VecDeque::new();
    // The interactor's CPU time and idle time when the solution ended.
    let mut at_end = None;
    // Whether the interactor could tell that the solution had ended.
    let mut interactor_knows = false;
    let mut was_flooded = false;

    while !(solution.is_over() && interactor.is_over()) {
        solution.pause_reading(interactor.backlog() > LARGEST_BACKLOG);
        interactor.pause_reading(solution.backlog() > LARGEST_BACKLOG);
        Running::exchange(&mut [&mut solution, &mut interactor])?;
        pass_on(Speaker::Solution, &mut solution, &mut interactor, &mut lines);
        pass_on(Speaker::Interactor, &mut interactor, &mut solution, &mut lines);
        if interactor.output_has_ended() {
            solution.end_input();
        }
        match (solution.ending(), interactor.ending()) {
            (None, None) => {
                was_flooded |= interactor.backlog() > LARGEST_BACKLOG;
                if !interactor.clock.is_asleep() {
                    solution.clock.skip_next_sample();
                }
            }
            (None, Some(verdict)) if verdict != accepting => solution.stop(Ending::Cancelled),
            (Some(ending), None) => {
                let clock = &interactor.clock;
                let (cpu, idle) = *at_end.get_or_insert((clock.cpu(), clock.idle()));
                let computed = clock.cpu() - cpu;
                let slept = clock.idle() - idle;
                let has_failed = ending != Ending::Exited(0);
                if !has_failed || !slept.is_zero() || computed > TIME_TO_REJECT {
                    interactor.end_input();
                    interactor_knows = true;
                }
                // An interactor that still sleeps after its input has ended was not waiting for the
                // solution.
                if slept > interactor_limits.idle {
                    interactor.stop(Ending::Idle);
                    interactor_knows = ending != Ending::Idle || was_flooded;
                } else if has_failed && computed > TIME_TO_REJECT {
                    interactor.stop(Ending::Cancelled);
                }
            }
            _ => {}
        }
    }
    let dialogue = Dialogue {
        interactor: interactor.finish()?,
        interactor_was_first: !interactor_knows,
        was_flooded,
        lines: lines.into(),
    };
    Ok((solution.finish()?, dialogue))
}

/// Sends what `from` has written to `to`, and adds its last lines to the transcript.
fn pass_on(
    speaker: Speaker,
    from: &mut Running,
    to: &mut Running,
    lines: &mut VecDeque<(Speaker, Vec<u8>)>,
) {
    to.send(&from.received);
    let mut breaks = memchr::memrchr_iter(b'\n', &from.received);
    let last_lines = breaks.nth(LINES_KEPT + 1).map_or(0, |at| at + 1);
    for piece in from.received[last_lines..].split_inclusive(|&byte| byte == b'\n') {
        let mut line = match lines.back() {
            Some((last, line)) if *last == speaker && !line.ends_with(b"\n") => {
                lines.pop_back().map(|(_, line)| line).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        let (words, line_end) = piece.split_at(piece.len() - usize::from(piece.ends_with(b"\n")));
        line.extend(words.iter().take(LONGEST_LINE - line.len()).chain(line_end));
        if lines.len() == LINES_KEPT {
            lines.pop_front();
        }
        lines.push_back((speaker, line));
    }
    from.received.clear();
}
