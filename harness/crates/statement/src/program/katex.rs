//! A browser copies each formula of KaTeX twice: first a symbol to a line, and then as it is shown.

use base::text::regex;
use std::borrow::Cow;

const MOST_SYMBOLS: usize = 60;
/// A page shows its formulas before its samples, which may be long.
const MOST_LINES: usize = 2000;

pub fn is_in(lines: &[&str]) -> bool {
    let starts = 0..lines.len().min(MOST_LINES);
    starts.filter(|&at| opens_sentence(&lines[at..])).nth(1).is_some()
}

/// With each negative power of ten once, and back in its sentence, as that is how an error is stated.
pub fn with_small_powers(text: &str) -> Cow<'_, str> {
    regex!(r"\s*\n(?:1\s+0|10)\s+[−-]\s+\d+\s+10\s+[−-](\d+)\s+").replace_all(text, " 10^-$1 ")
}

/// The line where the first formula with words after it starts, if that is shortly before `end`.
/// The first line is an answer, whatever it looks like.
pub fn first_formula(lines: &[&str], end: usize) -> Option<usize> {
    (end.saturating_sub(4 * MOST_SYMBOLS).max(1)..end).find(|&at| opens_sentence(&lines[at..]))
}

fn opens_sentence(lines: &[&str]) -> bool {
    let symbols = lines.iter().take(MOST_SYMBOLS).take_while(|line| is_symbol(line));
    (1..=symbols.count()).any(|count| {
        let (symbols, rest) = lines.split_at(count);
        let rest = rest[..rest.len().min(3 * count + 3)].join("\n");
        let words = regex!(r"^((\n\x{200b}?)?\n +| )?[a-z,.:;'、。ぁ-んァ-ン一-龠]");
        after_copy(&symbols.concat(), &rest).is_some_and(|after| words.is_match(after))
    })
}

/// What follows the formula as it is shown, if the text starts with that.
fn after_copy<'a>(symbols: &str, text: &'a str) -> Option<&'a str> {
    let sorted = |text: &str| {
        let mut visible: Vec<char> = text.chars().filter(is_visible).collect();
        visible.sort();
        visible
    };
    // The parts of a fraction change places.
    let wanted = sorted(symbols);
    let mut visible = text.char_indices().filter(|(_, character)| is_visible(character));
    let (at, last) = visible.nth(wanted.len().checked_sub(1)?)?;
    let (shown, after) = text.split_at(at + last.len_utf8());
    // Only an index or an exponent breaks the line, and it leaves a space before the break.
    let is_whole = shown.split_once('\n').is_none_or(|(first, _)| first.ends_with(' '));
    (is_whole && sorted(shown) == wanted).then_some(after)
}

fn is_symbol(line: &str) -> bool {
    (1..32).contains(&line.len()) && !line.contains(' ')
}

fn is_visible(character: &char) -> bool {
    !character.is_whitespace() && !matches!(character, '\u{200b}' | '\u{2061}')
}
