//! Parses lists and strings.

use super::Parser;
use super::lexer::{MOST_DEPTH, Parsed};
use crate::expression::{Expression, Operator, Range};
use crate::order::{self, ItemOrder};
use crate::shape::{Alphabet, Field, List, ListRule, Shape, Text};

const MOST_LETTERS: usize = 1 << 16;

/// Each word, whether it makes the items distinct, and the order that it puts them in.
const ADJECTIVES: [(&str, bool, ItemOrder); 12] = [
    ("distinct", true, ItemOrder::Any),
    ("strictly", true, ItemOrder::Any),
    ("sorted", false, ItemOrder::Ascending),
    ("ascending", false, ItemOrder::Ascending),
    ("non-decreasing", false, ItemOrder::Ascending),
    ("increasing", true, ItemOrder::Ascending),
    ("descending", false, ItemOrder::Descending),
    ("non-increasing", false, ItemOrder::Descending),
    ("decreasing", true, ItemOrder::Descending),
    ("rotated", false, ItemOrder::Rotated),
    ("palindromic", false, ItemOrder::Palindromic),
    ("balanced", false, ItemOrder::Balanced),
];

impl Parser<'_> {
    pub fn number_or_collection(&mut self) -> Parsed<Field> {
        if self.keyword("for") {
            return self.numbered();
        } else if self.text.eat("permutation") {
            return self.text.expect("of").and_then(|()| self.permutation());
        } else if let Some((word, ..)) = ADJECTIVES.iter().find(|(word, ..)| self.keyword(word)) {
            return Err(format!(
                "the length comes before `{word}`, as in `n {word} of ..` or `n {word} chars of ..`"
            ));
        }
        let range = self.range()?;
        Ok(self.collection(&range)?.unwrap_or_else(|| self.names.field(Shape::integer(range))))
    }

    /// A list whose item `parse` reads.
    pub fn list(
        &mut self,
        length: Range,
        parse: impl FnOnce(&mut Self) -> Parsed<Field>,
    ) -> Parsed<(usize, List)> {
        if self.names.lists.len() == MOST_DEPTH {
            return Err("lists can be at most 32 deep".into());
        }
        let slot = self.names.slot(None);
        self.names.lists.push(slot);
        let item = parse(self)?;
        self.names.lists.pop();
        Ok((slot, List::of(length, item)))
    }

    /// What follows a range if that was a length.
    fn collection(&mut self, length: &Range) -> Parsed<Option<Field>> {
        self.text.go_deeper()?;
        let start = self.text;
        let mut distinct = false;
        let mut order = ItemOrder::Any;
        while let Some(&(_, unique, new)) =
            ADJECTIVES.iter().find(|adjective| self.text.eat(adjective.0))
        {
            distinct |= unique;
            order = match (order, new) {
                (ItemOrder::Rotated, ItemOrder::Ascending) | (_, ItemOrder::Any) => order,
                (ItemOrder::Ascending, ItemOrder::Rotated) | (ItemOrder::Any, _) => new,
                _ if order == new => new,
                _ => {
                    return Err(format!("it cannot be both {} and {}", order.words(), new.words()));
                }
            };
        }
        if self.text.eat_any(&["chars", "char"]) {
            return self.string(length.clone(), distinct, order).map(Some);
        } else if order == ItemOrder::Balanced {
            return self.text.unexpected("`chars of`, as in `n balanced chars of '()'`,");
        }
        let as_lines = self.text.eat_any(&["lines", "line"]);
        self.text.eat("nodes");
        let (slot, list) = if self.text.eat_any(&["x", "×"]) {
            self.list(length.clone(), Self::grid_row)?
        } else if self.text.eat("of") {
            self.list(length.clone(), Self::shape)?
        } else if self.text.eat("from") {
            self.drawn(Some(length.clone()))?
        } else if self.text.since(start).is_empty() {
            return Ok(None);
        } else {
            return self.text.unexpected("`of`, as in `n sorted of 1..9`,");
        };
        let end = if length.exact().is_none() && self.text.eat("until") {
            self.ending()?
        } else {
            vec![]
        };
        let list =
            self.names.finish(slot, Shape::List(List { distinct, order, as_lines, end, ..list }));
        self.perhaps_as_columns(list).map(Some)
    }

    fn grid_row(&mut self) -> Parsed<Field> {
        let length = self.range()?;
        if length.exact().is_none() {
            return Err("rows joined by `x` share one length, so give it a name on a line \
                        of its own; for rows that differ, write `of` instead of `x`"
                .into());
        }
        self.collection(&length)?.map_or_else(|| self.text.unexpected("`of` or `chars of`"), Ok)
    }

    fn ending(&mut self) -> Parsed<Vec<String>> {
        let text = match self.text.string() {
            Some(text) => Some(text?.to_owned()),
            None => self.sum().ok().and_then(|end| end.constant()).map(|end| end.to_string()),
        };
        let words: Vec<String> =
            text.iter().flat_map(|text| text.split_whitespace()).map(Into::into).collect();
        if words.is_empty() {
            Err("`until` takes the last line in quotes, such as `until '0 0'`".into())
        } else {
            Ok(words)
        }
    }

    /// `for i in 2..n: 1..i-1`
    fn numbered(&mut self) -> Parsed<Field> {
        let Some(name) = self.text.name().filter(|_| self.text.eat("in")) else {
            return self.text.unexpected("a name and a range, as in `for i in 1..n: 0..i`,");
        };
        let range = self.range()?;
        let mut index = 0;
        self.text.expect(":")?;
        let (slot, list) = self.list(range.count(0), |parser| {
            let mark = parser.names.mark();
            let mut number = parser.names.field(Shape::integer(range.clone()));
            index = number.slot;
            parser.names.declare(name, &mut number, mark);
            let item = parser.shape();
            parser.names.forget_since(mark);
            item
        })?;
        Ok(self.names.finish(slot, Shape::List(List { index: Some((index, range.low)), ..list })))
    }

    fn permutation(&mut self) -> Parsed<Field> {
        let mut ahead = self.text;
        let named = ahead.path().and_then(|path| self.names.find(path, None).ok());
        let (slot, list) = if named.is_some_and(|name| name.field.shape.length().is_some())
            && !ahead.sees("[")
        {
            self.drawn(None)?
        } else {
            let values = self.range()?;
            let (slot, list) = self
                .list(values.count(0), |parser| Ok(parser.names.field(Shape::integer(values))))?;
            (slot, List { distinct: true, ..list })
        };
        Ok(self.names.finish(slot, Shape::List(list)))
    }

    /// A list of items drawn from an earlier list. Without a `length`, it has all of them.
    fn drawn(&mut self, length: Option<Range>) -> Parsed<(usize, List)> {
        let item = self.one_of()?;
        let Shape::OneOf { pool, .. } = item else { return self.text.unexpected("a list") };
        let length = length.unwrap_or(Range::exactly(Expression::Slot(pool.owner)));
        let (slot, list) = self.list(length, |parser| Ok(parser.names.field(item)))?;
        Ok((
            slot,
            List {
                rule: ListRule::Drawn { pool, in_order: self.text.eat_phrase("in order") },
                ..list
            },
        ))
    }

    fn string(&mut self, length: Range, distinct: bool, order: ItemOrder) -> Parsed<Field> {
        self.text.expect("of")?;
        let letters = alphabet(self.text.characters()?)?;
        let slot = self.names.slot(None);
        match order::brackets(&letters) {
            (pairs, _) if order == ItemOrder::Balanced && pairs.is_empty() => {
                return Err(
                    "a balanced string needs a pair of brackets, in quotes: `chars of '()'`".into(),
                );
            }
            (_, None) if order == ItemOrder::Balanced => {
                let parity = self.names.read(slot).binary(Operator::Remainder, 2);
                self.require(slot, parity.binary(Operator::Equal, 0), "balanced");
            }
            _ => {}
        }
        let [letter, word] = [(); 2].map(|()| self.names.slot(Some(slot)));
        let text = Text { length, alphabet: Alphabet::new(letters), distinct, order, letter, word };
        Ok(self.names.finish(slot, Shape::Text(text)))
    }
}

fn alphabet(written: &str) -> Parsed<Vec<char>> {
    let mut alphabet = Vec::new();
    let mut seen = std::collections::HashSet::new();
    let mut rest = &written.chars().collect::<Vec<_>>()[..];
    while let [first, after @ ..] = rest {
        let last;
        (last, rest) = match after {
            ['-', last, after @ ..] if first.is_alphanumeric() && last.is_alphanumeric() => {
                (last, after)
            }
            _ => (first, after),
        };
        if last < first {
            return Err(format!("the letters `{first}-{last}` run backwards"));
        }
        alphabet.extend((*first..=*last).filter(|&letter| seen.insert(letter)));
        if alphabet.len() > MOST_LETTERS {
            return Err("an alphabet can have at most 65,536 letters".into());
        }
    }
    if alphabet.is_empty() {
        Err("expected letters after `chars of`, such as a-z".into())
    } else {
        Ok(alphabet)
    }
}
