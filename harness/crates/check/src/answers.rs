//! Which answers might be right although the check finds them different from the expected one.

use base::literal::Value;
use base::text::{quoted, words};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Answers {
    #[default]
    One,
    /// The same items in another order, at any depth.
    Reordered,
    /// Any, or for a class any that differs only in what these methods return.
    Several(Vec<String>),
}

impl Answers {
    /// Whether it names the method of this call.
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
                Ok(Self::Several(names.split(',').map(|it| it.trim().into()).collect()))
            }
            _ => {
                let suggestion = words::suggestion(text, ["one", "reordered", "several"]);
                Err(format!("{} is not one of its values; {suggestion}", quoted(text)))
            }
        }
    }
}
