//! How a text file was saved, so that new text can be saved in it the same way.

use super::{replace, shown};
use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::path::Path;

/// Gives a file a new text, in the encoding and with the line ends that it has.
pub fn rewrite(path: &Path, text: &[u8]) -> Result<()> {
    if !path.is_file() {
        return replace(path, text);
    }
    let old = SavedForm::of(path)?;
    let body = match str::from_utf8(text) {
        Ok(text) => old.encode(&text.replace("\r\n", "\n"))?,
        // Bytes that are no text cannot be converted.
        Err(_) if old.mark.is_empty() => text.into(),
        Err(_) => bail!("cannot write {}: it is Unicode, and the new text is not", shown(path)),
    };
    replace(path, &[old.mark, body].concat())
}

pub struct SavedForm<'a> {
    path: &'a Path,
    /// The byte order mark, if it has one.
    pub mark: Vec<u8>,
    /// All the bytes after the mark.
    pub body: Vec<u8>,
    /// `None` if it has no mark and is not UTF-8, so that its encoding would be a guess.
    encoding: Option<&'static Encoding>,
    ends_lines_with_return: bool,
}

impl<'a> SavedForm<'a> {
    pub fn of(path: &'a Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", shown(path)))?;
        let marked = Encoding::for_bom(&bytes);
        let (mark, body) = bytes.split_at(marked.map_or(0, |(_, length)| length));
        // UTF-16 without a mark is full of zero bytes, which are valid in UTF-8 too.
        let is_utf8 = str::from_utf8(body).is_ok() && !body.contains(&0);
        let encoding = marked.map(|(encoding, _)| encoding).or(is_utf8.then_some(UTF_8));
        let (text, _) = encoding.unwrap_or(UTF_8).decode_without_bom_handling(body);
        let ends_lines_with_return = text.contains("\r\n");
        Ok(Self { path, mark: mark.into(), body: body.into(), encoding, ends_lines_with_return })
    }

    /// Text with `\n` after its lines, in the file's encoding and with its line ends.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>> {
        let text = text.replace('\n', if self.ends_lines_with_return { "\r\n" } else { "\n" });
        let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        Ok(match self.encoding {
            Some(encoding) if encoding == UTF_16LE => wide(u16::to_le_bytes),
            Some(encoding) if encoding == UTF_16BE => wide(u16::to_be_bytes),
            Some(_) => text.into(),
            // ASCII is the same in every code page.
            None if text.is_ascii() && !self.body.contains(&0) => text.into(),
            None => bail!(
                "cannot write {}: it is not UTF-8, so the new text would not fit; save it as UTF-8",
                shown(self.path)
            ),
        })
    }
}
