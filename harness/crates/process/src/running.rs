//! A started program as the harness sees it: its input, its output, and how it ends.

use super::clock::IdleClock;
use super::events::{Directive, ProgramEvent};
use super::log::Log;
use super::protected::protected_as;
use super::system::Child;
use super::{CannotStart, Ending, Finished, Limits, Program, Usage};
use anyhow::{Context, Result};
use base::interrupt;
use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

/// The longest that [`Running::exchange`] waits, and so the longest until Ctrl-C is noticed.
pub(super) const LONGEST_WAIT: Duration = Duration::from_millis(20);
/// The most that is read or written at once.
pub(super) const BLOCK: usize = 1 << 16;
/// The variables that name the files where a driver finds its requests, and writes its replies.
pub(super) const CHANNEL: [&str; 2] = ["HARNESS_REQUESTS", "HARNESS_REPLIES"];
/// A read of this many bytes may have emptied a full pipe, on which the program was blocked.
const SMALLEST_PIPE: usize = 4096;

/// Where a program reads and writes.
pub enum Wiring<'a> {
    /// It reads this on standard input and answers on standard output.
    File(&'a File),
    /// It reads what is sent on standard input and answers on standard output.
    Pipe,
    /// It reads and answers through the [`CHANNEL`]. Standard output is debug text.
    Driver,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stream {
    Output,
    Debug,
    Errors,
}

/// Dropping this ends the program and everything that it started.
pub struct Running {
    /// Output that the caller has not yet taken.
    pub received: Vec<u8>,
    pub clock: IdleClock,
    child: Child,
    report: Option<(Ending, Usage)>,
    unsent: Vec<u8>,
    sent: usize,
    input_is_complete: bool,
    log: Log,
    printed: u64,
    limits: Limits,
    /// Why the harness stopped it.
    stopped_for: Option<Ending>,
    written: Option<PathBuf>,
}

impl Running {
    pub fn start(program: &Program, limits: Limits, wiring: Wiring) -> Result<Self> {
        interrupt::check()?;
        Ok(Self {
            child: Child::start(program, limits, wiring)?,
            received: Vec::new(),
            report: None,
            unsent: Vec::new(),
            sent: 0,
            input_is_complete: false,
            log: Log::default(),
            printed: 0,
            limits,
            stopped_for: None,
            written: None,
            clock: IdleClock::default(),
        })
    }

    /// Queues bytes for the program. They are dropped if it has stopped reading.
    pub fn send(&mut self, bytes: &[u8]) {
        if self.child.takes_input() {
            self.unsent.extend_from_slice(bytes);
            self.write_input();
        }
    }

    /// Closes the program's input once all that was sent is through.
    pub fn end_input(&mut self) {
        self.input_is_complete = true;
        self.write_input();
    }

    /// How many of the bytes that were sent are still queued.
    pub fn backlog(&self) -> usize {
        self.unsent.len() - self.sent
    }

    /// While this is set, the program's output is not read, so the program blocks once its pipe is
    /// full.
    pub fn pause_reading(&mut self, is_paused: bool) {
        self.child.pause_reading(is_paused);
    }

    pub fn stop(&mut self, reason: Ending) {
        if self.report.is_none() && self.stopped_for.is_none() {
            self.stopped_for = Some(reason);
            self.child.direct(Directive::Stop);
        }
    }

    /// What it has printed apart from its output, since this was last asked.
    pub fn take_log(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.log).into_bytes()
    }

    pub fn output_has_ended(&self) -> bool {
        self.child.open_streams().all(|stream| stream != Stream::Output)
    }

    /// How the program ended, once it has and all that it wrote has been read.
    pub fn ending(&self) -> Option<Ending> {
        let (ending, _) = self.report.filter(|_| self.child.open_streams().next().is_none())?;
        Some(match ending {
            _ if self.printed > self.limits.output => Ending::TooMuchOutput,
            Ending::Cancelled => self.stopped_for.unwrap_or(ending),
            _ => ending,
        })
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub fn finish(self) -> Result<Finished> {
        let (ending, (_, usage)) = self.ending().zip(self.report).context("still running")?;
        let output = self.received.into();
        let log = self.log.into_bytes();
        Ok(Finished { ending, usage, output, log, written: self.written, has_read_input: false })
    }

    /// Gives a short program a moment to end, which saves polling its pipes.
    pub(super) fn await_quick_end(&mut self) -> Result<()> {
        if self.unsent.is_empty() && self.child.ends_quickly() {
            self.handle_events()?;
        }
        Ok(())
    }

    /// Waits briefly for any of the programs, and moves whatever bytes are ready.
    pub fn exchange(programs: &mut [&mut Self]) -> Result<()> {
        interrupt::check()?;
        Child::await_any(programs.iter_mut().map(|program| &mut program.child).collect())?;
        for program in programs {
            for stream in [Stream::Output, Stream::Debug, Stream::Errors] {
                program.read(stream)?;
            }
            program.write_input();
            program.handle_events()?;
        }
        Ok(())
    }

    fn handle_events(&mut self) -> Result<()> {
        while let Some(event) = self.child.next_event()? {
            match event {
                // Heartbeats have queued up, so the harness was suspended or slow, and the program
                // may have been waiting for it.
                ProgramEvent::Heartbeat(..) if self.child.has_event() => {
                    self.clock.skip_next_sample()
                }
                ProgramEvent::Heartbeat(cpu, activity) => {
                    self.clock.count(cpu, activity);
                    if let Some(ending) = self.clock.exceeded(self.limits.idle) {
                        self.stop(ending);
                    }
                }
                ProgramEvent::Writes(path) => self.allow_or_stop_write(path.into()),
                ProgramEvent::Ended(ending, usage) => self.report = Some((ending, usage)),
                ProgramEvent::CannotStart(cause) => return Err(CannotStart(cause).into()),
            }
        }
        Ok(())
    }

    fn allow_or_stop_write(&mut self, path: PathBuf) {
        let protected = protected_as(&path);
        match protected {
            Some(_) => self.stop(Ending::WroteProtectedFile),
            None => self.child.direct(Directive::Continue),
        }
        self.written = protected.or(Some(path));
    }

    fn read(&mut self, stream: Stream) -> Result<()> {
        let start = self.received.len();
        self.child.read(stream, &mut self.received)?;
        let count = self.received.len() - start;
        if count >= SMALLEST_PIPE {
            self.clock.skip_next_sample();
        }
        if stream != Stream::Output && count > 0 {
            self.log.push(&self.received[start..]);
            self.received.truncate(start);
        }
        if stream != Stream::Errors {
            self.printed += count as u64;
            if self.printed > self.limits.output {
                self.stop(Ending::TooMuchOutput);
            }
        }
        Ok(())
    }

    fn write_input(&mut self) {
        if self.backlog() > 0
            && let count @ 1.. = self.child.write(&self.unsent[self.sent..])
        {
            self.sent += count;
            self.clock.skip_next_sample();
        }
        if self.sent > BLOCK && self.sent > self.backlog() {
            self.unsent.drain(..std::mem::take(&mut self.sent));
        }
        if self.backlog() == 0 || !self.child.takes_input() {
            self.unsent.clear();
            self.sent = 0;
            if self.input_is_complete {
                self.child.close_input();
            }
        }
    }
}
