//! The visible text and the tables of HTML.

use super::Rows;
use super::characters::normalised;
use super::tags::{self, BLOCKS, HtmlToken};
use html5gum::StartTag;
use std::mem::take;

pub enum Piece {
    Text(String),
    Table(Rows),
}

#[derive(Default)]
struct Page {
    pieces: Vec<Piece>,
    /// The text since the last table, or since the start of the cell.
    text: String,
    table: Option<Rows>,
    in_cell: bool,
    /// The page's `<meta>` description. A page that scripts fill in has its statement only there.
    summary: Option<String>,
}

pub fn pieces(html: &str) -> Vec<Piece> {
    let mut page = Page::default();
    tags::scan(html, &[], |token| match token {
        HtmlToken::Text(text) => page.text += &normalised(text),
        HtmlToken::Tag { name, start } => page.tag(name, start),
    });
    page.end_table();
    page.pieces.push(Piece::Text(page.text));
    let shows_examples = |piece: &Piece| match piece {
        Piece::Text(text) => text.contains("Output"),
        Piece::Table(_) => true,
    };
    match page.summary {
        Some(summary) if !page.pieces.iter().any(shows_examples) => vec![Piece::Text(summary)],
        _ => page.pieces,
    }
}

impl Page {
    fn tag(&mut self, name: &str, start: Option<&StartTag<()>>) {
        match name {
            "table" => {
                self.end_table();
                self.pieces.push(Piece::Text(take(&mut self.text)));
                self.table = Some(Rows::new());
            }
            "/table" => self.end_table(),
            // A closing tag is optional in a table, so a row or a cell runs to the next one.
            "tr" | "td" | "th" | "/tr" | "/td" | "/th" if self.table.is_some() => {
                self.end_cell();
                self.in_cell = name == "td" || name == "th";
                if let Some(rows) = &mut self.table
                    && (name == "tr" || rows.is_empty())
                {
                    rows.push(Vec::new());
                }
            }
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" if !self.in_cell => self.text += "\n# ",
            "/h1" | "/h2" | "/h3" | "/h4" | "/h5" | "/h6" | "br" => self.text.push('\n'),
            "sup" => self.text.push('^'),
            "meta" => {
                let attribute = |name| start.and_then(|tag| tags::attribute(tag, name));
                if attribute("name").is_some_and(|name| name == "description") {
                    self.summary = attribute("content").filter(|text| text.contains("Output"));
                }
            }
            _ if BLOCKS.contains(&name.trim_start_matches('/')) => self.text.push('\n'),
            _ => {}
        }
    }

    fn end_cell(&mut self) {
        let text = take(&mut self.text);
        if take(&mut self.in_cell)
            && let Some(row) = self.table.as_mut().and_then(|rows| rows.last_mut())
        {
            row.push(text.trim().into());
        }
    }

    fn end_table(&mut self) {
        if self.table.is_some() {
            self.end_cell();
        }
        self.pieces.extend(self.table.take().map(Piece::Table));
    }
}
