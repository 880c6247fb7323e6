//! Parses ranges, and the arithmetic in bounds and conditions.

use super::lexer::Parsed;

use super::{Context, Parser};
use crate::expression::{Expression, Operator, Range};
use crate::scope::{FoldKind, Memory};
use base::literal::Value;
use base::text::{quoted, words};

use crate::value;

const FUNCTIONS: [&str; 15] = [
    "len", "min", "max", "abs", "gcd", "sum", "count", "any", "all", "distinct", "first", "last",
    "prev", "earlier", "prime",
];

impl Parser<'_> {
    pub fn range(&mut self) -> Parsed<Range> {
        if let Some((from, to)) = self.text.dashed_range() {
            return Err(format!("`{from}-{to}` is a subtraction; did you mean `{from}..{to}`?"));
        }
        let low = self.sum()?;
        let high = if self.text.eat_any(&["..=", ".."]) { self.sum()? } else { low.clone() };
        self.checked(Range { low, high })
    }

    pub fn checked(&self, range: Range) -> Parsed<Range> {
        let uses_names =
            [&range.low, &range.high].iter().any(|bound| !self.names.hosts(bound).is_empty());
        match (range.low.constant(), range.high.constant()) {
            _ if uses_names => Ok(range),
            (Some(low), Some(high)) if low <= high => Ok(range),
            (Some(_), Some(_)) => Err("a range is empty; its lower bound comes first".into()),
            _ => Err("a bound divides by zero, or is beyond 10^36".into()),
        }
    }

    pub fn sum(&mut self) -> Parsed<Expression> {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        self.chain(&[("+", Add), ("-", Subtract), ("−", Subtract)], |parser| {
            let operators = [
                ("*", Multiply),
                ("·", Multiply),
                ("⋅", Multiply),
                ("/", Divide),
                ("%", Remainder),
            ];
            parser.chain(&operators, Self::power)
        })
    }

    pub fn chain(
        &mut self,
        operators: &[(&str, Operator)],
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
        if self.text.eat_any(&["-", "−"]) {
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
        if self.context != Context::Bound {
            if let Some(word) = self.text.string() {
                return Ok(value::symbol(&Value::Text(word?.into())).unwrap_or(0).into());
            } else if let Some(truth) = ["false", "true"].iter().position(|word| self.keyword(word))
            {
                return Ok((truth as i128).into());
            }
        }
        let path = self.text.path();
        let has_several = self.text.at_row();
        let inside = match (path, self.text.eat("(")) {
            (None, false) => return self.text.unexpected("a number or a name"),
            (Some(path), false) => return self.named(path),
            (None, true) => self.disjunction()?,
            (Some(function), true) => self.function(function, has_several)?,
        };
        self.text.expect(")").map(|()| inside)
    }

    fn function(&mut self, function: &str, has_several: bool) -> Parsed<Expression> {
        use Operator::{AtMost, Distance, Equal, Gcd, Max, Min};
        let each = |parser: &mut Self| parser.inside(Context::Fold, Self::disjunction);
        let fold = |parser: &mut Self, kind, terms| {
            parser.names.fold(kind, terms).map_err(|fault| format!("in `{function}`, {fault}"))
        };
        Ok(match function {
            "abs" => self.sum()?.binary(Distance, 0),
            "prime" => Expression::IsPrime(self.sum()?.into()),
            "gcd" if has_several => self.chain(&[(",", Gcd)], Self::sum)?,
            "min" if has_several => self.chain(&[(",", Min)], Self::sum)?,
            "max" if has_several => self.chain(&[(",", Max)], Self::sum)?,
            "gcd" => return Err("`gcd` takes two numbers or more".into()),
            "sum" | "min" | "max" => {
                let kind = match function { "sum" => FoldKind::Sum, "min" => FoldKind::Min, _ => FoldKind::Max };
                let term = each(self)?;
                fold(self, kind, vec![term])?
            }
            "count" | "any" | "all" => {
                let test = each(self)?;
                let test = if self.text.eat(",") { test.binary(Equal, each(self)?) } else { test };
                if test.columns().is_empty() {
                    return Err(format!("`{function}` takes a test of a list's items, as in `{function}(grid = 'S')`"));
                }
                let test = self.truth(test)?;
                match function {
                    "all" => fold(self, FoldKind::Sum, vec![test.binary(Equal, 0)])?.binary(Equal, 0),
                    "any" => Expression::Constant(1).binary(AtMost, fold(self, FoldKind::Sum, vec![test])?),
                    _ => fold(self, FoldKind::Sum, vec![test])?,
                }
            }
            "distinct" => {
                let mut terms = Vec::new();
                while terms.is_empty() || self.text.eat(",") {
                    terms.push(self.inside(Context::Condition, Self::sum)?);
                }
                fold(self, FoldKind::Repeats, terms)?.binary(Equal, 0)
            }
            "len" => self.length()?,
            "first" | "last" => {
                let name = self.name()?;
                let count = if name.field.shape.length().is_some() { name.field.slot } else { name.owner };
                let last = self.names.read(count).binary(Operator::Subtract, 1);
                self.item(&name, vec![if function == "last" { last } else { 0.into() }])?
            }
            "prev" | "earlier" if self.context == Context::Bound => {
                return Err(format!("`{function}` belongs in a condition, after `where` or `if`"));
            }
            "prev" => match (self.sum()?, self.names.lists.last().copied()) {
                (Expression::Each(column, 0), _) => Expression::Each(column, 1),
                (Expression::Slot(slot), Some(list)) => Expression::Slot(self.names.memory(list, Memory::Previous(slot))),
                _ => return Err("`prev` takes the name of a list, or of a part of its rows".into()),
            },
            "earlier" => match (self.sum()?.constant(), self.names.lists.last().copied()) {
                (Some(word), Some(list)) => Expression::Slot(self.names.memory(list, Memory::CountOf(word))),
                _ => return Err("`earlier` counts a list's items so far, as in `'pop' if earlier('push') > earlier('pop')`".into()),
            },
            other => return Err(format!("{} is no function; {}", quoted(other), words::suggestion(other, FUNCTIONS))),
        })
    }
}
