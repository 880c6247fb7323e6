//! Where the inputs of a search come from: the declaration, or the user's generator.

use super::{Bulk, Tally};
use crate::base::files::shown;
use crate::base::text::{self, Blob};
use crate::build::Built;
use crate::input::{Declaration, Input, Recipe};
use crate::language::Style;
use crate::run::{self, Fault, Sample, Trial};
use anyhow::{Result, bail};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// So many equal inputs from different seeds are no accident.
const ALIKE: usize = 8;

pub enum Inputs<'a> {
    Declared {
        declaration: &'a Declaration,
        seed: u64,
        most: Option<usize>,
    },
    /// With the hashes of its first inputs.
    Generated {
        generator: &'a Built,
        seed: u64,
        time: Duration,
        first: Mutex<Vec<u128>>,
    },
}

/// What is known of a sample besides its text.
#[derive(Clone)]
pub struct Label {
    /// Its number in the search.
    pub index: u64,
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
            Self::Generated { generator, seed, time, ref first } => {
                let seed = seed.wrapping_add(index);
                let ran = run::tool(generator, vec![seed.to_string()], time, &Blob::default())?;
                if let Some(fault) = ran.fault {
                    return Err(GeneratorFailed { seed, fault, log: ran.log }.into());
                } else if let (0, Some(file)) = (ran.output.len(), &ran.written) {
                    bail!(
                        "the generator printed nothing, but wrote {}; it must print the input",
                        shown(file)
                    );
                } else if index < 8 * ALIKE as u64 {
                    first
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .push(text::hash(&ran.output.bytes()?));
                }
                let bulk = Bulk::of_text(&ran.output)?;
                Ok(Some((
                    Sample::Text(text::with_plain_line_ends(ran.output)?),
                    Label { index, bulk, recipe: None },
                )))
            }
        }
    }

    pub fn ignores_seed(&self) -> bool {
        let Self::Generated { first, .. } = self else { return false };
        let hashes = first.lock().unwrap_or_else(PoisonError::into_inner);
        hashes.len() >= ALIKE && hashes.iter().all(|hash| *hash == hashes[0])
    }
}

#[derive(Debug)]
pub struct GeneratorFailed {
    pub seed: u64,
    pub fault: Fault,
    pub log: String,
}

impl std::error::Error for GeneratorFailed {}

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
    (sample, Label { index: 0, bulk, recipe: None })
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
