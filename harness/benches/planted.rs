//! How many planted bugs `stress` finds with its defaults.
//!
//! `cargo bench -p harness --profile dev --bench planted` tries them all; words after `--` choose
//! some. `HARNESS_SEED` gives another seed, and `HARNESS_BASELINE` another build to measure.

use serde_json::Value;
use std::path::Path;
use std::process::Command;

const PLANTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/planted");

fn main() {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let (mut found, mut tried) = (0, 0);
    for entry in walkdir::WalkDir::new(PLANTED).min_depth(2).sort_by_file_name() {
        let path = entry.expect("a fixture").into_path();
        let name = path.strip_prefix(PLANTED).expect("a path below it").display().to_string();
        let is_bug = path.file_stem().is_some_and(|stem| {
            !["right", "brute", "problem"].map(Into::into).contains(&stem.to_owned())
        });
        if !is_bug || !chosen.is_empty() && !chosen.iter().any(|word| name.contains(word)) {
            continue;
        }
        let report = stress(&path);
        let (verdict, seconds) =
            (report["verdict"].as_str(), report["elapsed_ms"].as_f64().unwrap_or(0.0) / 1e3);
        let bytes = report["input"].as_str().map_or(0, str::len);
        let inputs = report["iterations"].as_u64().unwrap_or(0);
        println!(
            "{name:50} {:6} {seconds:5.1} s {inputs:7} inputs {bytes:8} bytes",
            verdict.unwrap_or("missed")
        );
        (found, tried) = (found + usize::from(report["found"] == true), tried + 1);
    }
    println!("found {found} of {tried}");
}

fn stress(source: &Path) -> Value {
    let setting = |name, default: &str| std::env::var(name).unwrap_or(default.into());
    let mut command = Command::new(setting("HARNESS_BASELINE", env!("CARGO_BIN_EXE_harness")));
    command.arg("stress").arg(source).args([
        "--format",
        "json",
        "--seed",
        &setting("HARNESS_SEED", "1"),
    ]);
    let output = command.env_remove("LD_LIBRARY_PATH").output().expect("the harness starts");
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| {
        eprintln!("{}", String::from_utf8_lossy(&output.stderr));
        Value::Null
    })
}
