//! The wait from a save to a verdict, beside that of the compiler alone on the same file.
//!
//! `cargo bench -p harness --profile dev --bench waits`

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const HARNESS: &str = env!("CARGO_BIN_EXE_harness");
const SAVES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/saves");
const ROUNDS: usize = 7;

/// A source, its input, and the plain compiler's command. A function cannot be linked by itself.
const SOURCES: [(&str, &str, &str); 6] = [
    ("program.cpp", "2 1", "g++ -O2"),
    ("function.cpp", "[2, 1]", "g++ -O2 -c"),
    ("Main.java", "2 1", "javac"),
    ("Solution.java", "[2, 1]", "javac"),
    ("program.rs", "2 1", "rustc -O"),
    ("function.rs", "[2, 1]", "rustc -O --crate-type lib"),
];

fn main() -> std::io::Result<()> {
    // Words after `--` choose parts, in this benchmark as in the other.
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|it| name.ends_with(it));
    for (name, input, compiler) in SOURCES.into_iter().filter(|source| is_chosen(source.0)) {
        let folder = tempfile::tempdir()?;
        let (folder, text) = (folder.path(), fs::read_to_string(Path::new(SAVES).join(name))?);
        fs::write(folder.join("1.in"), input)?;
        fs::write(folder.join("1.out"), "1")?;
        let save_and_judge = |round: usize| {
            fs::write(folder.join(name), format!("{text}// {round}\n")).expect("room to write");
            time(folder, &[HARNESS, name])
        };
        let first = save_and_judge(0);
        await_head_start(folder);

        let plain: Vec<&str> = compiler.split(' ').chain([name]).collect();
        let (ours, theirs) =
            (1..=ROUNDS).map(|it| (save_and_judge(it), time(folder, &plain))).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        println!(
            "{name}: first {first:.2} s, then {ours:.2} s; {compiler} {theirs:.2} s; {:.2} of that",
            ours / theirs
        );
    }
    Ok(())
}

fn time(folder: &Path, words: &[&str]) -> f64 {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(folder).env("HARNESS_CACHE", folder.join(".cache"));
    let started = Instant::now();
    let status = command.env_remove("LD_LIBRARY_PATH").stdout(Stdio::null()).status();
    assert!(status.is_ok_and(|status| status.success()), "{words:?}");
    started.elapsed().as_secs_f64()
}

/// As a person would be typing while the harness precompiles.
fn await_head_start(folder: &Path) {
    let builds =
        || fs::read_dir(folder.join(".cache/harness-builds")).into_iter().flatten().flatten();
    let is_unmade = |it: fs::DirEntry| {
        it.path().extension().is_some_and(|end| end == "shared") && !it.path().join("made").exists()
    };
    let started = Instant::now();
    while builds().any(is_unmade) && started.elapsed() < Duration::from_secs(120) {
        std::thread::sleep(Duration::from_millis(100));
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
