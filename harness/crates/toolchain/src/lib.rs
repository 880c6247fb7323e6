//! Languages, drivers, builds and their cache.

pub mod build;
pub mod language;
#[cfg(test)]
mod properties;
