//! Pipes cannot be polled here, so each has a thread, which passes blocks on through a channel.

use super::job::owned;
use crate::running::BLOCK;
use base::text::without_returns;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, OwnedHandle};
use std::ptr::{null, null_mut};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Thread};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Pipes::{
    ConnectNamedPipe, CreateNamedPipeW, CreatePipe, PIPE_REJECT_REMOTE_CLIENTS,
};

/// Wakes whichever thread is waiting for a program.
#[derive(Clone, Default)]
pub struct Notifier(Arc<Mutex<Option<Thread>>>);

impl Notifier {
    /// Makes this thread the one to wake. Returns whether it already was, and so has missed
    /// nothing.
    pub fn listen(&self) -> bool {
        let mut listener = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        listener
            .replace(thread::current())
            .is_some_and(|previous| previous.id() == thread::current().id())
    }

    pub fn notify(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(Thread::unpark);
    }
}

/// The harness's end of a pipe.
pub struct Pipe {
    file: File,
    /// A named pipe cannot be used until the program has opened it.
    is_named: bool,
}

impl Pipe {
    /// Gives the program's end too. The standard library's pipes hold only 4 KB.
    pub fn nameless(program_reads: bool) -> io::Result<(Self, OwnedHandle)> {
        let (mut reading, mut writing) = (null_mut(), null_mut());
        // SAFETY: both pointers are to live locals, and the new handles are ours alone.
        let (reading, writing) = unsafe {
            super::checked(CreatePipe(&mut reading, &mut writing, null(), BLOCK as u32))?;
            (owned(reading)?, owned(writing)?)
        };
        let (ours, theirs) = if program_reads { (writing, reading) } else { (reading, writing) };
        Ok((Self { file: ours.into(), is_named: false }, theirs))
    }

    /// A pipe that one program can open by the path that is also given.
    pub fn named() -> io::Result<(Self, String)> {
        let path = format!(r"\\.\pipe\{}", super::unique_name());
        let wide: Vec<u16> = path.encode_utf16().chain([0]).collect();
        let access = PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE;
        let room = BLOCK as u32;
        // SAFETY: the name ends in a zero, and the new handle is ours alone.
        let handle = unsafe {
            let mode = PIPE_REJECT_REMOTE_CLIENTS;
            let made = CreateNamedPipeW(wide.as_ptr(), access, mode, 1, room, room, 0, null());
            HandleOrInvalid::from_raw_handle(made)
        };
        let handle = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;
        Ok((Self { file: handle.into(), is_named: true }, path))
    }

    /// Frees the thread of a named pipe that its program never opened.
    pub fn abandon(path: &str) {
        _ = File::open(path);
    }

    fn await_program(&self) {
        if self.is_named {
            // SAFETY: the handle is open and not overlapped. It fails if the program came first.
            unsafe { ConnectNamedPipe(self.file.as_raw_handle(), null_mut()) };
        }
    }

    /// The channel closes at the end of the output. Runtimes here write each `\n` as `\r\n`, which
    /// a judge would not see, so that is undone.
    pub fn reader(self, notifier: Notifier) -> io::Result<Receiver<Vec<u8>>> {
        let (sender, blocks) = sync_channel(1);
        thread::Builder::new().spawn(move || {
            self.await_program();
            let mut block = vec![0; BLOCK];
            let mut holds_return = false;
            loop {
                let count = (&self.file).read(&mut block).unwrap_or(0);
                let text = without_returns(&block[..count], &mut holds_return);
                if sender.send(text).is_err() || count == 0 {
                    break;
                }
                notifier.notify();
            }
            drop(sender);
            notifier.notify();
        })?;
        Ok(blocks)
    }

    /// Closing the channel ends the input, and the channel closes if the program stops reading.
    pub fn writer(self, notifier: Notifier) -> io::Result<SyncSender<Vec<u8>>> {
        let (sender, blocks) = sync_channel::<Vec<u8>>(1);
        thread::Builder::new().spawn(move || {
            self.await_program();
            let written = blocks.into_iter().try_for_each(|block| {
                notifier.notify();
                (&self.file).write_all(&block)
            });
            notifier.notify();
            if written.is_ok() && self.is_named {
                // This waits until all has been read, so that closing the pipe loses nothing.
                _ = self.file.sync_all();
            }
        })?;
        Ok(sender)
    }
}
