//! A program that is ready to run, and what is known of it.

use super::launch::{self, Launch};
use super::{Scratch, sanitizer, toolchain};
use crate::language::entry_point::Alternative;
use crate::language::failure_patterns::SiteApi;
use crate::language::lacks::Needs;
use crate::language::outline::StyleDoubt;
use crate::language::{LimitAllowance, Syntax};
use anyhow::Result;
use base::Style;
use base::files;
use base::text::regex;
use check::call::CallCodec;
use process::Program;
use regex_lite::Captures;
use std::path::PathBuf;

pub struct Built {
    pub program: Program,
    /// The name of its row in the table of languages.
    pub language: Option<String>,
    pub allowance: LimitAllowance,
    /// Resident bytes that its runtime needs on top of the allowed memory.
    pub overhead: u64,
    pub style: Style,
    /// How a function is called. Its signature is the source's, completed from the problem's.
    pub call: CallCodec,
    pub site: SiteApi,
    pub needs: Needs,
    /// It is a function that is named as LeetCode names them.
    pub looks_like_leetcode: bool,
    pub alternatives: Vec<Alternative>,
    /// What may differ on a judge.
    pub note: Option<String>,
    /// It was to have sanitizers, but the compiler has none.
    pub lacks_sanitizers: bool,
    /// Its runtime was told of less stack than the limit, as the system gives no more.
    pub has_short_stack: bool,
    /// Why the style may be the wrong one.
    pub doubt: Option<StyleDoubt>,
    /// The files that it was made from or will load, and those that would count if they appeared.
    pub inputs: Vec<PathBuf>,
    /// No file but those can change what it does.
    pub inputs_are_complete: bool,
    pub(super) syntax: Option<&'static Syntax>,
    pub(super) launch: Launch,
    pub(super) folder: PathBuf,
    pub(super) _passing: Option<Scratch>,
}

impl Built {
    /// What the program printed, with the user's paths and without the driver's stack frames.
    pub fn translate(&self, log: &[u8]) -> String {
        let mut log = sanitizer::condense(&String::from_utf8_lossy(log));
        if log.contains("stack backtrace:") {
            // Rust's frames name a copy by its full path in a folder that has since been renamed.
            let restore = |frame: &Captures| {
                format!("{}{}", &frame[1], launch::original(&frame[2]).unwrap_or(frame[2].into()))
            };
            log = regex!(r"(?m)^( +at )(.*)").replace_all(&log, restore).into_owned();
        }
        self.launch.translate(log.as_bytes(), &self.folder, self.syntax)
    }

    /// What the compiler said of it.
    pub fn warnings(&self) -> &str {
        &self.launch.warnings
    }

    pub(super) fn ready_made(words: Vec<String>) -> Result<Self> {
        let program = toolchain::find(words)?;
        let inputs = program.words.iter().map(files::absolute).filter(|path| path.is_file());
        Ok(Self {
            inputs: inputs.collect(),
            inputs_are_complete: false,
            program,
            language: None,
            allowance: LimitAllowance::default(),
            overhead: 0,
            style: Style::Stdio,
            call: CallCodec::default(),
            site: SiteApi::default(),
            needs: Needs::default(),
            looks_like_leetcode: false,
            alternatives: Vec::new(),
            note: None,
            lacks_sanitizers: false,
            has_short_stack: false,
            doubt: None,
            syntax: None,
            launch: Launch::default(),
            folder: PathBuf::new(),
            _passing: None,
        })
    }
}
