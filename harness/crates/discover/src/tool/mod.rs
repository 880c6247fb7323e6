//! The files in which other tools keep many cases. They are read in place, and never written.

pub mod atcoder_tools;
mod cargo_compete;
mod cph;
mod fast_olympic_coding;
mod leetgo;

use crate::survey::Survey;
use anyhow::{Context, Result};
use base::files::{self, shown};
use base::text;
use check::Answers;
use problem::{Case, Note, Selected, Settings};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub struct Tool {
    /// What `list -v` calls it.
    pub name: &'static str,
    /// Its files, as a message describes them.
    pub files: &'static str,
    /// Finds its files for the sources of one folder, in time that is linear in their number.
    find: fn(&Survey, &Path, &[PathBuf]) -> OwnedFiles,
    /// Reads the text of the file at the path. An error need not name the file.
    pub parse: fn(&str, &Path) -> Result<Contents>,
}

/// If two tools have cases for one source, the first wins.
pub static TOOLS: [&Tool; 4] =
    [&cph::TOOL, &leetgo::TOOL, &cargo_compete::TOOL, &fast_olympic_coding::TOOL];

type OwnedFiles = Vec<(Owner, PathBuf)>;

/// Whose cases a tool's file holds.
enum Owner {
    /// The source with this file name.
    Source(String),
    /// All the sources in the folder.
    Folder,
}

#[derive(Clone)]
pub struct ToolFile {
    tool: &'static Tool,
    path: PathBuf,
}

/// The tools' files for the sources of one folder.
#[derive(Default)]
pub struct ToolFiles {
    /// By the source's file name.
    pub of_source: HashMap<String, ToolFile>,
    pub of_folder: Option<ToolFile>,
}

/// What a tool's file states.
#[derive(Default)]
pub struct Contents {
    pub cases: Vec<Case>,
    pub settings: Settings,
    /// What the file asks for and the harness does not do, each with the consequence.
    pub caveats: Vec<String>,
}

impl Contents {
    /// The file knows of right answers other than the expected one, which the harness cannot check.
    fn allow_other_answers(&mut self, reason: &str) {
        if self.settings.answers.is_none() {
            self.settings.answers = Some(Answers::Several(Vec::new()));
            self.caveats.push(format!("{reason}, so an answer that differs is UNJUDGED"));
        }
    }
}

pub fn find(survey: &Survey, folder: &Path, sources: &[PathBuf]) -> ToolFiles {
    let mut found = ToolFiles::default();
    if sources.is_empty() {
        return found;
    }
    for tool in TOOLS {
        for (owner, path) in (tool.find)(survey, folder, sources) {
            let file = ToolFile { tool, path };
            match owner {
                Owner::Source(name) => _ = found.of_source.entry(name).or_insert(file),
                Owner::Folder => _ = found.of_folder.get_or_insert(file),
            }
        }
    }
    found
}

/// Whether a hidden file or folder of this name is one that a tool keeps cases in.
pub fn is_hidden_tool_file(name: &str) -> bool {
    name == cph::FOLDER || name.ends_with(cph::EXTENSION)
}

/// Puts the files' cases before the problem's others, and takes the settings that it lacks.
pub fn add(tool_files: &[ToolFile], selected: &mut Selected) -> Result<()> {
    let Selected { problem, home, notes, .. } = selected;
    let mut cases = Vec::new();
    for ToolFile { tool, path } in tool_files {
        let text = text::read_to_string(path)?;
        let contents = (tool.parse)(&text, path).with_context(|| shown(path))?;
        if !home.layout.contains(tool.name) {
            home.layout += &format!(", with {}'s cases", tool.name);
        }
        let caveat = |text| Note::Caveat { path: path.clone(), text };
        notes.extend(contents.caveats.into_iter().map(caveat));
        if !contents.cases.is_empty() {
            notes.push(Note::FromTool { path: path.clone(), count: contents.cases.len() });
        }
        problem.settings = std::mem::take(&mut problem.settings).or(contents.settings);
        for mut case in contents.cases {
            if tool_files.len() > 1 {
                case.name = format!("{}/{}", files::name(path), case.name);
            }
            cases.push(case);
        }
    }
    problem.cases.splice(0..0, cases);
    Ok(())
}

/// A case that a person typed into a tool's form, where a blank answer means that none is known.
fn typed_case(name: String, path: &Path, input: &str, answer: &str) -> Case {
    Case::embedded(name, path, input, Some(answer).filter(|answer| !answer.trim().is_empty()))
}
