//! The keeper: starts one program at a time, watches it, and leaves nothing of it running.
//!
//! It exists because Linux charges a child with the peak memory of the parent that started it, so
//! that parent has to stay small; and because someone must clean up after a killed harness.

use super::link::{Link, MOST_STREAMS, Report, Request};
use super::system;
use crate::process::{Ending, Limits, Program, Usage};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// A keeper's `argv[0]`. It does not say "harness", so `pkill harness` spares it to clean up.
const NAME: &str = "judge-keeper";
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };
/// Listing a program's descendants reads all of `/proc`, so it is done less often than a tick.
const RECOUNT_FAMILY: Duration = Duration::from_millis(100);

/// The harness's end of a keeper.
pub(super) struct Keeper {
    pub link: Link,
    process: Child,
}

impl Keeper {
    pub fn start() -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let process = Command::new(system::own_executable()?)
            .arg0(NAME)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of the terminal's group, so that Ctrl-C reaches the harness alone.
            .process_group(0)
            .spawn()?;
        Ok(Self { link: Link::new(ours), process })
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        _ = self.link.socket.shutdown(std::net::Shutdown::Both);
        _ = self.process.wait();
    }
}

pub fn was_started_as_one() -> bool {
    std::env::args_os().next().is_some_and(|name| name == NAME)
}

/// Serves requests until the harness hangs up, which is the only way out.
pub fn serve() -> io::Result<std::convert::Infallible> {
    // The lowest descriptors are handed to each program, so ours are kept above them.
    let above_streams = |file| rustix::io::fcntl_dupfd_cloexec(file, MOST_STREAMS as i32);
    let stdin = io::stdin();
    let mut link = Link::new(above_streams(stdin.as_fd())?.into());
    let opened = File::options().read(true).write(true).open("/dev/null")?;
    let null = above_streams(opened.as_fd())?;
    drop(opened);
    (0..MOST_STREAMS).try_for_each(|slot| system::install(&null, slot))?;

    // Any of these only wakes the keeper. Unlike ignoring them, that is not inherited.
    let (signals, handler_end) = UnixStream::pair()?;
    for signal in [SIGCHLD, SIGHUP, SIGINT, SIGTERM] {
        signal_hook::low_level::pipe::register(signal, handler_end.try_clone()?)?;
    }
    system::adopt_orphans()?;
    set_soft_limit(Resource::Core, 0)?;

    loop {
        let ((program, limits), streams): (Request, _) = link.receive()?;
        let count = streams.len();
        for (slot, stream) in streams.into_iter().enumerate() {
            system::install(&stream, slot)?;
        }
        let started = Instant::now();
        let child = spawn(&program, limits);
        (0..count).try_for_each(|slot| system::install(&null, slot))?;
        let report: Report = child
            .and_then(|child| supervise(child, limits, started, &link, &signals))
            .map_err(|error| format!("cannot start {}: {error}", program.words[0]));
        link.send(&report, &[])?;
    }
}

fn spawn(program: &Program, limits: Limits) -> io::Result<Pid> {
    // Set on the keeper and inherited, as a hook in the child would turn posix_spawn into fork.
    set_soft_limit(Resource::Stack, limits.memory.max(1 << 20))?;
    let mut command = Command::new(&program.words[0]);
    command.args(&program.words[1..]).envs(program.environment.iter().cloned()).process_group(0);
    if let Some(directory) = &program.directory {
        command.current_dir(directory);
    }
    Ok(Pid::from_child(&command.spawn()?))
}

fn set_soft_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}

fn supervise(
    child: Pid,
    limits: Limits,
    started: Instant,
    link: &Link,
    mut signals: &UnixStream,
) -> io::Result<(Ending, Usage)> {
    let (mut family, mut counted) = (vec![child], started);
    let mut seen = Usage::default();
    let stopped = loop {
        let mut watched = [link.socket.as_fd(), signals.as_fd()]
            .map(|socket| PollFd::from_borrowed_fd(socket, PollFlags::IN));
        if poll(&mut watched, Some(&TICK)).is_err() {
            continue;
        }
        let [told_to_stop, signalled] = watched.map(|socket| !socket.revents().is_empty());
        if signalled {
            _ = signals.read(&mut [0; 64]);
            if system::has_ended(child) {
                break None;
            }
        }
        if told_to_stop || link.has_unread() {
            break Some(Ending::Dismissed);
        }
        if counted.elapsed() >= RECOUNT_FAMILY {
            (family, counted) = (system::descendants(), Instant::now());
        }
        let (cpu, memory) = system::current_usage(&family);
        seen = Usage { cpu: cpu.max(seen.cpu), memory: memory.max(seen.memory), ..seen };
        if let Some(ending) = exceeded(limits, Usage { wall: started.elapsed(), ..seen }) {
            break Some(ending);
        }
    };
    let wall = started.elapsed();

    // The child is not yet reaped, so neither its id nor its group's can have been reused.
    _ = rustix::process::kill_process_group(child, Signal::KILL);
    _ = rustix::process::kill_process(child, Signal::KILL);
    let (ending, cpu, memory) = system::reap(child)?;
    system::kill_descendants();
    let usage = Usage { cpu: cpu.max(seen.cpu), wall, memory: memory.max(seen.memory) };
    Ok((stopped.unwrap_or(ending), usage))
}

fn exceeded(limits: Limits, usage: Usage) -> Option<Ending> {
    if usage.memory > limits.memory {
        Some(Ending::OutOfMemory)
    } else if usage.cpu > limits.cpu {
        Some(Ending::OutOfCpu)
    } else if usage.wall.saturating_sub(usage.cpu * limits.crowding) > limits.idle {
        Some(Ending::Idle)
    } else {
        None
    }
}
