//! The checks that read words: `lines`, `tokens`, `exact`, and the Kattis default validator.

use super::mismatch::{MOST_COUNTED, extent};
use super::scanner::{Scanner, Word};
use super::window::{self, Focus};
use super::{Leniency, MatchRule, Mismatch, Spacing, number};
use anyhow::Result;
use base::text::words::{counted, grouped};
use base::text::{Blob, common_prefix, quoted, starts_character};

/// Two words that agree for longer than this are quoted from shortly before their difference.
const LONGEST_QUOTED_PREFIX: usize = 24;
const QUOTED_BEFORE_DIFFERENCE: usize = 10;

/// The differences between two texts, counted in lines or in words as the rule's spacing has it.
#[derive(Default)]
struct Differences {
    /// The expected word, and the actual one.
    first: Option<(Word, Word)>,
    count: usize,
    /// How many lines each text has, where the scan counted them all.
    lines: Option<(usize, usize)>,
}

fn accepts(rule: MatchRule, expected: &Blob, actual: &Blob) -> bool {
    scan(rule, expected, actual, 0).is_ok_and(|found| found.count == 0)
}

pub fn same_line(rule: MatchRule, expected: &[u8], actual: &[u8]) -> bool {
    accepts(rule, &expected.to_vec().into(), &actual.to_vec().into())
}

pub fn compare(rule: MatchRule, expected: &Blob, actual: &Blob) -> Result<Option<Mismatch>> {
    let found = scan(rule, expected, actual, MOST_COUNTED)?;
    let Some((wanted, got)) = &found.first else { return Ok(None) };

    let same_word = rule.same_word(&wanted.bytes, &got.bytes);
    let inside = if same_word { 0 } else { common_prefix(&wanted.bytes, &got.bytes) as u64 };
    let focus = |text, token: &Word| match same_word {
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
    let rows = window::rows(focuses, same_length, |a, b| same_line(rule, a, b))?;
    let noun = if rule.spacing.is_by_line() { "line" } else { "token" };
    let extent = match found.lines {
        Some((wanted, got)) if wanted != got => {
            format!("expected {}, got {}", counted(wanted, "line"), grouped(got as u64))
        }
        lines => extent(found.count, lines.map(|(total, _)| total), noun),
    };
    let leniency =
        leniency(rule, expected, actual).or_else(|| number::leniency(&wanted.bytes, &got.bytes));
    Ok(Some(Mismatch { first, extent: Some(extent), leniency, rows, picture: None }))
}

/// Stops once more than `most` differences are found.
fn scan(rule: MatchRule, expected: &Blob, actual: &Blob, most: usize) -> Result<Differences> {
    let (mut wanted, mut got) = (Scanner::new(expected), Scanner::new(actual));
    let by_line = rule.spacing.is_by_line();
    let mut found = Differences::default();
    let mut at_line_start = true;

    while found.count <= most && !(wanted.at_end() && got.at_end() && at_line_start) {
        if at_line_start || wanted.cursor.peek() == Some(b'\n') && rule.spacing == Spacing::Ignored
        {
            wanted.skip_common_lines(&mut got);
        }
        wanted.next(!by_line);
        got.next(!by_line);
        let ended = wanted.word.bytes.is_empty() && got.word.bytes.is_empty();
        let gaps_agree = match rule.spacing {
            Spacing::Ignored | Spacing::Breaks => {
                ended || wanted.word.is_first_piece == got.word.is_first_piece
            }
            Spacing::Lines => ended || wanted.word.gap == got.word.gap,
            Spacing::Exact => wanted.word.gap == got.word.gap,
        };
        let agree = gaps_agree && rule.same_word(&wanted.word.bytes, &got.word.bytes);
        if !agree {
            found.count += 1;
            found.first.get_or_insert_with(|| (wanted.word.clone(), got.word.clone()));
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

/// How many lines a text has, without the blank ones at its end.
fn line_count(text: &Blob) -> Result<usize> {
    let mut cursor = base::text::Cursor::new(text);
    let mut breaks = 0;
    let mut lines = 0;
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

fn describe_words(wanted: &Word, got: &Word, expected: &Blob, actual: &Blob) -> String {
    // Of two long words, quote the part where they differ.
    let common = common_prefix(&wanted.bytes, &got.bytes);
    let skipped = (0..=common.saturating_sub(QUOTED_BEFORE_DIFFERENCE)).rev().find(|&at| {
        common > LONGEST_QUOTED_PREFIX
            && wanted.bytes.get(at).is_some_and(|&byte| starts_character(byte))
    });
    let name = |token: &Word, text: &Blob| match (&token.bytes[..], skipped) {
        ([], _) if token.offset >= text.len() => "the end of the output".into(),
        ([], _) if token.number == 1 => "a blank line".into(),
        ([], _) => "the end of the line".into(),
        (word, Some(at)) => quoted(["…".as_bytes(), &word[at..]].concat()),
        (word, None) => quoted(word),
    };
    let place = if got.bytes.is_empty() { wanted } else { got };
    let got = if actual.is_empty() { "no output".into() } else { name(got, actual) };
    let (line, number) = (grouped(place.line as u64), grouped(place.number as u64));
    format!("line {line}, token {number}: expected {}, got {got}", name(wanted, expected))
}

fn describe_gaps(wanted: &Word, got: &Word, line: usize) -> String {
    let name = |gap: &[u8]| match gap {
        [] => "nothing".into(),
        _ if gap.iter().all(|&byte| byte == b' ') => counted(gap.len(), "space"),
        _ => quoted(gap),
    };
    let place = match &got.bytes[..] {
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
    let passes = |(looser, _): &(MatchRule, Leniency)| {
        let differs = (looser.spacing, looser.ignore_case) != (rule.spacing, rule.ignore_case);
        differs && accepts(*looser, expected, actual)
    };
    looser.into_iter().find(passes).map(|(_, leniency)| leniency)
}
