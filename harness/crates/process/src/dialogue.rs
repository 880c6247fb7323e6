//! A solution and an interactor talking, with the harness passing on and noting every word.

use super::{Ending, Finished, Limits, Program, Running, Wiring};
use anyhow::Result;
use std::collections::VecDeque;
use std::time::Duration;

const LINES_KEPT: usize = 12;
const LONGEST_LINE: usize = 200;
/// How far either side may talk ahead of the other's reading. A judge's pipes hold less.
const LARGEST_BACKLOG: usize = 4 << 20;
/// CPU time for the interactor to reject a failed solution's last words, before it learns of the end.
const LAST_WORDS: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// The interactor's side of a dialogue.
pub struct Dialogue {
    pub interactor: Finished,
    /// The interactor ended or hung on its own account, and not for finding the solution gone.
    pub interactor_was_first: bool,
    /// In the end the solution was saying more than the interactor could take in.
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
    // Waiting for the solution is no fault, so the interactor's clock starts when that is over.
    let patient = Limits { idle: Duration::MAX, output: u64::MAX, ..interactor_limits };
    let mut interactor = Running::start(interactor, patient, Wiring::Pipe)?;
    let mut solution = Running::start(solution, solution_limits, Wiring::Pipe)?;
    let (mut lines, mut at_end, mut interactor_knows) = (VecDeque::new(), None, false);
    let mut was_flooded = false;

    while !(solution.is_over() && interactor.is_over()) {
        solution.mute(interactor.backlog() > LARGEST_BACKLOG);
        interactor.mute(solution.backlog() > LARGEST_BACKLOG);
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
                    solution.clock.excuse();
                }
            }
            (None, Some(verdict)) if verdict != accepting => solution.stop(Ending::Cancelled),
            (Some(ending), None) => {
                let clock = &interactor.clock;
                let (cpu, idle) = *at_end.get_or_insert((clock.cpu(), clock.idle()));
                let (computed, slept) = (clock.cpu() - cpu, clock.idle() - idle);
                let has_failed = ending != Ending::Exited(0);
                if !has_failed || !slept.is_zero() || computed > LAST_WORDS {
                    interactor.end_input();
                    interactor_knows = true;
                }
                // One that sleeps through the end of its input was never waiting for it.
                if slept > interactor_limits.idle {
                    interactor.stop(Ending::Idle);
                    interactor_knows = ending != Ending::Idle || was_flooded;
                } else if has_failed && computed > LAST_WORDS {
                    interactor.stop(Ending::Cancelled);
                }
            }
            _ => {}
        }
    }
    let (interactor, interactor_was_first) = (interactor.finish()?, !interactor_knows);
    let talk = Dialogue { interactor, interactor_was_first, was_flooded, lines: lines.into() };
    Ok((solution.finish()?, talk))
}

fn pass_on(
    speaker: Speaker,
    from: &mut Running,
    to: &mut Running,
    lines: &mut VecDeque<(Speaker, Vec<u8>)>,
) {
    to.send(&from.received);
    let breaks = memchr::memrchr_iter(b'\n', &from.received);
    let last_lines = { breaks }.nth(LINES_KEPT + 1).map_or(0, |at| at + 1);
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
