//! Work that a copy of the harness finishes by itself, so that the user's command need not wait.

use super::system;
use std::io::{self, Write};
use std::process::Stdio;

const NAME: &str = "judge-builder";

/// The copy holds none of this process's streams, and is out of the reach of its Ctrl-C.
pub fn send(orders: &[u8]) -> io::Result<()> {
    let mut copy = system::copy(NAME)?
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let sent = copy.stdin.take().map_or(Ok(()), |mut pipe| pipe.write_all(orders));
    // A watch goes on for hours, and must not collect dead children.
    std::thread::spawn(move || copy.wait());
    sent
}

/// What this process was sent to do, if it is such a copy.
pub fn orders() -> Option<String> {
    system::is_copy(NAME).then(|| io::read_to_string(io::stdin()).unwrap_or_default())
}
