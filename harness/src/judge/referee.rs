//! Checkers and interactors: the programs that rule on a solution, by testlib's or Kattis's protocol.

use super::{Outcome, Trial, crash};
use crate::base::text::{Blob, regex};
use crate::build::{self, Builder, Built, Cache, Scratch};
use crate::problem::{Protocol, Settings};
use crate::process::{self, Ending, Finished, Limits, Program};
use crate::rule::verdict::Verdict;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

/// The file in which a testlib checker reads, and a testlib interactor writes, the output.
pub const OUTPUT: &str = "output";

pub struct Referee<'a> {
    pub built: Built,
    pub limits: Limits,
    role: &'static str,
    protocol: Protocol,
    cache: &'a Cache,
}

impl<'a> Referee<'a> {
    pub fn new(
        role: &'static str,
        path: &Path,
        settings: &Settings,
        builder: &'a Builder,
    ) -> Result<Self> {
        Ok(Self {
            built: builder.build_tool(role, path)?,
            limits: Limits::generous(settings.tool_time()),
            role,
            protocol: settings.protocol.unwrap_or_default(),
            cache: &builder.cache,
        })
    }

    pub fn check(&self, trial: &Trial, actual: &Blob, flags: &[String]) -> Result<Outcome> {
        let (program, folder) = self.call(trial, actual, flags)?;
        let finished = process::run(&program, self.limits, actual)?;
        Ok(self.ruling(&finished, &folder))
    }

    /// The command for one trial, and the folder that holds its files.
    pub fn call(
        &self,
        trial: &Trial,
        actual: &Blob,
        flags: &[String],
    ) -> Result<(Program, Scratch)> {
        let folder = self.cache.scratch()?;
        // Copies, so that the referee reads the same clean text as the solution does.
        let file = |name: &str, contents: &Blob| {
            let path = folder.path().join(name);
            File::create(&path).and_then(|mut file| contents.write_to(&mut file)).with_context(
                || format!("cannot write {} for the {}", path.display(), self.role),
            )?;
            build::text(&path)
        };
        let input = file("input", &trial.input)?;
        let answer = file("answer", &trial.expected.clone().unwrap_or_default())?;
        let arguments = match self.protocol {
            Protocol::Testlib => vec![input, file(OUTPUT, actual)?, answer],
            Protocol::Kattis => {
                [&[input, answer, build::text(folder.path())? + "/"], flags].concat()
            }
        };
        Ok((self.built.program.with_arguments(arguments), folder))
    }

    pub fn accepting(&self) -> Ending {
        Ending::Exited(if self.protocol == Protocol::Kattis { 42 } else { 0 })
    }

    pub fn ruling(&self, finished: &Finished, folder: &Scratch) -> Outcome {
        let log = self.built.translate(&finished.log);
        let mut said = Vec::new();
        _ = fs::File::open(folder.path().join("judgemessage.txt"))
            .and_then(|it| it.take(1 << 20).read_to_end(&mut said));
        let printed = finished.output.slice(0, 4096).unwrap_or_default();
        let texts = [
            String::from_utf8_lossy(&said),
            log.as_str().into(),
            String::from_utf8_lossy(&printed),
        ];
        let said = texts.iter().map(|text| last_lines(text)).find(|text| !text.is_empty());

        if finished.ending == self.accepting() {
            return Outcome::new(Verdict::Accepted, said);
        }
        let role = self.role;
        // Python, Java and Node end an uncaught exception with exit code 1, which testlib reads as WA.
        let node_gave_up =
            regex!(r"\nNode\.js v[\d.]+\n$").is_match(&String::from_utf8_lossy(&finished.log));
        let crashed = crash::cause(&log).is_some() || node_gave_up;
        let fault = match (self.protocol, finished.ending) {
            (Protocol::Kattis, Ending::Exited(43))
            | (Protocol::Testlib, Ending::Exited(1 | 2 | 4 | 8))
                if !crashed =>
            {
                return Outcome::new(
                    Verdict::WrongAnswer,
                    said.unwrap_or_else(|| format!("the {role} rejected it")),
                );
            }
            (Protocol::Testlib, Ending::Exited(3)) => "reported a failure of its own".into(),
            (Protocol::Testlib, Ending::Exited(7)) => {
                "gave points, and scoring is not supported".into()
            }
            (Protocol::Testlib, Ending::Exited(code @ (42 | 43))) => {
                format!("exited with code {code}; it seems to need --protocol kattis")
            }
            (Protocol::Kattis, Ending::Exited(code)) if !crashed => {
                format!("exited with code {code}, where the Kattis protocol has 42 or 43")
            }
            (_, ending) => format!("failed: {}", crash::tool_failure(ending, &log, self.limits)),
        };
        let said = said.filter(|_| !crashed).map(|text| format!(": {text}")).unwrap_or_default();
        Outcome {
            log: if crashed { log } else { String::new() },
            ..Outcome::error(format!("the {role} {fault}{said}"))
        }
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
