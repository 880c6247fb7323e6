//! What every compile with the same flags would repeat, made once: a precompiled header, or the
//! classes that javac loads. A build is the same without it, only slower.
//!
//! No verdict waits for one. It is made by an errand after the first build that lacked it, under a
//! lock, and appears whole by rename. It is used only while all that it was made from is unchanged.

use super::inputs::Inputs;
use super::launch::{BINARY, DEPFILE};
use super::search::{self, Search};
use super::{Cache, Stage, cache, text, toolchain};
use crate::language::flags;
use anyhow::{Result, anyhow, ensure};
use base::files::{self, Stamp};
use base::interrupt;
use base::text::hash;
use process::{Program, background};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const MADE: &str = "made";
const RECORD: &str = "record.json";
/// A command that has gone without one so often has many builds, and does not leave it to its end.
const MOST_MISSES: usize = 4;

/// A language's part: what to make with the user's own command, and how a build then uses it.
#[derive(Clone, Copy)]
pub struct HeadStart {
    /// Whether a compiler of this name takes the arguments.
    pub suits: fn(&str) -> bool,
    /// Names and texts, to compile in place of the build's sources.
    pub sources: &'static [(&'static str, &'static str)],
    pub arguments: &'static [&'static str],
    /// What to call the compiler's `{binary}`, and the text of the file that it stands for.
    pub header: Option<(&'static str, &'static str)>,
    /// Changes a build's command, given the folder that was made.
    pub apply: fn(&Path, &Stage, &mut Vec<String>) -> Result<()>,
}

/// The same for every source that could share the result.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    folder: PathBuf,
    program: Program,
    sources: Vec<(String, String)>,
    header: Option<(String, String)>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// Of what was read, of what would have been read if it were there, and of what was made.
    stamps: Vec<(PathBuf, Option<Stamp>)>,
    /// Those that count as a build's own.
    inputs: Inputs,
}

impl Recipe {
    /// `None` if the build has no head start, or its command is one that cannot take it.
    pub fn of(stage: &Stage, compile: &Program, cache: &Cache) -> Option<Self> {
        let compiler = Path::new(&compile.words[0]);
        let start = stage.head_start.filter(|it| (it.suits)(&files::stem(compiler)))?;
        let build = text(&stage.folder).ok()?;
        let is_source = |word: &str| stage.sources.iter().any(|path| path == Path::new(word));
        // `-iquote` names the source's folder, where no header in angle brackets is looked for.
        let shared = flags::with_previous(&compile.words)
            .filter(|(previous, word)| ![*previous, word].contains(&"-iquote") && !is_source(word))
            .map(|(_, word)| word.replace(&build, "."));
        let own = start.sources.iter().map(|(name, _)| name).chain(start.arguments);
        let words: Vec<String> = shared.chain(own.map(|word| word.to_string())).collect();
        let mut environment = compile.environment.clone();
        environment.retain(|(_, value)| !value.contains(&build));

        let search_paths = search::INCLUDE_VARIABLES.map(std::env::var_os);
        let toolchain = (files::stamp(compiler), search_paths);
        let key = hash(&(&words, &environment, toolchain, start.sources, start.header));
        let owned = |(name, text): (&str, &str)| (name.to_owned(), text.to_owned());
        Some(Self {
            folder: cache.shared_folder(key).ok()?,
            program: Program { words, environment, directory: None },
            sources: start.sources.iter().copied().map(owned).collect(),
            header: start.header.map(owned),
        })
    }

    /// The folder, and what it adds to a build's inputs, if it is made and current.
    pub fn made(&self) -> Option<(PathBuf, Inputs)> {
        let folder = self.folder.join(MADE);
        let record: Record = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        let is_current = record.stamps.iter().all(|(path, stamp)| files::stamp(path) == *stamp);
        is_current.then_some((folder, record.inputs))
    }

    pub fn discard(&self) {
        cache::remove(&self.folder.join(MADE).join(RECORD));
    }

    /// The errand's side.
    pub fn follow(orders: &str) -> Result<()> {
        let recipe: Self = serde_json::from_str(orders)?;
        let lock = File::create(recipe.folder.join("lock"))?;
        if lock.try_lock().is_err() || recipe.made().is_some() {
            return Ok(());
        }
        let draft = recipe.folder.join("draft");
        cache::remove(&draft);
        fs::create_dir(&draft)?;
        let outcome = recipe.make(&draft, &lock);
        cache::remove(&draft);
        outcome
    }

    /// `lock` was written just now, and so tells the time by the file system's clock.
    fn make(&self, draft: &Path, lock: &File) -> Result<()> {
        self.sources.iter().try_for_each(|(name, text)| fs::write(draft.join(name), text))?;
        let mut program = Program { directory: Some(text(draft)?), ..self.program.clone() };
        program.environment.push((files::TEMP_VARIABLE.into(), text(draft)?));
        toolchain::run(&program)?.map_err(|_| anyhow!("it does not compile"))?;
        if let Some((name, text)) = &self.header {
            // On a Mac `g++` is clang, whose precompiled headers cannot be moved.
            let mut kind = [0; 4];
            File::open(draft.join(BINARY))?.read_exact(&mut kind)?;
            ensure!(&kind == b"gpch", "the compiler is not GCC");
            fs::create_dir_all(files::folder_of(&draft.join(name)))?;
            fs::write(draft.join(name), text)?;
            fs::rename(draft.join(BINARY), draft.join(format!("{name}.gch")))?;
        }

        let reported = Inputs::listed_in(&draft.join(DEPFILE)).unwrap_or_default();
        let mut read = reported.files.clone();
        // A recipe spells its own folder as `.`.
        let mut inputs = search::named_in(&program.words[1..], ".".as_ref());
        Search::new(&program.words).add_reported(&mut inputs, reported, draft);
        read.extend(inputs.files.iter().cloned());
        let mut stamps: Vec<_> =
            read.into_iter().map(|it| (it.clone(), files::stamp(&it))).collect();
        let started = lock.metadata()?.modified()?;
        let is_newer = |path: &PathBuf| {
            let modified = path.metadata().and_then(|file| file.modified());
            modified.is_ok_and(|time| time >= started && time.elapsed().is_ok())
        };
        ensure!(!stamps.iter().any(|(path, _)| is_newer(path)), "a file changed meanwhile");

        let made = self.folder.join(MADE);
        for file in walkdir::WalkDir::new(draft).into_iter().flatten() {
            if file.file_type().is_file() {
                File::options().write(true).open(file.path())?.sync_data()?;
                stamps.push((made.join(file.relative_path()), files::stamp(file.path())));
            }
        }
        fs::write(draft.join(RECORD), serde_json::to_vec(&Record { stamps, inputs })?)?;
        cache::remove(&made);
        Ok(fs::rename(draft, made)?)
    }
}

/// The recipes that builds went without, and how often. They are sent off when this is dropped.
#[derive(Default)]
pub struct Missed(Mutex<HashMap<Vec<u8>, usize>>);

impl Missed {
    pub fn note(&self, recipe: &Recipe) {
        let Ok(orders) = serde_json::to_vec(recipe) else { return };
        let mut missed = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = missed.entry(orders.clone()).or_default();
        *count += 1;
        if *count == MOST_MISSES {
            _ = background::start(&orders);
        }
    }
}

impl Drop for Missed {
    fn drop(&mut self) {
        for (orders, count) in self.0.get_mut().unwrap_or_else(PoisonError::into_inner) {
            if *count < MOST_MISSES && !interrupt::ctrl_c_pressed() {
                _ = background::start(orders);
            }
        }
    }
}
