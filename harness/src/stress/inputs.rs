//! Where the inputs of a search come from: the declaration, or the user's generator.

use crate::base::literal::{self, Value};
use crate::base::text::{self, Blob, printable_lines};
use crate::build::Built;
use crate::input::{self, Declaration, Size};
use crate::judge::{self, Trial};
use crate::language::Style;
use crate::process::{self, Ending, Limits};
use anyhow::{Result, bail};

pub enum Inputs<'a> {
    Declared { declaration: &'a Declaration, seed: u64, largest: usize },
    Generated { generator: &'a Built, seed: u64, limits: Limits },
}

/// One input, in whichever form it came.
pub enum Sample {
    Arguments(Vec<Value>),
    Text(Blob),
}

impl Inputs<'_> {
    pub fn seed(&self) -> u64 {
        let (Self::Declared { seed, .. } | Self::Generated { seed, .. }) = self;
        *seed
    }

    /// A generator is given the seed, then the seed plus one, and so on.
    pub fn sample(&self, index: u64, style: Style) -> Result<Sample> {
        match *self {
            Self::Declared { declaration, seed, largest } => {
                let size: Size = declaration.size_at(index, largest);
                Ok(Sample::of(
                    declaration,
                    declaration.generate(input::seed_of(seed, index), size)?,
                    style,
                ))
            }
            Self::Generated { generator, seed, limits } => {
                let seed = seed.wrapping_add(index);
                let finished = process::run(
                    &generator.program.with_arguments([seed.to_string()]),
                    limits,
                    &Blob::default(),
                )?;
                if finished.ending != Ending::Exited(0) {
                    let log = generator.translate(&finished.log);
                    bail!(
                        "the generator failed for the seed {seed}: {}\n{}",
                        judge::tool_failure(finished.ending, &log, limits),
                        printable_lines(log)
                    );
                }
                Ok(Sample::Text(text::with_plain_line_ends(finished.output)?))
            }
        }
    }
}

impl Sample {
    pub fn of(declaration: &Declaration, input: input::Input, style: Style) -> Self {
        match style {
            Style::Function => Self::Arguments(declaration.arguments(input)),
            Style::Stdio => Self::Text(declaration.write(input, style).into()),
        }
    }

    pub fn trial(&self) -> Trial {
        Trial::new(match self {
            Self::Arguments(arguments) => literal::to_file_text(arguments).into(),
            Self::Text(text) => text.clone(),
        })
    }

    /// Text that is not literals gives a request that no driver answers.
    pub fn write_request(&self, out: &mut String) {
        match self {
            Self::Arguments(arguments) => judge::write_request(arguments, 1, out),
            Self::Text(text) => {
                judge::write_request(&literal::parse(text).unwrap_or_default(), 1, out)
            }
        }
    }
}
