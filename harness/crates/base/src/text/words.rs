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
    let mut names: Vec<_> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    let more = items.count();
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
        // A name that is part of a known one is always near enough.
        if name.len() > 2 && candidate.contains(&name) { 0.6 + 0.4 * typed } else { typed }
    };
    const LEAST_LIKENESS: f64 = 0.55;
    let scored = known.into_iter().map(|candidate| (likeness(candidate.as_ref()), candidate));
    let near = scored.filter(|(score, _)| *score >= LEAST_LIKENESS);
    near.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name.as_ref().to_owned())
}

/// What to say after an unknown name: the nearest known one, or else the choices.
pub fn suggestion(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().into()).collect();
    match nearest(name, &known) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None if known.is_empty() => "there are none".into(),
        None => format!("the choices are {}", listed(known.iter().map(quoted), 20)),
    }
}

/// On Windows a backslash escapes nothing, and double quotes are the only quoting that all the
/// shells share.
const BACKSLASH_SEPARATES: bool = std::path::MAIN_SEPARATOR == '\\';

/// A word as this system's shells need it typed.
pub fn shell_word(word: &str) -> String {
    let marks = if BACKSLASH_SEPARATES { "-_./=:+" } else { "-_./=:+,@" };
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || marks.contains(letter));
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

/// A command for the user to run. It starts with `cargo run` if this process was started that way.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!([counted(1, "case"), counted(1_002_003, "case")], ["1 case", "1,002,003 cases"]);
        assert_eq!([-1234.5, 0.0625, 7.0].map(number), ["-1,234.5", "0.0625", "7"]);
        assert_eq!(
            [1, 2, 5].map(|count| listed(0..count, 3)),
            ["0", "0 and 1", "0, 1, 2 and 2 more"]
        );
    }

    #[test]
    fn only_a_near_name_is_suggested() {
        let known = ["time-limit", "tolerance"];
        assert_eq!(nearest("tolreance", known).as_deref(), Some("tolerance"));
        assert_eq!(nearest("TIME", known).as_deref(), Some("time-limit"));
        assert_eq!(nearest("colour", known), None);
    }

    #[test]
    fn a_quoted_word_splits_back_into_itself() {
        for word in ["", "a b", "it's", "$HOME", "가*"] {
            assert_eq!(split_command(&shell_word(word)), Some(vec![word.to_owned()]));
        }
    }
}
