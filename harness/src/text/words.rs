//! Pieces of sentences for messages.

use super::quoted;
use std::fmt::Display;

/// `1,234,567`
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 case`, `1,200 cases`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// `a, b and c`, or `a, b, c and 7 more` past `most` items.
pub fn listed(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut names: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    if let more @ 1.. = items.count() {
        names.push(format!("{} more", grouped(more as u64)));
    }
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// What to say after an unknown name: the nearest known one, or else the choices.
pub fn suggestion(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let name = name.to_lowercase();
    let likeness = |candidate: &String| {
        let candidate = candidate.to_lowercase();
        let typed = strsim::normalized_damerau_levenshtein(&name, &candidate);
        if name.len() > 2 && candidate.contains(&name) { 0.6 + 0.4 * typed } else { typed }
    };
    match known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) >= 0.55 => format!("did you mean {}?", quoted(nearest)),
        Some(_) => format!("the choices are {}", listed(known.iter().map(quoted), 20)),
        None => "there are none".into(),
    }
}

/// A word as a POSIX shell needs it typed.
pub fn shell_word(word: &str) -> String {
    let plain = |character: char| character.is_alphanumeric() || "-_./=:+,@".contains(character);
    match shlex::try_quote(word) {
        Ok(quoted) if word.is_empty() || !word.chars().all(plain) => quoted.into_owned(),
        _ => word.to_owned(),
    }
}
