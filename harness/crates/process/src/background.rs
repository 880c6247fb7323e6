//! Background jobs: work that a detached copy of the harness finishes, so that the user's command
//! need not wait.

use super::system;
use std::io::{self, Write};
use std::process::Stdio;

const NAME: &str = "judge-builder";

/// Starts a copy of the harness and hands it the job's description. The copy shares none of this
/// process's streams, and its Ctrl-C does not reach it.
pub fn start(job: &[u8]) -> io::Result<()> {
    let mut copy = system::own_command(NAME)?
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let sent = copy.stdin.take().map_or(Ok(()), |mut pipe| pipe.write_all(job));
    // `--watch` runs for hours, so finished copies have to be reaped.
    std::thread::spawn(move || copy.wait());
    sent
}

/// The job's description, if this process was started by [`start`].
pub fn own_job() -> Option<String> {
    system::is_started_as(NAME).then(|| io::read_to_string(io::stdin()).unwrap_or_default())
}
