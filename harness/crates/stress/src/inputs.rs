//! Where the inputs of a search come from: the declaration, or the user's generator.

use super::{InputSize, SearchCounts};
use anyhow::{Context, Result, bail};
use base::Style;
use base::files::shown;
use base::text::{self, Blob};
use input::{Declaration, Input, Recipe};
use judge::run::{self, InputData, ToolFailed, Trial};
use std::time::Duration;
use toolchain::build::Built;
use xxhash_rust::xxh3::xxh3_64;

pub enum Inputs<'a> {
    Declared { declaration: &'a Declaration, seed: u64, most: Option<usize> },
    Generated { generator: &'a Built, seed: u64, time: Duration },
}

/// What is known of a test input besides its data.
#[derive(Clone)]
pub struct Label {
    /// The input's number in the search.
    pub index: u64,
    /// The hash of the input as the search sends it. Shrinking needs none.
    pub hash: Option<u64>,
    pub size: InputSize,
    pub recipe: Option<Recipe>,
}

/// One input of a search.
pub struct TestInput {
    pub data: InputData,
    pub label: Label,
}

impl Inputs<'_> {
    pub fn seed(&self) -> u64 {
        let (Self::Declared { seed, .. } | Self::Generated { seed, .. }) = self;
        *seed
    }

    /// A generator is given the seed, then the seed plus one, and so on. A declaration's conditions
    /// may leave a number without an input.
    pub fn test_input(
        &self,
        index: u64,
        style: Style,
        counts: &mut SearchCounts,
    ) -> Result<Option<TestInput>> {
        match *self {
            Self::Declared { declaration, seed, most } => {
                made(declaration, declaration.recipe(seed, index, most), index, style, counts)
            }
            Self::Generated { generator, seed, time } => {
                let seed = seed.wrapping_add(index);
                let ran = run::tool(generator, vec![seed.to_string()], time, &Blob::default())?;
                if let Some(fault) = ran.fault {
                    let summary = format!("the generator failed for the seed {seed}");
                    return Err(ToolFailed { summary, fault, log: ran.log }.into());
                } else if let (0, Some(file)) = (ran.output.len(), &ran.written) {
                    bail!(
                        "the generator printed nothing, but wrote {}; it must print the input",
                        shown(file)
                    );
                }
                let size = InputSize::of_text(&ran.output)?;
                Ok(Some(TestInput {
                    data: InputData::Text(text::with_plain_line_ends(ran.output)?),
                    label: Label { index, hash: None, size, recipe: None },
                }))
            }
        }
    }

    /// Makes an input a second time, as large ones are too many to keep.
    pub fn again(&self, label: &Label, style: Style) -> Result<TestInput> {
        let index = label.index;
        let counts = &mut SearchCounts::default();
        let test_input = match (self, &label.recipe) {
            (Self::Declared { declaration, .. }, Some(recipe)) => {
                made(declaration, recipe.clone(), index, style, counts)?
            }
            _ => self.test_input(index, style, counts)?,
        };
        let data = test_input.context("an input could not be made a second time")?.data;
        Ok(TestInput { data, label: label.clone() })
    }
}

pub fn hash(data: &InputData) -> Result<u64> {
    Ok(match data {
        InputData::Arguments(values) => text::hash(values) as u64,
        InputData::Request(request) => xxh3_64(request.as_bytes()),
        InputData::Text(text) => xxh3_64(&text.bytes()?),
    })
}

pub fn made(
    declaration: &Declaration,
    recipe: Recipe,
    index: u64,
    style: Style,
    counts: &mut SearchCounts,
) -> Result<Option<TestInput>> {
    let made = declaration.make(&recipe)?;
    // However many tries an input took, it counts as one that was skipped before it.
    counts.unmet += u64::from(made.rejected > 0 || made.input.is_err());
    let input = made.input.map_err(|fault| counts.unmade = Some(fault)).ok();
    Ok(input.map(|input| {
        let TestInput { data, label } = test_input_of(declaration, input, style);
        TestInput { data, label: Label { index, recipe: Some(recipe), ..label } }
    }))
}

pub fn test_input_of(declaration: &Declaration, input: Input, style: Style) -> TestInput {
    let size = InputSize::of(&input);
    let data = match style {
        Style::Function => InputData::Arguments(declaration.arguments(input)),
        Style::Stdio => InputData::Text(declaration.write(input, style).into()),
    };
    TestInput { data, label: Label { index: 0, hash: None, size, recipe: None } }
}

/// Reads a trial's input as values. The inner error says how the input breaks the declaration.
pub fn read(
    declaration: &Declaration,
    trial: &Trial,
    style: Style,
) -> Result<Result<Input, String>> {
    let input = declaration.read(&String::from_utf8_lossy(&trial.input.bytes()?), style);
    Ok(input.and_then(|input| declaration.validate(&input).map(|_| input)))
}
