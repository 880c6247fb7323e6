//! A local judge for competitive programming. docs/architecture.md is the map of these modules.

mod author;
mod command;
mod report;
mod watch;

use base::interrupt::Interrupted;
use base::verdict::Status;
use std::process::ExitCode;

fn main() -> ExitCode {
    process::start(run)
}

fn run() -> ExitCode {
    if let Some(orders) = process::background::orders() {
        return toolchain::build::Recipe::follow(&orders)
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let status = command::cli::run().unwrap_or_else(|error| {
        report::error(&error);
        if error.is::<Interrupted>() { Status::Interrupted } else { Status::Error }
    });
    ExitCode::from(status.exit_code())
}
