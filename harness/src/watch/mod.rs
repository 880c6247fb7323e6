//! `harness --watch`. A change to a file only wakes it; what to judge again is told by content.

mod remembered;

use crate::base::files;
use crate::base::text::hash;
use crate::build::Builder;
use crate::command::run::{Arguments, Format};
use crate::language;
use crate::problem::discover::{self, Project};
use crate::process::interrupt::{self, Interrupted};
use crate::report;
use crate::rule::verdict::Status;
use crate::suite::{self, Lineup};
use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use remembered::Remembered;
use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// An editor's save is several events, and the file may be missing or empty between them.
const SETTLE: Duration = Duration::from_millis(40);

struct Watch<'a> {
    arguments: &'a Arguments,
    watcher: RecommendedWatcher,
    /// The files that the current run depends on. A change to one abandons the run.
    in_use: Arc<Mutex<HashSet<PathBuf>>>,
    remembered: Remembered,
    /// A hash of what is on the screen, beyond the rows themselves.
    shown: Option<u128>,
}

pub fn watch(arguments: &Arguments) -> Result<Status> {
    // A mistyped target is an error now. Later it is a file between a delete and a write.
    discover::locate(&arguments.targets)?;
    let (in_use, (wake, changes)) = (Arc::<Mutex<HashSet<PathBuf>>>::default(), mpsc::channel());
    let files_in_use = in_use.clone();
    let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let event = event.unwrap_or_default();
        let in_use = files_in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let is_in_use = event.paths.iter().any(|path| in_use.contains(path));
        if !event.kind.is_access()
            && (is_in_use
                || event.paths.is_empty()
                || event.paths.iter().any(|path| may_matter(path)))
        {
            if is_in_use {
                interrupt::set_cancelled(true);
            }
            _ = wake.send(());
        }
    });
    let watcher = watcher.context("cannot watch files")?;
    let mut watch =
        Watch { arguments, watcher, in_use, remembered: Remembered::default(), shown: None };
    loop {
        interrupt::set_cancelled(false);
        match watch.judge() {
            Err(error) if !error.is::<Interrupted>() => {
                watch.show(hash(&format!("{error:#}")), false, || {
                    report::error(&error);
                    Ok(())
                })?
            }
            _ => {}
        }
        if !wait_for_change(&changes) {
            return Ok(Status::Interrupted);
        }
    }
}

/// Every file that a verdict depends on.
fn files_of(lineup: &Lineup) -> Vec<PathBuf> {
    let runners = lineup
        .runners
        .iter()
        .map(|runner| runner.as_ref().map_or_else(|it| &it.inputs, |it| &it.built.inputs));
    let sources = runners.chain(lineup.judge.referees().map(|built| &built.inputs)).flatten();
    let cases =
        lineup.problem().cases.iter().flat_map(|case| case.expected.iter().chain([&case.input]));
    sources
        .chain(cases)
        .cloned()
        .chain([lineup.selected.home.folder.join(crate::problem::CONFIG_FILE)])
        .collect()
}

fn may_matter(path: &Path) -> bool {
    let name = files::name(path);
    (!files::is_clutter(&name) || name == ".timelimit") && !crate::build::is_in_cache(path)
}

/// Returns false at Ctrl-C.
fn wait_for_change(changes: &Receiver<()>) -> bool {
    while !interrupt::ctrl_c_pressed() && changes.recv_timeout(SETTLE).is_err() {}
    // Bounded, so that a file that never rests cannot hold up every run.
    _ = (0..1000)
        .take_while(|_| !interrupt::ctrl_c_pressed() && changes.recv_timeout(SETTLE).is_ok())
        .count();
    !interrupt::ctrl_c_pressed()
}

impl Watch<'_> {
    fn judge(&mut self) -> Result<()> {
        let targets = discover::locate(&self.arguments.targets)?;
        // Folders and not files, as a save by rename replaces the file. And before any is read.
        let settings = language::settings_files().into_iter().filter(|path| path.is_file());
        settings.for_each(|path| self.add(files::folder_of(&path), false));
        self.add(files::working_directory(), false);
        Project::around(files::working_directory())
            .iter()
            .for_each(|project| self.add(&project.cases(), false));
        targets
            .iter()
            .flat_map(|(place, _)| place.folders())
            .for_each(|(folder, deep)| self.add(folder, deep));

        let builder = Builder::new()?;
        let plan = self.arguments.plan(&targets, &builder)?;
        let sources = plan.problems.iter().flat_map(|problem| {
            let own = problem.chosen.iter().filter_map(|solution| solution.path());
            own.chain(problem.problem.settings.tools().map(PathBuf::as_path)).map(Path::to_owned)
        });
        self.depend_on(sources.collect());
        let lineups = suite::prepare(&plan.problems, &builder)?;
        self.depend_on(lineups.iter().flat_map(files_of).collect());

        let options = self.arguments.options();
        let mut pairs = suite::pairs(&lineups, options.shard);
        let recalled = self.remembered.recall(&lineups, &mut pairs);
        let mut results = suite::run(&lineups, pairs, options)?;
        self.remembered.merge(recalled, &mut results);
        if results.interrupted {
            // Rows from this run are remembered but were never shown.
            self.shown = None;
            return Err(Interrupted.into());
        }
        let errors: Vec<String> = plan.errors.iter().map(|error| format!("{error:#}")).collect();
        let state = hash(&(
            results.rows.len(),
            results.status() as u8,
            &results.notes,
            &plan.warnings,
            &plan.notes,
            errors,
        ));
        let arguments = self.arguments;
        self.show(state, results.reused < results.rows.len(), || {
            arguments.report(&plan, &results).map(drop)
        })
    }

    fn show(
        &mut self,
        state: u128,
        has_news: bool,
        write: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        if self.shown.replace(state) != Some(state) || has_news {
            if self.arguments.format == Format::Human && std::io::stdout().is_terminal() {
                _ = console::Term::stdout().clear_screen();
            }
            write()?;
            report::note("watching for changes; Ctrl-C stops");
        }
        Ok(())
    }

    fn depend_on(&mut self, paths: HashSet<PathBuf>) {
        let targets = paths
            .iter()
            .filter(|path| path.is_symlink())
            .filter_map(|link| link.canonicalize().ok());
        let paths: HashSet<PathBuf> =
            targets.collect::<Vec<_>>().into_iter().chain(paths).collect();
        let folders: HashSet<&Path> = paths.iter().map(|path| files::folder_of(path)).collect();
        folders.into_iter().for_each(|folder| self.add(folder, false));
        self.in_use.lock().unwrap_or_else(PoisonError::into_inner).extend(paths);
    }

    /// For a folder that is not there yet, the nearest one above it that is.
    fn add(&mut self, folder: &Path, deep: bool) {
        let Some(existing) = folder.ancestors().find(|above| above.is_dir()) else { return };
        let mode = if deep && existing == folder {
            RecursiveMode::Recursive
        } else {
            RecursiveMode::NonRecursive
        };
        let watched = self.watcher.watched_paths().unwrap_or_default();
        let covers = |known: &notify::WatchedPath| {
            known.path == existing
                || known.recursive_mode == RecursiveMode::Recursive
                    && existing.starts_with(&known.path)
        };
        let is_enough = |known: &&notify::WatchedPath| {
            known.recursive_mode == RecursiveMode::Recursive || mode != RecursiveMode::Recursive
        };
        if !watched.iter().filter(is_enough).any(covers)
            && let Err(error) = self.watcher.watch(existing, mode)
        {
            report::warning(&format!("cannot watch {}: {error}", files::shown(existing)));
        }
    }
}
