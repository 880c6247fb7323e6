//! The inputs of warm runs. Their requests are written once, and sent to every solution.

use super::protocol::write_request;
use super::{Runner, Trial};
use base::literal::{self, Value};
use base::text::Blob;
use check::call::CallCodec;
use std::borrow::Cow;
use std::cell::OnceCell;

/// An input, in whichever form it came.
pub enum InputData {
    Arguments(Vec<Value>),
    /// Arguments as the line that asks a driver for one call.
    Request(String),
    Text(Blob),
}

impl InputData {
    /// Turns arguments into their request now, if every runner takes them unchanged. Keeping the
    /// parsed values of a whole batch would cost more in allocation than the calls themselves take.
    pub fn packed_for<'a>(self, mut runners: impl Iterator<Item = &'a Runner>) -> Self {
        let is_sent_as_it_is = |call: &CallCodec, values| call.is_plain() && !call.rewrites(values);
        match &self {
            Self::Arguments(values)
                if runners.all(|runner| is_sent_as_it_is(&runner.built.call, values)) =>
            {
                let mut request = String::with_capacity(256);
                write_request(values, 1, &mut request);
                Self::Request(request)
            }
            _ => self,
        }
    }

    pub fn trial(&self) -> Trial {
        Trial::new(match self {
            Self::Text(text) => text.clone(),
            _ => literal::to_file_text(&self.arguments()).into(),
        })
    }

    /// Text that does not parse as literals has no arguments, and a driver refuses that request.
    fn arguments(&self) -> Cow<'_, [Value]> {
        match self {
            Self::Arguments(arguments) => arguments.into(),
            Self::Request(request) => match literal::parse_str(request).unwrap_or_default().pop() {
                Some(Value::List(arguments)) => arguments.into(),
                _ => Cow::default(),
            },
            Self::Text(text) => literal::parse(text).unwrap_or_default().into(),
        }
    }
}

/// Inputs that several solutions take in turn.
pub struct Batch<'a> {
    pub inputs: &'a [InputData],
    arguments: Vec<OnceCell<Cow<'a, [Value]>>>,
    requests: OnceCell<String>,
}

impl<'a> Batch<'a> {
    pub fn new(inputs: &'a [InputData]) -> Self {
        Self { inputs, arguments: vec![OnceCell::new(); inputs.len()], requests: OnceCell::new() }
    }

    pub(super) fn arguments(&self, index: usize) -> &[Value] {
        self.arguments[index].get_or_init(|| self.inputs[index].arguments())
    }

    pub(super) fn requests(&self, call: &CallCodec) -> Cow<'_, str> {
        let all = || self.inputs.iter().enumerate();
        let write = || {
            let mut requests = String::new();
            for (index, data) in all() {
                if let InputData::Request(request) = data {
                    requests.push_str(request);
                } else {
                    let arguments = call.encode(self.arguments(index)).unwrap_or_default();
                    write_request(&arguments, 1, &mut requests);
                }
            }
            requests
        };
        let is_rewritten = |(index, data): (usize, &InputData)| {
            !matches!(data, InputData::Request(_)) && call.rewrites(self.arguments(index))
        };
        match all().any(is_rewritten) {
            true => write().into(),
            false => self.requests.get_or_init(write).into(),
        }
    }
}
