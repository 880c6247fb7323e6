//! Starts a program as `posix_spawn` does, but leaves signals to `execve`. Before 2.38, glibc makes
//! two calls for each signal, which is a sixteenth of all the time that a tiny case takes.

use crate::Program;
use libc::{c_char, c_int, c_void};
use rustix::process::{Pid, WaitOptions};
use std::ffi::CString;
use std::io;
use std::mem::MaybeUninit;
use std::sync::LazyLock;

/// All that the child needs, made beforehand because it must not allocate.
struct ExecPlan {
    words: Vec<*const c_char>,
    variables: Vec<*const c_char>,
    directory: Option<CString>,
    failure: Option<io::Error>,
}

/// The program gets a process group of its own, and this process's descriptors and limits.
pub fn spawn(program: &Program) -> io::Result<Pid> {
    static INHERITED: LazyLock<Vec<CString>> = LazyLock::new(|| {
        let joined = std::env::vars_os().map(|(name, value)| [name, value].join("=".as_ref()));
        joined.flat_map(|variable| CString::new(variable.into_encoded_bytes())).collect()
    });
    let words = c_strings(program.words.iter().cloned())?;
    let own = c_strings(program.environment.iter().map(|(name, value)| format!("{name}={value}")))?;
    let mut variables: Vec<&CString> = INHERITED.iter().collect();
    for (variable, (name, _)) in own.iter().zip(&program.environment) {
        variables
            .retain(|other| !other.as_bytes().starts_with(&variable.as_bytes()[..=name.len()]));
        variables.push(variable);
    }
    let mut plan = ExecPlan {
        words: pointers(&words),
        variables: pointers(variables),
        directory: program.directory.clone().map(CString::new).transpose()?,
        failure: None,
    };

    let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
    let top = stack.as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK;
    // SAFETY: the supervisor's one thread sleeps until the child has left its memory. A signal
    // handler that runs in the child meanwhile only writes a byte, which wakes the supervisor.
    let id = unsafe {
        libc::clone(exec_in_child, top.cast(), flags | libc::SIGCHLD, (&raw mut plan).cast())
    };
    let child = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)?;
    let Some(failure) = plan.failure else { return Ok(child) };
    _ = rustix::process::waitpid(Some(child), WaitOptions::empty());
    Err(failure)
}

extern "C" fn exec_in_child(plan: *mut c_void) -> c_int {
    // SAFETY: the plan and its strings outlive the child's use of them, and each list ends in null.
    unsafe {
        let plan = &mut *plan.cast::<ExecPlan>();
        let has_moved = plan.directory.as_ref().is_none_or(|path| libc::chdir(path.as_ptr()) == 0);
        if has_moved && libc::setpgid(0, 0) == 0 {
            libc::execve(plan.words[0], plan.words.as_ptr(), plan.variables.as_ptr());
        }
        plan.failure = Some(io::Error::last_os_error());
    }
    127
}

fn c_strings(texts: impl Iterator<Item = String>) -> io::Result<Vec<CString>> {
    texts.map(|text| Ok(CString::new(text)?)).collect()
}

fn pointers<'a>(strings: impl IntoIterator<Item = &'a CString>) -> Vec<*const c_char> {
    strings.into_iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}
