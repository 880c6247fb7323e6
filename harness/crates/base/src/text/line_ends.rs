//! Line ends as other systems write them, turned into `\n`.

use super::blob::HELD_IN_MEMORY;
use super::{Blob, Cursor, Spool};
use anyhow::Result;
use std::io::Write;

/// The text with `\n` after every line, the last one too. A text that has that already is not
/// copied.
pub fn with_plain_line_ends(text: Blob) -> Result<Blob> {
    let ends_well = matches!(*text.slice(text.len().saturating_sub(1), 1)?, [] | [b'\n']);
    let mut cursor = Cursor::new(&text);
    while let block @ [_, ..] = cursor.rest()
        && memchr::memchr(b'\r', block).is_none()
    {
        let count = block.len();
        cursor.advance(count);
    }
    cursor.finish()?;
    if ends_well && cursor.offset() == text.len() {
        return Ok(text);
    }

    let mut cursor = Cursor::new(&text);
    let mut spool = Spool::default();
    let mut line_is_open = false;
    while let block @ [_, ..] = cursor.rest() {
        let count = memchr::memchr(b'\r', block).unwrap_or(block.len());
        if count > 0 {
            spool.write_all(&block[..count])?;
            line_is_open = block[count - 1] != b'\n';
            cursor.advance(count);
        } else if cursor.eat("\r\r\n") || cursor.eat("\r\n") || cursor.eat("\r") {
            spool.write_all(b"\n")?;
            line_is_open = false;
        }
    }
    cursor.finish()?;
    if line_is_open {
        spool.write_all(b"\n")?;
    }
    Ok(spool.finish()?)
}

/// The text with `\n` for each `\r\n`, and no other change.
pub fn copy_without_returns(raw: &Blob) -> Result<Blob> {
    let mut spool = Spool::default();
    let mut holds_return = false;
    for offset in (0..raw.len()).step_by(HELD_IN_MEMORY).chain([raw.len()]) {
        let block = raw.slice(offset, HELD_IN_MEMORY)?;
        spool.write_all(&without_returns(&block, &mut holds_return))?;
    }
    Ok(spool.finish()?)
}

/// A block with `\n` for each `\r\n`. A `\r` at its end is held back; an empty block is the last.
pub fn without_returns(block: &[u8], holds_return: &mut bool) -> Vec<u8> {
    let mut text = Vec::with_capacity(block.len() + 1);
    text.extend((*holds_return && !block.starts_with(b"\n")).then_some(b'\r'));
    *holds_return = block.ends_with(b"\r");
    let mut start = 0;
    for at in memchr::memmem::find_iter(block, b"\r\n") {
        text.extend_from_slice(&block[start..at]);
        start = at + 1;
    }
    text.extend_from_slice(&block[start..block.len() - usize::from(*holds_return)]);
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_line_ends_in_a_plain_break() {
        for (saved, clean) in [("", ""), ("a", "a\n"), ("a\r\nb\rc\r\r\n\nd", "a\nb\nc\n\nd\n")] {
            let text = super::with_plain_line_ends(saved.to_owned().into()).unwrap();
            assert_eq!(&*text.bytes().unwrap(), clean.as_bytes(), "{saved:?}");
        }
    }

    #[test]
    fn returns_are_dropped_alike_wherever_the_blocks_break() {
        let printed = "a\r\n\r\r\nb\rc\n\r\n\r";
        for size in 1..=printed.len() {
            let (blocks, mut holds) = (printed.as_bytes().chunks(size).chain([&[][..]]), false);
            let text: Vec<u8> =
                blocks.flat_map(|block| super::without_returns(block, &mut holds)).collect();
            assert_eq!(text, printed.replace("\r\n", "\n").as_bytes(), "in blocks of {size}");
        }
    }
}
