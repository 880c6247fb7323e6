//! Where the inputs of a search come from: the declaration, or the user's generator.

use super::{Bulk, Tally};
use anyhow::{Context, Result, bail};
use base::Style;
use base::files::shown;
use base::text::{self, Blob};
use input::{Declaration, Input, Recipe};
use judge::run::{self, Sample, ToolFailed, Trial};
use std::time::Duration;
use toolchain::build::Built;
use xxhash_rust::xxh3::xxh3_64;

pub enum Inputs<'a> {
    Declared { declaration: &'a Declaration, seed: u64, most: Option<usize> },
    Generated { generator: &'a Built, seed: u64, time: Duration },
}

/// What is known of a sample besides its text.
#[derive(Clone)]
pub struct Label {
    /// Its number in the search.
    pub index: u64,
    /// Of the input as a search sends it. Shrinking has no use for one.
    pub hash: Option<u64>,
    pub bulk: Bulk,
    pub recipe: Option<Recipe>,
}

pub type Specimen = (Sample, Label);

impl Inputs<'_> {
    pub fn seed(&self) -> u64 {
        let (Self::Declared { seed, .. } | Self::Generated { seed, .. }) = self;
        *seed
    }

    /// A generator is given the seed, then the seed plus one, and so on. A declaration's conditions
    /// may leave a number without an input.
    pub fn specimen(
        &self,
        index: u64,
        style: Style,
        tally: &mut Tally,
    ) -> Result<Option<Specimen>> {
        match *self {
            Self::Declared { declaration, seed, most } => {
                made(declaration, declaration.recipe(seed, index, most), index, style, tally)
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
                let bulk = Bulk::of_text(&ran.output)?;
                Ok(Some((
                    Sample::Text(text::with_plain_line_ends(ran.output)?),
                    Label { index, hash: None, bulk, recipe: None },
                )))
            }
        }
    }

    /// Makes an input a second time, as large ones are too many to keep.
    pub fn again(&self, label: &Label, style: Style) -> Result<Specimen> {
        let (index, tally) = (label.index, &mut Tally::default());
        let specimen = match (self, &label.recipe) {
            (Self::Declared { declaration, .. }, Some(recipe)) => {
                made(declaration, recipe.clone(), index, style, tally)?
            }
            _ => self.specimen(index, style, tally)?,
        };
        let (sample, _) = specimen.context("an input could not be made a second time")?;
        Ok((sample, label.clone()))
    }
}

pub fn hash(sample: &Sample) -> Result<u64> {
    Ok(match sample {
        Sample::Arguments(values) => text::hash(values) as u64,
        Sample::Request(request) => xxh3_64(request.as_bytes()),
        Sample::Text(text) => xxh3_64(&text.bytes()?),
    })
}

pub fn made(
    declaration: &Declaration,
    recipe: Recipe,
    index: u64,
    style: Style,
    tally: &mut Tally,
) -> Result<Option<Specimen>> {
    let made = declaration.make(&recipe)?;
    // However many tries an input took, it counts as one that was skipped before it.
    tally.unmet += u64::from(made.rejected > 0 || made.input.is_err());
    let input = made.input.map_err(|fault| tally.unmade = Some(fault)).ok();
    Ok(input.map(|input| {
        let (sample, label) = specimen_of(declaration, input, style);
        (sample, Label { index, recipe: Some(recipe), ..label })
    }))
}

pub fn specimen_of(declaration: &Declaration, input: Input, style: Style) -> Specimen {
    let bulk = Bulk::of(&input);
    let sample = match style {
        Style::Function => Sample::Arguments(declaration.arguments(input)),
        Style::Stdio => Sample::Text(declaration.write(input, style).into()),
    };
    (sample, Label { index: 0, hash: None, bulk, recipe: None })
}

/// The inner error says how the input breaks the declaration.
pub fn read(
    declaration: &Declaration,
    trial: &Trial,
    style: Style,
) -> Result<Result<Input, String>> {
    let input = declaration.read(&String::from_utf8_lossy(&trial.input.bytes()?), style);
    Ok(input.and_then(|input| declaration.validate(&input).map(|_| input)))
}
