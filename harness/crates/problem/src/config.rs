//! `problem.toml`

use super::{Expectation, Selected, Settings, Subtask, groups};
use anyhow::{Result, bail};
use base::files;
use base::text::{quoted, words};
use base::toml_file::TomlFile;
use base::verdict::Verdict;
use input::Declaration;
use std::path::Path;

pub const CONFIG_FILE: &str = "problem.toml";

#[derive(Default)]
pub struct Config {
    pub settings: Settings,
    pub declaration: Option<Declaration>,
    pub parameters: Vec<String>,
    groups: Vec<groups::Declared>,
    /// Each row of `[expect]`, with `file:line`.
    expected: Vec<(String, Option<Expectation>, String)>,
}

impl Config {
    /// A folder without the file has the defaults.
    pub fn read(folder: &Path) -> Result<Self> {
        let (mut config, path) = (Self::default(), folder.join(CONFIG_FILE));
        if !path.exists() {
            return Ok(config);
        }
        let text = base::text::read_settings(&path)?;
        let text = super::old_draft::with_keys(super::after_draft::as_meant(&text).unwrap_or(text));
        let file = TomlFile::new(&files::shown(&path), &text);
        for entry in file.entries()? {
            match entry.key.as_str() {
                "input" => config.declaration = Some(Declaration::parse(&entry, &Settings::KEYS)?),
                "parameters" => config.parameters = entry.words()?,
                "groups" => config.groups = groups::parse(&entry)?,
                "expect" => {
                    for row in entry.table()? {
                        let expectation = Expectation::parse(&row);
                        if Settings::KEYS.contains(&row.key.as_str()) && expectation.is_err() {
                            return Err(row.misplaced());
                        }
                        config.expected.push((row.key, expectation?, row.place));
                    }
                }
                _ if config.settings.set(&entry, folder)? => {}
                _ => {
                    return Err(entry.unknown(
                        &[&Settings::KEYS[..], &["parameters", "input", "groups", "expect"]]
                            .concat(),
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

    pub fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    /// Gives a problem whose cases and solutions have been found its groups and its expectations.
    pub fn apply(&self, selected: &mut Selected) -> Result<()> {
        let problem = &mut selected.problem;
        // A folder that is judged by itself has no total.
        if self.has_groups() && !selected.is_partial && !problem.cases.is_empty() {
            problem.score_by(groups::scoring(&self.groups, &problem.cases)?);
        }
        let full = problem.scoring.as_ref().and_then(Subtask::full_score);
        let has_score = self.has_groups() || full.is_some() || problem.settings.objective.is_some();
        for (name, expectation, place) in &self.expected {
            if !problem.solutions.iter().any(|solution| solution.is_called(name)) {
                let suggestion =
                    words::suggestion(name, problem.solutions.iter().map(|it| &it.name));
                bail!("{place}: there is no solution {}; {suggestion}", quoted(name));
            }
            let mut expectation = expectation.clone();
            if let Some(expectation) = &mut expectation
                && let Some(least) = expectation.least_score()
            {
                if !has_score {
                    bail!("{place}: {}: a score needs [groups] or an `objective`", quoted(name));
                }
                // Less than the full score has to come from failures.
                if expectation.permitted.is_empty() && full.is_some_and(|full| least < full) {
                    expectation.permitted = Verdict::FAILURES_OF_A_RUN.into();
                }
            }
            for solution in problem.solutions.iter_mut().filter(|solution| solution.is_called(name))
            {
                solution.expectation = expectation.clone();
            }
        }
        Ok(())
    }
}
