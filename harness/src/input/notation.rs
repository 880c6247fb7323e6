//! Parses the shapes of the notation that docs/inputs.md describes.

use super::expression::Range;
use super::lexer::{self, Lexer, Parsed};
use super::names::Names;
use super::shape::{Field, Graph, List, Shape};
use crate::base::literal::Value;

pub fn field(name: &str, text: &str, names: &mut Names) -> Parsed<Field> {
    if !lexer::is_name(name) {
        return Err("a name is one word; to put values on one line, add given = \"n m, ..\"".into());
    }
    if text.contains(['<', '≤']) && !text.contains("chars") && !text.contains(['\'', '"']) {
        return Err("write bounds as a range, such as `1..100`".into());
    }
    let mut parser = Parser { text: Lexer::new(text), names };
    let shape = parser.shape()?;
    if !parser.text.is_empty() {
        return parser.text.unexpected("`..`, `of`, `x`, `chars of`, `or` or the end");
    }
    Ok(names.declare(name, shape))
}

pub struct Parser<'a> {
    pub text: Lexer<'a>,
    pub names: &'a mut Names,
}

impl Parser<'_> {
    fn shape(&mut self) -> Parsed<Shape> {
        let mut choices = vec![self.choice()?];
        while self.text.eat("or") {
            choices.push(self.choice()?);
        }
        Ok(if choices.len() == 1 { choices.remove(0) } else { Shape::Either(choices) })
    }

    fn choice(&mut self) -> Parsed<Shape> {
        self.text.go_deeper()?;
        let truth = |value| Shape::Exactly(Value::Bool(value));
        if let Some(text) = self.text.string() {
            Ok(Shape::Exactly(Value::Text(text?.into())))
        } else if let Some(value) =
            [false, true].into_iter().find(|it| self.text.eat(&it.to_string()))
        {
            Ok(truth(value))
        } else if self.text.eat("bool") {
            Ok(Shape::Either(vec![truth(false), truth(true)]))
        } else if self.text.eat("float") {
            self.float()
        } else if self.text.eat("permutation") {
            self.text.expect("of")?;
            let values = self.range()?;
            Ok(Shape::Permutation { length: values.count(0), values })
        } else if self.text.at_row() {
            self.row()
        } else if let Some(graph) = self.graph()? {
            Ok(Shape::Graph(graph))
        } else {
            let range = self.range()?;
            Ok(self.collection(&range)?.unwrap_or(Shape::Number { range, decimals: 0 }))
        }
    }

    /// What follows a range if that was a length.
    fn collection(&mut self, length: &Range) -> Parsed<Option<Shape>> {
        self.text.go_deeper()?;
        let [distinct, sorted] = self.adjectives(["distinct", "sorted"]);
        let as_lines = self.text.eat_any(&["lines", "line"]);
        let item = if self.text.eat_any(&["x", "×"]) {
            let inner = self.range()?;
            if inner.exact().is_none() {
                return Err("rows joined by `x` share one length, so give it a name on a line \
                            of its own; for rows that differ, write `of` instead of `x`"
                    .into());
            }
            self.collection(&inner)?
                .map_or_else(|| self.text.unexpected("`of` or `chars of`"), Ok)?
        } else if self.text.eat("of") {
            self.shape()?
        } else if distinct || sorted || as_lines {
            return self.text.unexpected("`of`, as in `n sorted of 1..9`,");
        } else if self.text.eat_any(&["chars", "char"]) {
            self.text.expect("of")?;
            let alphabet = alphabet(self.text.characters()?)?;
            return Ok(Some(Shape::Text { length: length.clone(), alphabet }));
        } else {
            return Ok(None);
        };
        let (length, item) = (length.clone(), Box::new(item));
        Ok(Some(Shape::List(List { length, item, distinct, sorted, as_lines })))
    }

    /// Which of some words come next, in any order.
    fn adjectives<const N: usize>(&mut self, words: [&str; N]) -> [bool; N] {
        let mut found = [false; N];
        while let Some(index) = words.iter().position(|word| self.text.eat(word)) {
            found[index] = true;
        }
        found
    }

    fn row(&mut self) -> Parsed<Shape> {
        self.text.expect("(")?;
        let (outer, mut fields) = (self.names.mark(), Vec::new());
        loop {
            let mut ahead = self.text;
            let name = ahead.name().filter(|_| ahead.eat(":"));
            self.text = if name.is_some() { ahead } else { self.text };
            let shape = self.shape()?;
            fields.push(self.names.declare(name.unwrap_or_default(), shape));
            if !self.text.eat(",") {
                self.names.forget_since(outer);
                return self.text.expect(")").map(|()| Shape::Row(fields));
            }
        }
    }

    fn graph(&mut self) -> Parsed<Option<Graph>> {
        let adjectives = self.adjectives(["connected", "directed", "acyclic"]);
        let [connected, directed, acyclic] = adjectives;
        let Some(noun) = ["tree", "graph", "multigraph"].into_iter().find(|it| self.text.eat(it))
        else {
            return if adjectives.contains(&true) {
                self.text.unexpected("`graph`")
            } else {
                Ok(None)
            };
        };
        if acyclic != directed && (acyclic || noun == "tree") {
            return Err("write `tree`, or `directed acyclic graph`".into());
        }
        self.text.expect("on")?;
        let vertices = self.range()?;
        if vertices.exact().is_some() {
            return Err(format!("a {noun} needs the range of its vertices, such as `on 1..n`"));
        }
        let edges = match noun {
            "tree" => vertices.count(-1),
            _ if !self.text.eat("with") => return self.text.unexpected("`with m edges`"),
            _ => self.range().and_then(|count| self.text.expect("edges").map(|()| count))?,
        };
        let weight = if self.text.eat("weighted") { Some(Box::new(self.shape()?)) } else { None };
        let (connected, simple) = (connected || noun == "tree", noun != "multigraph");
        Ok(Some(Graph { vertices, edges, weight, connected, directed, acyclic, simple }))
    }
}

fn alphabet(written: &str) -> Parsed<Vec<char>> {
    let (mut alphabet, mut seen) = (Vec::new(), std::collections::HashSet::new());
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
    }
    if alphabet.is_empty() {
        Err("expected letters after `chars of`, such as a-z".into())
    } else {
        Ok(alphabet)
    }
}
