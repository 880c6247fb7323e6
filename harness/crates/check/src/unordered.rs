//! The `unordered` check: the same lines, or the same items of a list, in any order.
//!
//! The first pass sums the items' hashes into buckets. Only the items of buckets that come out
//! unequal are then held in memory and matched up.

use super::value::{self, brief};
use super::{BadExpected, MatchRule, Mismatch, number, text};
use anyhow::Result;
use base::literal::{Event, Reader, SyntaxError, Value};
use base::text::words::{counted, grouped, listed};
use base::text::{Blob, Cursor, quoted};
use std::cmp::Ordering;
use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_128;

const BUCKETS: usize = 4096;
/// Without near matches any unequal bucket proves a difference, so a few are enough to show it.
const BUCKETS_SHOWN: usize = 32;

/// How many missing items are named, and how many unexpected ones.
const ITEMS_SHOWN: usize = 3;

const EXPECTED: usize = 0;
const ACTUAL: usize = 1;

/// Calls a visitor with the text of each item of one side, [`EXPECTED`] or [`ACTUAL`].
type Items<'a> = &'a dyn Fn(usize, &mut dyn FnMut(&[u8])) -> Result<()>;

pub fn lines(rule: MatchRule, expected: &Blob, actual: &Blob) -> Result<Option<Mismatch>> {
    let each: Items = &|side, visit| {
        let mut cursor = Cursor::new([expected, actual][side]);
        let mut line = Vec::new();
        let mut blank = 0;
        while cursor.take_line(&mut line) {
            // Blank lines count only once something follows them.
            match line.trim_ascii_end() {
                [] => blank += 1,
                words => {
                    for _ in 0..std::mem::take(&mut blank) {
                        visit(&[]);
                    }
                    visit(words);
                }
            }
        }
        Ok(cursor.finish()?)
    };
    let inexact = rule.tolerance.is_some() || rule.ignore_case;
    compare(each, inexact, "line", |a, b| text::same_line(rule, a, b), |line| quoted(line))
}

pub fn items(rule: MatchRule, expected: &Blob, actual: &Blob) -> Result<Option<Mismatch>> {
    let is_list = |text| Reader::new(text).event().is_ok_and(|first| first == Some(Event::Open));
    if !is_list(expected) || !is_list(actual) {
        return value::compare(rule, expected, actual);
    }
    let has_fractions = std::cell::Cell::new(false);
    let visit_items = |side: usize, visit: &mut dyn FnMut(&[u8])| -> Result<(), SyntaxError> {
        let mut reader = Reader::new([expected, actual][side]);
        reader.event()?;
        while let Some(item) = reader.value()? {
            has_fractions.set(has_fractions.get() || has_fraction(&item));
            visit(item.to_string().as_bytes());
        }
        Ok(())
    };
    visit_items(EXPECTED, &mut |_| {}).map_err(BadExpected)?;
    if let Err(error) = visit_items(ACTUAL, &mut |_| {}) {
        return Ok(Some(value::unreadable(&error, actual)));
    }
    let each: Items = &|side, visit| Ok(visit_items(side, visit).map_err(BadExpected)?);
    let parse = |item: &[u8]| {
        Reader::new(&item.to_vec().into()).value().ok().flatten().unwrap_or(Value::Null)
    };
    let same = |a: &[u8], b: &[u8]| rule.same_value(&parse(a), &parse(b));
    let inexact = has_fractions.get() || rule.ignore_case || rule.loose_quotes;
    compare(each, inexact, "item", same, |item| brief(&parse(item)))
}

fn has_fraction(value: &Value) -> bool {
    matches!(value, Value::Decimal(_)) || value.items().iter().any(has_fraction)
}

/// `inexact` says that items with different text may be the `same`.
fn compare(
    each: Items,
    inexact: bool,
    noun: &str,
    same: impl Fn(&[u8], &[u8]) -> bool,
    show: impl Fn(&[u8]) -> String,
) -> Result<Option<Mismatch>> {
    let bucket = |item: &[u8]| xxh3_128(item) as usize % BUCKETS;
    let mut sums = vec![[0u128; 2]; BUCKETS];
    let mut totals = [0, 0];
    for side in [EXPECTED, ACTUAL] {
        each(side, &mut |item| {
            let sum = &mut sums[bucket(item)][side];
            *sum = sum.wrapping_add(xxh3_128(item));
            totals[side] += 1;
        })?;
    }
    let unequal: Vec<usize> =
        (0..BUCKETS).filter(|&at| sums[at][EXPECTED] != sums[at][ACTUAL]).collect();
    let examined =
        if inexact { &unequal[..] } else { &unequal[..unequal.len().min(BUCKETS_SHOWN)] };
    if examined.is_empty() {
        return Ok(None);
    }

    // How many more times each item is expected than given. Near matches need all of them.
    let mut balance = HashMap::<Vec<u8>, isize>::new();
    for (side, weight) in [(EXPECTED, 1), (ACTUAL, -1)] {
        each(side, &mut |item| {
            if inexact || examined.binary_search(&bucket(item)).is_ok() {
                *balance.entry(item.to_vec()).or_default() += weight;
            }
        })?;
    }
    let (missing, extra) = unmatched(balance, same);
    if missing.is_empty() && extra.is_empty() {
        return Ok(None);
    }
    let parts = [("missing", missing), ("unexpected", extra)].map(|(fault, items)| {
        let first = items.iter().take(ITEMS_SHOWN).map(|item| show(item));
        let more = items.len() > ITEMS_SHOWN || examined.len() < unequal.len();
        let names = listed(first.chain(more.then(|| "others".into())), ITEMS_SHOWN + 1);
        (!items.is_empty()).then(|| format!("{fault} {names}"))
    });
    let first =
        format!("in any order: {}", parts.into_iter().flatten().collect::<Vec<_>>().join("; "));
    let extent = format!(
        "expected {}, got {}",
        counted(totals[EXPECTED], noun),
        grouped(totals[ACTUAL] as u64)
    );
    Ok(Some(Mismatch { first, extent: Some(extent), ..Mismatch::default() }))
}

/// The missing items and the unexpected ones, after those that are the `same` have been paired off.
/// Both sides are sorted first, which brings near numbers together.
fn unmatched(
    balance: HashMap<Vec<u8>, isize>,
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> (Vec<Vec<u8>>, Vec<Vec<u8>>) {
    let mut left: Vec<_> = balance.into_iter().filter(|(_, count)| *count != 0).collect();
    left.sort_by(|(a, _), (b, _)| by_words(a, b).then_with(|| a.cmp(b)));
    let (mut missing, mut extra): (Vec<_>, Vec<_>) =
        left.into_iter().partition(|(_, count)| *count > 0);

    let mut first_free = 0;
    let mut unmatched = 0;
    for (wanted, count) in &mut missing {
        first_free += extra[first_free..].iter().take_while(|(_, owed)| *owed == 0).count();
        for (got, owed) in &mut extra[first_free..] {
            if *owed < 0 && same(wanted, got) {
                let matched = (*count).min(-*owed);
                *count -= matched;
                *owed += matched;
            }
            if *count == 0 {
                break;
            }
        }
        unmatched += usize::from(*count > 0);
        if unmatched > ITEMS_SHOWN {
            break;
        }
    }
    let names = |items: Vec<(Vec<u8>, isize)>| -> Vec<Vec<u8>> {
        items.into_iter().filter(|(_, count)| *count != 0).map(|(item, _)| item).collect()
    };
    (names(missing), names(extra))
}

/// What a word of an item is sorted by. Numbers come before other words.
#[derive(PartialEq, PartialOrd)]
enum SortKey {
    Number(f64),
    LowerCase(Vec<u8>),
}

fn by_words(first: &[u8], second: &[u8]) -> Ordering {
    let key = |word: &[u8]| match number::parse(word) {
        Some(number) => SortKey::Number(number),
        None => SortKey::LowerCase(word.to_ascii_lowercase()),
    };
    let keys = |item: &[u8]| -> Vec<SortKey> {
        let words = item.split(|byte| b"[], \t".contains(byte)).filter(|word| !word.is_empty());
        words.map(key).collect()
    };
    keys(first).partial_cmp(&keys(second)).unwrap_or(Ordering::Equal)
}
