//! Parses single values, choices and rows.

use super::lexer::Parsed;
use super::{Context, Parser};
use crate::expression::{Expression, Operator, Range};
use crate::shape::{Field, Shape};
use crate::value::MOST_DECIMALS;
use base::literal::Value;
use base::text::quoted;

const DEFAULT_DECIMALS: u32 = 6;

impl Parser<'_> {
    /// A line of the table or a part of a row: what can have a name and a `where`.
    pub fn part(&mut self, name: &str) -> Parsed<Field> {
        let mark = self.names.mark();
        let mut field = self.shape()?;
        self.names.declare(name, &mut field, mark);
        if self.text.eat("where") {
            self.conditions(Some(field.subject().slot))?;
        }
        Ok(field)
    }

    pub fn shape(&mut self) -> Parsed<Field> {
        self.choices(Self::choice)
    }

    pub fn choices(&mut self, choice: fn(&mut Self) -> Parsed<Field>) -> Parsed<Field> {
        let mut choices = Vec::new();
        let mut starts = vec![self.names.slots.len()];
        while choices.is_empty() || self.text.eat("or") {
            let field = choice(self)?;
            if self.text.eat("if") {
                self.guard(field.slot)?;
            }
            choices.push(field);
            starts.push(self.names.slots.len());
        }
        if choices.len() == 1 {
            return Ok(choices.remove(0));
        }
        for (choice, slots) in choices.iter().zip(starts.windows(2)) {
            for slot in &mut self.names.slots[slots[0]..slots[1]] {
                slot.choice.get_or_insert(choice.slot);
            }
        }
        Ok(self.names.field(Shape::Either(choices)))
    }

    /// A shape with the words before and after it that narrow its number or its length.
    fn choice(&mut self) -> Parsed<Field> {
        self.text.go_deeper()?;
        let start = self.text;
        let step = match ["even", "odd"].into_iter().position(|word| self.keyword(word)) {
            Some(rest) => Some((Expression::Constant(2), rest as i128)),
            None if self.keyword("multiple of") => {
                Some((self.sum()?, self.text.expect("in").map(|()| 0)?))
            }
            None => None,
        };
        let is_prime = self.keyword("prime");
        let adjectives = self.text.since(start).trim_end_matches(" in");
        let field = self.plain()?;
        let slot = field.subject().slot;
        if !adjectives.is_empty()
            && !field.shape.is_integer()
            && field.subject().shape.length().is_none()
        {
            return Err(format!("{} goes before a range of integers", quoted(adjectives)));
        }
        if let Some((step, rest)) = step {
            let remainder = self.names.read(slot).binary(Operator::Remainder, step);
            self.require(slot, remainder.binary(Operator::Equal, rest), adjectives);
        }
        if is_prime {
            let number = self.names.read(slot);
            self.require(slot, Expression::IsPrime(number.into()), adjectives);
        }
        while let (start, true) = (self.text, self.text.eat("except")) {
            let other = self.inside(Context::Condition, Self::sum)?;
            if !other.columns().is_empty() {
                return Err(
                    "`except` takes one value; for a list, write `where count(a = x) = 0`".into()
                );
            }
            let own = self.names.read(if let Shape::Text(text) = &field.shape {
                text.word
            } else {
                slot
            });
            self.require(slot, own.binary(Operator::Unequal, other), self.text.since(start));
        }
        Ok(field)
    }

    fn plain(&mut self) -> Parsed<Field> {
        let truth = |value| Shape::Exactly(Value::Bool(value));
        let shape = if let Some(text) = self.text.string() {
            Shape::Exactly(Value::Text(text?.into()))
        } else if let Some(value) =
            [false, true].into_iter().find(|truth| self.text.eat(&truth.to_string()))
        {
            truth(value)
        } else if self.text.eat("bool") {
            Shape::Either([false, true].map(|value| self.names.field(truth(value))).into())
        } else if self.text.eat("float") {
            self.float()?
        } else if self.keyword("one of") {
            self.one_of()?
        } else if self.text.at_row() {
            let mark = self.names.mark();
            let row = self.row(Vec::new())?;
            self.names.close_since(mark);
            row
        } else if self.text.at_group() && self.text.eat("(") {
            return self.shape().and_then(|field| self.text.expect(")").map(|()| field));
        } else if let Some(field) = self.structure()? {
            return Ok(field);
        } else {
            return self.number_or_collection();
        };
        Ok(self.names.field(shape))
    }

    /// The parts in a bracket, after some that are there already. Their names stay visible.
    pub fn row(&mut self, mut parts: Vec<Field>) -> Parsed<Shape> {
        self.text.expect("(")?;
        let mut breaks = Vec::new();
        while !self.text.eat(")") {
            let mut ahead = self.text;
            let name = ahead.name().filter(|_| ahead.eat(":"));
            if name.is_some() {
                self.text = ahead;
            }
            let part = self.part(name.unwrap_or_default())?;
            // A string whose length the row has just given is a line, as a list would be.
            if let Shape::Text(text) = &part.shape
                && parts.iter().any(|earlier| text.length.slots().contains(&earlier.slot))
            {
                breaks.extend([parts.len(), parts.len() + 1]);
            }
            parts.push(part);
            if self.text.eat(";") {
                breaks.push(parts.len());
            } else if !self.text.eat(",") && !self.text.sees(")") {
                return self.text.unexpected("`,` or `)`");
            }
        }
        Ok(Shape::Row { parts, breaks })
    }

    pub fn one_of(&mut self) -> Parsed<Shape> {
        let Some(path) = self.text.path() else {
            return self.text.unexpected("the name of a list (for a choice, write `1 or 2`)");
        };
        let name = self.names.find(path, None)?;
        let item = match &name.field.shape {
            Shape::List(list) => &list.item,
            _ if self.names.depth(&name) > 0 => &name.field,
            _ => return Err(format!("{} is no list to draw from", quoted(path))),
        };
        let like = if let Shape::OneOf { like, .. } = &item.shape { like } else { item };
        let is_simple =
            |field: &Field| field.shape.is_word() || matches!(field.shape, Shape::Text(_));
        if !is_simple(like)
            && (like.shape.parts().is_empty() || !like.shape.parts().iter().all(is_simple))
        {
            return Err(format!(
                "only numbers, strings and rows of them can be drawn, unlike those of {}",
                quoted(path)
            ));
        }
        Ok(Shape::OneOf {
            pool: self.names.column(name.owner, item.slot, true),
            like: like.clone().into(),
        })
    }

    fn float(&mut self) -> Parsed<Shape> {
        let low = self.float_bound()?;
        self.text.expect("..")?;
        let high = self.float_bound()?;
        let mut decimals = DEFAULT_DECIMALS.max(low.1).max(high.1);
        if self.text.eat("with") {
            let least = i128::from(low.1.max(high.1).max(1));
            decimals = match self.text.number() {
                Some(Ok((count, 0))) if (least..=MOST_DECIMALS.into()).contains(&count) => {
                    count as u32
                }
                _ => {
                    return Err(format!(
                        "expected from {least} to {MOST_DECIMALS} decimals after `with`"
                    ));
                }
            };
            if !self.text.eat("decimal") {
                self.text.expect("decimals")?;
            }
        }
        let in_units = |(bound, own): (Expression, u32)| {
            bound.binary(Operator::Multiply, 10i128.pow(decimals - own))
        };
        Ok(Shape::Number {
            range: self.checked(Range::new(in_units(low), in_units(high)))?,
            decimals,
        })
    }

    /// A bound in units of its own last decimal, and how many decimals it has.
    fn float_bound(&mut self) -> Parsed<(Expression, u32)> {
        let mut ahead = self.text;
        let sign = if ahead.eat("-") { -1 } else { 1 };
        let named =
            |name| self.names.find(name, None).ok().filter(|name| self.names.depth(name) == 0);
        let (bound, decimals) =
            match (ahead.number(), ahead.name().and_then(named).map(|name| name.field)) {
                (
                    None,
                    Some(Field { slot, shape: Shape::Number { decimals: own @ 1.., .. }, .. }),
                ) => {
                    self.text = ahead;
                    (self.names.read(slot), own)
                }
                (Some(Ok((digits, own @ 1..))), _) => {
                    self.text.eat("-");
                    self.text.number();
                    (Expression::Constant(digits), own)
                }
                _ => return Ok((self.sum()?, 0)),
            };
        Ok((bound.binary(Operator::Multiply, sign), decimals))
    }
}
