//! Reads a [`Blob`] from start to end, with a little lookahead.

use super::Blob;
use std::borrow::Cow;
use std::io::{self, Read};

const BLOCK: usize = 1 << 16;
const LOOKAHEAD: usize = 64;

/// A read error looks like the end of the text until [`Cursor::finish`] reports it. That keeps
/// error handling out of the loops that look at every byte.
pub struct Cursor<'a> {
    blob: &'a Blob,
    block: Cow<'a, [u8]>,
    block_start: u64,
    at: usize,
    error: Option<io::Error>,
}

impl<'a> Cursor<'a> {
    pub fn new(blob: &'a Blob) -> Self {
        Self { blob, block: Cow::Borrowed(&[]), block_start: 0, at: 0, error: None }
    }

    #[inline]
    pub fn offset(&self) -> u64 {
        self.block_start + self.at as u64
    }

    /// The next bytes: at least 64 of them, unless the text ends sooner.
    #[inline]
    pub fn rest(&mut self) -> &[u8] {
        if self.block.len() - self.at < LOOKAHEAD
            && self.block_start + (self.block.len() as u64) < self.blob.len()
        {
            self.refill();
        }
        &self.block[self.at..]
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        self.rest().first().copied()
    }

    /// Moves past bytes that [`Cursor::rest`] has shown.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.at += count;
    }

    /// Moves past `prefix` if it comes next.
    #[inline]
    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix.as_bytes());
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    /// Moves bytes to `taken` while they are `wanted`, until it holds `most`.
    #[inline]
    pub fn take_while(&mut self, taken: &mut Vec<u8>, most: usize, wanted: impl Fn(u8) -> bool) {
        loop {
            let rest = self.rest();
            let room = most.saturating_sub(taken.len());
            let count = rest.iter().take(room).take_while(|&&byte| wanted(byte)).count();
            let stopped = count == 0 || count < rest.len();
            taken.extend_from_slice(&rest[..count]);
            self.at += count;
            if stopped {
                return;
            }
        }
    }

    /// Puts the next line in `line`, without its break. Returns whether there was one.
    #[inline]
    pub fn take_line(&mut self, line: &mut Vec<u8>) -> bool {
        line.clear();
        self.take_while(line, usize::MAX, |byte| byte != b'\n');
        self.eat("\n") || !line.is_empty()
    }

    /// Moves to just after the next line break, or to the end.
    pub fn skip_line(&mut self) {
        while let rest @ [_, ..] = self.rest() {
            let found = memchr::memchr(b'\n', rest);
            self.at += found.map_or(rest.len(), |index| index + 1);
            if found.is_some() {
                return;
            }
        }
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    #[cold]
    fn refill(&mut self) {
        (self.block_start, self.at) = (self.offset(), 0);
        self.block = self.blob.slice(self.block_start, BLOCK).unwrap_or_else(|error| {
            self.error = Some(error);
            self.block_start = self.blob.len();
            Cow::Borrowed(&[])
        });
    }
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.rest().read(buffer)?;
        self.advance(count);
        self.finish().map(|()| count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_cross_blocks_are_read_whole() {
        let lengths = [0, BLOCK - 2, 1, LOOKAHEAD, 2 * BLOCK, 0, 5];
        let text = lengths.map(|length| "x".repeat(length)).join("\n");
        let blob = Blob::from(text.clone());
        let (mut reading, mut skipping) = (Cursor::new(&blob), Cursor::new(&blob));
        let mut line = Vec::new();
        for expected in text.lines() {
            assert!(reading.take_line(&mut line) && line == expected.as_bytes());
            skipping.skip_line();
            assert_eq!(skipping.offset(), reading.offset());
        }
        assert!(!reading.take_line(&mut line));
    }
}
