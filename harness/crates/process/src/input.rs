//! A program's standard input as a file, which tells afterwards whether it was read.

use super::system;
use base::text::Blob;
use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::time::SystemTime;

pub struct Input(pub File);

impl Input {
    pub fn new(text: &Blob) -> io::Result<Self> {
        let file = system::as_file(text)?;
        _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
        Ok(Self(file))
    }

    /// The position is shared with the program. Mapping the file does not move it, and on Linux nor
    /// does reading `/dev/stdin`, but both set the time of access. On Windows a virus scanner may.
    pub fn was_read(mut self) -> bool {
        let accessed = self.0.metadata().and_then(|file| file.accessed());
        self.0.stream_position().is_ok_and(|position| position > 0)
            || cfg!(unix) && accessed.is_ok_and(|time| time > SystemTime::UNIX_EPOCH)
    }
}
