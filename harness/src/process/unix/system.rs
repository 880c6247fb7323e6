//! What differs between operating systems, and the calls that have no safe wrapper.

use crate::base::text::Blob;
use crate::process::{Ending, Program};
use rustix::process::{Pid, Resource, Rlimit, WaitId, WaitIdOptions, getrlimit, setrlimit};
use std::fs::{self, File};
use std::io::{self, Read, Seek};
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

/// Whether a program is linked as it starts, which its head shows by naming the linker.
pub fn can_preload(program: &Program) -> bool {
    let mut head = Vec::new();
    _ = File::open(&program.words[0]).and_then(|file| file.take(4096).read_to_end(&mut head));
    head.starts_with(b"\x7fELF") && memchr::memmem::find(&head, b"/ld-").is_some()
}

/// The program with a library loaded before it, and every symbol looked up at the start.
pub fn preloading(mut program: Program, library: &std::path::Path) -> Option<Program> {
    // The variable is a list that has no way to quote.
    let library = library.to_str().filter(|path| !path.contains([' ', ':']))?;
    let is_taken = std::env::var_os("LD_PRELOAD").is_some();
    let variables = [("LD_PRELOAD", library), ("LD_BIND_NOW", "1")];
    program.environment.extend(variables.map(|(name, value)| (name.into(), value.into())));
    (!is_taken).then_some(program)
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

/// Drops the pages of this process that can be read back from its files, and forgets its peak.
/// A child's peak starts from its parent's, and so is then the child's own.
pub fn shed_pages() {
    const PIECE: usize = 16 << 10;
    let maps = fs::read_to_string("/proc/self/smaps").unwrap_or_default();
    let (mut mapping, mut clean) = (None, Vec::new());
    for line in maps.lines() {
        let address = |digits| usize::from_str_radix(digits, 16).ok();
        match line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            ["Anonymous:", "0", _] => clean.extend(mapping.take()),
            [range, mode, _, _, inode, ..] if !range.ends_with(':') => {
                let range = range.split_once('-').filter(|_| inode != "0" && !mode.contains('w'));
                mapping = range.and_then(|(start, end)| address(start).zip(address(end)));
            }
            _ => {}
        }
    }
    drop(maps);
    // SAFETY: each range is of a file, read-only and unchanged, so its pages come back alike.
    let advise =
        |start: usize, length, advice| unsafe { libc::madvise(start as *mut _, length, advice) };
    for (start, end) in clean {
        // One fault can map megabytes, but never past its own mapping. Unlike advice splits those.
        for piece in (start..end).step_by(2 * PIECE) {
            advise(piece, PIECE.min(end - piece), libc::MADV_RANDOM);
        }
        advise(start, end - start, libc::MADV_DONTNEED);
    }
    _ = fs::write("/proc/self/clear_refs", "5");
}

pub fn own_peak() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}

/// How many processes the system has killed for want of memory since it started.
pub fn memory_kills() -> Option<u64> {
    let counts = fs::read_to_string("/proc/vmstat").ok()?;
    counts.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

/// What the shell or the system allows any program at most, where that has a limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ceiling {
    Stack(u64),
    AddressSpace(u64),
    Cpu(Duration),
}

impl Ceiling {
    pub fn all() -> impl Iterator<Item = Self> {
        let most = |resource| getrlimit(resource).maximum;
        let space = [Resource::As, Resource::Data].into_iter().filter_map(most).min();
        let cpu = most(Resource::Cpu).map(Duration::from_secs);
        [most(Resource::Stack).map(Self::Stack), space.map(Self::AddressSpace), cpu.map(Self::Cpu)]
            .into_iter()
            .flatten()
    }
}

/// Gives the process this many seconds after a Ctrl-C, whatever it is stuck in.
pub fn end_soon_after_ctrl_c(seconds: u32, exit_code: i32) -> io::Result<()> {
    use signal_hook::low_level::{exit, register};
    // SAFETY: alarm(2) and _exit(2) may be called in a signal handler.
    unsafe {
        register(libc::SIGALRM, move || exit(exit_code))?;
        register(libc::SIGINT, move || _ = libc::alarm(seconds)).map(drop)
    }
}

impl Ending {
    pub fn is_bad_address(self) -> bool {
        self == Self::Signalled(libc::SIGSEGV)
    }

    pub fn is_kill(self) -> bool {
        matches!(self, Self::Signalled(libc::SIGKILL | libc::SIGXCPU))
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
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(u64::MAX).min(10_240);
    _ = setrlimit(Resource::Nofile, Rlimit { current: current.map(|it| it.max(wanted)), maximum });
}
