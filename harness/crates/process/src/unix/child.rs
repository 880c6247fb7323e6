//! A started program's pipes, and the keeper that will report its end.

use super::keeper::Keeper;
use crate::news::{News, Order};
use crate::running::{BLOCK, CHANNEL, PATIENCE, Stream};
use crate::{Limits, Program, Wiring};
use anyhow::{Context, Result};
use base::text::{Blob, Spool, temporary_file};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Seek};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::{Mutex, MutexGuard, PoisonError};

const A_MOMENT: Timespec = Timespec { tv_sec: 0, tv_nsec: 3_000_000 };
const KEEPER_LOST: &str = "the process that watches solutions was killed; run again";

static IDLE_KEEPERS: Mutex<Vec<Keeper>> = Mutex::new(Vec::new());

fn idle_keepers() -> MutexGuard<'static, Vec<Keeper>> {
    IDLE_KEEPERS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Child {
    /// `None` once the program is gone.
    keeper: Option<Keeper>,
    has_news: bool,
    input: Option<PipeWriter>,
    input_is_full: bool,
    sources: Vec<Source>,
    is_muted: bool,
}

struct Source {
    stream: Stream,
    pipe: PipeReader,
    is_ready: bool,
    bytes_read: usize,
}

impl Child {
    pub fn start(program: &Program, limits: Limits, wiring: Wiring) -> Result<Self> {
        let (mut input, mut sources, mut program) = (None, Vec::new(), program.clone());
        let mut sink = || {
            let (theirs, ours) = io::pipe()?;
            ioctl_fionbio(&ours, true)?;
            input = Some(ours);
            io::Result::Ok(OwnedFd::from(theirs))
        };
        let mut source = |stream| {
            let (pipe, theirs) = io::pipe()?;
            sources.push(Source { stream, pipe, is_ready: false, bytes_read: 0 });
            io::Result::Ok(OwnedFd::from(theirs))
        };
        let streams = match wiring {
            Wiring::File(file) => {
                vec![file.try_clone()?.into(), source(Stream::Output)?, source(Stream::Errors)?]
            }
            Wiring::Pipe => vec![sink()?, source(Stream::Output)?, source(Stream::Errors)?],
            Wiring::Driver => {
                let paths = CHANNEL.into_iter().zip(["/dev/fd/3", "/dev/fd/4"]);
                program.environment.extend(paths.map(|(name, path)| (name.into(), path.into())));
                let stdin = File::open("/dev/null")?.into();
                let (stdout, stderr) = (source(Stream::Debug)?, source(Stream::Errors)?);
                vec![stdin, stdout, stderr, sink()?, source(Stream::Output)?]
            }
        };

        let idle = idle_keepers().pop();
        let mut keeper = idle.map_or_else(Keeper::start, Ok).context("cannot start a process")?;
        let streams: Vec<BorrowedFd> = streams.iter().map(AsFd::as_fd).collect();
        keeper.link.send(&(program, limits), &streams).context(KEEPER_LOST)?;
        let keeper = Some(keeper);
        Ok(Self { keeper, has_news: false, input, input_is_full: false, sources, is_muted: false })
    }

    pub fn takes_input(&self) -> bool {
        self.input.is_some()
    }

    /// Gives how many of the bytes there was room for.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        let Some(pipe) = self.input.as_ref().filter(|_| !self.input_is_full) else { return 0 };
        let result = rustix::io::write(pipe, bytes);
        self.input_is_full = result != Ok(bytes.len());
        self.input.take_if(|_| !matches!(result, Ok(_) | Err(Errno::AGAIN | Errno::INTR)));
        result.unwrap_or(0)
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn mute(&mut self, is_muted: bool) {
        self.is_muted = is_muted;
    }

    pub fn order(&mut self, order: Order) {
        // If this fails the keeper is gone, which the next news reports.
        self.keeper.iter_mut().for_each(|keeper| _ = keeper.link.order(order));
    }

    pub fn open_streams(&self) -> impl Iterator<Item = Stream> {
        self.sources.iter().map(|source| source.stream)
    }

    /// Adds what the last wait found ready.
    pub fn read(&mut self, stream: Stream, bytes: &mut Vec<u8>) -> io::Result<()> {
        let is_due = |source: &Source| source.stream == stream && source.is_ready;
        let Some(index) = self.sources.iter().position(is_due) else { return Ok(()) };
        let source = &mut self.sources[index];
        bytes.reserve(BLOCK);
        let count = rustix::io::retry_on_intr(|| {
            rustix::io::read(&source.pipe, rustix::buffer::spare_capacity(bytes))
        })?;
        if stream != Stream::Errors
            && (source.bytes_read..source.bytes_read + count).contains(&BLOCK)
        {
            super::os::widen_pipe(&source.pipe);
        }
        (source.is_ready, source.bytes_read) = (false, source.bytes_read + count);
        if count == 0 {
            self.sources.remove(index);
        }
        Ok(())
    }

    pub fn has_news(&self) -> bool {
        self.has_news
    }

    pub fn news(&mut self) -> Result<Option<News>> {
        let Some(keeper) = self.keeper.as_mut().filter(|_| self.has_news) else { return Ok(None) };
        let (news, _) = keeper.link.receive().context(KEEPER_LOST)?;
        self.has_news = keeper.link.has_unread();
        if matches!(news, News::Ended(..) | News::CannotStart(_)) {
            idle_keepers().extend(self.keeper.take());
        }
        Ok(Some(news))
    }

    /// Waits for the keeper alone. Most programs are soon over with their output still in the
    /// pipe, and one wake-up does for what would take three.
    pub fn ends_in_a_moment(&mut self) -> bool {
        let Some(keeper) = &self.keeper else { return false };
        let mut socket = [PollFd::new(&keeper.link.socket, PollFlags::IN)];
        self.has_news = poll(&mut socket, Some(&A_MOMENT)) == Ok(1);
        self.has_news
    }

    /// Waits briefly until any has output, news or room for input.
    pub fn await_any(children: Vec<&mut Self>) -> Result<()> {
        let mut watched: Vec<PollFd> = children.iter().flat_map(|child| child.watched()).collect();
        match poll(&mut watched, Some(&PATIENCE.try_into()?)) {
            Err(Errno::INTR) => return Ok(()),
            result => result?,
        };
        let events: Vec<PollFlags> = watched.iter().map(PollFd::revents).collect();
        let mut events = events.into_iter();
        children.into_iter().for_each(|child| child.note(&mut events));
        Ok(())
    }

    fn watched(&self) -> impl Iterator<Item = PollFd<'_>> {
        let wanted = |stream| match stream {
            Stream::Output if self.is_muted && self.keeper.is_some() => PollFlags::empty(),
            _ => PollFlags::IN,
        };
        let sources = self.sources.iter().map(move |source| PollFd::new(&source.pipe, wanted(source.stream)));
        let keeper = self.keeper.iter().map(|one| PollFd::new(&one.link.socket, PollFlags::IN));
        let input = self.input.iter().filter(|_| self.input_is_full);
        sources.chain(keeper).chain(input.map(|pipe| PollFd::new(pipe, PollFlags::OUT)))
    }

    /// Takes one event for each descriptor of [`Self::watched`], in the same order.
    fn note(&mut self, events: &mut impl Iterator<Item = PollFlags>) {
        let mut next = || events.next().unwrap_or(PollFlags::empty());
        self.sources.retain_mut(|source| match next() {
            // With the program's tree gone, a silent pipe is held only by a stranger.
            event if event.is_empty() => self.keeper.is_some(),
            event => {
                source.is_ready = true;
                event != PollFlags::HUP || self.is_muted
            }
        });
        self.has_news = self.keeper.is_some() && !next().is_empty();
        if self.input.is_some() && self.input_is_full {
            self.input_is_full = next().is_empty();
        }
    }
}

/// Standard input as a real file, as on judges: fast readers ask for its size or map it. It is a
/// copy, because a program can open `/dev/stdin` again for writing.
pub fn as_file(input: &Blob) -> io::Result<File> {
    let is_large = input.file().is_some();
    let mut file = if is_large { temporary_file()? } else { super::os::nameless_file()? };
    input.write_to(&mut file).map_err(Spool::no_room)?;
    file.rewind()?;
    Ok(file)
}
