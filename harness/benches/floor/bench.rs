//! The folder that the benchmark works in, and the builds that it measures.

use crate::first;
use crate::race::{Contender, Cost};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const HARNESS: &str = env!("CARGO_BIN_EXE_harness");
pub const BENCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");
pub const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub struct Bench {
    folder: tempfile::TempDir,
    baseline: Option<String>,
    /// The baseline's first `cargo run`, if it was built here.
    pub baseline_first_run: Option<Cost>,
}

impl Bench {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let mut bench = Self { folder, baseline: None, baseline_first_run: None };
        for name in ["add", "generate", "flood"] {
            bench.run(&["cc", "-O2", "-o", name, &format!("{BENCHES}/programs/{name}.c")], 0);
        }
        bench.baseline = std::env::var("HARNESS_BASELINE").ok();
        if let Some(commit) = bench.baseline.take_if(|it| !Path::new(it).is_file()) {
            bench.baseline_first_run = Some(first::first_run(&bench, &commit, "baseline"));
            bench.baseline =
                Some(bench.path("baseline/target/debug/harness").display().to_string());
        }
        bench
    }

    /// This build and the baseline, each of which has done the work once to fill its cache.
    pub fn builds<'a>(&'a self, work: impl Fn(&str) -> Cost + Copy + 'a) -> Vec<Contender<'a>> {
        let baseline = self.baseline.as_deref().map(|build| ("the baseline", build));
        let contender = |(name, build): (&'a str, &'a str)| -> Contender<'a> {
            work(build);
            (name, Box::new(move || work(build)))
        };
        [("this build", HARNESS)].into_iter().chain(baseline).map(contender).collect()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().expect("a folder")).expect("a writable folder");
        fs::write(self.path(name), contents).expect("room to write");
    }

    /// Runs a command that must exit with `code`.
    pub fn run(&self, words: &[&str], code: i32) -> Cost {
        measure(self.command(words).stdout(Stdio::null()), code)
    }

    /// Runs a command of the harness, and gives its report.
    pub fn report(&self, words: &[&str]) -> (Cost, serde_json::Value) {
        let file = fs::File::create(self.path("report.json")).expect("room to write");
        let cost = measure(self.command(words).args(["--format", "json"]).stdout(file), 0);
        let report = fs::read(self.path("report.json")).expect("a report");
        (cost, serde_json::from_slice(&report).expect("JSON"))
    }

    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(self.folder.path()).stderr(Stdio::null());
        command.env("XDG_CACHE_HOME", self.path("cache")).env_remove("HARNESS_CACHE");
        command
    }
}

pub fn measure(command: &mut Command, code: i32) -> Cost {
    // SAFETY: `rusage` is plain integers.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    let Cost { seconds, .. } = Cost::of(|| {
        let child = command.spawn().expect("the command starts").id();
        // SAFETY: both pointers are to live locals.
        unsafe { libc::wait4(child as i32, &mut status, 0, &mut usage) };
    });
    assert_eq!(status, code << 8, "{command:?}");
    Cost { seconds, megabytes: usage.ru_maxrss as f64 / 1024.0 }
}

pub fn is_installed(program: &str) -> bool {
    let found = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|it| it.join(program).is_file());
    if !found {
        println!("{program} is not installed");
    }
    found
}
