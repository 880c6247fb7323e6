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

#[cfg(test)]
mod tests {
    use super::*;

    fn limits() -> Limits {
        Limits { memory: 1 << 20, output: 100, ..Limits::generous(Duration::from_secs(1)) }
    }

    #[test]
    fn replies_are_the_same_however_the_stream_is_cut() {
        // A pass, a crash, and a run that took more than the megabyte.
        let stream = b"0 500 64 4\n1\n2\n1 9 64 0\n0 7 1025 1\nx";
        for length in 1..=stream.len() {
            let (mut received, mut answers) = (Vec::new(), Vec::new());
            for piece in stream.chunks(length) {
                received.extend(piece);
                assert!(take_replies(&mut received, &mut answers, limits()));
            }
            let found: Vec<_> =
                answers.iter().map(|answer| (&answer.output[..], answer.time)).collect();
            let failed = WarmAnswer::FAILED;
            assert_eq!(
                found,
                [(&b"1\n2\n"[..], Duration::from_nanos(500)), (b"", failed), (b"x", failed)]
            );
            assert!(received.is_empty());
        }
    }

    #[test]
    fn stray_output_and_an_overlong_answer_are_refused() {
        for stream in ["hello\n".into(), "0 1 1 101\n".into(), "7".repeat(200)] {
            assert!(!take_replies(&mut stream.into_bytes(), &mut Vec::new(), limits()));
        }
    }
}
