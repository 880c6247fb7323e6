//! HTML, Markdown or copied text as the lines and tables that a reader would see.

mod grid;
mod html;
mod letters;
mod markup;
mod verbatim;

pub use markup::is_html;
pub use verbatim::{Item, items};

use base::text::regex;

/// The header first.
pub type Rows = Vec<Vec<String>>;

pub enum Block {
    /// Never blank. A heading of any markup starts with `#`.
    Line(String),
    Table(Rows),
}

pub fn blocks(text: &str) -> Vec<Block> {
    let front_matter = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    let is_metadata = |(keys, _): &(&str, &str)| regex!(r"^[a-z_]+:").is_match(keys);
    let text = front_matter.filter(is_metadata).map_or(text, |(_, rest)| rest);
    let mut blocks = Vec::new();
    if !is_html(text) {
        grid::read(text, &mut blocks);
        return blocks;
    }
    for piece in html::pieces(text) {
        match piece {
            html::Piece::Text(text) => grid::read(&text, &mut blocks),
            html::Piece::Table(rows) => blocks.push(Block::Table(rows)),
        }
    }
    blocks
}
