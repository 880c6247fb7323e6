//! A solution and an interactor talking, with the harness passing on and noting every word.

use super::{Ending, Finished, Limits, Program, Running, Wiring};
use anyhow::Result;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const LINES_KEPT: usize = 12;
const LONGEST_LINE: usize = 200;
/// Time for the interactor to reject a failed solution's last words before it learns of the end.
const LAST_WORDS: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

pub struct Dialogue {
    pub solution: Finished,
    pub interactor: Finished,
    /// The interactor ended on its own account, and not for finding the solution gone.
    pub interactor_ended_first: bool,
    /// The last lines said.
    pub lines: Vec<(Speaker, Vec<u8>)>,
}

/// Runs both to their end. The solution is stopped if the interactor ends without `accepting`.
pub fn converse(
    (solution, solution_limits): (&Program, Limits),
    (interactor, interactor_limits): (&Program, Limits),
    accepting: Ending,
) -> Result<Dialogue> {
    // Waiting for the solution is no fault, so the interactor's clock starts when that is over.
    let patient = Limits { idle: Duration::MAX, ..interactor_limits };
    let mut interactor = Running::start(interactor, patient, Wiring::Pipe)?;
    let mut solution = Running::start(solution, solution_limits, Wiring::Pipe)?;
    let mut lines = VecDeque::new();
    let (mut solution_ended, mut interactor_knows) = (None, false);

    while !(solution.is_over() && interactor.is_over()) {
        Running::exchange(&mut [&mut solution, &mut interactor])?;
        pass_on(Speaker::Solution, &mut solution, &mut interactor, &mut lines);
        pass_on(Speaker::Interactor, &mut interactor, &mut solution, &mut lines);
        if interactor.output_has_ended() {
            solution.end_input();
        }
        match (solution.ending(), interactor.ending()) {
            (None, Some(verdict)) if verdict != accepting => solution.stop(),
            (Some(ending), None) => {
                let waited = solution_ended.get_or_insert_with(Instant::now).elapsed();
                if ending == Ending::Exited(0) || waited > LAST_WORDS {
                    interactor.end_input();
                    interactor_knows = true;
                }
                if waited > interactor_limits.idle {
                    interactor.stop();
                }
            }
            _ => {}
        }
    }
    Ok(Dialogue {
        solution: solution.finish()?,
        interactor: interactor.finish()?,
        interactor_ended_first: !interactor_knows,
        lines: lines.into(),
    })
}

fn pass_on(
    speaker: Speaker,
    from: &mut Running,
    to: &mut Running,
    lines: &mut VecDeque<(Speaker, Vec<u8>)>,
) {
    to.send(&from.received);
    for piece in from.received.split_inclusive(|&byte| byte == b'\n') {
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
