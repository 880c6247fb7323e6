//! Linux and macOS.

pub mod keeper;
mod link;
mod running;
mod system;

pub use running::{Running, Wiring};
pub use system::{allow_more_open_files, signal_in_words, user_id};
