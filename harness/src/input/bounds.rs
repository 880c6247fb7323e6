//! Parses the numeric part of the notation: ranges, and the arithmetic in their bounds.

use super::expression::{Expression, Operator, Range};
use super::lexer::Parsed;
use super::names::Kind;
use super::notation::Parser;
use super::shape::Shape;

const DEFAULT_DECIMALS: u32 = 6;

impl Parser<'_> {
    pub fn float(&mut self) -> Parsed<Shape> {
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

    pub fn range(&mut self) -> Parsed<Range> {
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
