//! Parses the notation that docs/inputs.md describes.
//!
//! One recursive-descent `Parser` reads each line. Its methods are split by the part of the grammar
//! that they read, and `Names` carries what earlier lines declared.

mod arithmetic;
mod collections;
mod conditions;
mod given;
mod graphs;
mod lexer;
mod names;
mod shapes;
mod structures;
mod uses;

use super::Declaration;
use super::guesses::Guesses;
use super::shape::Field;
use anyhow::Result;
use base::toml_file::Entry;
use lexer::{Lexer, Parsed};
use names::Names;

/// The key that says which values are passed, and in what order.
const GIVEN: &str = "given";
/// The key for conditions that belong to no one line.
const WHERE: &str = "where";
const MOST_PARTS: usize = 2000;

struct Parser<'a> {
    text: Lexer<'a>,
    names: &'a mut Names,
    context: Context,
    /// The field whose `where` is being parsed.
    within: Option<usize>,
}

/// What the name of a list or a string stands for.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    /// In a bound it is an error, as only a number will do.
    Bound,
    /// Each item of a list, and a string as a whole.
    Condition,
    /// Each item, and each letter.
    Fold,
}

impl Declaration {
    /// If a line does not parse and its key is among the `settings`, the error says that the setting
    /// is misplaced.
    pub fn parse(table: &Entry, settings: &[String]) -> Result<Self> {
        let mut entries = table.table()?;
        let guesses = Guesses::take_from(&mut entries)?;
        let (given, entries): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| entry.key == GIVEN);
        let is_condition = |entry: &Entry| {
            entry.key == WHERE
                && entry.text().is_ok_and(|text| conditions::looks_like_condition(&text))
        };
        let (conditions, entries): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_condition);
        if entries.is_empty() {
            return Err(table.error("declares nothing; add a line such as n = \"1..100\""));
        }
        let mut names = Names::default();
        let mut fields = Vec::new();
        for entry in &entries {
            let field = line(&entry.key, &entry.text()?, &mut names);
            fields.push(field.map_err(|message| match settings.contains(&entry.key) {
                true => entry.misplaced(),
                false => entry.error(message),
            })?);
            if names.slots.len() > MOST_PARTS {
                return Err(entry.error("a declaration can have at most 2,000 parts"));
            }
        }
        for entry in conditions {
            let text = entry.text()?;
            let mut parser = Parser::new(&text, &mut names);
            let parsed = parser.conditions(None).and_then(|()| parser.end("`and`, `or`"));
            parsed.map_err(|message| entry.error(message))?;
        }
        let lines = match given.first() {
            Some(entry) => given::listed(&entry.text()?, &mut fields, &mut names)
                .map_err(|message| entry.error(message))?,
            None => given::all(&fields),
        };
        let is_given = |index| lines.iter().flatten().any(|given| given.field == index);
        for (index, field) in fields.iter().enumerate().filter(|(index, _)| !is_given(*index)) {
            if !lines.iter().flatten().any(|given| fields[given.field].implies_size(field.slot)) {
                let advice = "so it must be the size of something that is";
                return Err(entries[index].error(format!("is not listed in `given`, {advice}")));
            }
        }
        let places = entries.into_iter().map(|entry| entry.place).collect();
        Ok(Self::new(fields, places, lines, names.slots, guesses))
    }
}

fn line(name: &str, text: &str, names: &mut Names) -> Parsed<Field> {
    if !lexer::is_name(name) {
        return Err("a name is one word; to put values on one line, add given = \"n m, ..\"".into());
    }
    let mut parser = Parser::new(text, names);
    let field = parser.part(name);
    let field = field
        .and_then(|field| parser.end("`..`, `of`, `x`, `chars of`, `or`, `where`").map(|()| field));
    let is_inequality = text.contains(['<', '≤']) && !text.contains(['\'', '"']);
    match ["chars", WHERE, " if "].iter().any(|word| text.contains(word)) {
        false if field.is_err() && is_inequality => {
            Err("write bounds as a range, such as `1..100`, and other conditions after `where`"
                .into())
        }
        _ => field,
    }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, names: &'a mut Names) -> Self {
        Self { text: Lexer::new(text), names, context: Context::Bound, within: None }
    }

    fn end(&self, others: &str) -> Parsed<()> {
        if self.text.is_empty() {
            Ok(())
        } else {
            self.text.unexpected(&format!("{others} or the end"))
        }
    }

    /// Moves past some words, unless the first is a name that the user has declared.
    fn keyword(&mut self, phrase: &str) -> bool {
        !phrase.split(' ').take(1).any(|word| self.names.has(word)) && self.text.eat_phrase(phrase)
    }

    fn inside<T>(
        &mut self,
        context: Context,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.context, context);
        let parsed = parse(self);
        self.context = outer;
        parsed
    }
}
