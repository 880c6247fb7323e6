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
    let names = items.by_ref().take(most).map(|item| item.to_string()).collect();
    joined(names, items.count())
}

/// Not generic, so that it is compiled once.
fn joined(mut names: Vec<String>, more: usize) -> String {
    if more > 0 {
        names.push(format!("{} more", grouped(more as u64)));
    }
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// The known name that a mistyped one most likely stands for.
pub fn nearest(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let name = name.to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let typed = strsim::normalized_damerau_levenshtein(&name, &candidate);
        if name.len() > 2 && candidate.contains(&name) { 0.6 + 0.4 * typed } else { typed }
    };
    let near = known.into_iter().map(|it| (likeness(it.as_ref()), it)).filter(|it| it.0 >= 0.55);
    near.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name.as_ref().to_owned())
}

/// What to say after an unknown name: the nearest known one, or else the choices.
pub fn suggestion(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = Vec::new();
    for name in known {
        names.push(name.as_ref().to_owned());
    }
    suggestion_among(name, &names)
}

/// Not generic, so that it is compiled once.
fn suggestion_among(name: &str, known: &[String]) -> String {
    match nearest(name, known) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None if known.is_empty() => "there are none".into(),
        None => format!("the choices are {}", listed(known.iter().map(quoted), 20)),
    }
}

/// Where this holds, a backslash escapes nothing, and the shells share only double quotes.
const BACKSLASH_SEPARATES: bool = std::path::MAIN_SEPARATOR == '\\';

/// A word as this system's shells need it typed.
pub fn shell_word(word: &str) -> String {
    let marks = if BACKSLASH_SEPARATES { "-_./=:+" } else { "-_./=:+,@" };
    let is_plain = word.chars().all(|it| it.is_alphanumeric() || marks.contains(it));
    match shlex::try_quote(word) {
        _ if is_plain && !word.is_empty() => word.to_owned(),
        _ if BACKSLASH_SEPARATES => format!("\"{}\"", word.replace('"', "\"\"")),
        quoted => quoted.map_or(word.to_owned(), Into::into),
    }
}

/// The words of a command, split as a POSIX shell would. `None` if a quote is left open.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    if !BACKSLASH_SEPARATES {
        return shlex::split(line);
    }
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// A command for the user to run, starting as they started this one.
pub fn command<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let through_cargo = std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "harness");
    let start = if through_cargo { "cargo run -p harness --" } else { "harness" };
    words
        .into_iter()
        .fold(start.to_owned(), |line, word| line + " " + &super::printable(shell_word(word)))
}

/// `1,234,567`, `12.5` or `0.0625`
pub fn number(value: f64) -> String {
    if value.abs() >= 1e18 || value != 0.0 && value.abs() < 1e-4 {
        return format!("{value:.3e}");
    }
    let digits = if value.abs() < 1000.0 { 4 } else { 2 };
    let text = format!("{:.digits$}", value.abs());
    let (whole, part) = text.split_at(text.len() - digits - 1);
    let sign = if value < 0.0 { "-" } else { "" };
    let part = part.trim_end_matches('0').trim_end_matches('.');
    format!("{sign}{}{part}", grouped(whole.parse().unwrap_or(0)))
}
