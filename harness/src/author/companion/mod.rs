//! Problems sent by the Competitive Companion browser extension.

mod server;

pub use server::listen;

use crate::author::NewCase;
use anyhow::Result;
use base::Style;
use base::text::{printable, with_plain_line_ends};
use problem::parse_file_name;
use serde::Deserialize;

/// Short enough for any file system, even in a script of four bytes a letter.
const LONGEST_NAME: usize = 50;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    #[serde(default)]
    group: String,
    #[serde(default)]
    url: String,
    interactive: Option<bool>,
    /// Milliseconds.
    time_limit: Option<f64>,
    /// Megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

impl Task {
    /// Letters and digits of any script, joined by hyphens: nothing that a path could act on.
    pub fn folder_name(&self) -> String {
        let name: String = self.name.to_lowercase().chars().take(LONGEST_NAME).collect();
        let words: Vec<&str> =
            name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        match words.join("-") {
            name if name.is_empty() => "problem".into(),
            name if base::files::objection_to(&name).is_some() => name + "-problem",
            name => name,
        }
    }

    /// The first line of its `problem.toml`, by which it is known if it is sent again.
    pub fn origin(&self) -> String {
        let parts = [&self.name, &self.group, &self.url].into_iter().filter(|it| !it.is_empty());
        format!("# {}", parts.map(printable).collect::<Vec<_>>().join(" | "))
    }

    pub fn config(&self) -> Vec<String> {
        let time = self.time_limit.filter(|it| (1.0..=86_400_000.0).contains(it));
        let memory = self.memory_limit.filter(|it| (1.0..=1_048_576.0).contains(it));
        // Where the input is a download, the names are only those of the contestant's own copies.
        let is_download = self.input.as_ref().is_some_and(|stream| stream.r#type == "regex");
        let file = |stream: &Option<Stream>, key: &str| {
            let stream = stream.as_ref().filter(|_| !is_download)?;
            let name = match stream.r#type.as_str() {
                "file" => parse_file_name(stream.file_name.as_ref()?).ok()?,
                standard @ ("stdin" | "stdout") => standard.into(),
                _ => return None,
            };
            Some(format!("{key} = {}", serde_json::Value::from(name)))
        };
        let lines = [
            Some(self.origin()),
            Some(Style::Stdio.setting()),
            time.map(|time| format!("time-limit = \"{time}ms\"")),
            memory.map(|memory| format!("memory-limit = \"{memory}MB\"")),
            file(&self.input, "input-file"),
            file(&self.output, "output-file"),
            self.interactive.filter(|&is_so| is_so).map(|_| "interactive = true".into()),
        ];
        lines.into_iter().flatten().collect()
    }

    /// What keeps it from being judged as it stands.
    pub fn caveats(&self) -> impl Iterator<Item = &'static str> {
        let caveat = "it is interactive, so its samples need an `interactor` to judge them";
        (self.interactive == Some(true)).then_some(caveat).into_iter()
    }

    pub fn cases(&self) -> Result<Vec<NewCase>> {
        let clean = |text: &String| with_plain_line_ends(text.clone().into());
        self.tests
            .iter()
            .map(|test| {
                Ok(NewCase { input: clean(&test.input)?, expected: Some(clean(&test.output)?) })
            })
            .collect()
    }
}
