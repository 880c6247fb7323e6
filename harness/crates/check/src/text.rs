//! The checks that read words: `lines`, `tokens`, `exact`, and the Kattis default validator.

use super::scanner::{Scanner, Token};
use super::window::{self, Focus};
use super::{Leniency, MOST_COUNTED, MatchRule, Mismatch, extent, number};
use anyhow::Result;
use base::text::words::{counted, grouped};
use base::text::{Blob, common_prefix, quoted, starts_character};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Ignored,
    /// Counts, except at the end of a line or of the text.
    Lines,
    /// Only which line a word is on counts.
    Breaks,
    Exact,
}

/// The differences, counted in lines or in tokens as the rule has it.
#[derive(Default)]
struct Differences {
    first: Option<(Token, Token)>,
    count: usize,
    /// How many lines each text has, where the scan counted them all.
    lines: Option<(usize, usize)>,
}

impl MatchRule {
    pub(super) fn same_word(self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual
            || self.ignore_case && expected.eq_ignore_ascii_case(actual)
            || self.tolerance.is_some_and(|tolerance| tolerance.accepts(expected, actual))
    }

    pub(super) fn accepts(self, expected: &Blob, actual: &Blob) -> bool {
        scan(self, expected, actual, 0).is_ok_and(|found| found.count == 0)
    }

    pub(super) fn accepts_line(self, expected: &[u8], actual: &[u8]) -> bool {
        self.accepts(&expected.to_vec().into(), &actual.to_vec().into())
    }
}

pub fn compare(rule: MatchRule, expected: &Blob, actual: &Blob) -> Result<Option<Mismatch>> {
    let found = scan(rule, expected, actual, MOST_COUNTED)?;
    let Some((wanted, got)) = &found.first else { return Ok(None) };

    let same_word = rule.same_word(&wanted.word, &got.word);
    let inside = if same_word { 0 } else { common_prefix(&wanted.word, &got.word) as u64 };
    let focus = |text, token: &Token| match same_word {
        // The difference is in the gap, which may have begun some lines before the word.
        true => {
            let rest = &token.gap[common_prefix(&wanted.gap, &got.gap)..];
            let line = token.line.saturating_sub(memchr::memchr_iter(b'\n', rest).count()).max(1);
            Focus { text, offset: token.offset - rest.len() as u64, line }
        }
        false => Focus { text, offset: token.offset + inside, line: token.line },
    };
    let focuses = [focus(expected, wanted), focus(actual, got)];
    let first = match same_word {
        true => describe_gaps(wanted, got, focuses[1].line),
        false => describe_words(wanted, got, expected, actual),
    };
    let same_length = found.lines.map_or(expected.len() == actual.len(), |(a, b)| a == b);
    let rows = window::rows(focuses, same_length, |a, b| rule.accepts_line(a, b))?;
    let noun =
        if matches!(rule.spacing, Spacing::Lines | Spacing::Breaks) { "line" } else { "token" };
    let extent = match found.lines {
        Some((wanted, got)) if wanted != got => {
            format!("expected {}, got {}", counted(wanted, "line"), grouped(got as u64))
        }
        lines => extent(found.count, lines.map(|(total, _)| total), noun),
    };
    let leniency =
        leniency(rule, expected, actual).or_else(|| number::leniency(&wanted.word, &got.word));
    Ok(Some(Mismatch { first, extent: Some(extent), leniency, rows, picture: None }))
}

/// Stops once more than `most` differences are found.
fn scan(rule: MatchRule, expected: &Blob, actual: &Blob, most: usize) -> Result<Differences> {
    let (mut wanted, mut got) = (Scanner::new(expected), Scanner::new(actual));
    let by_line = matches!(rule.spacing, Spacing::Lines | Spacing::Breaks);
    let mut found = Differences::default();
    let mut at_line_start = true;

    while found.count <= most && !(wanted.at_end() && got.at_end() && at_line_start) {
        if at_line_start || wanted.cursor.peek() == Some(b'\n') && rule.spacing == Spacing::Ignored
        {
            wanted.skip_common_lines(&mut got);
        }
        wanted.next(!by_line);
        got.next(!by_line);
        let ended = wanted.token.word.is_empty() && got.token.word.is_empty();
        let gaps_agree = match rule.spacing {
            Spacing::Ignored | Spacing::Breaks => {
                ended || wanted.token.is_first_piece == got.token.is_first_piece
            }
            Spacing::Lines => ended || wanted.token.gap == got.token.gap,
            Spacing::Exact => wanted.token.gap == got.token.gap,
        };
        let agree = gaps_agree && rule.same_word(&wanted.token.word, &got.token.word);
        if !agree {
            found.count += 1;
            found.first.get_or_insert_with(|| (wanted.token.clone(), got.token.clone()));
        }
        at_line_start = ended || by_line && !agree;
        if by_line && at_line_start {
            wanted.next_line();
            got.next_line();
        }
    }
    wanted.cursor.finish()?;
    got.cursor.finish()?;
    if by_line && (1..=most).contains(&found.count) {
        found.lines = Some((line_count(expected)?, line_count(actual)?));
    }
    Ok(found)
}

/// Trailing blank lines aside.
fn line_count(text: &Blob) -> Result<usize> {
    let mut cursor = base::text::Cursor::new(text);
    let (mut breaks, mut lines) = (0, 0);
    while let block @ [_, ..] = cursor.rest() {
        let (words, blank) = block.split_at(block.trim_ascii_end().len());
        breaks += memchr::memchr_iter(b'\n', words).count();
        lines = if words.is_empty() { lines } else { breaks + 1 };
        breaks += memchr::memchr_iter(b'\n', blank).count();
        let count = block.len();
        cursor.advance(count);
    }
    cursor.finish()?;
    Ok(lines)
}

fn describe_words(wanted: &Token, got: &Token, expected: &Blob, actual: &Blob) -> String {
    // Of two long words, quote the part where they differ.
    let common = common_prefix(&wanted.word, &got.word);
    let skipped = (0..=common.saturating_sub(10))
        .rev()
        .find(|&at| common > 24 && wanted.word.get(at).is_some_and(|&byte| starts_character(byte)));
    let name = |token: &Token, text: &Blob| match (&token.word[..], skipped) {
        ([], _) if token.offset >= text.len() => "the end of the output".into(),
        ([], _) if token.number == 1 => "a blank line".into(),
        ([], _) => "the end of the line".into(),
        (word, Some(at)) => quoted(["…".as_bytes(), &word[at..]].concat()),
        (word, None) => quoted(word),
    };
    let place = if got.word.is_empty() { wanted } else { got };
    let got = if actual.len() == 0 { "no output".into() } else { name(got, actual) };
    let (line, number) = (grouped(place.line as u64), grouped(place.number as u64));
    format!("line {line}, token {number}: expected {}, got {got}", name(wanted, expected))
}

fn describe_gaps(wanted: &Token, got: &Token, line: usize) -> String {
    let name = |gap: &[u8]| match gap {
        [] => "nothing".into(),
        _ if gap.iter().all(|&byte| byte == b' ') => counted(gap.len(), "space"),
        _ => quoted(gap),
    };
    let place = match &got.word[..] {
        [] => "at the end".into(),
        word => format!("before {}", quoted(word)),
    };
    let line = grouped(line as u64);
    format!("line {line}, {place}: expected {}, got {}", name(&wanted.gap), name(&got.gap))
}

/// The nearest looser check that accepts the whole output.
fn leniency(rule: MatchRule, expected: &Blob, actual: &Blob) -> Option<Leniency> {
    let looser = [
        (MatchRule { spacing: Spacing::Lines, ..rule }, Leniency::LineEnds),
        (MatchRule { spacing: Spacing::Ignored, ..rule }, Leniency::Spacing),
        (MatchRule { ignore_case: true, ..rule }, Leniency::LetterCase),
    ];
    let accepts = |(looser, _): &(MatchRule, Leniency)| {
        let differs = (looser.spacing, looser.ignore_case) != (rule.spacing, rule.ignore_case);
        differs && looser.accepts(expected, actual)
    };
    looser.into_iter().find(accepts).map(|(_, leniency)| leniency)
}
