//! The threads of some processes, from the system's list of all.

use super::job::owned;
use crate::events::Activity;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;
use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::Threading::{OpenThread, ResumeThread, THREAD_SUSPEND_RESUME};
use windows_sys::Win32::System::WindowsProgramming::{
    SYSTEM_PROCESS_INFORMATION, SYSTEM_THREAD_INFORMATION,
};

/// Lets a process run that was started suspended, and gives the time at which it did. The standard
/// library keeps its thread's handle to itself, so the thread has to be looked up.
pub fn resume(process: u32) -> io::Result<Instant> {
    let threads = of(&[process])?;
    let first = threads.first().ok_or_else(|| io::Error::other("it has no thread"))?;
    let id = first.ClientId.UniqueThread as u32;
    let now = Instant::now();
    // SAFETY: the new handle is ours alone.
    match unsafe { ResumeThread(owned(OpenThread(THREAD_SUSPEND_RESUME, 0, id))?.as_raw_handle()) }
    {
        u32::MAX => Err(io::Error::last_os_error()),
        _ => Ok(now),
    }
}

/// What the most active of them is doing.
pub fn activity(processes: &[u32]) -> Activity {
    // Values of `KTHREAD_STATE` and `KWAIT_REASON`.
    let [ready, running, standby, waiting, transition, deferred] = [1, 2, 3, 5, 6, 7];
    let [page_in, suspended, wr_page_in] = [2, 5, 9];
    let activity = |thread: &SYSTEM_THREAD_INFORMATION| {
        if [ready, running, standby, transition, deferred].contains(&thread.ThreadState) {
            Activity::Busy
        } else if thread.ThreadState == waiting
            && [page_in, suspended, wr_page_in].contains(&thread.WaitReason)
        {
            Activity::Blocked
        } else {
            Activity::Asleep
        }
    };
    of(processes).unwrap_or_default().iter().map(activity).max().unwrap_or(Activity::Asleep)
}

fn of(processes: &[u32]) -> io::Result<Vec<SYSTEM_THREAD_INFORMATION>> {
    let list = listing()?;
    let mut found = Vec::new();
    let mut entry = list.as_ptr().cast::<SYSTEM_PROCESS_INFORMATION>();
    loop {
        // SAFETY: the list is a chain of aligned entries, each followed by its threads.
        unsafe {
            if processes.contains(&((*entry).UniqueProcessId as u32)) {
                let count = (*entry).NumberOfThreads as usize;
                found.extend_from_slice(std::slice::from_raw_parts(entry.add(1).cast(), count));
            }
            match (*entry).NextEntryOffset {
                0 => return Ok(found),
                offset => entry = entry.byte_add(offset as usize),
            }
        }
    }
}

/// The system's list of processes and threads. The buffer is of `u64`s so that it is aligned.
fn listing() -> io::Result<Vec<u64>> {
    static WORDS: AtomicUsize = AtomicUsize::new(1 << 15);
    loop {
        let mut list = vec![0u64; WORDS.load(Relaxed)];
        let mut needed = 0;
        let start = list.as_mut_ptr().cast();
        let size = size_of_val(&list[..]) as u32;
        // SAFETY: it writes at most `size` bytes.
        match unsafe {
            NtQuerySystemInformation(SystemProcessInformation, start, size, &mut needed)
        } {
            STATUS_INFO_LENGTH_MISMATCH => WORDS.store(2 * list.len(), Relaxed),
            0.. => return Ok(list),
            status => return Err(io::Error::other(format!("cannot list threads ({status:#X})"))),
        }
    }
}
