//! Finds the simplest layout that every case of a whole program fits.
//!
//! It is a depth-first search, a line or a run of lines at a time. Each step has a cost, which is
//! higher the more the step leaves to chance, and the cheapest layout wins.

use super::lines::{Count, LinePart, WordCursor, are_queries, typed, words};
use super::sketch::names_from;
use super::values::{column, items, width};
use base::literal::Value;

type Layout = Vec<Vec<LinePart>>;

/// How many words may be read in all.
const BUDGET: usize = 3_000_000;
const MOST_LINES: usize = 12;
const MOST_ON_LINE: usize = 10;
const MOST_COUNTERS: usize = 6;
const NUMBERS: &str = "nmkqpr";
const LISTS: &str = "abcdefgh";
const COLUMNS: &str = "xyzuvw";

struct LayoutSearch<'a> {
    budget: usize,
    best: Option<(usize, Layout)>,
    /// After the line that counts the tests, if the search is for the layout of one test.
    tests: Option<Vec<WordCursor<'a>>>,
}

pub fn layout(cases: &[&str]) -> Option<Layout> {
    let words: Vec<_> = cases.iter().map(|case| words(case)).collect();
    let mut cursors: Vec<WordCursor> =
        words.iter().map(|case| WordCursor::new(case, true)).collect();
    let mut search = LayoutSearch { budget: BUDGET / 2, best: None, tests: None };
    search.extend(&mut Vec::new(), &cursors, 0);
    let count = LinePart::Lines(vec![vec![LinePart::Word("t".into())]]);
    let is_count =
        |cursor: &mut WordCursor| cursor.read(&count).and(cursor.numbers.last()).is_some();
    if cursors.iter_mut().all(is_count) && cursors.iter().any(|cursor| cursor.numbers[0].1 > 1) {
        search.budget = BUDGET / 2;
        search.tests = Some(cursors.clone());
        cursors.iter_mut().for_each(|cursor| cursor.numbers.clear());
        search.extend(&mut Vec::new(), &cursors, 6);
    }
    search.best.map(|(_, lines)| lines)
}

fn count(name: &str, times: i128, plus: i128) -> Count {
    Count { name: name.into(), times, plus }
}

fn list(name: &str, count: Option<Count>, item: LinePart) -> LinePart {
    LinePart::List(name.into(), count, item.into())
}

fn names_in(part: &LinePart) -> Vec<String> {
    match part {
        LinePart::Word(name) | LinePart::Letters(name) | LinePart::Rest(name) => vec![name.clone()],
        LinePart::List(name, _, item) => [vec![name.clone()], names_in(item)].concat(),
        LinePart::Lines(lines) => lines.iter().flatten().flat_map(names_in).collect(),
    }
}

/// Whether some words are numbers and others are not.
fn is_mixed(words: &[Value]) -> bool {
    let is_digits = |word: &Value| matches!(word, Value::Text(it) if it.parse::<f64>().is_ok());
    words.iter().any(is_digits) && !words.iter().all(is_digits)
}

impl<'a> LayoutSearch<'a> {
    fn read(&mut self, cursors: &mut [WordCursor<'a>], line: &[LinePart]) -> Option<Vec<Value>> {
        let whole = LinePart::Lines(vec![line.to_vec()]);
        let read = |cursor: &mut WordCursor| {
            let before = cursor.rest.len();
            let value = cursor.read(&whole);
            self.budget = self.budget.saturating_sub(10 + before - cursor.rest.len());
            value
        };
        cursors.iter_mut().map(read).collect()
    }

    fn extend(&mut self, lines: &mut Layout, cursors: &[WordCursor<'a>], cost: usize) {
        if self.budget == 0 || self.best.as_ref().is_some_and(|(best, _)| *best <= cost) {
            return;
        } else if let Some(whole) = self.finished(lines, cursors) {
            self.best = Some((cost, whole));
            return;
        } else if lines.len() == MOST_LINES {
            return;
        }
        for (step, line) in candidates(lines, cursors) {
            let mut after = cursors.to_vec();
            let Some(seen) = self.read(&mut after, &line) else { continue };
            let has_moved = after.iter().zip(cursors).any(|(a, b)| a.rest.len() < b.rest.len());
            if let (true, Some(doubt)) = (has_moved, doubt(&line, &seen)) {
                lines.push(line);
                self.extend(lines, &after, cost + step + doubt);
                lines.pop();
            }
        }
    }

    fn finished(&mut self, lines: &Layout, cursors: &[WordCursor]) -> Option<Layout> {
        let are_at_end =
            |cursors: &[WordCursor]| cursors.iter().all(|cursor| cursor.rest.is_empty());
        let Some(mut starts) = self.tests.clone() else {
            return (are_at_end(cursors) && !lines.is_empty()).then(|| lines.clone());
        };
        let tests = vec![list("tests", Some(count("t", 1, 0)), LinePart::Lines(lines.clone()))];
        (lines.len() > 1 && self.read(&mut starts, &tests).is_some() && are_at_end(&starts))
            .then(|| vec![vec![LinePart::Word("t".into())], tests])
    }
}

/// What the next line, or run of lines, could be, with the cost of each.
fn candidates(lines: &Layout, cursors: &[WordCursor]) -> Vec<(usize, Vec<LinePart>)> {
    let taken: Vec<String> = lines.iter().flatten().flat_map(names_in).collect();
    let fresh = |letters| names_from(letters).filter(|name| !taken.contains(name));
    let name = fresh(LISTS).next().unwrap_or_default();
    let mut counts = Vec::new();
    let numbers = cursors.first().map_or(&[][..], |cursor| &cursor.numbers);
    for (number, _) in numbers.iter().rev().take(MOST_COUNTERS).rev() {
        // A number that counts something already is less likely to be meant than one that does not.
        let is_used = lines
            .iter()
            .flatten()
            .any(|part| matches!(part, LinePart::List(_, Some(count), _) if count.name == *number));
        let forms = [(0, 1, 0), (2, 1, -1), (4, 1, 1), (4, 2, 0), (5, 2, -1)];
        counts.extend(
            forms.map(|(cost, times, plus)| {
                (cost + usize::from(is_used), count(number, times, plus))
            }),
        );
    }
    let next = cursors.iter().map(WordCursor::line_length).max().unwrap_or(0);
    let fits = |count: &Count, cursor: &WordCursor| {
        cursor.count(count).is_some_and(|length| length == 0 || length == cursor.line_length())
    };
    let word = || LinePart::Word(String::new());
    let words = |letters| fresh(letters).take(next).map(LinePart::Word).collect::<Vec<_>>();

    let mut found = Vec::new();
    let mut rows = Vec::new();
    for (cost, count) in &counts {
        let line = vec![list(&name, Some(count.clone()), word())];
        if cursors.iter().all(|cursor| fits(count, cursor)) {
            found.push((2 + cost + 4 * usize::from(next == 1), line.clone()));
        }
        if cursors.iter().any(|cursor| next > 1 && fits(count, cursor)) {
            rows.push((cost + if next > 3 { 1 } else { 3 }, line));
        }
    }
    if (1..=MOST_ON_LINE).contains(&next) {
        found.push((3 + next, words(NUMBERS)));
        rows.push((next.saturating_sub(2), words(COLUMNS)));
    }
    let mut columns = fresh(COLUMNS);
    let size = columns.next().unwrap_or_default();
    let inner = columns.next().unwrap_or_default();
    let counted =
        vec![LinePart::Word(size.clone()), list(&inner, Some(count(&size, 1, 0)), word())];
    rows.extend([(4, counted.clone()), (5, vec![LinePart::Rest(String::new())])]);
    let repeats = counts.into_iter().map(|(cost, count)| (cost, Some(count))).chain([(30, None)]);
    for (cost, count) in repeats {
        let run = |row: &Vec<LinePart>| {
            vec![list(&name, count.clone(), LinePart::Lines(vec![row.clone()]))]
        };
        found.extend(rows.iter().map(|(more, row)| (2 + cost + more, run(row))));
    }
    found.extend([(9, counted), (16, vec![LinePart::Rest(name)])]);
    found.sort_by_key(|(cost, _)| *cost);
    found
}

/// What a step costs beyond its form, given what it read. `None` rules it out.
fn doubt(line: &[LinePart], seen: &[Value]) -> Option<usize> {
    let [LinePart::List(_, _, item)] = line else { return Some(0) };
    let (lists, LinePart::Lines(row)) = (column(seen, 0), &**item) else { return Some(0) };
    let rows = items(&lists);
    // A row or two in every case is no sign of a run.
    let is_short = width(&lists).is_some_and(|count| count <= 2)
        && row[0].len() == 1
        && rows.iter().all(|row| row.items()[0].items().is_empty());
    let chance = if rows.len() <= lists.len() { 6 } else { 4 * usize::from(is_short) };
    let are_alike = |rows: &[Value]| (0..row[0].len()).all(|at| !is_mixed(&column(rows, at)));
    match row[0][..] {
        [LinePart::Rest(_)] => {
            let lines = column(&rows, 0);
            let has_words = typed(column(&lines, 0)).iter().all(|value| !value.is_number());
            match width(&lines) {
                _ if are_queries(&lines) => Some(chance),
                Some(count) if count <= MOST_ON_LINE && !has_words => None,
                _ => Some(chance + 16),
            }
        }
        _ => Some(chance + if are_alike(&rows) { 0 } else { 6 }),
    }
}
