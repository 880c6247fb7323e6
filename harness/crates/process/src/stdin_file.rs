//! A program's standard input as a file, which tells afterwards whether it was read.

use super::system;
use base::text::Blob;
use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::time::SystemTime;

pub struct StdinFile(pub File);

impl StdinFile {
    pub fn new(text: &Blob) -> io::Result<Self> {
        let file = system::as_file(text)?;
        _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
        Ok(Self(file))
    }

    /// The file's position is shared with the program, so a read moves it. Mapping the file does
    /// not, nor does reading `/dev/stdin` on Linux, but both set the access time. That time is
    /// ignored on Windows, where a virus scanner may set it.
    pub fn was_read(mut self) -> bool {
        let accessed = self.0.metadata().and_then(|file| file.accessed());
        self.0.stream_position().is_ok_and(|position| position > 0)
            || cfg!(unix) && accessed.is_ok_and(|time| time > SystemTime::UNIX_EPOCH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;

    #[test]
    fn a_read_through_another_handle_is_noticed() {
        let new = || StdinFile::new(&b"1 2".to_vec().into()).unwrap();
        assert!(!new().was_read());
        let (file, mut first) = (new(), [0]);
        file.0.try_clone().unwrap().read_exact(&mut first).unwrap();
        assert_eq!(&first, b"1");
        assert!(file.was_read());
    }
}
