//! Text, literals, files, settings files and progress. Nothing here knows of judging.

pub mod files;
pub mod literal;
pub mod progress;
pub mod text;
pub mod toml_file;
