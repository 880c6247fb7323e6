//! `harness list`

use super::PlainFormat;
use crate::report;
use anyhow::Result;
use base::verdict::Status;
use discover::Selection;
use problem::{Problem, Selected, Settings};
use toolchain::language::Languages;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name, a folder of cases or a source file [default: every problem]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// The form of the report
    #[arg(long, default_value = "human", help_heading = "Output")]
    format: PlainFormat,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let (languages, mut problems, mut status) = (Languages::load()?, Vec::new(), Status::Success);
    let targets = discover::locate(&arguments.targets)?;
    for (_, selected) in Selection::default().open(&targets, &Settings::default(), &languages)? {
        match selected {
            Ok(Selected { problem, chosen, notes, .. }) => {
                report::notes::write(&notes);
                problems.push(Problem { solutions: chosen, ..problem });
            }
            Err(error) => {
                report::error(&error);
                status = Status::Error;
            }
        }
    }
    report::print(|out| match arguments.format {
        PlainFormat::Human => report::list::write(out, &problems),
        PlainFormat::Json => report::json::list(out, &problems),
    })?;
    Ok(status)
}
