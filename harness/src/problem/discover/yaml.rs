//! Reading a package's YAML files, within bounds.

use crate::base::files::shown;
use crate::base::text;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::path::Path;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

const DEEPEST: usize = 64;
const LARGEST_EXPANDED: usize = 8 << 20;
/// About what a value takes in memory, beside its text.
const VALUE_SIZE: usize = 64;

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
