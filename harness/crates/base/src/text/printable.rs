//! Anything that came from a file or a program passes through here before it is shown. The generic
//! functions only forward, so that the work is compiled in this optimised crate.

use std::fmt::Write;
use unicode_width::UnicodeWidthChar;

/// One line in which control characters, invisible characters and stray bytes are spelled out.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    spelled_out(bytes.as_ref())
}

fn spelled_out(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                ' ' => text.push(' '),
                '\t' | '\n' | '\r' => text.extend(character.escape_default()),
                '\0'..='\x1f' | '\x7f' => _ = write!(text, "\\x{:02x}", character as u32),
                _ if is_invisible(character) => text.extend(character.escape_unicode()),
                _ => text.push(character),
            }
        }
        for byte in chunk.invalid() {
            _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Like [`printable`], but keeps the lines and indentation of a text such as a compiler's message.
pub fn printable_lines(bytes: impl AsRef<[u8]>) -> String {
    lines_spelled_out(bytes.as_ref())
}

fn lines_spelled_out(bytes: &[u8]) -> String {
    let lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n').map(|line| {
        let pieces = line.trim_ascii_end().split(|&byte| byte == b'\t').map(spelled_out);
        pieces.collect::<Vec<_>>().join("    ")
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// A short quotation for the middle of a sentence.
pub fn quoted(bytes: impl AsRef<[u8]>) -> String {
    quotation(bytes.as_ref())
}

fn quotation(bytes: &[u8]) -> String {
    const LONGEST: usize = 40;
    let text = spelled_out(&bytes[..bytes.len().min(8 * LONGEST)]);
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

fn is_invisible(character: char) -> bool {
    // Accents and Hangul vowels are also zero wide, but they show on the letter before them.
    let combines = matches!(character, '\u{300}'..='\u{1dff}' | '\u{3099}'..='\u{309a}');
    character.is_control()
        || matches!(character, '\u{a0}' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
        || (character.width() == Some(0) && !combines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_invisible_reaches_the_terminal() {
        assert_eq!(printable(b"\x1b[2J\xff\n"), r"\x1b[2J\xff\n");
        assert_eq!(printable("a\u{200b}\u{a0}가e\u{301}"), "a\\u{200b}\\u{a0}가e\u{301}");
        assert_eq!(quoted("가".repeat(41)), format!("`{}…`", "가".repeat(40)));
    }
}
