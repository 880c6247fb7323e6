//! The harness's side of the fork server's protocol, which the toolchain crate describes.

use super::Batch;
use super::warm::WarmAnswer;
use process::Limits;
use std::io::Write;
use std::time::Duration;

pub fn requests(batch: &Batch) -> std::io::Result<Vec<u8>> {
    let mut requests = Vec::new();
    for data in batch.inputs {
        let trial = data.trial();
        let input = trial.input.bytes()?;
        writeln!(requests, "{:010}", input.len())?;
        requests.extend_from_slice(&input);
    }
    Ok(requests)
}

/// Moves the complete replies to `answers`. Returns false at a malformed reply, or one over the
/// output limit.
pub fn take_replies(received: &mut Vec<u8>, answers: &mut Vec<WarmAnswer>, limits: Limits) -> bool {
    const LONGEST_HEAD: usize = 80;
    let mut rest = &received[..];
    while let Some(end) = memchr::memchr(b'\n', &rest[..rest.len().min(LONGEST_HEAD)]) {
        let words = str::from_utf8(&rest[..end]).unwrap_or_default().split(' ');
        let numbers: Vec<u64> = words.map_while(|word| word.parse().ok()).collect();
        let [failed, nanoseconds, kibibytes, length] = numbers[..] else { return false };
        if length > limits.output {
            return false;
        }
        let Some((output, after)) = rest[end + 1..].split_at_checked(length as usize) else {
            break;
        };
        let is_fit = failed == 0 && kibibytes <= limits.memory / 1024;
        let time = is_fit.then(|| Duration::from_nanos(nanoseconds));
        answers
            .push(WarmAnswer { output: output.into(), time: time.unwrap_or(WarmAnswer::FAILED) });
        rest = after;
    }
    let is_reply = rest.len() < LONGEST_HEAD || rest[..LONGEST_HEAD].contains(&b'\n');
    received.drain(..received.len() - rest.len());
    is_reply
}
