//! Splits a text into words and the gaps before them.

use base::text::{Blob, Cursor, common_prefix};

/// A longer word or gap comes in pieces, cut at the same places in both texts.
const LONGEST: usize = 1 << 16;

/// A word, and the white space before it.
#[derive(Clone, Default)]
pub struct Word {
    pub gap: Vec<u8>,
    /// Empty at the end of a line or of the text.
    pub bytes: Vec<u8>,
    /// Where the word starts.
    pub offset: u64,
    pub line: usize,
    /// The word's number on its line, from 1.
    pub number: usize,
    /// False for the later pieces of a word that is longer than [`LONGEST`].
    pub is_first_piece: bool,
}

pub struct Scanner<'a> {
    pub cursor: Cursor<'a>,
    pub word: Word,
    line: usize,
    words_on_line: usize,
}

/// Unlike `u8::is_ascii_whitespace`, this counts the vertical tab, as C and Kattis do.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a Blob) -> Self {
        Self { cursor: Cursor::new(text), word: Word::default(), line: 1, words_on_line: 0 }
    }

    pub fn at_end(&mut self) -> bool {
        self.cursor.peek().is_none()
    }

    /// Reads the next word. The end of a line stops it unless it may `cross_lines`.
    pub fn next(&mut self, cross_lines: bool) {
        let Word { gap, bytes: word, offset, is_first_piece, .. } = &mut self.word;
        let in_gap = |byte: u8| is_space(byte) && (cross_lines || byte != b'\n');
        let continues_word = word.len() == LONGEST;
        gap.clear();
        word.clear();
        loop {
            let start = gap.len();
            self.cursor.take_while(gap, start + LONGEST, in_gap);
            if let breaks @ 1.. = gap[start..].iter().filter(|&&byte| byte == b'\n').count() {
                self.line += breaks;
                self.words_on_line = 0;
            }
            if gap.len() < start + LONGEST {
                break;
            }
            // An endless gap must not fill memory, so what has been read is replaced by its hash.
            *gap = xxhash_rust::xxh3::xxh3_128(gap).to_le_bytes().into();
        }
        *offset = self.cursor.offset();
        self.cursor.take_while(word, LONGEST, |byte| !is_space(byte));
        *is_first_piece = !(continues_word && gap.is_empty());
        self.words_on_line += usize::from(*is_first_piece);
        self.word.line = self.line;
        self.word.number = self.words_on_line;
    }

    pub fn next_line(&mut self) {
        self.cursor.skip_line();
        self.count_lines(1);
    }

    fn count_lines(&mut self, skipped: usize) {
        self.line += skipped;
        self.words_on_line = 0;
        self.word.bytes.clear();
    }

    /// Skips the whole lines that are identical in both texts, at the speed of memcmp.
    pub fn skip_common_lines(&mut self, other: &mut Self) {
        loop {
            let (ours, theirs) = (self.cursor.rest(), other.cursor.rest());
            let common = &ours[..common_prefix(ours, theirs)];
            let Some(last) = memchr::memrchr(b'\n', common) else { return };
            let lines = memchr::memchr_iter(b'\n', common).count();
            for scanner in [&mut *self, &mut *other] {
                scanner.cursor.advance(last + 1);
                scanner.count_lines(lines);
            }
        }
    }
}
