//! The layout of a whole program's input: which words are on which lines, and what counts them.

use super::print::in_quotes;
use super::sketch::{Id, Notation, ROOT, Sketch, ValueKind, texts};
use super::term::{Sign, Term};
use super::values::{by_first, column, items, width};
use base::literal::Value;
use base::signature::Type;
use base::text::regex;

/// `times * name + plus`, or `plus` alone if the name is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub name: String,
    pub times: i128,
    pub plus: i128,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinePart {
    Word(String),
    /// A word that is a string even if it is all digits.
    Letters(String),
    /// All that is left of the line, whatever its number of words.
    Rest(String),
    /// Without a count, it runs to the end of the input.
    List(String, Option<Count>, Box<LinePart>),
    Lines(Vec<Vec<LinePart>>),
}

/// Each with whether it starts a line.
pub fn words(text: &str) -> Vec<(&str, bool)> {
    let lines = text.lines().map(|line| line.split_ascii_whitespace().enumerate());
    lines.flatten().map(|(at, word)| (word, at == 0)).collect()
}

#[derive(Clone)]
pub struct WordCursor<'a> {
    pub rest: &'a [(&'a str, bool)],
    /// The integers read so far, latest last.
    pub numbers: Vec<(String, i128)>,
    /// Whether lines must break just where the layout says.
    minds_lines: bool,
    is_in_line: bool,
}

impl<'a> WordCursor<'a> {
    pub fn new(rest: &'a [(&'a str, bool)], minds_lines: bool) -> Self {
        Self { rest, numbers: Vec::new(), minds_lines, is_in_line: false }
    }

    /// How many words come before the next line.
    pub fn line_length(&self) -> usize {
        self.rest.iter().skip(1).take_while(|(_, starts)| !starts).count() + self.rest.len().min(1)
    }

    pub fn count(&self, count: &Count) -> Option<usize> {
        let named =
            self.numbers.iter().rev().find(|(name, _)| *name == count.name).map(|read| read.1);
        let base = if count.name.is_empty() { 0 } else { named? };
        (base.checked_mul(count.times)? + count.plus).try_into().ok()
    }

    fn word(&mut self) -> Option<Value> {
        let (&(word, starts), rest) = self.rest.split_first()?;
        let is_astray = self.minds_lines && self.is_in_line && starts;
        self.rest = rest;
        self.is_in_line = true;
        (!is_astray).then(|| Value::Text(word.into()))
    }

    /// Every word comes back as text.
    pub fn read(&mut self, part: &LinePart) -> Option<Value> {
        let mut values = Vec::new();
        match part {
            LinePart::Word(name) => {
                let number = self.rest.first()?.0.parse::<i64>().ok().filter(|_| !name.is_empty());
                self.numbers.extend(number.map(|number| (name.clone(), number.into())));
                return self.word();
            }
            LinePart::Letters(_) => return self.word(),
            LinePart::Rest(_) => {
                for _ in 0..self.line_length().max(1) {
                    values.push(self.word()?);
                }
            }
            LinePart::List(_, count, item) => {
                let count =
                    count.as_ref().map_or(Some(None), |count| self.count(count).map(Some))?;
                while count.map_or(!self.rest.is_empty(), |count| values.len() < count) {
                    let known = self.numbers.len();
                    let left = self.rest.len();
                    values.push(self.read(item).filter(|_| self.rest.len() < left)?);
                    self.numbers.truncate(known);
                }
            }
            LinePart::Lines(lines) => {
                for line in lines {
                    for part in line {
                        values.push(self.read(part)?);
                    }
                    self.is_in_line = false;
                    if self.minds_lines
                        && self.rest.first().is_some_and(|(_, starts_line)| !starts_line)
                    {
                        return None;
                    }
                }
            }
        }
        Some(Value::List(values))
    }
}

/// Words that are all numbers, as numbers. A leading zero or a great length makes a string.
pub fn typed(words: Vec<Value>) -> Vec<Value> {
    let number = |word: &Value| match word {
        Value::Text(it) => match it.parse::<i64>() {
            Ok(number) => (number.to_string() == *it).then(|| Value::Int(number.into())),
            _ => regex!(r"^-?(0|[1-9]\d*)\.\d{1,15}$")
                .is_match(it)
                .then(|| Value::Decimal(it.clone())),
        },
        _ => None,
    };
    words.iter().map(number).collect::<Option<_>>().unwrap_or(words)
}

/// Whether lines are of a few kinds, each told by its first word and of one length.
pub fn are_queries(lines: &[Value]) -> bool {
    let kinds = by_first(lines);
    let is_short = |rests: &Vec<Value>| width(rests).is_some_and(|count| count <= 8);
    let is_small = |first: &&Value| matches!(first, Value::Text(it) if it.parse::<f64>().map_or(true, |_| it.len() == 1));
    (2..=8).contains(&kinds.len()) && kinds.values().all(is_short) && kinds.keys().all(is_small)
}

impl Sketch {
    /// `None` unless every case is just these lines.
    pub(super) fn of_lines(lines: &[Vec<LinePart>], cases: &[&str]) -> Option<Self> {
        let whole = LinePart::Lines(lines.to_vec());
        let read = |case: &&str| {
            let words = words(case);
            let mut cursor = WordCursor::new(&words, false);
            cursor.read(&whole).filter(|_| cursor.rest.is_empty())
        };
        let mut sketch = Self::new();
        sketch.add_lines(ROOT, lines, &cases.iter().map(read).collect::<Option<Vec<_>>>()?)?;
        Some(sketch)
    }

    fn add_lines(&mut self, row: Id, lines: &[Vec<LinePart>], seen: &[Value]) -> Option<()> {
        let parts = lines.iter().flat_map(|line| line.iter().enumerate());
        for (index, (at, part)) in parts.enumerate() {
            let id = self.add_part(row, part, column(seen, index))?;
            self[id].continues_line = at > 0;
        }
        Some(())
    }

    fn add_part(&mut self, to: Id, part: &LinePart, seen: Vec<Value>) -> Option<Id> {
        let name = match part {
            LinePart::Word(name)
            | LinePart::Letters(name)
            | LinePart::Rest(name)
            | LinePart::List(name, ..) => name,
            LinePart::Lines(_) => "",
        };
        let name = if self[to].kind == ValueKind::List { "" } else { name };
        match part {
            LinePart::Word(_) => self.add_value(to, name, typed(seen), &Type::Unknown),
            LinePart::Letters(_) => Some(self.add(to, name, ValueKind::Text, seen)),
            LinePart::Rest(_) => self.add_rest(to, name, seen),
            LinePart::List(_, count, item) => {
                let inner = items(&seen);
                let id = self.add(to, name, ValueKind::List, seen);
                if let Some(count) = count {
                    let length = self.term(count)?;
                    self.relate(Term::Size(id), Sign::Equal, length);
                }
                let item_id = self.add_part(id, item, inner)?;
                let is_line = matches!(&**item, LinePart::Lines(lines) if lines.len() == 1);
                let has_list =
                    self[item_id].parts.iter().any(|&part| self[part].kind == ValueKind::List);
                if is_line
                    && (has_list
                        || matches!(self[item_id].kind, ValueKind::Integer | ValueKind::Float))
                {
                    self[id].form = Notation::Lines;
                }
                Some(id)
            }
            LinePart::Lines(lines) if lines.concat().len() == 1 => {
                self.add_part(to, lines.concat().first()?, column(&seen, 0))
            }
            LinePart::Lines(lines) => {
                let id = self.add(to, name, ValueKind::Row, seen.clone());
                self.add_lines(id, lines, &seen).map(|()| id)
            }
        }
    }

    fn term(&self, count: &Count) -> Option<Term> {
        if count.name.is_empty() {
            return Some(Term::Number(count.plus));
        }
        let base = Term::Size(self.called(&count.name).pop()?);
        let base = if count.times == 1 { base } else { Term::Number(count.times).with('*', base) };
        Some(base.plus(count.plus))
    }

    /// Kinds of query, or else a list of numbers, or else a string with spaces.
    fn add_rest(&mut self, to: Id, name: &str, seen: Vec<Value>) -> Option<Id> {
        if self[to].kind == ValueKind::List && are_queries(&seen) {
            let id = self.add(to, name, ValueKind::Choice, Vec::new());
            for (first, rests) in by_first(&seen) {
                let count = width(&rests)?;
                let first = typed(vec![first.clone()]).pop()?;
                let row =
                    if count == 0 { id } else { self.add(id, "", ValueKind::Row, rests.clone()) };
                let tag = self.add(row, "", ValueKind::Bool, Vec::new());
                self[tag].choices = vec![match first {
                    Value::Text(word) => in_quotes(&word)?,
                    number => number.to_string(),
                }];
                for index in 0..count {
                    let name = self.fresh_name("xyzuvw");
                    let part = self.add_part(row, &LinePart::Word(name), column(&rests, index))?;
                    self[part].continues_line = true;
                }
            }
            return Some(id);
        }
        let numbers = typed(items(&seen));
        if numbers.iter().all(Value::is_number) {
            let id = self.add(to, name, ValueKind::List, seen);
            return self.add_value(id, "", numbers, &Type::Unknown).map(|_| id);
        }
        let line = |words: &Value| Value::Text(texts(words.items()).collect::<Vec<_>>().join(" "));
        Some(self.add(to, name, ValueKind::Text, seen.iter().map(line).collect()))
    }
}
