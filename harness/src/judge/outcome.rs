//! All that is known of one run.

use crate::base::text::Blob;
use crate::process::{Speaker, Usage};
use crate::rule::check::Mismatch;
use crate::rule::verdict::Verdict;
use std::time::Duration;

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub usage: Usage,
    /// The cause, for any verdict but AC, and a checker's word even then.
    pub message: Option<String>,
    pub hint: Option<String>,
    /// Something amiss in the set-up that did not change the verdict.
    pub warning: Option<&'static str>,
    /// What it printed, or the value that it returned.
    pub output: Blob,
    /// Its debug text and error messages.
    pub log: String,
    pub mismatch: Option<Mismatch>,
    pub dialogue: Vec<(Speaker, Vec<u8>)>,
    /// The time of the call alone, in function style.
    pub call: Option<Duration>,
    /// A TLE that sharing the machine could explain.
    pub is_borderline: bool,
}

impl Outcome {
    pub fn new(verdict: Verdict, message: impl Into<Option<String>>) -> Self {
        Self {
            verdict,
            usage: Usage::default(),
            message: message.into(),
            hint: None,
            warning: None,
            output: Blob::default(),
            log: String::new(),
            mismatch: None,
            dialogue: Vec::new(),
            call: None,
            is_borderline: false,
        }
    }

    pub fn error(message: String) -> Self {
        Self::new(Verdict::Error, message)
    }
}
