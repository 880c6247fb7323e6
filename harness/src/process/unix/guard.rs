//! Lets a keeper see each file that its program is about to change, and hold the program meanwhile.
//!
//! It is a seccomp filter that passes the few calls that change a file to a listener; see
//! seccomp_unotify(2). It guards against slips, not against malice. Linux before 5.7 has no such
//! listener, and a process may have only one, which some containers have taken.

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::mem::offset_of;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

/// A call's number, the argument with its flags if those decide, and the arguments with its paths.
/// `true` says that the argument before each path is the folder that it starts from.
type Call = (c_long, Option<usize>, &'static [usize], bool);

const CALLS: &[Call] = &[
    (libc::SYS_openat, Some(2), &[1], true),
    (libc::SYS_truncate, None, &[0], false),
    (libc::SYS_unlinkat, None, &[1], true),
    (libc::SYS_renameat2, None, &[1, 3], true),
    (RENAMEAT, None, &[1, 3], true),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, Some(1), &[0], false),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_creat, None, &[0], false),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_unlink, None, &[0], false),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_rename, None, &[0, 1], false),
];
const RENAMEAT: c_long = if cfg!(target_arch = "x86_64") { 264 } else { 38 };
/// `AUDIT_ARCH_X86_64` or `AUDIT_ARCH_AARCH64`. A program of another kind has other numbers.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };
const WRITING: i32 = libc::O_WRONLY | libc::O_RDWR | libc::O_TRUNC | libc::O_CREAT;

pub struct Guard(OwnedFd);

/// A call that is held.
pub struct Attempt {
    id: u64,
    pub paths: Vec<PathBuf>,
}

impl Guard {
    /// Covers this process too, which from now on must itself change no file.
    pub fn install() -> Option<Self> {
        let mut steps = filter();
        let program = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
        // TSYNC_ESRCH is only there to be refused by kernels too old to let a held call go on.
        let needed = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER
            | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW
            | libc::SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
        let choices = [needed | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, needed];
        // SAFETY: `program` and its steps outlive the calls, and a new descriptor is ours alone.
        unsafe {
            libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize);
            let mode = libc::SECCOMP_SET_MODE_FILTER;
            let install = |flags: libc::c_ulong| {
                libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program)
            };
            let listener = choices.into_iter().map(install).find(|result| *result >= 0)?;
            Some(Self(OwnedFd::from_raw_fd(listener as i32)))
        }
    }

    /// `None` if the caller has died since.
    pub fn receive(&self) -> Option<Attempt> {
        // SAFETY: the struct is plain integers, which the kernel wants zeroed and then fills.
        let held = unsafe {
            let mut held: libc::seccomp_notif = std::mem::zeroed();
            let result = libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut held);
            (result == 0).then_some(held)?
        };
        let (_, _, paths, has_folders) =
            CALLS.iter().find(|call| call.0 == c_long::from(held.data.nr))?;
        let (process, arguments) = (PathBuf::from(format!("/proc/{}", held.pid)), held.data.args);
        let path = |&at: &usize| {
            let folder = if *has_folders { arguments[at - 1] as i32 } else { libc::AT_FDCWD };
            path_in(&process, folder, arguments[at])
        };
        Some(Attempt { id: held.id, paths: paths.iter().filter_map(path).collect() })
    }

    pub fn allow(&self, attempt: &Attempt) {
        let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
        let reply = libc::seccomp_notif_resp { id: attempt.id, val: 0, error: 0, flags };
        // SAFETY: the kernel only reads the reply.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &reply) };
    }
}

impl AsFd for Guard {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// The absolute path that a process means by the string at `address`.
fn path_in(process: &Path, folder: i32, address: u64) -> Option<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    File::open(process.join("mem")).ok()?.read_at(&mut bytes, address).ok()?;
    let path = Path::new(OsStr::from_bytes(&bytes[..memchr::memchr(0, &bytes)?]));
    let start = if folder == libc::AT_FDCWD { "cwd".into() } else { format!("fd/{folder}") };
    let path = fs::read_link(process.join(start)).unwrap_or_default().join(path);
    let is_stream = ["/dev/fd", "/proc"].iter().any(|place| path.starts_with(place))
        || path.parent().is_some_and(|parent| parent == Path::new("/dev"));
    (!is_stream).then_some(path)
}

fn filter() -> Vec<sock_filter> {
    let step = |code: u32, k: u32, jt, jf| sock_filter { code: code as u16, jt, jf, k };
    let load = |offset: usize| step(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0, 0);
    let (allow, hold) = (libc::SECCOMP_RET_ALLOW, libc::SECCOMP_RET_USER_NOTIF);
    let [allow, hold] = [allow, hold].map(|action| step(BPF_RET, action, 0, 0));
    let mut steps = vec![
        load(offset_of!(libc::seccomp_data, arch)),
        step(BPF_JMP | BPF_JEQ, ARCHITECTURE, 1, 0),
        allow,
        load(offset_of!(libc::seccomp_data, nr)),
    ];
    for &(number, flags, ..) in CALLS {
        let ruling = match flags {
            Some(at) => {
                let flags = load(offset_of!(libc::seccomp_data, args) + 8 * at);
                vec![flags, step(BPF_JMP | BPF_JSET, WRITING as u32, 0, 1), hold, allow]
            }
            None => vec![hold],
        };
        steps.push(step(BPF_JMP | BPF_JEQ, number as u32, 0, ruling.len() as u8));
        steps.extend(ruling);
    }
    steps.push(allow);
    steps
}
