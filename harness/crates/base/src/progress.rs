//! The one line on a terminal's standard error that says what is going on.

use crate::text::printable;
use crate::text::words::grouped;
use console::{Alignment, Term, pad_str};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const BAR_WIDTH: usize = 24;
const REDRAW_AFTER: Duration = Duration::from_millis(50);
/// So many changes are all shown, since a long wait may follow any of them.
const FIRST_DRAWS: u32 = 20;

/// The line is cleared when this is dropped.
pub struct Progress(Option<Mutex<Line>>);

struct Line {
    terminal: Term,
    action: &'static str,
    done: usize,
    total: Option<usize>,
    message: String,
    started: Instant,
    draws: u32,
}

impl Progress {
    /// With a `total`, the line has a bar and a count.
    pub fn new(action: &'static str, total: Option<usize>) -> Self {
        let (terminal, message, started) = (Term::buffered_stderr(), String::new(), Instant::now());
        let is_shown = terminal.is_term() && !console::is_dumb();
        let line = Line { terminal, action, done: 0, total, message, started, draws: 0 };
        Self(is_shown.then(|| line.into()))
    }

    pub fn advance(&self) {
        self.change(&|line| line.done += 1);
    }

    /// The text is made only if there is a terminal to show it.
    pub fn say(&self, text: impl Fn() -> String) {
        self.change(&|line| line.message = printable(text()));
    }

    fn change(&self, change: &dyn Fn(&mut Line)) {
        let Some(line) = &self.0 else { return };
        let mut line = line.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut line);
        if line.started.elapsed() >= REDRAW_AFTER * line.draws.saturating_sub(FIRST_DRAWS) {
            line.draws += 1;
            // Full width, so that it covers the last one and a note starts on a line of its own.
            let (text, width) = (line.text(), line.terminal.size().1.into());
            let text = pad_str(&text, width, Alignment::Left, Some(""));
            _ = line.terminal.write_str(&format!("\r{text}")).and_then(|()| line.terminal.flush());
        }
    }
}

impl Line {
    fn text(&self) -> String {
        let Self { action, done, message, .. } = self;
        let Some(total) = self.total else { return format!("{action} {message}") };
        let bar = "=".repeat(BAR_WIDTH * done / total.max(1)) + ">";
        let (done, total) = (grouped(*done as u64), grouped(total as u64));
        format!("{action} [{bar:BAR_WIDTH$.BAR_WIDTH$}] {done}/{total} {message}")
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        if self.draws > 0 {
            _ = self.terminal.clear_line().and_then(|()| self.terminal.flush());
        }
    }
}
