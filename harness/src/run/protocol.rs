//! The harness's side of the protocol in `drivers/README.md`.

use super::{Execution, Fault, Trial};
use crate::base::literal::{self, Reader, SyntaxError, Value};
use crate::base::text::words::counted;
use crate::base::text::{Blob, quoted};
use anyhow::Result;
use std::fmt::Write;
use std::time::Duration;

pub fn write_request(arguments: &[Value], repeats: usize, out: &mut String) {
    _ = write!(out, "{repeats} ");
    literal::write_list(arguments, ", ", out);
    out.push('\n');
}

/// The second of a reply's two lines, which says what the first is.
pub enum Status {
    /// With the time for all the repeats together.
    Returned(Duration),
    /// With the argument's offset in the request's array.
    Misfit(u64),
    Miscounted,
    Refused,
}

impl Status {
    pub fn read(line: &[u8]) -> Self {
        let number = |digits| str::from_utf8(digits).ok()?.parse().ok();
        match line {
            b"#" => Self::Miscounted,
            [b'!', offset @ ..] => number(offset).map_or(Self::Refused, Self::Misfit),
            _ => number(line).map_or(Self::Refused, |it| Self::Returned(Duration::from_nanos(it))),
        }
    }
}

/// The one request that a fresh process is given.
pub struct Call<'a> {
    trial: &'a Trial,
    request: String,
    arguments: usize,
}

impl<'a> Call<'a> {
    pub fn new(trial: &'a Trial) -> Result<Self, Fault> {
        let (arguments, mut request) = (trial.arguments().map_err(Fault::BadCall)?, String::new());
        write_request(&arguments, 1, &mut request);
        Ok(Self { trial, request, arguments: arguments.len() })
    }

    pub fn request(&self) -> &[u8] {
        self.request.as_bytes()
    }

    /// Turns a driver's two lines into the returned value, or into what was wrong with the request.
    pub fn read_reply(&self, mut ran: Execution) -> Result<Execution> {
        let reply = std::mem::take(&mut ran.output);
        let tail = reply.slice(reply.len().saturating_sub(32), 32)?;
        let last_line =
            tail.strip_suffix(b"\n").and_then(|it| Some(&it[memchr::memrchr(b'\n', it)? + 1..]));
        let (None, Some(last_line)) = (&ran.fault, last_line) else {
            return Ok(Execution { fault: ran.fault.or(Some(Fault::NoReturn)), ..ran });
        };
        let first_line = reply.clone().truncated(reply.len() - last_line.len() as u64 - 1);
        let status = Status::read(last_line);
        if let Status::Returned(time) = status {
            return Ok(Execution { output: first_line, call: Some(time), ..ran });
        }

        let said = String::from_utf8_lossy(&first_line.slice(0, 4096)?).trim().to_owned();
        let input = &self.trial.input;
        let at = |offset, message| {
            SyntaxError { offset, message }.in_file(&self.trial.input_name(), input)
        };
        let message = match (status, said.parse()) {
            (Status::Misfit(offset), _) => {
                let (offset, found) = locate(&self.request, offset, input);
                at(offset, format!("expected {said}, found {}", quoted(found.to_string())))
            }
            (Status::Miscounted, Ok(taken)) => {
                let (takes, given) = (counted(taken, "argument"), self.arguments);
                let message = format!("the solution takes {takes}, but this case has {given}");
                at(start_of_argument(input, taken), message)
            }
            _ => said,
        };
        Ok(Execution { usage: ran.usage, ..Execution::not_run(Fault::BadCall(message)) })
    }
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
