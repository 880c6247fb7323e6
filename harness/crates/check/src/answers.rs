//! Which answers might be right although the check finds them different from the expected one.

use base::literal::Value;
use base::text::{quoted, words};
use std::fmt;
use std::str::FromStr;

/// The setting `answers`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Answers {
    #[default]
    One,
    /// The same items in another order, at any depth.
    Reordered,
    /// Any answer might be right. If methods of a class are named, only their results may differ.
    Several(Vec<String>),
}

impl Answers {
    /// Whether a call, given by its method's name, may rightly return something else than expected.
    pub fn frees(&self, call: Option<&Value>) -> bool {
        matches!((self, call), (Self::Several(methods), Some(Value::Text(name))) if methods.contains(name))
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::One => out.write_str("one"),
            Self::Reordered => out.write_str("reordered"),
            Self::Several(methods) if methods.is_empty() => out.write_str("several"),
            Self::Several(methods) => write!(out, "several from {}", methods.join(", ")),
        }
    }
}

impl FromStr for Answers {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text, text.strip_prefix("several from ")) {
            ("one", _) => Ok(Self::One),
            ("reordered", _) => Ok(Self::Reordered),
            ("several", _) => Ok(Self::Several(Vec::new())),
            (_, Some(names)) => {
                Ok(Self::Several(names.split(',').map(|name| name.trim().into()).collect()))
            }
            _ => {
                let suggestion = words::suggestion(text, ["one", "reordered", "several"]);
                Err(format!("{} is not one of its values; {suggestion}", quoted(text)))
            }
        }
    }
}
