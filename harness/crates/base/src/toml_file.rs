//! Reading a settings file so that every complaint names the file and the line.

use crate::files::shown;
use crate::text::{self, quoted, words};
use anyhow::{Error, Result, anyhow};
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub struct TomlFile {
    name: String,
    text: String,
    line_breaks: Vec<usize>,
}

/// A key and its value.
pub struct Entry<'a> {
    pub key: String,
    /// `file:line`
    pub place: String,
    value: DeValue<'a>,
    file: &'a TomlFile,
}

impl TomlFile {
    pub fn new(name: &str, text: &str) -> Self {
        let line_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        Self { name: name.into(), text: text.into(), line_breaks }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(&shown(path), &text::read_settings(path)?))
    }

    /// The top-level entries, in the order of the file.
    pub fn entries(&self) -> Result<Vec<Entry<'_>>> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = self.text.lines().nth(self.line(offset) - 1).unwrap_or_default();
            let advice = match line.contains('=') && !line.contains(['"', '\'']) {
                true => "; text, and a number with a unit, need \"quotes\"",
                false => "",
            };
            anyhow!("{}: {} in {}{advice}", self.place(offset), error.message(), quoted(line))
        })?;
        Ok(self.entries_of(table.into_inner()))
    }

    fn entries_of<'a>(&'a self, table: DeTable<'a>) -> Vec<Entry<'a>> {
        let mut pairs: Vec<_> = table.into_iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let entry = |(key, value): (Spanned<std::borrow::Cow<str>>, Spanned<DeValue<'a>>)| Entry {
            place: self.place(key.span().start),
            key: key.into_inner().into_owned(),
            value: value.into_inner(),
            file: self,
        };
        pairs.into_iter().map(entry).collect()
    }

    fn line(&self, offset: usize) -> usize {
        1 + self.line_breaks.partition_point(|&at| at < offset)
    }

    fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.name, self.line(offset))
    }
}

impl<'a> Entry<'a> {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        anyhow!("{}: {}: {message}", self.place, quoted(&self.key))
    }

    /// The error for a setting that was written below a `[table]` header, and so became part of it.
    pub fn misplaced(&self) -> Error {
        self.error("a setting must come before the first [table]")
    }

    pub fn unknown(&self, known: &[&str]) -> Error {
        let suggestion = words::suggestion(&self.key, known);
        anyhow!("{}: unknown key {}; {suggestion}", self.place, quoted(&self.key))
    }

    /// A string, or a number as it was written.
    pub fn text(&self) -> Result<String> {
        match &self.value {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) => Ok(number.to_string()),
            DeValue::Float(number) => Ok(number.to_string()),
            other => Err(self.error(format!("expected a string, found {}", other.type_str()))),
        }
    }

    pub fn truth(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.error("expected true or false"))
    }

    pub fn parse<T>(&self, parser: impl Fn(&str) -> Result<T, String>) -> Result<T> {
        parser(&self.text()?).map_err(|message| self.error(message))
    }

    /// An array of strings, or else one string split as a shell would.
    pub fn words(&self) -> Result<Vec<String>> {
        let words = match self.value.as_array() {
            Some(items) => items.iter().map(|item| Some(item.get_ref().as_str()?.into())).collect(),
            None => super::text::words::split_command(&self.text()?),
        };
        words.ok_or_else(|| self.error("expected an array of strings, or words with closed quotes"))
    }

    /// The items of an array, or else the value itself.
    pub fn items(&self) -> Vec<Entry<'a>> {
        let item = |value: &DeValue<'a>, place| Entry {
            key: self.key.clone(),
            place,
            value: value.clone(),
            file: self.file,
        };
        match self.value.as_array() {
            Some(items) => items
                .iter()
                .map(|value| item(value.get_ref(), self.file.place(value.span().start)))
                .collect(),
            None => vec![item(&self.value, self.place.clone())],
        }
    }

    pub fn table(&self) -> Result<Vec<Entry<'a>>> {
        let table = self.value.as_table().ok_or_else(|| self.error("expected a [table]"))?;
        Ok(self.file.entries_of(table.clone()))
    }
}

/// Reads one of an enum's names, as the flag of the same meaning does.
pub fn choice<T: clap::ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        let known = T::value_variants().iter().filter_map(T::to_possible_value);
        let suggestion = words::suggestion(text, known.map(|value| value.get_name().to_owned()));
        format!("{} is not one of its values; {suggestion}", quoted(text))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_keep_the_files_order_and_know_their_lines() {
        let file = TomlFile::new("a.toml", "z = 1\n\n[table]\nb = 'x \"y z\"'\n");
        let entries = file.entries().unwrap();
        let inner = entries[1].table().unwrap();
        assert_eq!([&entries[0].place, &inner[0].place], ["a.toml:1", "a.toml:4"]);
        assert_eq!(inner[0].words().unwrap(), ["x", "y z"]);
    }
}
