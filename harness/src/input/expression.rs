//! Integer arithmetic over the values declared earlier.

/// What each name stands for: a number's value, or a list's or a string's length.
pub type Scope = Vec<Option<i128>>;

/// Bounds stay below this, so that the span of any range fits an `i128`.
const LARGEST: i128 = 10i128.pow(36);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Constant(i128),
    Slot(usize),
    Binary(Operator, Box<Expression>, Box<Expression>),
}

impl Expression {
    pub fn binary(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new(self), Box::new(right))
    }

    /// `None` if it needs a value that is not known, divides by zero, or is absurdly large.
    pub fn evaluate(&self, scope: &[Option<i128>]) -> Option<i128> {
        let result = match self {
            Self::Constant(number) => Some(*number),
            Self::Slot(slot) => *scope.get(*slot)?,
            Self::Binary(operator, left, right) => {
                let (left, right) = (left.evaluate(scope)?, right.evaluate(scope)?);
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Subtract => left.checked_sub(right),
                    Operator::Multiply => left.checked_mul(right),
                    Operator::Divide => left.checked_div_euclid(right),
                    Operator::Power => left.checked_pow(right.try_into().ok()?),
                    Operator::Min => Some(left.min(right)),
                    Operator::Max => Some(left.max(right)),
                }
            }
        };
        result.filter(|number| (-LARGEST..=LARGEST).contains(number))
    }

    pub fn slots(&self) -> Vec<usize> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Slot(slot) => vec![*slot],
            Self::Binary(_, left, right) => [left.slots(), right.slots()].concat(),
        }
    }

    /// Gives the one unknown in a growing expression the value that makes it equal `wanted`.
    pub fn solve(&self, wanted: i128, scope: &mut Scope) {
        let Some(unknown) = self.slots().into_iter().find(|&slot| scope[slot].is_none()) else {
            return;
        };
        let (mut low, mut high) = (0, 1 << 40);
        while low < high {
            let middle = (low + high) / 2;
            scope[unknown] = Some(middle);
            match self.evaluate(scope) {
                Some(value) if value < wanted => low = middle + 1,
                _ => high = middle,
            }
        }
        scope[unknown] = Some(low);
    }
}

/// Both ends are included.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Expression,
    pub high: Expression,
}

impl Range {
    /// `None` if it holds no number.
    pub fn bounds(&self, scope: &[Option<i128>]) -> Option<(i128, i128)> {
        Some((self.low.evaluate(scope)?, self.high.evaluate(scope)?))
            .filter(|(low, high)| low <= high)
    }

    /// The bounds of a length, which is never negative and never beyond any memory.
    pub fn lengths(&self, scope: &[Option<i128>]) -> Option<(usize, usize)> {
        let (low, high) = self.bounds(scope)?;
        let (low, high) = (low.max(0), high.min(1 << 48));
        (low <= high).then_some((low as usize, high as usize))
    }

    /// The expression, if the range is a single value.
    pub fn exact(&self) -> Option<&Expression> {
        (self.low == self.high).then_some(&self.low)
    }

    /// How many numbers it holds, plus `more`.
    pub fn count(&self, more: i128) -> Self {
        let span = self.high.clone().binary(Operator::Subtract, self.low.clone());
        let count = span.binary(Operator::Add, Expression::Constant(1 + more));
        Self { low: count.clone(), high: count }
    }

    pub fn slots(&self) -> Vec<usize> {
        [self.low.slots(), self.high.slots()].concat()
    }
}
