//! Reading a package's YAML files, within bounds.

use crate::base::files::shown;
use crate::base::text;
use crate::base::text::units::{MIB, parse_duration};
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

const DEEPEST: usize = 64;
const LARGEST_EXPANDED: usize = 8 << 20;
/// About what a value takes in memory, beside its text.
const VALUE_SIZE: usize = 64;

/// A file of keys, whose faults are told by its name and the key's. `a.b` is the key `b` within `a`.
pub struct Map {
    name: String,
    value: Yaml,
}

impl Map {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { name: shown(path), value: read(path)? })
    }

    /// `None` if the key is missing or empty.
    pub fn parse<T>(
        &self,
        key: &str,
        parser: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let text = Some(strings(&self[key]).join(" ")).filter(|text| !text.is_empty());
        let parsed = text.map(|text| parser(&text)).transpose();
        parsed.map_err(|message| anyhow!("{}: {key}: {message}", self.name))
    }
}

impl std::ops::Index<&str> for Map {
    type Output = Yaml;

    fn index(&self, key: &str) -> &Yaml {
        key.split('.').fold(&self.value, |value, part| &value[part])
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    parse_duration(&format!("{text}s"))
}

pub fn megabytes(text: &str) -> Result<u64, String> {
    let count = text.parse::<u32>().ok().filter(|count| *count > 0);
    count.map(|count| u64::from(count) * MIB).ok_or("expected a whole number of MiB".into())
}

pub fn read(path: &Path) -> Result<Yaml> {
    let text = text::read_settings(path)?;
    let documents = check_size(&text).and_then(|()| Ok(YamlLoader::load_from_str(&text)?));
    Ok(documents.with_context(|| shown(path))?.into_iter().next().unwrap_or(Yaml::Null))
}

/// The loader recurses, and copies what each alias stands for, so both are measured first.
fn check_size(text: &str) -> Result<()> {
    let (mut parser, mut size) = (Parser::new_from_str(text), 0);
    let (mut open, mut anchored) = (Vec::new(), HashMap::new());
    loop {
        let (event, place) = parser.next_token()?;
        match event {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, size));
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchored.extend(open.pop().map(|(anchor, before)| (anchor, size - before)));
            }
            Event::Scalar(text, _, anchor, _) => {
                anchored.insert(anchor, text.len());
                size += text.len();
            }
            Event::Alias(anchor) => size += anchored.get(&anchor).unwrap_or(&0),
            _ => {}
        }
        size += VALUE_SIZE;
        let line = place.line();
        ensure!(open.len() <= DEEPEST, "line {line}: it nests deeper than the limit of {DEEPEST}");
        ensure!(
            size <= LARGEST_EXPANDED,
            "line {line}: with its aliases written out, it is larger than the limit of 8 MB"
        );
    }
}

/// The items of a list, or the words of a single value.
pub fn strings(value: &Yaml) -> Vec<String> {
    let word = |value: &Yaml| match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    };
    match value {
        Yaml::Array(items) => items.iter().filter_map(word).collect(),
        single => word(single).unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
    }
}
