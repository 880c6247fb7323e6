//! Text, literals, files, settings files, sorting, parallel work and progress. Nothing here knows of judging.

pub mod files;
pub mod interrupt;
pub mod literal;
pub mod progress;
pub mod signature;
mod style;
pub mod text;
pub mod toml_file;
pub mod verdict;

#[doc(hidden)]
pub use regex_lite;
pub use style::Style;
