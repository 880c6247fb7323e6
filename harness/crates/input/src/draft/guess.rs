//! Finds the simplest layout that every case of a whole program fits.
//!
//! It is a depth-first search, a line or a run of lines at a time. Each step has a cost, which is
//! higher the more the step leaves to chance, and the cheapest layout wins.

use super::lines::{Count, Cursor, Part, are_queries, typed, words};
use super::sketch::names_from;
use super::values::{column, items, width};
use base::literal::Value;

type Lines = Vec<Vec<Part>>;

/// How many words may be read in all.
const BUDGET: usize = 3_000_000;
const MOST_LINES: usize = 12;
const MOST_ON_LINE: usize = 10;
const MOST_COUNTERS: usize = 6;
const NUMBERS: &str = "nmkqpr";
const LISTS: &str = "abcdefgh";
const COLUMNS: &str = "xyzuvw";

struct Search<'a> {
    budget: usize,
    best: Option<(usize, Lines)>,
    /// After the line that counts the tests, if the search is for the layout of one test.
    tests: Option<Vec<Cursor<'a>>>,
}

pub fn layout(cases: &[&str]) -> Option<Lines> {
    let words: Vec<_> = cases.iter().map(|case| words(case)).collect();
    let mut cursors: Vec<Cursor> = words.iter().map(|it| Cursor::new(it, true)).collect();
    let mut search = Search { budget: BUDGET / 2, best: None, tests: None };
    search.extend(&mut Vec::new(), &cursors, 0);
    let count = Part::Lines(vec![vec![Part::Word("t".into())]]);
    let is_count = |cursor: &mut Cursor| cursor.read(&count).and(cursor.numbers.last()).is_some();
    if cursors.iter_mut().all(is_count) && cursors.iter().any(|it| it.numbers[0].1 > 1) {
        (search.budget, search.tests) = (BUDGET / 2, Some(cursors.clone()));
        cursors.iter_mut().for_each(|it| it.numbers.clear());
        search.extend(&mut Vec::new(), &cursors, 6);
    }
    search.best.map(|(_, lines)| lines)
}

fn count(name: &str, times: i128, plus: i128) -> Count {
    Count { name: name.into(), times, plus }
}

fn list(name: &str, count: Option<Count>, item: Part) -> Part {
    Part::List(name.into(), count, item.into())
}

fn names_in(part: &Part) -> Vec<String> {
    match part {
        Part::Word(name) | Part::Letters(name) | Part::Rest(name) => vec![name.clone()],
        Part::List(name, _, item) => [vec![name.clone()], names_in(item)].concat(),
        Part::Lines(lines) => lines.iter().flatten().flat_map(names_in).collect(),
    }
}

/// Whether some words are numbers and others are not.
fn is_mixed(words: &[Value]) -> bool {
    let is_digits = |word: &Value| matches!(word, Value::Text(it) if it.parse::<f64>().is_ok());
    words.iter().any(is_digits) && !words.iter().all(is_digits)
}

impl<'a> Search<'a> {
    fn read(&mut self, cursors: &mut [Cursor<'a>], line: &[Part]) -> Option<Vec<Value>> {
        let whole = Part::Lines(vec![line.to_vec()]);
        let read = |cursor: &mut Cursor| {
            let (before, value) = (cursor.rest.len(), cursor.read(&whole));
            self.budget = self.budget.saturating_sub(10 + before - cursor.rest.len());
            value
        };
        cursors.iter_mut().map(read).collect()
    }

    fn extend(&mut self, lines: &mut Lines, cursors: &[Cursor<'a>], cost: usize) {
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

    fn finished(&mut self, lines: &Lines, cursors: &[Cursor]) -> Option<Lines> {
        let are_spent = |cursors: &[Cursor]| cursors.iter().all(|it| it.rest.is_empty());
        let Some(mut starts) = self.tests.clone() else {
            return (are_spent(cursors) && !lines.is_empty()).then(|| lines.clone());
        };
        let tests = vec![list("tests", Some(count("t", 1, 0)), Part::Lines(lines.clone()))];
        (lines.len() > 1 && self.read(&mut starts, &tests).is_some() && are_spent(&starts))
            .then(|| vec![vec![Part::Word("t".into())], tests])
    }
}

/// What the next line, or run of lines, could be, with the cost of each.
fn candidates(lines: &Lines, cursors: &[Cursor]) -> Vec<(usize, Vec<Part>)> {
    let taken: Vec<String> = lines.iter().flatten().flat_map(names_in).collect();
    let fresh = |letters| names_from(letters).filter(|it| !taken.contains(it));
    let name = fresh(LISTS).next().unwrap_or_default();
    let mut counts = Vec::new();
    let numbers = cursors.first().map_or(&[][..], |it| &it.numbers);
    for (number, _) in numbers.iter().rev().take(MOST_COUNTERS).rev() {
        // A number that counts something already is less likely to be meant than one that does not.
        let is_used = lines
            .iter()
            .flatten()
            .any(|part| matches!(part, Part::List(_, Some(count), _) if count.name == *number));
        let forms = [(0, 1, 0), (2, 1, -1), (4, 1, 1), (4, 2, 0), (5, 2, -1)];
        counts.extend(
            forms.map(|(cost, times, plus)| {
                (cost + usize::from(is_used), count(number, times, plus))
            }),
        );
    }
    let next = cursors.iter().map(Cursor::line_length).max().unwrap_or(0);
    let fits = |count: &Count, cursor: &Cursor| {
        cursor.count(count).is_some_and(|it| it == 0 || it == cursor.line_length())
    };
    let word = || Part::Word(String::new());
    let words = |letters| fresh(letters).take(next).map(Part::Word).collect::<Vec<_>>();

    let (mut found, mut rows) = (Vec::new(), Vec::new());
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
    let (size, inner) = (columns.next().unwrap_or_default(), columns.next().unwrap_or_default());
    let counted = vec![Part::Word(size.clone()), list(&inner, Some(count(&size, 1, 0)), word())];
    rows.extend([(4, counted.clone()), (5, vec![Part::Rest(String::new())])]);
    let repeats = counts.into_iter().map(|(cost, count)| (cost, Some(count))).chain([(30, None)]);
    for (cost, count) in repeats {
        let run =
            |row: &Vec<Part>| vec![list(&name, count.clone(), Part::Lines(vec![row.clone()]))];
        found.extend(rows.iter().map(|(more, row)| (2 + cost + more, run(row))));
    }
    found.extend([(9, counted), (16, vec![Part::Rest(name)])]);
    found.sort_by_key(|(cost, _)| *cost);
    found
}

/// What a step costs beyond its form, given what it read. `None` rules it out.
fn doubt(line: &[Part], seen: &[Value]) -> Option<usize> {
    let [Part::List(_, _, item)] = line else { return Some(0) };
    let (lists, Part::Lines(row)) = (column(seen, 0), &**item) else { return Some(0) };
    let rows = items(&lists);
    // A row or two in every case is no sign of a run.
    let is_short = width(&lists).is_some_and(|it| it <= 2)
        && row[0].len() == 1
        && rows.iter().all(|it| it.items()[0].items().is_empty());
    let chance = if rows.len() <= lists.len() { 6 } else { 4 * usize::from(is_short) };
    let are_alike = |rows: &[Value]| (0..row[0].len()).all(|at| !is_mixed(&column(rows, at)));
    match row[0][..] {
        [Part::Rest(_)] => {
            let lines = column(&rows, 0);
            let has_words = typed(column(&lines, 0)).iter().all(|it| !it.is_number());
            match width(&lines) {
                _ if are_queries(&lines) => Some(chance),
                Some(count) if count <= MOST_ON_LINE && !has_words => None,
                _ => Some(chance + 16),
            }
        }
        _ => Some(chance + if are_alike(&rows) { 0 } else { 6 }),
    }
}
