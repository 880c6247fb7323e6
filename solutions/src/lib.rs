//! A folder for each problem, and in it a file for each way of solving it.
//!
//! The judge finds a solution by its file alone. Declaring it here adds it to `cargo test`,
//! clippy and the editor.

pub mod disjoint_sets;
pub mod distancing;
pub mod grid;
pub mod terrain;
