//! The checks on examples worked out from their definitions, and on random texts against models.

mod calls;
mod mismatches;
mod models;
