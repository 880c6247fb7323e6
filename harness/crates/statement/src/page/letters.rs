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

/// macOS may keep a Hangul syllable as its two or three letters. Unicode orders the syllables by
/// those letters: 19 first ones, 21 vowels, and 27 last ones or none.
fn joined(start: char, next: char) -> Option<char> {
    let from = |first: char, letter: char| u32::from(letter) - u32::from(first);
    let index = match (start, next) {
        ('\u{1100}'..='\u{1112}', '\u{1161}'..='\u{1175}') => {
            (from('\u{1100}', start) * 21 + from('\u{1161}', next)) * 28
        }
        ('가'..='힣', '\u{11a8}'..='\u{11c2}') if from('가', start) % 28 == 0 => {
            from('가', start) + 1 + from('\u{11a8}', next)
        }
        _ => return None,
    };
    char::from_u32(u32::from('가') + index)
}
