//! HTML, Markdown or copied text as the lines and tables that a reader would see.

mod characters;
mod html;
mod markdown;
mod tags;
#[cfg(test)]
mod tests;
mod text_tables;
mod verbatim;

pub use tags::is_html;
pub use verbatim::{Item, items};

use base::text::regex;

/// A table's cells, row by row, with its header first.
pub type Rows = Vec<Vec<String>>;

pub enum PageBlock {
    /// Never blank. A heading of any markup starts with `#`.
    Line(String),
    Table(Rows),
}

/// Leaves out a Markdown file's front matter.
pub fn blocks(text: &str) -> Vec<PageBlock> {
    let front_matter = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    let is_metadata = |(keys, _): &(&str, &str)| regex!(r"^[a-z_]+:").is_match(keys);
    let text = front_matter.filter(is_metadata).map_or(text, |(_, rest)| rest);
    let mut blocks = Vec::new();
    if !is_html(text) {
        text_tables::read(text, &mut blocks);
        return blocks;
    }
    for piece in html::pieces(text) {
        match piece {
            html::Piece::Text(text) => text_tables::read(&text, &mut blocks),
            html::Piece::Table(rows) => blocks.push(PageBlock::Table(rows)),
        }
    }
    blocks
}
