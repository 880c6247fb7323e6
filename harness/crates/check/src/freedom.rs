//! A way in which a right answer may differ from the expected one.

use super::{Check, MatchRule, Mode, Tolerance};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freedom {
    Tolerance(Tolerance),
    Order(Mode),
    LooseQuotes,
    IgnoreCase,
}

impl Check {
    /// This check, with one more freedom.
    pub fn allowing(self, freedom: Freedom) -> Self {
        let loosened = |rule: MatchRule| match freedom {
            Freedom::Tolerance(error) => MatchRule { tolerance: Some(error), ..rule },
            Freedom::Order(mode) => MatchRule { sorts_inside: mode.sorts_inside(), ..rule },
            Freedom::LooseQuotes => MatchRule { loose_quotes: true, ..rule },
            Freedom::IgnoreCase => MatchRule { ignore_case: true, ..rule },
        };
        let reorders = matches!(freedom, Freedom::Order(Mode::Unordered | Mode::UnorderedDeep));
        match self {
            Self::Text(rule) if !reorders => Self::Text(loosened(rule)),
            Self::Value(rule) if !reorders => Self::Value(loosened(rule)),
            Self::Text(rule) | Self::UnorderedLines(rule) => Self::UnorderedLines(loosened(rule)),
            Self::Value(rule) | Self::UnorderedItems(rule) => Self::UnorderedItems(loosened(rule)),
        }
    }
}
