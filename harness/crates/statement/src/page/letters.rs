//! One spelling for the characters that look alike, or like nothing, on a page.

use std::borrow::Cow;

pub fn as_seen(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut seen = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{200b}' | '\u{2060}' | '\u{feff}' => {}
            '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' => seen.push(' '),
            '\u{2028}' | '\u{2029}' => seen.push('\n'),
            _ => {
                let syllable = seen.chars().next_back().and_then(|last| joined(last, character));
                if syllable.is_some() {
                    seen.pop();
                }
                seen.push(syllable.unwrap_or(character));
            }
        }
    }
    seen.into()
}

/// macOS may keep a Hangul syllable as its two or three letters. Other scripts stay as they are.
fn joined(start: char, next: char) -> Option<char> {
    unicode_normalization::char::compose(start, next).filter(|joined| ('가'..='힣').contains(joined))
}
