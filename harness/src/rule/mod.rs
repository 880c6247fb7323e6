//! Checks, checkers and interactors.

pub mod check;
pub mod verdict;
