//! Files as editors and shells save them, turned into UTF-8 with `\n` after every line.

use super::blob::HELD_IN_MEMORY;
use super::{Blob, Cursor, Spool};
use crate::files::shown;
use anyhow::{Context, Result, bail};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

const LARGEST_FILE: u64 = 1 << 30;
const LARGEST_STREAM: u64 = 64 << 20;

/// How much of a file's spelling is put right.
#[derive(Clone, Copy, PartialEq)]
pub enum Cleaning {
    Untouched,
    /// Only `\r\n`, which becomes `\n`.
    Returns,
    /// Line ends, byte order marks and UTF-16. Other bytes that are not UTF-8 stay as they are.
    Lines,
    /// The same, and what is not UTF-8 has to be CP949.
    Unicode,
}

/// Reads a file, with a note for the user if its encoding was a guess.
pub fn load(path: &Path, cleaning: Cleaning) -> Result<(Blob, Option<String>)> {
    let cleaned = open(path).and_then(|raw| clean(raw, cleaning));
    let (text, korean) = cleaned.with_context(|| format!("cannot read {}", shown(path)))?;
    let note = || format!("{} is not UTF-8, and was read as Korean (CP949)", shown(path));
    Ok((text, korean.then(note)))
}

pub fn read_to_string(path: &Path) -> Result<String> {
    let text = open(path).and_then(|raw| decode(raw.bytes()?.into_owned()));
    text.with_context(|| format!("cannot read {}", shown(path)))
}

/// The same for a file of settings, which is small and no pipe.
pub fn read_settings(path: &Path) -> Result<String> {
    match path.metadata() {
        Ok(file) if !file.is_file() => bail!("cannot read {}: it is not a plain file", shown(path)),
        Ok(file) if file.len() > 1 << 20 => {
            bail!("cannot read {}: it is larger than the limit of 1 MB for settings", shown(path))
        }
        _ => read_to_string(path),
    }
}

/// Text from bytes in any encoding that [`load`] knows. Bytes that fit none become U+FFFD.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let raw = Blob::from(bytes);
    let (text, _) =
        clean(raw.clone(), Cleaning::Unicode).or_else(|_| clean(raw, Cleaning::Lines))?;
    Ok(String::from_utf8_lossy(&text.bytes()?).into_owned())
}

fn open(path: &Path) -> Result<Blob> {
    let file = File::open(path)?;
    let len = file.metadata()?.len();
    if len > LARGEST_FILE {
        bail!("it is larger than the limit of 1 GiB");
    }
    if len > HELD_IN_MEMORY as u64 {
        return Ok(Blob::in_file(file, len));
    }
    let mut bytes = Vec::with_capacity(len as usize + 1);
    // A pipe or a device tells no length, and may have no end.
    if file.take(LARGEST_STREAM + 1).read_to_end(&mut bytes)? as u64 > LARGEST_STREAM {
        bail!("it is larger than the limit of 64 MB for a pipe");
    }
    Ok(bytes.into())
}

/// The clean text, and whether it was CP949.
fn clean(raw: Blob, cleaning: Cleaning) -> Result<(Blob, bool)> {
    if cleaning == Cleaning::Untouched {
        return Ok((raw, false));
    } else if cleaning == Cleaning::Returns {
        return Ok((copy_without_returns(&raw)?, false));
    }
    let text = match evident_encoding(&raw.slice(0, 64)?)? {
        Some(encoding) => transcode(&raw, encoding)?
            .with_context(|| format!("it is not valid {}; save it as UTF-8", encoding.name()))?,
        None => raw,
    };
    let korean = cleaning == Cleaning::Unicode && !is_utf8(&text)?;
    let text = match korean {
        true => transcode(&text, EUC_KR)?.context("it is not UTF-8 or CP949; save it as UTF-8")?,
        false => text,
    };
    Ok((with_plain_line_ends(text)?, korean))
}

fn evident_encoding(head: &[u8]) -> Result<Option<&'static Encoding>> {
    if head.starts_with(b"\xFF\xFE\0\0") || head.starts_with(b"\0\0\xFE\xFF") {
        bail!("it is UTF-32; save it as UTF-8");
    }
    Ok(Encoding::for_bom(head).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(head)))
}

/// It shows itself by zero bytes, among pairs that are nearly all Latin letters or Korean syllables.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    if head.len() < 2 || !head.contains(&0) {
        return None;
    }
    let letters = |high: usize| {
        let units = head.chunks_exact(2).map(|pair| (pair[high], pair[1 - high]));
        units.filter(|unit| matches!(unit, (0, 1..) | (0xAC..=0xD7, _))).count()
    };
    let (little, big) = (letters(1), letters(0));
    (4 * little.max(big) > 3 * (head.len() / 2)).then_some(if little >= big {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

fn is_utf8(text: &Blob) -> Result<bool> {
    Ok(match text.file() {
        None => str::from_utf8(&text.bytes()?).is_ok(),
        Some(_) => transcode(text, UTF_8)?.is_some(),
    })
}

/// `None` if the bytes are not in that encoding.
fn transcode(raw: &Blob, encoding: &'static Encoding) -> Result<Option<Blob>> {
    let mut decoder = encoding.new_decoder_with_bom_removal();
    let (mut cursor, mut spool, mut text) = (Cursor::new(raw), Spool::default(), String::new());
    loop {
        let block = cursor.rest();
        let last = block.is_empty();
        text.clear();
        text.reserve(3 * block.len() + 16);
        let (_, read, malformed) = decoder.decode_to_string(block, &mut text, last);
        if malformed {
            return Ok(None);
        }
        cursor.advance(read);
        spool.write_all(text.as_bytes())?;
        if last {
            cursor.finish()?;
            return Ok(Some(spool.finish()?));
        }
    }
}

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

    let (mut cursor, mut spool) = (Cursor::new(&text), Spool::default());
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

pub fn copy_without_returns(raw: &Blob) -> Result<Blob> {
    let (mut spool, mut holds_return) = (Spool::default(), false);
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
    fn returns_are_dropped_alike_wherever_the_blocks_break() {
        let printed = "a\r\n\r\r\nb\rc\n\r\n\r";
        for size in 1..=printed.len() {
            let (blocks, mut holds) = (printed.as_bytes().chunks(size).chain([&[][..]]), false);
            let text: Vec<u8> =
                blocks.flat_map(|it| super::without_returns(it, &mut holds)).collect();
            assert_eq!(text, printed.replace("\r\n", "\n").as_bytes(), "in blocks of {size}");
        }
    }
}
