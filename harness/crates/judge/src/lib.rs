//! Runs solutions, and rules on their answers.

pub mod compare;
pub mod rule;
pub mod run;
pub mod suite;
