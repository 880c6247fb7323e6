//! A started program, seen from the harness: its pipes, and the keeper that will report its end.

use super::clock::Clock;
use super::keeper::Keeper;
use super::link::{News, Order};
use super::system;
use crate::base::text::Blob;
use crate::process::log::Log;
use crate::process::{
    CannotStart, Ending, Finished, Limits, Program, Usage, interrupt, is_protected,
};
use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The longest that [`Running::exchange`] waits, and so the longest until Ctrl-C is noticed.
const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
const A_MOMENT: Timespec = Timespec { tv_sec: 0, tv_nsec: 3_000_000 };
const BLOCK: usize = 1 << 16;
/// The least that a full pipe holds.
const SMALLEST_PIPE: usize = 4096;

static IDLE_KEEPERS: Mutex<Vec<Keeper>> = Mutex::new(Vec::new());

fn idle_keepers() -> MutexGuard<'static, Vec<Keeper>> {
    IDLE_KEEPERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where a program reads and writes.
pub enum Wiring<'a> {
    /// It reads this on standard input and answers on standard output.
    File(&'a Blob),
    /// It reads what is sent on standard input and answers on standard output.
    Pipe,
    /// It reads what is sent on descriptor 3 and answers on 4. Standard output is debug text.
    Driver,
}

#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Output,
    Debug,
    Errors,
}

/// Dropping this ends the program and everything that it started.
pub struct Running {
    /// Output that the caller has not yet taken.
    pub received: Vec<u8>,
    pub clock: Clock,
    keeper: Option<Keeper>,
    report: Option<(Ending, Usage)>,
    input: Option<PipeWriter>,
    unsent: Vec<u8>,
    sent: usize,
    input_is_complete: bool,
    sources: Vec<(Stream, PipeReader)>,
    log: Log,
    printed: u64,
    limits: Limits,
    /// Why the harness stopped it.
    stopped_for: Option<Ending>,
    written: Option<PathBuf>,
    /// It has more to say than its listener has room for.
    is_muted: bool,
}

impl Running {
    pub fn start(program: &Program, limits: Limits, wiring: Wiring) -> Result<Self> {
        interrupt::check()?;
        let (mut input, mut sources) = (None, Vec::new());
        let mut sink = || {
            let (theirs, ours) = io::pipe()?;
            ioctl_fionbio(&ours, true)?;
            input = Some(ours);
            io::Result::Ok(OwnedFd::from(theirs))
        };
        let mut source = |stream| {
            let (ours, theirs) = io::pipe()?;
            sources.push((stream, ours));
            io::Result::Ok(OwnedFd::from(theirs))
        };
        let streams = match wiring {
            Wiring::File(text) => {
                let stdin = system::as_file(text)?.into();
                vec![stdin, source(Stream::Output)?, source(Stream::Errors)?]
            }
            Wiring::Pipe => vec![sink()?, source(Stream::Output)?, source(Stream::Errors)?],
            Wiring::Driver => {
                let stdin = std::fs::File::open("/dev/null")?.into();
                let (stdout, stderr) = (source(Stream::Debug)?, source(Stream::Errors)?);
                vec![stdin, stdout, stderr, sink()?, source(Stream::Output)?]
            }
        };

        let idle = idle_keepers().pop();
        let mut keeper = idle.map_or_else(Keeper::start, Ok).context("cannot start a process")?;
        let streams: Vec<BorrowedFd> = streams.iter().map(AsFd::as_fd).collect();
        let mut program = program.clone();
        if matches!(wiring, Wiring::Driver) {
            program.environment.extend(CHANNEL.map(|(name, path)| (name.into(), path.into())));
        }
        keeper.link.send(&(program, limits), &streams).context(KEEPER_LOST)?;
        Ok(Self {
            received: Vec::new(),
            keeper: Some(keeper),
            report: None,
            input,
            unsent: Vec::new(),
            sent: 0,
            input_is_complete: false,
            sources,
            log: Log::default(),
            printed: 0,
            limits,
            stopped_for: None,
            written: None,
            clock: Clock::default(),
            is_muted: false,
        })
    }

    /// Queues bytes for the program. They are dropped if it has stopped reading.
    pub fn send(&mut self, bytes: &[u8]) {
        if self.input.is_some() {
            self.unsent.extend_from_slice(bytes);
            self.write_input();
        }
    }

    /// Closes the program's input once all that was sent is through.
    pub fn end_input(&mut self) {
        self.input_is_complete = true;
        self.write_input();
    }

    /// How many bytes were sent that it has yet to be given.
    pub fn backlog(&self) -> usize {
        self.unsent.len() - self.sent
    }

    /// Leaves its output unread for now, so that it blocks as on a full pipe.
    pub fn mute(&mut self, is_muted: bool) {
        self.is_muted = is_muted;
    }

    pub fn stop(&mut self, reason: Ending) {
        if self.keeper.is_some() && self.stopped_for.is_none() {
            self.stopped_for = Some(reason);
            self.order(Order::Stop);
        }
    }

    fn order(&mut self, order: Order) {
        // If this fails the keeper is gone, which the next exchange reports.
        self.keeper.iter_mut().for_each(|keeper| _ = keeper.link.order(order));
    }

    pub fn output_has_ended(&self) -> bool {
        self.sources.iter().all(|(stream, _)| *stream != Stream::Output)
    }

    /// How the program ended, once it has and all that it wrote has been read.
    pub fn ending(&self) -> Option<Ending> {
        let (ending, _) = self.report.filter(|_| self.sources.is_empty())?;
        Some(match ending {
            _ if self.printed > self.limits.output => Ending::TooMuchOutput,
            Ending::Dismissed => self.stopped_for.unwrap_or(ending),
            _ => ending,
        })
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub fn finish(self) -> Result<Finished> {
        let (ending, (_, usage)) = self.ending().zip(self.report).context("still running")?;
        let (output, log) = (self.received.into(), self.log.into_bytes());
        Ok(Finished { ending, usage, output, log, written: self.written })
    }

    /// Waits a moment for the end alone. Most programs are over by then with their output still in
    /// the pipe, and one wake-up does for what would take three.
    pub(in crate::process) fn await_quick_end(&self) {
        if let Some(keeper) = self.keeper.as_ref().filter(|_| self.unsent.is_empty()) {
            _ = poll(&mut [PollFd::new(&keeper.link.socket, PollFlags::IN)], Some(&A_MOMENT));
        }
    }

    /// Waits briefly for any of the programs, and moves whatever bytes are ready.
    pub fn exchange(programs: &mut [&mut Self]) -> Result<()> {
        interrupt::check()?;
        let mut watched: Vec<PollFd> = programs.iter().flat_map(|one| one.watched()).collect();
        match poll(&mut watched, Some(&PATIENCE)) {
            Err(Errno::INTR) => return Ok(()),
            result => result?,
        };
        let events: Vec<PollFlags> = watched.iter().map(PollFd::revents).collect();
        let mut events = events.into_iter();
        programs.iter_mut().try_for_each(|program| program.handle(&mut events))
    }

    fn watched(&self) -> impl Iterator<Item = PollFd<'_>> {
        let wanted = |stream| match stream {
            Stream::Output if self.is_muted && self.report.is_none() => PollFlags::empty(),
            _ => PollFlags::IN,
        };
        let sources =
            self.sources.iter().map(move |(stream, pipe)| PollFd::new(pipe, wanted(*stream)));
        let keeper = self.keeper.iter().map(|one| PollFd::new(&one.link.socket, PollFlags::IN));
        let input = self.input.iter().filter(|_| !self.unsent.is_empty());
        sources.chain(keeper).chain(input.map(|pipe| PollFd::new(pipe, PollFlags::OUT)))
    }

    /// Takes one event for each descriptor of [`Self::watched`], in the same order.
    fn handle(&mut self, events: &mut impl Iterator<Item = PollFlags>) -> Result<()> {
        let mut next = || events.next().unwrap_or(PollFlags::empty());
        for (stream, pipe) in std::mem::take(&mut self.sources) {
            let is_open = match next() {
                // With the program's tree gone, a silent pipe is held only by a stranger.
                event if event.is_empty() => self.report.is_none(),
                event if event == PollFlags::HUP && !self.is_muted => false,
                _ => self.read(stream, &pipe)?,
            };
            if is_open {
                self.sources.push((stream, pipe));
            }
        }
        let has_news = self.keeper.is_some() && !next().is_empty();
        if self.input.is_some() && !self.unsent.is_empty() && !next().is_empty() {
            self.write_input();
        }
        if has_news { self.hear_keeper() } else { Ok(()) }
    }

    fn hear_keeper(&mut self) -> Result<()> {
        while let Some(keeper) = &mut self.keeper {
            let (news, _) = keeper.link.receive().context(KEEPER_LOST)?;
            let is_latest = !keeper.link.has_unread();
            match news {
                News::Pulse(cpu, activity) if is_latest => {
                    self.clock.count(cpu, activity);
                    self.clock.exceeded(self.limits.idle).inspect(|ending| self.stop(*ending));
                }
                // The harness was suspended or behind, and the program may have waited for that.
                News::Pulse(..) => self.clock.excuse(),
                News::Writes(path) => self.rule_on_write(path.into()),
                News::Ended(ending, usage) => {
                    idle_keepers().extend(self.keeper.take());
                    self.report = Some((ending, usage));
                }
                News::CannotStart(cause) => {
                    idle_keepers().extend(self.keeper.take());
                    return Err(CannotStart(cause).into());
                }
            }
            if is_latest {
                break;
            }
        }
        Ok(())
    }

    fn rule_on_write(&mut self, path: PathBuf) {
        match is_protected(&path) {
            true => self.stop(Ending::Barred),
            false => self.order(Order::GoOn),
        }
        self.written = Some(path);
    }

    /// Returns whether the pipe is still open.
    fn read(&mut self, stream: Stream, pipe: &PipeReader) -> Result<bool> {
        let start = self.received.len();
        self.received.reserve(BLOCK);
        let count = rustix::io::retry_on_intr(|| {
            rustix::io::read(pipe, rustix::buffer::spare_capacity(&mut self.received))
        })?;
        if count >= SMALLEST_PIPE {
            self.clock.excuse();
        }
        if stream != Stream::Output {
            self.log.push(&self.received[start..]);
            self.received.truncate(start);
        }
        if stream != Stream::Errors {
            let before = self.printed;
            self.printed += count as u64;
            let passed = |mark: u64| (before..self.printed).contains(&mark);
            if passed(BLOCK as u64) {
                system::widen_pipe(pipe);
            }
            if passed(self.limits.output) {
                self.stop(Ending::TooMuchOutput);
            }
        }
        Ok(count > 0)
    }

    fn write_input(&mut self) {
        if let Some(pipe) = self.input.as_ref().filter(|_| !self.unsent.is_empty()) {
            match rustix::io::write(pipe, &self.unsent[self.sent..]) {
                Ok(count) => {
                    self.sent += count;
                    self.clock.excuse();
                }
                Err(Errno::AGAIN | Errno::INTR) => {}
                Err(_) => self.input = None,
            }
        }
        if self.sent > BLOCK && self.sent > self.backlog() {
            self.unsent.drain(..std::mem::take(&mut self.sent));
        }
        if self.sent == self.unsent.len() || self.input.is_none() {
            self.unsent.clear();
            self.sent = 0;
            self.input.take_if(|_| self.input_is_complete);
        }
    }
}

/// Where a driver finds its requests, and writes its replies.
const CHANNEL: [(&str, &str); 2] =
    [("HARNESS_REQUESTS", "/dev/fd/3"), ("HARNESS_REPLIES", "/dev/fd/4")];
const KEEPER_LOST: &str = "the process that watches solutions was killed; run again";
