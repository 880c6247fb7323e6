//! Checkers and interactors: the programs that rule on a solution, each by its protocol.

use super::{Reason, Ruling};
use crate::base::text::{self, Blob, Cleaning, regex};
use crate::build::{self, Builder, Built, Cache, Scratch};
use crate::problem::{Protocol, Settings};
use crate::process::{self, CannotStart, Ending, Finished, Limits};
use crate::run::{Execution, Fault, Partner, Report, Trial};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The file in which a testlib checker reads, and a testlib interactor writes, the output.
const OUTPUT: &str = "output";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
}

impl Role {
    pub fn name(self) -> &'static str {
        if self == Self::Checker { "checker" } else { "interactor" }
    }
}

/// How a referee failed to rule.
#[derive(Clone)]
pub enum Breach {
    /// It crashed or passed a limit, and printed this if it was a crash.
    Failed(Fault, String),
    /// It said that the fault is its own.
    GaveUp,
    GavePoints,
    /// It exited with a code that only Kattis's protocol has.
    SpeaksKattis(i32),
    /// It exited with a code that Kattis's protocol lacks.
    NotKattis(i32),
}

pub struct Referee<'a> {
    pub built: Built,
    limits: Limits,
    role: Role,
    protocol: Protocol,
    cache: &'a Cache,
}

/// A referee with the files of one trial laid out for it.
pub struct Sitting<'a> {
    pub partner: Partner,
    referee: &'a Referee<'a>,
    folder: Scratch,
}

impl<'a> Referee<'a> {
    pub fn new(role: Role, path: &Path, settings: &Settings, builder: &'a Builder) -> Result<Self> {
        Ok(Self {
            built: builder.build_tool(role.name(), path)?,
            limits: Limits::generous(settings.tool_time()),
            role,
            protocol: settings.protocol.unwrap_or_default(),
            cache: &builder.cache,
        })
    }

    pub fn check(&self, trial: &Trial, actual: &Blob, arguments: &[String]) -> Result<Ruling> {
        let sitting = self.sit(trial, actual, arguments)?;
        match process::run(&sitting.partner.program, self.limits, actual) {
            Ok(finished) => Ok(sitting.ruling(finished)),
            Err(error) => {
                let CannotStart(cause) = error.downcast()?;
                Ok(Reason::Fault(Fault::CannotStart(cause)).into())
            }
        }
    }

    pub fn sit(&self, trial: &Trial, actual: &Blob, more: &[String]) -> Result<Sitting<'_>> {
        let folder = self.cache.scratch()?;
        // Copies, so that the referee reads the same clean text as the solution does.
        let file = |name: &str, contents: &Blob| {
            let path = folder.path().join(name);
            File::create(&path).and_then(|mut file| contents.write_to(&mut file)).with_context(
                || format!("cannot write {} for the {}", path.display(), self.role.name()),
            )?;
            build::text(&path)
        };
        let input = file("input", &trial.input)?;
        let answer = file("answer", &trial.expected.clone().unwrap_or_default())?;
        let (arguments, accepting) = match self.protocol {
            Protocol::Testlib => (vec![input, file(OUTPUT, actual)?, answer], 0),
            Protocol::Kattis => {
                ([&[input, answer, build::text(folder.path())? + "/"], more].concat(), 42)
            }
        };
        let program = self.built.program.with_arguments(arguments);
        let partner =
            Partner { program, limits: self.limits, accepting: Ending::Exited(accepting) };
        Ok(Sitting { partner, referee: self, folder })
    }
}

impl Sitting<'_> {
    /// What a testlib interactor wrote for the checker.
    pub fn output(&self) -> Blob {
        text::load(&self.folder.path().join(OUTPUT), Cleaning::Untouched).unwrap_or_default().0
    }

    pub fn ruling(&self, finished: Finished) -> Ruling {
        let Referee { role, protocol, limits, .. } = *self.referee;
        // Python, Java and Node end an uncaught exception with exit code 1, which testlib reads as WA.
        let node_gave_up =
            regex!(r"\nNode\.js v[\d.]+\n$").is_match(&String::from_utf8_lossy(&finished.log));
        let ran = Execution::of(finished, &self.referee.built, limits);
        let said = self.message(&ran);
        let crashed = || node_gave_up || Report::in_log(&ran.log).is_some();
        let breach = match (protocol, ran.exit_code()) {
            (Protocol::Testlib, Some(0)) | (Protocol::Kattis, Some(42)) => {
                return Reason::Approved(said).into();
            }
            (Protocol::Kattis, Some(43)) | (Protocol::Testlib, Some(1 | 2 | 4 | 8))
                if !crashed() =>
            {
                return Reason::Rejected { role, said }.into();
            }
            (Protocol::Testlib, Some(3)) => Breach::GaveUp,
            (Protocol::Testlib, Some(7)) => Breach::GavePoints,
            (Protocol::Testlib, Some(code @ (42 | 43))) => Breach::SpeaksKattis(code),
            (Protocol::Kattis, Some(code)) if code == 0 || !crashed() => Breach::NotKattis(code),
            _ => {
                let log = if crashed() { ran.log.clone() } else { String::new() };
                Breach::Failed(ran.fault.clone().unwrap_or(Fault::NoReturn), log)
            }
        };
        Reason::Breach { role, breach, said: said.filter(|_| !crashed()) }.into()
    }

    fn message(&self, ran: &Execution) -> Option<String> {
        let mut written = Vec::new();
        _ = File::open(self.folder.path().join("judgemessage.txt"))
            .and_then(|file| file.take(1 << 20).read_to_end(&mut written));
        let printed = ran.output.slice(0, 4096).unwrap_or_default();
        let texts = [&written[..], ran.log.as_bytes(), &printed].map(String::from_utf8_lossy);
        texts.iter().map(|text| last_lines(text)).find(|text| !text.is_empty())
    }
}

/// A referee's last words are its ruling; what comes before is its diary.
fn last_lines(text: &str) -> String {
    let lines: Vec<&str> = text.trim().lines().collect();
    let short = lines[lines.len().saturating_sub(4)..]
        .iter()
        .map(|line| line.chars().take(300).collect::<String>());
    short.collect::<Vec<_>>().join("\n")
}
