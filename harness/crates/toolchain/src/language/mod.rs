//! Languages are rows of data: the built-in table, overlaid by the user's `harness.toml` files.

mod allowance;
pub mod code;
pub mod entry_point;
pub mod failure_patterns;
pub mod flags;
pub mod host;
pub mod lacks;
mod memo;
pub mod outline;
pub mod stub;
mod syntax;
pub mod systems;
mod template;
mod tokens;
mod type_first;
mod variant;

mod cpp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
pub mod rust;
mod typescript;

pub use allowance::LimitAllowance;
pub use syntax::{Loading, Syntax};
pub use template::{Placeholders, Template};
pub use variant::Variant;

use anyhow::Result;
use base::files;
use base::text::units;
use base::toml_file::{Entry, TomlFile};
use std::path::{Path, PathBuf};

pub const SETTINGS_FILE: &str = "harness.toml";
/// People have rows of their own for these, with other tools. A whole one takes nothing from ours.
const REPLACEABLE: [&str; 6] = ["csharp", "go", "kotlin", "pypy", "ruby", "typescript"];
const KEYS: [&str; 16] = [
    "extensions",
    "syntax",
    "edition",
    "flags",
    "probe",
    "compile",
    "run",
    "env",
    "time-allowance",
    "memory-allowance",
    "overhead",
    "self-contained",
    "starter",
    "template",
    "debug-flags",
    "trace-flags",
];

#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub syntax: Option<&'static Syntax>,
    /// For a Rust file outside any package.
    pub edition: String,
    pub flags: Vec<String>,
    /// A command whose output tells one toolchain from another.
    pub probe: Vec<String>,
    pub compile: Option<Template>,
    pub run: Option<Template>,
    pub environment: Vec<(String, String)>,
    pub allowance: LimitAllowance,
    /// Resident bytes that the runtime needs on top of the program's data.
    pub overhead: u64,
    /// Its compiler reads no file of the user's but the sources that it is given.
    pub is_self_contained: bool,
    /// The text of a new whole program.
    pub starter: Option<String>,
    /// The user's file that is used in its place.
    pub template: Option<PathBuf>,
    /// What each [`Variant`] adds to the flags.
    pub debug_flags: Vec<String>,
    pub trace_flags: Vec<String>,
}

/// Later rows win where two claim an extension.
pub struct Languages(Vec<Language>);

impl Languages {
    pub fn load() -> Result<Self> {
        let mut languages = Self(Vec::new());
        languages
            .overlay(&TomlFile::new("languages.toml", include_str!("languages.toml")), None)?;
        languages.0.iter_mut().for_each(Language::suit_this_system);
        for path in settings_files().iter().filter(|path| path.is_file()) {
            languages.overlay(&TomlFile::read(path)?, path.parent())?;
        }
        Ok(languages)
    }

    pub fn all(&self) -> impl Iterator<Item = &Language> {
        self.0.iter().rev()
    }

    pub fn of(&self, source: &Path) -> Option<&Language> {
        let extension = source.extension()?.to_str()?;
        self.all().find(|language| language.extensions.iter().any(|known| known == extension))
    }

    /// A `#!` line chooses among the languages that share the source's extension.
    pub fn of_script(&self, source: &Path, text: &str) -> Option<&Language> {
        let line = text.strip_prefix("#!")?.lines().next()?;
        let is_named = |name: &str| {
            code::words(line).any(|word| word.trim_end_matches(char::is_numeric) == name)
        };
        let extension = source.extension()?.to_str()?.to_owned();
        // `python` is how many people name whichever Python they have set up.
        self.all()
            .filter(|it| it.extensions.contains(&extension))
            .skip(1)
            .find(|it| is_named(&it.name) && it.syntax.is_none_or(|syntax| syntax.name != it.name))
    }

    /// Paths in the file's flags start from `folder`.
    fn overlay(&mut self, file: &TomlFile, folder: Option<&Path>) -> Result<()> {
        for section in file.entries()? {
            if section.key != "language" {
                return Err(section.unknown(&["language"]));
            }
            for row in section.table()? {
                let known = self.0.iter().position(|language| language.name == row.key);
                let entries = row.table()?;
                let has = |key: &str| entries.iter().any(|entry| entry.key == key);
                let is_whole = has("extensions") && has("run") && REPLACEABLE.contains(&&*row.key);
                let known = known.map(|index| self.0.remove(index));
                let mut language = known.filter(|_| !is_whole).unwrap_or_default();
                language.name = row.key.clone();
                entries.iter().try_for_each(|entry| language.set(entry, folder))?;
                if language.extensions.is_empty() || language.run.is_none() {
                    let known = base::text::words::listed(self.all().map(|one| &one.name), 20);
                    let advice = "a new language needs `extensions` and `run`";
                    return Err(row.error(format!("{advice}; the known ones are {known}")));
                }
                self.0.push(language);
            }
        }
        Ok(())
    }
}

impl Language {
    /// What fills `{flags}` in one of its commands, for a build in the folder `build`.
    pub fn flags_for(&self, step: flags::Step, build: &Path) -> Vec<String> {
        let are_shared = [&self.compile, &self.run]
            .iter()
            .all(|it| it.as_ref().is_some_and(|it| it.uses("flags")));
        match self.syntax.and_then(|syntax| syntax.flags_for) {
            Some(for_step) if are_shared => for_step(&self.flags, step, build),
            _ => self.flags.clone(),
        }
    }

    /// Its variables. One with a placeholder is left out of a step that has no value for it.
    pub fn environment_for(&self, values: &Placeholders) -> Vec<(String, String)> {
        let filled = |(name, value): &(String, String)| {
            Some((name.clone(), template::filled(value, values)?))
        };
        self.environment.iter().filter_map(filled).collect()
    }

    fn set(&mut self, entry: &Entry, folder: Option<&Path>) -> Result<()> {
        let template = || Template::new(entry.words()?).map_err(|message| entry.error(message));
        match entry.key.as_str() {
            "extensions" => {
                let bare = |extension: &String| extension.trim_start_matches('.').to_owned();
                self.extensions = entry.words()?.iter().map(bare).collect();
            }
            "syntax" => self.syntax = Some(entry.parse(Syntax::named)?),
            "edition" => self.edition = entry.text()?,
            "flags" => {
                let words = entry.words()?;
                self.flags = folder.map(|folder| flags::anchored(&words, folder)).unwrap_or(words);
            }
            "self-contained" => self.is_self_contained = entry.truth()?,
            "starter" => self.starter = Some(entry.text()?),
            "template" => {
                let path = PathBuf::from(entry.text()?);
                let in_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
                let path = in_home.map_or(path.clone(), |(rest, home)| home.join(rest));
                self.template = folder.map(|folder| files::absolute(folder.join(path)));
            }
            "debug-flags" => self.debug_flags = entry.words()?,
            "trace-flags" => self.trace_flags = entry.words()?,
            "probe" => self.probe = entry.words()?,
            "compile" => self.compile = template()?,
            "run" => self.run = template()?,
            "time-allowance" => self.allowance = entry.parse(|it| self.allowance.with_time(it))?,
            "memory-allowance" => {
                self.allowance = entry.parse(|it| self.allowance.with_memory(it))?
            }
            "overhead" if entry.text()?.trim_end_matches(char::is_alphabetic).trim() == "0" => {
                self.overhead = 0
            }
            "overhead" => self.overhead = entry.parse(units::parse_size)?,
            "env" => {
                for variable in entry.table()? {
                    self.environment.push((variable.key.clone(), variable.text()?));
                }
            }
            _ => return Err(entry.unknown(&KEYS)),
        }
        Ok(())
    }
}

/// Where a `harness.toml` may be, weakest first: the user's own, then from the root down to here.
pub fn settings_files() -> Vec<PathBuf> {
    let folders = files::working_directory().ancestors().map(Path::to_owned);
    let own = files::settings_folder();
    let mut paths: Vec<_> = folders.chain(own).map(|folder| folder.join(SETTINGS_FILE)).collect();
    paths.reverse();
    paths
}
