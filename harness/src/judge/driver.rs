//! The harness's side of the protocol in `drivers/README.md`.

use super::{Outcome, Trial};
use crate::base::literal::{self, Reader, SyntaxError, Value};
use crate::base::text::words::counted;
use crate::base::text::{Blob, quoted};
use crate::build::Built;
use crate::process::{Limits, Running, Wiring};
use crate::rule::verdict::Verdict;
use anyhow::Result;
use std::fmt::Write;
use std::time::{Duration, Instant};

pub fn write_request(arguments: &[Value], repeats: usize, out: &mut String) {
    _ = write!(out, "{repeats} ");
    literal::write_list(arguments, ", ", out);
    out.push('\n');
}

/// Turns a driver's two lines into the returned value, or into what was wrong with the request.
pub(super) fn read_reply(
    ran: Outcome,
    trial: &Trial,
    request: &str,
    given: usize,
) -> Result<Outcome> {
    let tail = ran.output.slice(ran.output.len().saturating_sub(32), 32)?;
    let status = tail
        .strip_suffix(b"\n")
        .and_then(|lines| Some(&lines[memchr::memrchr(b'\n', lines)? + 1..]));
    let Some(status) = status.map(|line| String::from_utf8_lossy(line).into_owned()) else {
        let message = "the program exited before the function returned".to_owned();
        return Ok(Outcome { verdict: Verdict::RuntimeError, message: Some(message), ..ran });
    };
    let first_line = ran.output.clone().truncated(ran.output.len() - status.len() as u64 - 1);
    if let Ok(nanoseconds) = status.parse() {
        return Ok(Outcome {
            output: first_line,
            call: Some(Duration::from_nanos(nanoseconds)),
            ..ran
        });
    }

    let said = String::from_utf8_lossy(&first_line.slice(0, 4096)?).trim().to_owned();
    let fault = |offset, message| {
        SyntaxError { offset, message }.in_file(&trial.input_name(), &trial.input)
    };
    let message = if let Some(offset) = status.strip_prefix('!').and_then(|it| it.parse().ok()) {
        let (offset, found) = locate(request, offset, &trial.input);
        fault(offset, format!("expected {said}, found {}", quoted(found.to_string())))
    } else if let ("#", Ok(taken)) = (status.as_str(), said.parse()) {
        let offset = start_of_argument(&trial.input, taken);
        fault(
            offset,
            format!("the solution takes {}, but this case has {given}", counted(taken, "argument")),
        )
    } else {
        said
    };
    Ok(Outcome { usage: ran.usage, ..Outcome::error(message) })
}

/// From a place in the request to the same value's place in the case's file.
fn locate(request: &str, offset: u64, input: &Blob) -> (u64, Value) {
    let array = request.split_once(' ').map_or("", |(_, array)| array);
    // The first start is that of the array around the arguments, which the file does not have.
    let earlier =
        literal::starts(&array.to_owned().into()).take_while(|&start| start < offset).count();
    let rest = Blob::from(array.get(offset as usize..).unwrap_or_default().to_owned());
    let found = Reader::new(&rest).value().ok().flatten().unwrap_or(Value::Null);
    (literal::starts(input).nth(earlier.saturating_sub(1)).unwrap_or(0), found)
}

/// Or the end of the last one, if there are fewer.
fn start_of_argument(input: &Blob, index: usize) -> u64 {
    let mut reader = Reader::new(input);
    (0..index).for_each(|_| _ = reader.value());
    match reader.event() {
        Ok(Some(_)) => reader.start(),
        _ => input.len().saturating_sub(1),
    }
}

/// A value that a [`Session`] returned, as a line of JSON.
pub struct Answer {
    pub line: Vec<u8>,
    /// For all the repeats together.
    pub time: Duration,
}

/// One process that makes many calls. Nothing that it says is a verdict: a solution may remember
/// earlier calls, so only a fresh process can confirm a failure.
pub struct Session {
    running: Running,
    patience: Duration,
}

impl Session {
    pub fn start(solution: &Built, limits: Limits) -> Result<Self> {
        let endless =
            Limits { cpu: Duration::MAX, idle: Duration::MAX, output: u64::MAX, ..limits };
        let running = Running::start(&solution.program, endless, Wiring::Driver)?;
        Ok(Self { running, patience: limits.cpu + Duration::from_millis(100) })
    }

    /// Answers the requests in order, and stops short if the solution crashes, hangs or refuses.
    /// The session is of no use after that.
    pub fn call(&mut self, requests: &str) -> Result<Vec<Answer>> {
        let count = memchr::memchr_iter(b'\n', requests.as_bytes()).count();
        self.running.send(requests.as_bytes());
        let (mut answers, mut last_news) = (Vec::with_capacity(count), Instant::now());
        let (mut searched, mut first_break) = (0, None);
        while answers.len() < count
            && !self.running.is_over()
            && last_news.elapsed() < self.patience
        {
            Running::exchange(&mut [&mut self.running])?;
            let (received, mut start) = (&mut self.running.received, 0);
            for end in memchr::memchr_iter(b'\n', &received[searched..]).map(|at| searched + at) {
                let Some(middle) = first_break.replace(end) else { continue };
                let status = str::from_utf8(&received[middle + 1..end]).ok();
                let Some(nanoseconds) = status.and_then(|it| it.parse().ok()) else {
                    return Ok(answers);
                };
                answers.push(Answer {
                    line: received[start..=middle].into(),
                    time: Duration::from_nanos(nanoseconds),
                });
                (start, first_break) = (end + 1, None);
            }
            if start > 0 {
                received.drain(..start);
                (first_break, last_news) = (first_break.map(|at| at - start), Instant::now());
            }
            searched = received.len();
        }
        Ok(answers)
    }
}
