//! A local judge for competitive programming. docs/architecture.md is the map of these modules.

mod author;
mod base;
mod build;
mod command;
mod compare;
mod input;
mod language;
mod problem;
mod process;
#[cfg(test)]
mod properties;
mod report;
mod rule;
mod run;
mod statement;
mod stress;
mod suite;
mod watch;

use process::interrupt::Interrupted;
use rule::verdict::Status;
use std::process::ExitCode;

fn main() -> ExitCode {
    process::start(run)
}

fn run() -> ExitCode {
    if let Some(orders) = process::errand::orders() {
        return build::Recipe::follow(&orders).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let status = command::cli::run().unwrap_or_else(|error| {
        report::error(&error);
        if error.is::<Interrupted>() { Status::Interrupted } else { Status::Error }
    });
    ExitCode::from(status.exit_code())
}
