//! What a source's text says of how to run it.

use super::{CompileError, Hint, Unit};
use crate::language::entry::{Entry, Refusal};
use crate::language::outline::StyleDoubt;
use crate::language::reports::Site;
use anyhow::{Result, bail};
use base::Style;
use base::files::shown;
use check::call::CallCodec;

pub struct Reading {
    pub style: Style,
    /// The style was asked for, and is no guess.
    pub is_set: bool,
    /// Why it may be the wrong one.
    pub doubt: Option<StyleDoubt>,
    /// These three are empty for a whole program.
    pub entry: Option<Entry>,
    pub call: CallCodec,
    pub site: Site,
}

impl Reading {
    pub fn of(unit: &Unit, asked: Option<Style>, hint: Hint) -> Result<Self> {
        let (file, is_set) = (unit.main(), asked.is_some());
        let program = |doubt| Self {
            style: Style::Stdio,
            is_set,
            doubt,
            entry: None,
            call: CallCodec::default(),
            site: Site::default(),
        };
        let syntax = match (unit.language.syntax, asked) {
            (Some(syntax), _) => syntax,
            (None, Some(Style::Function)) => {
                bail!("{}: {} is judged in stdio style only", shown(&file.path), unit.language.name)
            }
            (None, _) => return Ok(program(None)),
        };
        let code = syntax.code(&file.text);
        let outline = (syntax.read)(&code);
        if asked.unwrap_or_else(|| outline.likely_style()) == Style::Stdio {
            return Ok(program(outline.doubt(asked)));
        }
        let hint = hint();
        let entry = match Entry::find(syntax, &code, &outline, &hint) {
            Ok(entry) => entry,
            Err(Refusal::Lacks(_))
                if !is_set
                    && !outline.names_a_solution()
                    && (!syntax.has_bare_functions || outline.functions.is_empty()) =>
            {
                return Ok(program(outline.doubt(asked)));
            }
            Err(Refusal::Unsupported(why)) => bail!("{}: {why}", shown(&file.path)),
            Err(Refusal::Lacks(what)) => {
                return Err(CompileError::new(format!("{}: {what}", shown(&file.path))).into());
            }
        };
        let (call, site) = (entry.call(&hint), Site::new(syntax, &code));
        Ok(Self { style: Style::Function, entry: Some(entry), call, site, ..program(None) })
    }
}
