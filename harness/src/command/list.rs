//! `harness list`

use super::PlainFormat;
use crate::language::Languages;
use crate::problem::Settings;
use crate::problem::discover;
use crate::report;
use crate::rule::verdict::Status;
use anyhow::Result;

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
    for (place, _) in discover::locate(&arguments.targets)? {
        match place.open(&Settings::default(), &languages) {
            Ok(selected) => {
                report::notes::write(&selected.notes);
                problems.push(selected.problem);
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
