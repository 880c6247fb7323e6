//! A way in which a right answer may differ from the expected one.

use super::{Mode, Tolerance};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freedom {
    Tolerance(Tolerance),
    Order(Mode),
    LooseQuotes,
    IgnoreCase,
}
