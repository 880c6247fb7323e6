//! The waits of a new user, in a fresh clone whose crates are downloaded.

use crate::bench::{Bench, PROJECT, measure};
use crate::race::Cost;
use std::process::Stdio;

pub fn build_and_install(bench: &Bench) {
    let first = first_run(bench, "HEAD", "first");
    println!("the first cargo run: {first}");
    bench.baseline_first_run.inspect(|old| first.print_beside("the baseline's", *old));

    clone(bench, "HEAD", "install");
    let install =
        cargo(bench, "install", "install --offline --locked --debug --path harness --root root");
    println!("cargo install: {install}");
    install.print_beside("the first cargo run", first);
}

pub fn first_run(bench: &Bench, commit: &str, folder: &str) -> Cost {
    clone(bench, commit, folder);
    cargo(bench, folder, "run --offline -p harness")
}

fn clone(bench: &Bench, commit: &str, folder: &str) {
    bench.run(&["git", "clone", PROJECT, folder], 0);
    bench.run(&["git", "-C", folder, "checkout", commit], 0);
    cargo(bench, folder, "fetch --locked");
}

fn cargo(bench: &Bench, folder: &str, line: &str) -> Cost {
    let mut command = bench.command(&["cargo"]);
    command.args(line.split(' ')).current_dir(bench.path(folder)).stdout(Stdio::null());
    command.env("HARNESS_CACHE", bench.path(&format!("{folder}-cache")));
    measure(command.env_remove("CARGO_TARGET_DIR").env_remove("CARGO_MAKEFLAGS"), 0)
}
