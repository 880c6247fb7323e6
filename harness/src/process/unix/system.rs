//! What differs between operating systems, and the calls that have no safe wrapper.
//!
//! Only Linux has `/proc`. Elsewhere the functions that read it find nothing, so a runaway is
//! stopped by the clock and judged by its final usage, and only its process group is killed.

use crate::base::text::Blob;
use crate::process::Ending;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::fd::{AsFd, AsRawFd};
use std::path::PathBuf;
use std::time::Duration;

/// On Linux this names the running binary even after a rebuild has replaced its file.
pub fn own_executable() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

pub fn user_id() -> u32 {
    rustix::process::geteuid().as_raw()
}

/// Makes a descendant whose parent has died our own child, even after `setsid`.
pub fn adopt_orphans() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    Ok(())
}

/// Makes `stream` the descriptor numbered `slot`, to be inherited.
pub fn install(stream: &impl AsFd, slot: usize) -> io::Result<()> {
    // SAFETY: the keeper has one thread and keeps every descriptor that it owns above the slots.
    match unsafe { libc::dup2(stream.as_fd().as_raw_fd(), slot as i32) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Standard input as a real file, as on judges: fast readers ask for its size or map it.
pub fn as_file(input: &Blob) -> io::Result<File> {
    let mut file = match input.file() {
        Some(file) if file.metadata()?.len() == input.len() => file.try_clone()?,
        _ => {
            let mut file = nameless_file()?;
            input.write_to(&mut file)?;
            file
        }
    };
    file.rewind()?;
    Ok(file)
}

fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

/// Lets a program that prints a lot run further ahead of its reader, where the system allows.
pub fn widen_pipe(_pipe: &impl AsFd) {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(_pipe, 1 << 20);
}

/// Whether a child has ended. It stays to be reaped.
pub fn has_ended(child: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(rustix::process::waitid(WaitId::Pid(child), options), Ok(None))
}

/// Waits for a child, and gives its ending, CPU time and peak resident bytes.
pub fn reap(child: Pid) -> io::Result<(Ending, Duration, u64)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    while unsafe { libc::wait4(child.as_raw_nonzero().get(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let ending = match libc::WIFEXITED(status) {
        true => Ending::Exited(libc::WEXITSTATUS(status)),
        false => Ending::Signalled(libc::WTERMSIG(status)),
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok((ending, time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * unit))
}

/// Kills and reaps until this process has no child left.
pub fn kill_descendants() {
    while let Ok(reaped) = rustix::process::wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            for process in descendants() {
                _ = rustix::process::kill_process(process, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

pub fn descendants() -> Vec<Pid> {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
        let process = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        Some((process, status_of(process)?.parent))
    });
    let processes: Vec<_> = processes.collect();
    let mut family = vec![rustix::process::getpid()];
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        let children = processes.iter().filter(|(_, of)| *of == Some(parent));
        family.extend(children.map(|(child, _)| child));
        next += 1;
    }
    family.split_off(1)
}

/// The CPU time of some processes together, and the resident bytes of the largest. A sum of
/// those would count the pages that forked processes share once for each.
pub fn current_usage(processes: &[Pid]) -> (Duration, u64) {
    let statuses = processes.iter().filter_map(|&process| status_of(process));
    let (ticks, pages) =
        statuses.fold((0, 0), |(ticks, pages), one| (ticks + one.ticks, one.pages.max(pages)));
    let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    (cpu, pages * rustix::param::page_size() as u64)
}

struct Status {
    parent: Option<Pid>,
    /// Its own CPU time and that of the children it has reaped.
    ticks: u64,
    pages: u64,
}

fn status_of(process: Pid) -> Option<Status> {
    let line = fs::read(format!("/proc/{}/stat", process.as_raw_nonzero())).ok()?;
    // The second field is the program's name, which can hold any byte, `)` too.
    let after_name = str::from_utf8(&line[memchr::memrchr(b')', &line)? + 1..]).ok()?;
    let fields: Vec<&str> = after_name.split_whitespace().collect();
    // Numbered as in proc_pid_stat(5).
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(Status {
        parent: Pid::from_raw(field(4)? as i32),
        ticks: (14..=17).map(field).sum::<Option<u64>>()?,
        pages: field(24)?,
    })
}

impl Ending {
    pub fn is_bad_address(self) -> bool {
        self == Self::Signalled(libc::SIGSEGV)
    }
}

pub fn signal_in_words(signal: i32) -> String {
    let name = signal_hook::low_level::signal_name(signal);
    let name = name.map_or_else(|| format!("signal {signal}"), str::to_owned);
    let meaning = match signal {
        libc::SIGSEGV => "segmentation fault: a bad index or pointer, or a stack overflow",
        libc::SIGBUS => "bus error: a bad memory access",
        libc::SIGFPE => "arithmetic error, most often a division by zero",
        libc::SIGILL | libc::SIGTRAP => "illegal instruction, often from a missing `return`",
        libc::SIGABRT => "aborted",
        _ => "killed",
    };
    format!("{meaning} ({name})")
}

/// A job holds a dozen descriptors, and some systems start a process with room for only 256.
pub fn allow_more_open_files() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(u64::MAX).min(10_240);
    _ = setrlimit(Resource::Nofile, Rlimit { current: current.map(|it| it.max(wanted)), maximum });
}
