//! `harness --watch`: judges again at each change, but only what the change can have affected.

mod remembered;
mod snapshot;

use crate::report;
use anyhow::Result;
use base::files;
use base::interrupt::{self, Interrupted};
use base::text::hash;
use base::verdict::Status;
use discover::Project;
use judge::suite::{self, BuiltProblem, Options, Plan, Results};
use problem::CONFIG_FILE;
use remembered::Remembered;
use snapshot::{Snapshot, Watched};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use toolchain::build::Builder;
use toolchain::language;

/// The pause between looks at the files. An editor saves in several steps, and the file may be
/// missing or empty between them.
const POLL: Duration = Duration::from_millis(50);
/// When a look at the files is slow, the next comes only after this many times its duration.
const PAUSE_PER_SCAN: u32 = 10;
const MOST_SETTLING_SCANS: usize = 20;

/// What the command line asks for.
pub struct WatchRequest<'a> {
    pub targets: &'a [String],
    pub options: Options,
    pub plan: &'a dyn Fn(&Builder) -> Result<Plan>,
    pub report: &'a dyn Fn(&Plan, &Results) -> Result<Status>,
    pub clears_screen: bool,
}

struct Watch<'a> {
    request: WatchRequest<'a>,
    watched: Watched,
    /// The files as they were before the last run read them.
    before: Snapshot,
    remembered: Remembered,
    /// A hash of what is on the screen, beyond the rows themselves.
    shown: Option<u128>,
}

pub fn watch(request: WatchRequest) -> Result<Status> {
    // A target that is missing now is mistyped. Later it may only be missing in the middle of a
    // save.
    discover::folders_to_watch(request.targets)?;
    let (watched, before, remembered) = Default::default();
    let mut watch = Watch { request, watched, before, remembered, shown: None };
    let mut reran_for_unknown_file = false;
    while !interrupt::ctrl_c_pressed() {
        match watch.judge() {
            Err(error) if !error.is::<Interrupted>() => {
                watch.show(hash(&format!("{error:#}")), false, || {
                    report::error(&error);
                    Ok(())
                })?
            }
            _ => {}
        }
        interrupt::set_cancelled(false);
        // An unknown file that changes in two runs in a row is taken to be written by the solution.
        let after = watch.watched.snapshot();
        let meanwhile: Vec<PathBuf> = watch.before.changes(&after).cloned().collect();
        let is_known = meanwhile.iter().any(|path| watch.watched.files.contains(path));
        reran_for_unknown_file = !is_known && !reran_for_unknown_file && !meanwhile.is_empty();
        if is_known || reran_for_unknown_file {
            watch.remembered.note(meanwhile);
        } else {
            while watch.wait_and_scan().is_some_and(|now| now == after) {}
        }
        let settled = watch.settle();
        watch.remembered.note(after.changes(&settled).cloned());
        watch.before = settled;
    }
    Ok(Status::Interrupted)
}

impl Watch<'_> {
    /// Waits a little, and looks again. `None` at Ctrl-C.
    fn wait_and_scan(&self) -> Option<Snapshot> {
        std::thread::sleep(POLL);
        let started = Instant::now();
        let snapshot = self.watched.snapshot();
        let until = started + (PAUSE_PER_SCAN * started.elapsed()).saturating_sub(POLL);
        while Instant::now() < until && !interrupt::ctrl_c_pressed() {
            std::thread::sleep(POLL);
        }
        Some(snapshot).filter(|_| !interrupt::ctrl_c_pressed())
    }

    /// Waits until the files stop changing. The wait is bounded, so that a file that changes all
    /// the time cannot hold up every run.
    fn settle(&self) -> Snapshot {
        let mut last = self.watched.snapshot();
        for _ in 0..MOST_SETTLING_SCANS {
            match self.wait_and_scan() {
                Some(now) if now != last => last = now,
                _ => break,
            }
        }
        last
    }

    fn judge(&mut self) -> Result<()> {
        let folders = discover::folders_to_watch(self.request.targets)?;
        let here = files::working_directory();
        self.watched.files.extend(language::settings_files());
        self.watched.nearby.insert(here.into());
        self.watched.nearby.extend(Project::around(here).map(|project| project.cases()));
        for folder in folders {
            let set =
                if folder.is_deep() { &mut self.watched.whole } else { &mut self.watched.nearby };
            set.insert(folder.path);
        }
        let now = self.watched.snapshot();
        self.remembered.note(self.before.changes(&now).cloned());
        self.before = now;

        let builder = Builder::new()?;
        let plan = (self.request.plan)(&builder)?;
        let sources = plan.problems.iter().flat_map(|selected| {
            let own = selected.chosen.iter().filter_map(|solution| solution.path());
            own.chain(selected.problem.settings.tools().map(PathBuf::as_path)).map(Path::to_owned)
        });
        let built_problems =
            self.depending_on(sources.collect(), || suite::prepare(&plan.problems, &builder))?;

        let options = self.request.options;
        let mut pairs = suite::pairs(&built_problems, options.shard);
        let used: BTreeSet<PathBuf> = built_problems.iter().flat_map(files_of).collect();
        let recalled = self.remembered.recall(&built_problems, &used, &mut pairs);
        let mut results =
            self.depending_on(used, || suite::run(&built_problems, pairs, options))?;
        self.remembered.merge(recalled, &mut results);
        if results.interrupted {
            // Rows from this run are remembered but were never shown.
            self.shown = None;
            return Err(Interrupted.into());
        }
        let errors: Vec<String> =
            plan.errors.iter().map(|(_, error)| format!("{error:#}")).collect();
        let status = results.status().exit_code();
        let state = hash(&(
            results.rows.len(),
            status,
            &results.notes,
            format!("{:?}", plan.notes),
            errors,
        ));
        let report = self.request.report;
        self.show(state, results.reused < results.rows.len(), || report(&plan, &results).map(drop))
    }

    /// Does some work, and abandons it if one of these files changes meanwhile.
    fn depending_on<T>(&mut self, paths: BTreeSet<PathBuf>, work: impl FnOnce() -> T) -> T {
        self.before.add(paths.difference(&self.watched.files).cloned());
        self.watched.files.extend(paths.iter().cloned());
        let (before, (done, waiting)) = (&self.before, mpsc::channel::<()>());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut pause = POLL;
                while waiting.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout) {
                    let started = Instant::now();
                    if paths.iter().any(|path| before.is_out_of_date_on(path)) {
                        return interrupt::set_cancelled(true);
                    }
                    pause = POLL.max(PAUSE_PER_SCAN * started.elapsed());
                }
            });
            let _done = done;
            work()
        })
    }

    fn show(
        &mut self,
        state: u128,
        has_new_rows: bool,
        write: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        if self.shown.replace(state) != Some(state) || has_new_rows {
            if self.request.clears_screen {
                report::clear_screen();
            }
            write()?;
            report::note("watching for changes; Ctrl-C stops");
        }
        Ok(())
    }
}

/// Every file that a verdict is known to depend on.
fn files_of(built_problem: &BuiltProblem) -> Vec<PathBuf> {
    let runners = built_problem.runners.iter();
    let runners = runners.map(|runner| {
        runner.as_ref().map_or_else(|unbuilt| &unbuilt.inputs, |runner| &runner.built.inputs)
    });
    let sources =
        runners.chain(built_problem.judge.programs().map(|built| &built.inputs)).flatten();
    let cases = built_problem.problem().cases.iter().flat_map(|case| case.files());
    sources
        .chain(cases)
        .cloned()
        .chain([built_problem.selected.home.folder.join(CONFIG_FILE)])
        .collect()
}
