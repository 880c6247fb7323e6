//! The words, numbers and marks of a declaration.

use crate::base::text::{quoted, regex};

pub type Parsed<T> = Result<T, String>;

const MOST_PARTS: usize = 500;

#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    rest: &'a str,
    depth: usize,
}

fn in_word(character: char) -> bool {
    character.is_alphanumeric() && character != '×' || character == '_'
}

pub fn is_name(text: &str) -> bool {
    text.chars().all(in_word) && text.starts_with(|first: char| !first.is_numeric())
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start(), depth: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|character| !wanted(character)).unwrap_or(self.rest.len()))
    }

    /// Moves past a mark, or a whole word, if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self
            .rest
            .strip_prefix(token)
            .is_some_and(|after| !(token.ends_with(in_word) && after.starts_with(in_word)));
        self.take(if found { token.len() } else { 0 });
        found
    }

    pub fn eat_any(&mut self, tokens: &[&str]) -> bool {
        tokens.iter().any(|token| self.eat(token))
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { self.unexpected(&quoted(token)) }
    }

    pub fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        Err(match self.rest {
            "" => format!("expected {wanted} at the end"),
            rest => format!("expected {wanted}, found {}", quoted(rest)),
        })
    }

    /// Counts a level of nesting or a term of a sum, so that no text can overflow the stack.
    pub fn go_deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MOST_PARTS {
            Err("it is too long; name some of its parts".into())
        } else {
            Ok(())
        }
    }

    pub fn name(&mut self) -> Option<&'a str> {
        let starts = self.rest.starts_with(|first: char| in_word(first) && !first.is_numeric());
        starts.then(|| self.take_while(in_word))
    }

    /// `200_000`, `2e5` or `0.25`, as its digits and how many of them are decimals.
    pub fn number(&mut self) -> Option<Parsed<(i128, u32)>> {
        let found = regex!(r"^(\d[\d_]*)(?:\.(\d+))?(?:[eE](-?\d{1,2}))?").captures(self.rest)?;
        let fraction = found.get(2).map_or("", |digits| digits.as_str());
        let exponent: i32 = found.get(3).and_then(|it| it.as_str().parse().ok()).unwrap_or(0);
        let shift = exponent - fraction.len() as i32;
        let digits =
            format!("{}{fraction}{}", found[1].replace('_', ""), "0".repeat(shift.max(0) as usize));
        let written = self.take(found[0].len());
        let number = digits.parse().ok().filter(|_| digits.len() <= 36 && shift >= -15);
        Some(
            number
                .map(|number| (number, (-shift).max(0) as u32))
                .ok_or_else(|| format!("{} has too many digits", quoted(written))),
        )
    }

    pub fn string(&mut self) -> Option<Parsed<&'a str>> {
        let quote = self.rest.chars().next().filter(|first| ['\'', '"'].contains(first))?;
        Some(match self.rest[1..].find(quote) {
            Some(length) => Ok(&self.take(length + 2)[1..=length]),
            None => Err(format!("the quote in {} is never closed", quoted(self.rest))),
        })
    }

    /// A quoted string, or else everything up to a space, a comma or a closing bracket.
    pub fn characters(&mut self) -> Parsed<&'a str> {
        let bare = |character: char| !character.is_whitespace() && !",)".contains(character);
        self.string().unwrap_or_else(|| Ok(self.take_while(bare)))
    }

    /// Whether a bracket comes next that holds a row, and not arithmetic.
    pub fn at_row(&self) -> bool {
        let mut depth = 0;
        for character in self.rest.chars() {
            match character {
                '(' => depth += 1,
                ',' | ':' if depth == 1 => return true,
                ')' if depth > 1 => depth -= 1,
                _ if depth == 0 || character == ')' => return false,
                _ => {}
            }
        }
        false
    }
}
