//! `add` leaves a drafted `[input]` at the end of `problem.toml`, where people and scripts then
//! append what they want. A draft must not make that fail.

use super::Settings;
use base::text::regex;
use input::draft::MARK;

/// The file as its author meant it, if that may differ: their own `[input]` takes the draft's
/// place, and settings that follow the draft's notation count as if they came before it.
pub fn as_meant(text: &str) -> Option<String> {
    let (before, rest) = text.split_once(&format!("[input]\n{MARK}"))?;
    let next_table = regex!(r"(?m)^ *\[").find(rest).map_or(rest.len(), |found| found.start());
    let (draft, after) = rest.split_at(next_table);
    let key = |line: &str| line.split_once('=').map(|(key, _)| key.trim().to_owned());
    // A parameter may have a setting's name, but only notation has ranges, lists and choices.
    let is_setting = |line: &&str| {
        key(line).is_some_and(|key| Settings::KEYS.contains(&key.as_str()))
            && !regex!(r"[\w)]\.\.[\w(-]| o[fr] |\bbool\b").is_match(line)
    };
    let (settings, notation): (Vec<&str>, Vec<&str>) = draft.lines().partition(is_setting);
    let is_replaced = regex!(r"(?m)^ *\[ *input *\]").is_match(after);
    if settings.is_empty() && !is_replaced {
        return None;
    }
    // Every line keeps its place in the count, so that later ones keep their numbers.
    let is_set_again = |line: &str| settings.iter().any(|setting| key(setting) == key(line));
    let kept = before.lines().map(|line| if is_set_again(line) { "" } else { line });
    let head: String = kept.chain(settings.iter().copied()).flat_map(|line| [line, "\n"]).collect();
    let draft = match is_replaced {
        true => "\n".repeat(notation.len() + 1),
        false => format!("[input]\n{MARK}{}\n", notation.join("\n")),
    };
    Some(head + &draft + after)
}
