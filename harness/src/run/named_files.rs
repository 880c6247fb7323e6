//! Problems whose programs read and write files by name, as on USACO.
//!
//! Such a program runs in a private folder. It holds the input under its name, and a link to each
//! of the working directory's other files, so that a program's own data is still found.

use super::file_names::FileNames;
use super::{Execution, Fault};
use crate::base::files;
use crate::base::text::{Blob, Spool, encoding};
use crate::build::{self, Built, Cache, Scratch};
use crate::language::Style;
use crate::problem::Problem;
use crate::process::{self, Finished, Limits, Program};
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

pub struct NamedFiles {
    names: FileNames,
    /// The names are the problem's, so the standard streams do not stand in for the files.
    reads_only_file: bool,
    writes_only_file: bool,
    /// The first of the guessed output files that a run wrote.
    answered_in: OnceLock<String>,
    /// The folder that the private one stands for.
    real: PathBuf,
    /// A script that looks for its files beside itself, and so runs as a copy.
    script: Option<PathBuf>,
    cache: Cache,
    /// Where warm runs go. It has no input file, so only a program that does without one stays warm.
    bare_folder: OnceLock<Option<Mirror>>,
    idle_folders: Mutex<Vec<Mirror>>,
}

/// A private folder, with the names in it that stand for the user's files.
struct Mirror {
    scratch: Scratch,
    lasting: HashSet<PathBuf>,
}

impl NamedFiles {
    /// By the problem's settings, or else by what the source names.
    pub(super) fn of(problem: &Problem, built: &Built) -> Option<Self> {
        if built.style == Style::Function || problem.settings.interactor.is_some() {
            return None;
        }
        let (input, output) = (&problem.settings.input_file, &problem.settings.output_file);
        let guessed = FileNames::in_sources(&built.inputs, &problem.cases);
        let choose = |set: &Option<String>, stream: &str, guessed: Vec<String>| {
            set.clone().map_or(guessed, |name| Vec::from_iter((name != stream).then_some(name)))
        };
        let (inputs, outputs) =
            (choose(input, "stdin", guessed.inputs), choose(output, "stdout", guessed.outputs));
        let last_word = built.program.words[1..].last().map(files::absolute);
        let script = last_word.filter(|path| guessed.starts_from_script && path.is_file());
        (!inputs.is_empty() || !outputs.is_empty() || guessed.out_of_reach.is_some()).then(|| {
            Self {
                real: script.as_deref().map_or(files::working_directory(), files::folder_of).into(),
                script,
                bare_folder: OnceLock::new(),
                reads_only_file: input.is_some() && !inputs.is_empty(),
                writes_only_file: output.is_some() && !outputs.is_empty(),
                names: FileNames { inputs, outputs, ..guessed },
                answered_in: OnceLock::new(),
                cache: Cache::default(),
                idle_folders: Mutex::default(),
            }
        })
    }

    /// The files that it was judged by on no more than its source's word.
    pub fn guessed(&self) -> Vec<&str> {
        let output = self.answered_in.get();
        let input = self.names.input_for(output).filter(|_| !self.reads_only_file);
        input.into_iter().chain(output).map(String::as_str).collect()
    }

    /// An input file that its source names, and that cannot be given the case.
    pub fn out_of_reach(&self) -> Option<&str> {
        self.names.out_of_reach.as_deref()
    }

    /// The program as it runs warm, unless the problem leaves it no standard streams.
    pub(super) fn for_warm_runs(&self, program: Program) -> Option<Program> {
        let may = !self.reads_only_file && !self.writes_only_file;
        let folder = may.then(|| self.bare_folder.get_or_init(|| self.private_folder().ok()))?;
        self.moved(program, &self.inner_folder(&folder.as_ref()?.scratch)).ok()
    }

    fn moved(&self, mut program: Program, folder: &Path) -> Result<Program> {
        if let Some((script, word)) = self.script.as_ref().zip(program.words.last_mut()) {
            *word = build::text(&folder.join(files::name(script)))?;
        }
        Ok(Program { directory: Some(build::text(folder)?), ..program })
    }

    fn inner_folder(&self, scratch: &Scratch) -> PathBuf {
        scratch.path().join(self.real.file_name().unwrap_or("root".as_ref()))
    }

    pub(super) fn run(
        &self,
        program: &Program,
        limits: Limits,
        input: &Blob,
        describe: impl Fn(Finished) -> Execution,
    ) -> Result<Execution> {
        let idle_folders = || self.idle_folders.lock().unwrap_or_else(PoisonError::into_inner);
        let idle = idle_folders().pop();
        let mirror = idle.map_or_else(|| self.private_folder(), Ok)?;
        let folder = self.inner_folder(&mirror.scratch);
        self.lay_out(&folder, &mirror.lasting, input)
            .with_context(|| format!("cannot write in {}", folder.display()))?;

        let program = self.moved(program.clone(), &folder)?;
        let stdin = if self.reads_only_file { &Blob::default() } else { input };
        let outputs: Vec<PathBuf> = self.names.outputs.iter().map(|it| folder.join(it)).collect();
        let mut ran = describe(process::run_writing(&program, limits, stdin, &outputs)?);
        ran.written.take_if(|path| self.names.outputs.contains(&files::name(path)));
        ran.written = ran
            .written
            .map(|path| path.strip_prefix(&folder).map_or(path.clone(), files::absolute));
        if let (Some(_), Some(Fault::Crash(crash))) = (&self.script, &mut ran.fault) {
            let restore = |text: &mut String| *text = files::cut_from(take(text), &folder);
            crash
                .report
                .iter_mut()
                .flat_map(|report| &mut report.place)
                .chain([&mut ran.log])
                .for_each(restore);
        }
        self.take_answer(&mut ran, &outputs)?;
        if !matches!(ran.fault, Some(Fault::Output(_))) {
            let has_room = outputs.iter().try_for_each(|path| check_room(path));
            has_room.with_context(|| build::cannot_write(&folder))?;
        }
        idle_folders().push(mirror);
        Ok(ran)
    }

    /// Where the answer is in one of the files, what was printed becomes debug text.
    fn take_answer(&self, ran: &mut Execution, outputs: &[PathBuf]) -> Result<()> {
        let has_answer = |path: &&PathBuf| {
            let is_silent = self.writes_only_file || ran.output.len() == 0;
            // Beside a program that reads standard input and prints, such a file is only a log.
            let may_win = |file: &fs::Metadata| file.len() > 0 && !self.names.inputs.is_empty();
            path.metadata().is_ok_and(|file| file.is_file() && (is_silent || may_win(&file)))
        };
        let answer = outputs.iter().find(has_answer);
        if answer.is_some() || self.writes_only_file {
            let printed = take(&mut ran.output);
            ran.log.insert_str(0, &String::from_utf8_lossy(&printed.slice(0, 4096)?));
        }
        match answer {
            Some(path) => {
                let mut spool = Spool::default();
                std::io::copy(&mut File::open(path)?, &mut spool)?;
                ran.output = spool.finish()?;
                if process::DROPS_RETURNS {
                    ran.output = encoding::copy_without_returns(&ran.output)?;
                }
                if !self.writes_only_file {
                    self.answered_in.get_or_init(|| files::name(path));
                }
            }
            None if self.writes_only_file => {
                ran.fault.get_or_insert(Fault::NoOutputFile(self.names.outputs[0].clone()));
            }
            None => {}
        }
        Ok(())
    }

    /// Mirrors the folder above too if the source reaches there.
    fn private_folder(&self) -> Result<Mirror> {
        let (scratch, here) = (self.cache.scratch()?, self.real.as_path());
        let inner = self.inner_folder(&scratch);
        fs::create_dir(&inner)?;
        let above =
            here.parent().filter(|_| self.names.reaches_above).map(|it| (it, scratch.path()));
        for (real, mirror) in [(here, inner.as_path())].into_iter().chain(above) {
            for path in fs::read_dir(real).into_iter().flatten().flatten().map(|it| it.path()) {
                let name = files::name(&path);
                // Some file systems do not tell `OUTPUT.TXT` from `output.txt`.
                let mut named = self.names.inputs.iter().chain(&self.names.outputs);
                let is_named = named.any(|other| other.eq_ignore_ascii_case(&name));
                let is_left_out =
                    is_named && real == here || path.is_file() && process::is_protected(&path);
                if Some(&path) == self.script.as_ref() {
                    fs::copy(&path, mirror.join(name))?;
                } else if path != here && !is_left_out {
                    files::link(&path, &mirror.join(path.file_name().unwrap_or_default()))?;
                }
            }
        }
        let lasting = fs::read_dir(inner)?.flatten().map(|entry| entry.path()).collect();
        Ok(Mirror { scratch, lasting })
    }

    /// Clears away what the last run left, and writes the input under each of its names.
    fn lay_out(
        &self,
        folder: &Path,
        lasting: &HashSet<PathBuf>,
        input: &Blob,
    ) -> std::io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            match entry.file_type()? {
                _ if lasting.contains(&entry.path()) => {}
                kind if kind.is_dir() => fs::remove_dir_all(entry.path())?,
                _ => fs::remove_file(entry.path())?,
            }
        }
        let Some((first, others)) = self.names.inputs.split_first() else { return Ok(()) };
        input.write_to(&mut File::create_new(folder.join(first))?)?;
        others.iter().try_for_each(|name| fs::hard_link(folder.join(first), folder.join(name)))
    }
}

/// A program that met a full disk has lost part of its answer, and may not know. Spoils the file.
fn check_room(output: &Path) -> std::io::Result<()> {
    use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    let extend = || File::options().append(true).open(output)?.write_all(b"\n");
    match output.symlink_metadata().is_ok_and(|file| file.is_file()).then(extend) {
        Some(Err(error)) if matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge) => {
            Err(error)
        }
        _ => Ok(()),
    }
}
