//! Where the inputs of a search come from: the declaration, or the user's generator.

use crate::base::text::{self, Blob};
use crate::build::Built;
use crate::input::{self, Declaration};
use crate::language::Style;
use crate::run::{self, Fault, Sample};
use anyhow::Result;
use std::time::Duration;

pub enum Inputs<'a> {
    Declared { declaration: &'a Declaration, seed: u64, largest: usize },
    Generated { generator: &'a Built, seed: u64, time: Duration },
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
                let made = declaration.make(&declaration.recipe(seed, index, Some(largest)))?;
                Ok(sample_of(declaration, made.input.map_err(anyhow::Error::msg)?, style))
            }
            Self::Generated { generator, seed, time } => {
                let seed = seed.wrapping_add(index);
                let ran = run::tool(generator, vec![seed.to_string()], time, &Blob::default())?;
                match ran.fault {
                    Some(fault) => Err(GeneratorFailed { seed, fault, log: ran.log }.into()),
                    None => Ok(Sample::Text(text::with_plain_line_ends(ran.output)?)),
                }
            }
        }
    }
}

#[derive(Debug)]
pub struct GeneratorFailed {
    pub seed: u64,
    pub fault: Fault,
    pub log: String,
}

impl std::error::Error for GeneratorFailed {}

pub fn sample_of(declaration: &Declaration, input: input::Input, style: Style) -> Sample {
    match style {
        Style::Function => Sample::Arguments(declaration.arguments(input)),
        Style::Stdio => Sample::Text(declaration.write(input, style).into()),
    }
}
