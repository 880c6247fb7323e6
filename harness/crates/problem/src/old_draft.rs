//! Format 1 kept what a draft had guessed in comments. They are read as today's keys.

use base::text::regex;
use input::guesses::{FROM_CASES, NOT_APPLIED, toml_array};

const MARK: &str = "# A draft from ";
const UNAPPLIED: &str = "# not applied: ";

/// Each key takes the line of its comment, so that messages point to the right place in the file.
pub fn with_keys(text: String) -> String {
    let mut lines: Vec<String> = text.lines().map(Into::into).collect();
    let Some(header) = lines.iter().position(|line| line.trim() == "[input]") else { return text };
    let table = &mut lines[header + 1..];
    let end = table.iter().position(|line| line.trim_start().starts_with('['));
    let table = match end {
        Some(end) => &mut table[..end],
        None => table,
    };
    let Some(mark) = table.iter().position(|line| line.starts_with(MARK)) else { return text };

    // Such a draft does not say which bounds its statement gave, so any may be the cases'.
    let names = table.iter().filter_map(|line| regex!(r#"^"?([^\s"=#]+)"? *="#).captures(line));
    let names: Vec<String> = (names.map(|found| found[1].to_owned()))
        .filter(|name| !["given", "where"].contains(&name.as_str()))
        .collect();
    table[mark] = format!("{FROM_CASES} = {}", toml_array(&names));

    let unapplied = table.iter().filter_map(|line| line.strip_prefix(UNAPPLIED));
    let unapplied: Vec<String> = unapplied.map(Into::into).collect();
    if let Some(first) = table.iter_mut().find(|line| line.starts_with(UNAPPLIED)) {
        *first = format!("{NOT_APPLIED} = {}", toml_array(&unapplied));
    }
    lines.join("\n") + "\n"
}
