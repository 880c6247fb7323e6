//! A local judge for competitive programming. docs/architecture.md is the map of these modules.

mod author;
mod build;
mod check;
mod cli;
mod command;
mod companion;
mod compare;
mod discover;
mod examples;
mod files;
mod input;
mod judge;
mod language;
mod literal;
mod problem;
mod process;
mod progress;
#[cfg(test)]
mod properties;
mod report;
mod stress;
mod suite;
mod text;
mod toml_file;
mod verdict;

use process::interrupt::Interrupted;
use process::keeper;
use std::process::ExitCode;
use verdict::Status;

fn main() -> ExitCode {
    if keeper::was_started_as_one() {
        _ = keeper::serve();
        return ExitCode::SUCCESS;
    }
    let status = cli::run().unwrap_or_else(|error| {
        report::error(&error);
        if error.is::<Interrupted>() { Status::Interrupted } else { Status::Error }
    });
    ExitCode::from(status as u8)
}
