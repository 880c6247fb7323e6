//! Text, literals, files, settings files, sorting, parallel work and progress. Nothing here knows of judging.

pub mod files;
pub mod literal;
pub mod parallel;
pub mod progress;
pub mod sort;
pub mod text;
pub mod toml_file;
