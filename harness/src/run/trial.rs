//! An input and its expected answer, read from a case or made on the spot.

use super::protocol::write_request;
use crate::base::files::shown;
use crate::base::literal::{self, Reader, Value};
use crate::base::text::{self, Blob, Cleaning, words};
use crate::language::call::Call;
use crate::problem::{Case, Group};
use anyhow::Result;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Trial {
    pub input: Blob,
    pub expected: Option<Blob>,
    pub group: Option<Arc<Group>>,
    /// What the user should know about how the files were read.
    pub notes: Vec<String>,
    input_path: Option<PathBuf>,
    expected_path: Option<PathBuf>,
}

impl Trial {
    pub fn new(input: Blob) -> Self {
        Self { input, ..Self::default() }
    }

    pub fn load(case: &Case, cleaning: Cleaning) -> Result<Self> {
        let mut notes = Vec::new();
        let mut load = |path: &PathBuf| {
            let (text, note) = text::load(path, cleaning)?;
            notes.extend(note);
            anyhow::Ok(text)
        };
        Ok(Self {
            input: load(&case.input)?,
            expected: case.expected.as_ref().map(load).transpose()?,
            group: case.group.clone(),
            notes,
            input_path: Some(case.input.clone()),
            expected_path: case.expected.clone(),
        })
    }

    /// The same input with another expected answer, or none.
    pub fn expecting(&self, expected: Option<Blob>) -> Self {
        Self { expected, expected_path: None, ..self.clone() }
    }

    pub fn input_name(&self) -> String {
        self.input_path.as_deref().map_or("input".into(), shown)
    }

    pub fn expected_name(&self) -> String {
        self.expected_path.as_deref().map_or("the reference's answer".into(), shown)
    }

    /// The error has the file, the line and the column.
    pub fn arguments(&self) -> Result<Vec<Value>, String> {
        literal::parse(&self.input).map_err(|error| error.in_file(&self.input_name(), &self.input))
    }

    pub fn expected_is_one_value(&self) -> Result<(), String> {
        let Some(expected) = &self.expected else { return Ok(()) };
        match Reader::new(expected).skip_rest() {
            Ok(1) => Ok(()),
            Ok(count) => {
                let (file, found) = (self.expected_name(), words::counted(count, "value"));
                Err(format!("{file}:1:1: expected the one value that is returned, found {found}"))
            }
            Err(error) => Err(error.in_file(&self.expected_name(), expected)),
        }
    }
}

/// An input for a warm run, in whichever form it came.
pub enum Sample {
    Arguments(Vec<Value>),
    Text(Blob),
}

impl Sample {
    pub fn trial(&self) -> Trial {
        Trial::new(match self {
            Self::Arguments(arguments) => literal::to_file_text(arguments).into(),
            Self::Text(text) => text.clone(),
        })
    }
}

/// Samples that several solutions take in turn, which are written out for them only once.
pub struct Batch<'a> {
    pub samples: &'a [Sample],
    /// The values of those that came as text.
    parsed: OnceCell<Vec<Vec<Value>>>,
    requests: OnceCell<String>,
}

impl<'a> Batch<'a> {
    pub fn new(samples: &'a [Sample]) -> Self {
        Self { samples, parsed: OnceCell::new(), requests: OnceCell::new() }
    }

    /// Text that is not literals has none, and so gives a request that no driver answers.
    pub(super) fn arguments(&self, index: usize) -> &[Value] {
        let parse = |sample: &Sample| match sample {
            Sample::Text(text) => literal::parse(text).unwrap_or_default(),
            Sample::Arguments(_) => Vec::new(),
        };
        match &self.samples[index] {
            Sample::Arguments(arguments) => arguments,
            Sample::Text(_) => {
                &self.parsed.get_or_init(|| self.samples.iter().map(parse).collect())[index]
            }
        }
    }

    pub(super) fn requests(&self, call: &Call) -> Cow<'_, str> {
        let all = || (0..self.samples.len()).map(|index| self.arguments(index));
        let write = || {
            let mut requests = String::new();
            all().for_each(|values| {
                write_request(&call.encode(values).unwrap_or_default(), 1, &mut requests)
            });
            requests
        };
        match all().any(|values| call.rewrites(values)) {
            true => write().into(),
            false => self.requests.get_or_init(write).into(),
        }
    }
}
