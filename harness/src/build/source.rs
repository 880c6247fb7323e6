//! What the user gave as a program, and its text.

use crate::base::files::{self, shown};
use crate::base::text;
use crate::language::{Language, Languages, Outline, SETTINGS_FILE, Template};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A source file, a folder of them, or an executable.
    Path(PathBuf),
    Command(Vec<String>),
}

#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    /// In UTF-8 with plain line ends, whatever the file has.
    pub text: String,
    /// A compiler would choke on the file's own bytes.
    pub needs_decoding: bool,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self> {
        let context = || format!("cannot read {}", shown(path));
        let bytes = std::fs::read(path).with_context(context)?;
        let needs_decoding = str::from_utf8(&bytes).is_err() || bytes.contains(&0);
        let text = text::decode(bytes).with_context(context)?;
        Ok(Self { path: path.into(), text, needs_decoding })
    }
}

/// The files of one program, the main one first.
#[derive(Debug)]
pub struct Unit {
    pub language: Language,
    pub files: Vec<SourceFile>,
    /// It is a folder that builds itself, by the Kattis convention of `build` and `run` scripts.
    pub is_scripted: bool,
}

impl Unit {
    /// `None` for an executable, which needs no building.
    pub fn read(path: &Path, languages: &Languages) -> Result<Option<Self>> {
        let paths = if path.is_dir() { files::entries(path) } else { vec![path.to_owned()] };
        let is_scripted = ["build", "run"].iter().any(|script| path.join(script).is_file());
        let language = match paths.iter().find_map(|path| languages.of(path)) {
            _ if is_scripted => scripts(path)?,
            Some(language) => language.clone(),
            None if files::is_executable(path) => return Ok(None),
            None if !path.exists() => bail!("{} does not exist", shown(path)),
            None => bail!(
                "{} is not executable, and not in a known language; add one in {SETTINGS_FILE}",
                shown(path)
            ),
        };
        let wanted = |path: &&PathBuf| match is_scripted {
            true => path.is_file(),
            false => languages.of(path).is_some_and(|other| other.name == language.name),
        };
        let files: Result<Vec<_>> =
            paths.iter().filter(wanted).map(|path| SourceFile::read(path)).collect();
        let mut unit = Self { language, files: files?, is_scripted };
        let rank = |file: &SourceFile| {
            let is_program = |syntax| Outline::new(syntax, &file.text).is_program();
            let is_named_main = files::stem(&file.path).trim_matches('_') == "main";
            (!is_named_main, !unit.language.syntax.is_some_and(is_program))
        };
        if unit.files.len() > 1 {
            unit.files.sort_by_cached_key(rank);
        }
        Ok(Some(unit))
    }

    pub fn main(&self) -> &SourceFile {
        &self.files[0]
    }

    pub fn outline(&self) -> Option<Outline> {
        Some(Outline::new(self.language.syntax?, &self.main().text))
    }

    pub fn has_changed(&self) -> bool {
        let same =
            |old: &SourceFile| SourceFile::read(&old.path).is_ok_and(|new| new.text == old.text);
        !self.files.iter().all(same)
    }
}

fn scripts(folder: &Path) -> Result<Language> {
    let command = |script: &str| Template::new(vec![script.into()]).map_err(anyhow::Error::msg);
    let compile = if folder.join("build").is_file() { command("{build}/build")? } else { None };
    Ok(Language {
        name: "script".into(),
        compile,
        run: command("{build}/run")?,
        ..Language::default()
    })
}
