//! Parses the notation that docs/inputs.md describes.

use super::expression::{Expression, Operator, Range};
use super::lexer::{self, Lexer, Parsed};
use super::shape::{Field, Graph, List, Shape};
use crate::literal::Value;
use crate::text::{quoted, words};

const DEFAULT_DECIMALS: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number { decimals: u32 },
    HasLength,
    Other,
}

/// The names in scope, innermost last.
#[derive(Default)]
pub struct Names {
    visible: Vec<(String, usize, Kind)>,
    slots: usize,
}

impl Names {
    pub fn slots(&self) -> usize {
        self.slots
    }

    fn declare(&mut self, name: &str, shape: Shape) -> Field {
        let is_integer = |shape: &Shape| matches!(shape, Shape::Number { decimals: 0, .. });
        let kind = match &shape {
            &Shape::Number { decimals, .. } => Kind::Number { decimals },
            Shape::Either(choices) if choices.iter().all(is_integer) => {
                Kind::Number { decimals: 0 }
            }
            _ if shape.length().is_some() => Kind::HasLength,
            _ => Kind::Other,
        };
        self.visible.push((name.into(), self.slots, kind));
        self.slots += 1;
        Field { name: name.into(), slot: self.slots - 1, shape }
    }

    fn find(&self, name: &str) -> Parsed<(usize, Kind)> {
        let found = self.visible.iter().rev().find(|(known, ..)| known == name);
        found.map(|&(_, slot, kind)| (slot, kind)).ok_or_else(|| {
            let names = self.visible.iter().map(|(known, ..)| known.as_str());
            let words = ["float", "bool", "permutation", "tree", "graph", "len", "min", "max"];
            let known = names.filter(|known| !known.is_empty()).chain(words);
            let near = words::nearest(name, known).map(|near| format!("did you mean `{near}`?"));
            let advice = near.unwrap_or("declare it, or move its line up".into());
            format!("{} is not declared above this; {advice}", quoted(name))
        })
    }
}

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

struct Parser<'a> {
    text: Lexer<'a>,
    names: &'a mut Names,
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
        let (outer, mut fields) = (self.names.visible.len(), Vec::new());
        loop {
            let mut ahead = self.text;
            let name = ahead.name().filter(|_| ahead.eat(":"));
            self.text = if name.is_some() { ahead } else { self.text };
            let shape = self.shape()?;
            fields.push(self.names.declare(name.unwrap_or_default(), shape));
            if !self.text.eat(",") {
                self.names.visible.truncate(outer);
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

    fn float(&mut self) -> Parsed<Shape> {
        let low = self.float_bound()?;
        self.text.expect("..")?;
        let high = self.float_bound()?;
        let mut decimals = DEFAULT_DECIMALS.max(low.1).max(high.1);
        if self.text.eat("with") {
            let least = i128::from(low.1.max(high.1).max(1));
            decimals = match self.text.number() {
                Some(Ok((count, 0))) if (least..=15).contains(&count) => count as u32,
                _ => return Err(format!("expected from {least} to 15 decimals after `with`")),
            };
            if !self.text.eat("decimal") {
                self.text.expect("decimals")?;
            }
        }
        let in_units = |(bound, own): (Expression, u32)| {
            bound.binary(Operator::Multiply, Expression::Constant(10i128.pow(decimals - own)))
        };
        Ok(Shape::Number { range: checked(in_units(low), in_units(high))?, decimals })
    }

    /// A bound in units of its own last decimal, and how many decimals it has.
    fn float_bound(&mut self) -> Parsed<(Expression, u32)> {
        let mut ahead = self.text;
        let sign = if ahead.eat("-") { -1 } else { 1 };
        let named = |name| self.names.find(name).ok();
        let (bound, decimals) = match (ahead.number(), ahead.name().and_then(named)) {
            (None, Some((slot, Kind::Number { decimals: own @ 1.. }))) => {
                self.text = ahead;
                (Expression::Slot(slot), own)
            }
            (Some(Ok((digits, own @ 1..))), _) => {
                self.text.eat("-");
                self.text.number();
                (Expression::Constant(digits), own)
            }
            _ => return Ok((self.sum()?, 0)),
        };
        Ok((bound.binary(Operator::Multiply, Expression::Constant(sign)), decimals))
    }

    fn range(&mut self) -> Parsed<Range> {
        let low = self.sum()?;
        if let Expression::Binary(Operator::Subtract, from, to) = &low
            && let (Expression::Constant(from), Expression::Constant(to)) = (&**from, &**to)
            && from < to
        {
            return Err(format!("`{from}-{to}` is a subtraction; did you mean `{from}..{to}`?"));
        }
        let high = if self.text.eat_any(&["..=", ".."]) { self.sum()? } else { low.clone() };
        checked(low, high)
    }

    fn sum(&mut self) -> Parsed<Expression> {
        self.chain([("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed<Expression> {
        self.chain([("*", Operator::Multiply), ("/", Operator::Divide)], Self::power)
    }

    fn chain(
        &mut self,
        operators: [(&str, Operator); 2],
        operand: fn(&mut Self) -> Parsed<Expression>,
    ) -> Parsed<Expression> {
        let mut left = operand(self)?;
        while let Some((_, operator)) = operators.iter().find(|(mark, _)| self.text.eat(mark)) {
            left = left.binary(*operator, operand(self)?);
        }
        Ok(left)
    }

    fn power(&mut self) -> Parsed<Expression> {
        self.text.go_deeper()?;
        if self.text.eat("-") {
            return Ok(Expression::Constant(-1).binary(Operator::Multiply, self.power()?));
        }
        let base = self.atom()?;
        let raised = self.text.eat_any(&["^", "**"]);
        Ok(if raised { base.binary(Operator::Power, self.power()?) } else { base })
    }

    fn atom(&mut self) -> Parsed<Expression> {
        if let Some(number) = self.text.number() {
            return match number? {
                (number, 0) => Ok(Expression::Constant(number)),
                _ => Err("a bound with decimals needs `float`, as in `float 0.5..2.5`".into()),
            };
        }
        let name = self.text.name();
        if !self.text.eat("(") {
            let Some(name) = name else { return self.text.unexpected("a number or a name") };
            return match self.names.find(name)? {
                (slot, Kind::Number { decimals: 0 }) => Ok(Expression::Slot(slot)),
                (_, Kind::HasLength) => {
                    Err(format!("`{name}` is no number; did you mean `len({name})`?"))
                }
                _ => Err(format!("`{name}` is not an integer")),
            };
        }
        let inside = match name {
            None => self.sum()?,
            Some("len") => match self.text.name().map(|name| self.names.find(name)).transpose()? {
                Some((slot, Kind::HasLength)) => Expression::Slot(slot),
                _ => return Err("`len` takes the name of a list or a string".into()),
            },
            Some(name @ ("min" | "max")) => {
                let (first, ()) = (self.sum()?, self.text.expect(",")?);
                first.binary(if name == "min" { Operator::Min } else { Operator::Max }, self.sum()?)
            }
            Some(other) => return Err(format!("`{other}` is not `len`, `min` or `max`")),
        };
        self.text.expect(")").map(|()| inside)
    }
}

fn checked(low: Expression, high: Expression) -> Parsed<Range> {
    let range = Range { low, high };
    match (range.low.evaluate(&[]), range.high.evaluate(&[])) {
        _ if !range.slots().is_empty() => Ok(range),
        (Some(low), Some(high)) if low <= high => Ok(range),
        (Some(_), Some(_)) => Err("a range is empty; its lower bound comes first".into()),
        _ => Err("a bound divides by zero, or is beyond 10^36".into()),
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
