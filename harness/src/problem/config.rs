//! `problem.toml`

use super::{Expectation, Settings, Solution};
use crate::base::files;
use crate::base::text::{quoted, words};
use crate::base::toml_file::TomlFile;
use crate::input::Declaration;
use crate::rule::verdict::Verdict;
use anyhow::{Result, bail};
use std::path::Path;

pub const CONFIG_FILE: &str = "problem.toml";

#[derive(Default)]
pub struct Config {
    pub settings: Settings,
    pub declaration: Option<Declaration>,
    pub parameters: Vec<String>,
    /// Each solution that is known to fail, with `file:line`.
    expected: Vec<(String, Verdict, String)>,
}

impl Config {
    /// A folder without the file has the defaults.
    pub fn read(folder: &Path) -> Result<Self> {
        let (mut config, path) = (Self::default(), folder.join(CONFIG_FILE));
        if !path.exists() {
            return Ok(config);
        }
        let file = TomlFile::read(&path)?;
        for entry in file.entries()? {
            match entry.key.as_str() {
                "input" => config.declaration = Some(Declaration::parse(&entry, &Settings::KEYS)?),
                "parameters" => config.parameters = entry.words()?,
                "expect" => {
                    for row in entry.table()? {
                        if Settings::KEYS.contains(&row.key.as_str()) && row.parse(failure).is_err()
                        {
                            return Err(row.error("a setting must come before the first [table]"));
                        }
                        config.expected.push((row.key.clone(), row.parse(failure)?, row.place));
                    }
                }
                _ if config.settings.set(&entry, folder)? => {}
                _ => {
                    return Err(entry.unknown(
                        &[&Settings::KEYS[..], &["parameters", "input", "expect"]].concat(),
                    ));
                }
            }
        }
        // The reference is a solution's name, or else a file beside this one.
        if let Some(name) = &mut config.settings.reference
            && folder.join(&name).is_file()
        {
            *name = files::absolute(folder.join(&name)).to_string_lossy().into();
        }
        Ok(config)
    }

    pub fn mark_expected(&self, solutions: &mut [Solution]) -> Result<()> {
        for (name, verdict, place) in &self.expected {
            if !solutions.iter().any(|solution| solution.is_called(name)) {
                let suggestion = words::suggestion(name, solutions.iter().map(|it| &it.name));
                bail!("{place}: there is no solution {}; {suggestion}", quoted(name));
            }
            let may_also = |other: &Verdict| other == verdict || *other != Verdict::CompileError;
            let permitted: Vec<_> = Verdict::FAILURES.into_iter().filter(may_also).collect();
            for solution in solutions.iter_mut().filter(|solution| solution.is_called(name)) {
                let (required, permitted) = (vec![*verdict], permitted.clone());
                solution.expectation =
                    (*verdict != Verdict::Accepted).then_some(Expectation { required, permitted });
            }
        }
        Ok(())
    }
}

fn failure(text: &str) -> Result<Verdict, String> {
    let mut known = Verdict::FAILURES.into_iter().chain([Verdict::Accepted]);
    known.find(|verdict| verdict.code().eq_ignore_ascii_case(text)).ok_or_else(|| {
        let suggestion = words::suggestion(text, Verdict::FAILURES.map(Verdict::code));
        format!("{} is not a verdict; {suggestion}", quoted(text))
    })
}
