//! Files as editors and shells save them, turned into UTF-8 with `\n` after every line.
//!
//! A byte order mark names an encoding. Bytes that have none and are not UTF-8 are in the encoding
//! that `chardetng` guesses, and the caller is told that it was a guess.

use super::blob::HELD_IN_MEMORY;
use super::line_ends::{copy_without_returns, with_plain_line_ends};
use super::{Blob, Cursor, Spool};
use crate::files::shown;
use anyhow::{Context, Result, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

const LARGEST_FILE: u64 = 1 << 30;
const LARGEST_STREAM: u64 = 64 << 20;
const LARGEST_SETTINGS: u64 = 1 << 20;
/// How much of a text's start is searched for a byte order mark, and for zero bytes.
const HEAD: usize = 64;
/// How much the detector reads from the first byte that is not ASCII. It is slow, and needs little.
const DETECTOR_SAMPLE: usize = 4 << 10;
const ZERO_BYTES: &str = "has zero bytes, like UTF-32 or like UTF-16 without a byte order mark";

/// How much of the way a file was saved is undone.
#[derive(Clone, Copy, PartialEq)]
pub enum Cleaning {
    Untouched,
    /// Only `\r\n`, which becomes `\n`.
    Returns,
    /// All line ends, and an encoding that a byte order mark names. Other bytes stay as they are.
    Lines,
    /// The same, and bytes that are not UTF-8 are decoded by a guess.
    Unicode,
}

/// Reads a file. If its encoding is in doubt, this also gives a sentence that says so.
pub fn load(path: &Path, cleaning: Cleaning) -> Result<(Blob, Option<String>)> {
    let cleaned = open(path).and_then(|raw| clean(raw, cleaning));
    let (text, doubt) = cleaned.with_context(|| format!("cannot read {}", shown(path)))?;
    Ok((text, doubt.map(|doubt| format!("{} {doubt}", shown(path)))))
}

pub fn read_to_string(path: &Path) -> Result<String> {
    let text = open(path).and_then(|raw| decode(raw.bytes()?.into_owned()));
    text.with_context(|| format!("cannot read {}", shown(path)))
}

/// Reads a file of settings, which has to be small and may not be a pipe.
pub fn read_settings(path: &Path) -> Result<String> {
    match path.metadata() {
        Ok(file) if !file.is_file() => bail!("cannot read {}: it is not a plain file", shown(path)),
        Ok(file) if file.len() > LARGEST_SETTINGS => {
            bail!("cannot read {}: it is larger than the limit of 1 MB for settings", shown(path))
        }
        _ => read_to_string(path),
    }
}

/// Text from bytes, cleaned as by [`Cleaning::Unicode`].
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let (text, _) = clean(bytes.into(), Cleaning::Unicode)?;
    Ok(String::from_utf8(text.bytes()?.into_owned())?)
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

/// The clean text, and any doubt about its encoding as the rest of a sentence about the file.
fn clean(raw: Blob, cleaning: Cleaning) -> Result<(Blob, Option<String>)> {
    let (text, doubt) = match cleaning {
        Cleaning::Untouched => return Ok((raw, None)),
        Cleaning::Returns => return Ok((copy_without_returns(&raw)?, None)),
        Cleaning::Lines | Cleaning::Unicode => to_utf8(raw, cleaning == Cleaning::Unicode)?,
    };
    let has_zeros = text.slice(0, HEAD)?.contains(&0);
    // A program's input may be binary, but nothing else that is read here.
    ensure!(!has_zeros || cleaning == Cleaning::Lines, "it {ZERO_BYTES}; save it as UTF-8");
    let doubt = if has_zeros { Some(ZERO_BYTES.into()) } else { doubt };
    Ok((with_plain_line_ends(text)?, doubt))
}

/// The one place where an encoding is chosen. Unless it `may_guess`, bytes without a byte order
/// mark are left as they are.
fn to_utf8(raw: Blob, may_guess: bool) -> Result<(Blob, Option<String>)> {
    let (encoding, doubt) = match Encoding::for_bom(&raw.slice(0, HEAD)?) {
        Some((marked, _)) => (marked, None),
        None if !may_guess || is_utf8(&raw)? => return Ok((raw.clone(), None)),
        None => {
            let guessed = guess(&raw)?;
            let name = if guessed == EUC_KR { "Korean (CP949)" } else { guessed.name() };
            (guessed, Some(format!("is not UTF-8, and was read as {name}")))
        }
    };
    let malformed = || format!("it is not valid {}; save it as UTF-8", encoding.name());
    Ok((transcode(&raw, encoding)?.with_context(malformed)?, doubt))
}

/// The hint `kr` makes the detector read even a single CP949 syllable as Korean.
fn guess(raw: &Blob) -> Result<&'static Encoding> {
    let mut cursor = Cursor::new(raw);
    while let ascii @ 1.. = Encoding::ascii_valid_up_to(cursor.rest()) {
        cursor.advance(ascii);
    }
    cursor.finish()?;
    // The letters before an accented one are evidence too.
    let start = cursor.offset().saturating_sub(HEAD as u64);
    let sample = raw.slice(start, DETECTOR_SAMPLE)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, start + sample.len() as u64 == raw.len());
    Ok(detector.guess(Some(b"kr"), Utf8Detection::Deny))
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
    let mut cursor = Cursor::new(raw);
    let mut spool = Spool::default();
    let mut text = String::new();
    loop {
        let block = cursor.rest();
        let last = block.is_empty();
        text.clear();
        text.reserve(decoder.max_utf8_buffer_length(block.len()).expect("a small block"));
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

#[cfg(test)]
mod tests {
    use super::*;

    fn cleaned(bytes: &[u8], cleaning: Cleaning) -> Result<(Vec<u8>, Option<String>)> {
        let (text, doubt) = clean(bytes.to_vec().into(), cleaning)?;
        Ok((text.bytes()?.into_owned(), doubt))
    }

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn a_byte_order_mark_names_the_encoding() {
        let text = "\u{feff}가 1\r\n";
        for saved in [text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
            assert_eq!(cleaned(&saved, Cleaning::Lines).unwrap(), ("가 1\n".into(), None));
        }
    }

    /// The bytes are from Python's codecs.
    #[test]
    fn a_code_page_is_guessed_and_the_guess_is_named() {
        let late = "x".repeat(200_000);
        for (before, bytes, text, name) in [
            ("", &b"\xb0\xa1"[..], "가", "CP949"),
            (&late, b"\xc7\xd1\xb1\xdb", "한글", "CP949"),
            ("", b"Z\xfcrich, caf\xe9 cr\xe8me", "Zürich, café crème", "windows-1252"),
        ] {
            let (clean, doubt) =
                cleaned(&[before.as_bytes(), bytes].concat(), Cleaning::Unicode).unwrap();
            assert_eq!(
                String::from_utf8(clean).unwrap().strip_prefix(before),
                Some(&*format!("{text}\n"))
            );
            assert!(doubt.unwrap().contains(name), "{text}");
        }
    }

    #[test]
    fn a_programs_input_keeps_bytes_that_have_no_mark() {
        assert_eq!(
            cleaned(b"\xb0\xa1\r\n", Cleaning::Lines).unwrap(),
            (b"\xb0\xa1\n".into(), None)
        );
    }

    #[test]
    fn wide_text_that_cannot_be_read_is_named() {
        let utf32 = "\u{feff}1 2\n".chars().flat_map(|letter| u32::from(letter).to_le_bytes());
        for saved in [utf16("1 2\n", u16::to_le_bytes), utf32.collect()] {
            let error = cleaned(&saved, Cleaning::Unicode).unwrap_err().to_string();
            assert!(error.contains("UTF-16 without a byte order mark"), "{error}");
            assert_eq!(cleaned(&saved, Cleaning::Lines).unwrap().1.as_deref(), Some(ZERO_BYTES));
        }
    }
}
