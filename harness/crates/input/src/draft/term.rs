//! Arithmetic on the sizes of a sketch, and comparisons of it.

use super::sketch::{Id, Sketch};

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i128),
    /// A decimal or a quoted string, as the notation writes it.
    Literal(String),
    /// A number's value, or a list's or a string's length.
    Size(Id),
    /// A string as a whole, or what a fold runs over.
    Whole(Id),
    /// With indices that count from 1.
    Item(Id, Vec<Term>),
    /// `sum`, `count`, `min` or `max`, over every value of its term.
    Fold(&'static str, Box<Term>),
    Call(&'static str, Vec<Term>),
    Binary(Box<Term>, char, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    Less,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Relation(pub Term, pub Sign, pub Term);

impl Relation {
    /// Each side with the other.
    pub fn sides(&self) -> [(&Term, &Term); 2] {
        [(&self.0, &self.2), (&self.2, &self.0)]
    }

    pub fn ids(&self) -> Vec<Id> {
        [self.0.ids(), self.2.ids()].concat()
    }

    pub fn text(&self, sketch: &Sketch) -> String {
        let sign = ["<", "<=", "=", "!="][self.1 as usize];
        format!("{} {sign} {}", self.0.text(sketch), self.2.text(sketch))
    }
}

impl Term {
    pub fn with(self, operator: char, right: Self) -> Self {
        Self::Binary(self.into(), operator, right.into())
    }

    /// Apart from the number that is added to it at the end, and that number.
    pub fn split(self) -> (Self, i128) {
        match self {
            Self::Binary(base, sign @ ('+' | '-'), last) => match *last {
                Self::Number(last) => {
                    (*base, if sign == '+' { last } else { last.saturating_neg() })
                }
                last => (base.with(sign, last), 0),
            },
            other => (other, 0),
        }
    }

    pub fn plus(self, more: i128) -> Self {
        let (base, more) = match self.split() {
            (Self::Number(number), own) => {
                return Self::Number(number.saturating_add(own).saturating_add(more));
            }
            (base, own) => (base, own.saturating_add(more)),
        };
        match more {
            0 => base,
            1.. => base.with('+', Self::Number(more)),
            _ => base.with('-', Self::Number(more.saturating_neg())),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        let Self::Binary(left, operator, right) = self else {
            return if let Self::Number(number) = self { Some(*number) } else { None };
        };
        let (left, right) = (left.constant()?, right.constant()?);
        match operator {
            '+' => left.checked_add(right),
            '-' => left.checked_sub(right),
            '*' => left.checked_mul(right),
            '/' => left.checked_div(right),
            '^' => left.checked_pow(right.try_into().ok()?),
            _ => None,
        }
    }

    pub fn size(&self) -> Option<Id> {
        if let Self::Size(id) = self { Some(*id) } else { None }
    }

    pub fn ids(&self) -> Vec<Id> {
        let all = |terms: &[Self]| terms.iter().flat_map(Self::ids).collect::<Vec<_>>();
        match self {
            Self::Number(_) | Self::Literal(_) => Vec::new(),
            Self::Size(id) | Self::Whole(id) => vec![*id],
            Self::Item(id, indices) => [vec![*id], all(indices)].concat(),
            Self::Fold(_, term) => term.ids(),
            Self::Call(_, terms) => all(terms),
            Self::Binary(left, _, right) => [left.ids(), right.ids()].concat(),
        }
    }

    /// The nodes that must have been declared before it can be a bound.
    pub fn needs(&self, sketch: &Sketch) -> Vec<Id> {
        match self {
            Self::Fold(_, term) => term.ids().into_iter().map(|id| sketch.named(id)).collect(),
            Self::Call(_, terms) => terms.iter().flat_map(|term| term.needs(sketch)).collect(),
            Self::Binary(left, _, right) => [left.needs(sketch), right.needs(sketch)].concat(),
            _ => self.ids(),
        }
    }

    pub fn text(&self, sketch: &Sketch) -> String {
        let name = |id: &Id| &sketch[sketch.named(*id)].name;
        let all = |terms: &[Self]| terms.iter().map(|term| term.text(sketch)).collect::<Vec<_>>();
        match self {
            Self::Number(number) => short(*number),
            Self::Literal(text) => text.clone(),
            Self::Size(id) if sketch[*id].has_length() => {
                format!("len({})", name(id))
            }
            Self::Size(id) | Self::Whole(id) => name(id).clone(),
            Self::Item(id, indices) => format!("{}[{}]", name(id), all(indices).join("][")),
            Self::Fold(function, term) => format!("{function}({})", term.text(sketch)),
            Self::Call(function, terms) => format!("{function}({})", all(terms).join(", ")),
            Self::Binary(left, operator, right) => {
                let side = |term: &Self, least: u8| match term.tightness() < least {
                    true => format!("({})", term.text(sketch)),
                    false => term.text(sketch),
                };
                let own = self.tightness();
                match (&**left, operator) {
                    (Self::Number(0), '-') => format!("-{}", side(right, 1)),
                    _ => {
                        let left = side(left, own + u8::from(*operator == '^'));
                        format!("{left}{operator}{}", side(right, own + 1))
                    }
                }
            }
        }
    }

    fn tightness(&self) -> u8 {
        match self {
            Self::Binary(_, '+' | '-', _) | Self::Number(..0) => 0,
            Self::Binary(_, '^', _) => 2,
            Self::Binary(..) => 1,
            Self::Number(number) if short(*number).contains('^') => 1,
            _ => 3,
        }
    }
}

/// `2*10^5` for 200000.
fn short(number: i128) -> String {
    let digits = number.to_string();
    let lead = digits.trim_end_matches('0');
    match (lead, digits.len() - lead.len()) {
        ("1" | "-1", zeros @ 4..) => format!("{lead}0^{zeros}"),
        (_, zeros @ 5..) => format!("{lead}*10^{zeros}"),
        _ => digits,
    }
}
