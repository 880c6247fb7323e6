//! Checkers and interactors: the programs that rule on a solution, each by its protocol.

use super::{Reason, Ruling};
use crate::base::text::{self, Blob, Cleaning, regex};
use crate::build::{self, Builder, Built, Cache, Scratch};
use crate::problem::{Protocol, Settings};
use crate::process::{self, CannotStart, Ending, Finished, Limits};
use crate::run::{Execution, Fault, Partner, Report, Trial};
use anyhow::{Context, Result, bail};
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
    /// It exited with 0, but what it printed looks like a ruling, and no protocol was set.
    PrintedScore,
    PrintedRejection,
    /// It printed no number from 0 to 1, under the protocol of CMS.
    NoScore,
    /// A function returned neither true nor false.
    NoTruth,
}

pub struct Referee<'a> {
    pub built: Built,
    limits: Limits,
    role: Role,
    /// Without one it is taken for testlib's, unless it shows otherwise.
    protocol: Option<Protocol>,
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
        if role == Role::Interactor && settings.protocol == Some(Protocol::Cms) {
            bail!("the protocol cms is for checkers; an interactor speaks testlib or kattis");
        }
        Ok(Self {
            built: builder.build_tool(role.name(), path)?,
            limits: Limits::generous(settings.tool_time()),
            role,
            protocol: settings.protocol,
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
        let (arguments, accepting) = match self.protocol.unwrap_or_default() {
            Protocol::Testlib => (vec![input, file(OUTPUT, actual)?, answer], 0),
            Protocol::Cms => (vec![input, answer, file(OUTPUT, actual)?], 0),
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
        // Most runtimes end an uncaught exception with exit code 1, which testlib reads as WA.
        let script_gave_up = regex!(r"\nNode\.js v[\d.]+\n$|(?m)^.+:\d+:in .*\(\w+Error\)$")
            .is_match(&String::from_utf8_lossy(&finished.log));
        let ran = Execution::of(finished, &self.referee.built, limits);
        let said = self.message(&ran);
        let crashed = || script_gave_up || Report::in_log(&ran.log).is_some();
        let printed = String::from_utf8_lossy(&ran.output.slice(0, 4096).unwrap_or_default())
            .trim()
            .to_owned();
        let score = printed.parse().ok().filter(|score| (0.0..=1.0).contains(score));
        let says_wrong = regex!(r"(?i)\b(wa|wrong answer|incorrect)\b");
        let starts_badly = regex!(r"(?i)^(wrong|no|false|fail(ed)?|rejected|0(\.0+)?)($|[\s:,!])");
        // After testlib's own `ok` may come anything that the answer held.
        let is_rejection = || {
            starts_badly.is_match(&printed)
                || [&printed, &ran.log]
                    .iter()
                    .any(|text| !text.starts_with("ok") && says_wrong.is_match(text))
        };
        // testlib's `_pc(n)` exits with n, which may be any other ruling's code.
        let share = regex!(r"(?m)^partially correct \((\d+)\)").captures(&ran.log);
        let share = share.and_then(|found| Some(found.get(1)?.as_str()));
        let breach = match (protocol.unwrap_or_default(), ran.exit_code()) {
            (Protocol::Testlib, Some(_)) if share == Some("0") => {
                return Reason::Rejected { role, said }.into();
            }
            (Protocol::Testlib, Some(_)) if share.is_some() => Breach::GavePoints,
            (_, Some(0)) if protocol.is_none() && score.is_some() => Breach::PrintedScore,
            (_, Some(0)) if protocol.is_none() && is_rejection() => Breach::PrintedRejection,
            (Protocol::Cms, Some(0)) => match score {
                Some(1.0) => return Ruling { score, ..Reason::Approved(said).into() },
                Some(_) => return Ruling { score, ..Reason::Rejected { role, said }.into() },
                None => Breach::NoScore,
            },
            (Protocol::Testlib, Some(0)) | (Protocol::Kattis, Some(42)) => {
                return Reason::Approved(said).into();
            }
            (Protocol::Kattis, Some(43)) => return Reason::Rejected { role, said }.into(),
            (Protocol::Testlib, Some(1 | 2 | 4 | 8)) if !crashed() => {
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
