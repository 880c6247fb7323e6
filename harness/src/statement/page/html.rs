//! The visible text and the tables of HTML, in one pass. It builds no tree, because a README mixes
//! tags with Markdown and a statement leaves `<` unescaped.

use super::Rows;
use crate::base::text::regex;
use std::mem::take;

pub const BLOCKS: [&str; 11] =
    ["p", "pre", "div", "li", "ul", "ol", "hr", "section", "blockquote", "title", "button"];
pub const HIDDEN: [&str; 4] = ["script", "style", "svg", "noscript"];

pub enum Piece {
    Text(String),
    Table(Rows),
}

/// Tags that are only quoted, in an example about HTML, do not count.
pub fn is_html(text: &str) -> bool {
    let opening = regex!(r"(?i)^\s*<(!doctype|html|meta|p|pre|div|table|h\d|[uo]l|strong|b)[\s>]");
    ["</td>", "</pre>", "</strong>"].iter().any(|tag| text.contains(tag))
        || text.contains("</") && text.lines().any(|line| opening.is_match(line))
}

#[derive(Default)]
struct Page {
    pieces: Vec<Piece>,
    /// Since the last table, or the start of the cell.
    text: String,
    table: Option<Rows>,
    in_cell: bool,
    /// A page that scripts fill in has its statement only here.
    summary: Option<String>,
}

pub fn pieces(html: &str) -> Vec<Piece> {
    let (mut page, lower, mut at) = (Page::default(), html.to_ascii_lowercase(), 0);
    while let Some(start) = lower[at..].find('<').map(|found| at + found) {
        page.write(&html[at..start]);
        let past =
            |end: &str| lower[start..].find(end).map_or(html.len(), |it| start + it + end.len());
        at = if lower[start..].starts_with("<!--") {
            past("-->")
        } else if let Some((name, length)) = tag(&lower[start..]) {
            let whole = &html[start..start + length];
            page.tag(name, whole);
            let hides = HIDDEN.contains(&name) && !whole.ends_with("/>");
            if hides { past(&format!("</{name}>")) } else { start + length }
        } else {
            page.text.push('<');
            start + 1
        };
    }
    page.write(&html[at..]);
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

/// The name, with the `/` of a closing tag, and the length of the tag that a text starts with.
/// A tag never holds a `<`, which is what keeps the whole pass linear.
pub fn tag(text: &str) -> Option<(&str, usize)> {
    let inside = text[1..].split('<').next()?;
    let bare = inside.strip_prefix(['/', '!']).unwrap_or(inside);
    let rest = bare.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '-');
    let is_named = bare.starts_with(|it: char| it.is_ascii_alphabetic());
    if !is_named || !rest.starts_with(|it: char| it.is_whitespace() || "/>".contains(it)) {
        return None;
    }
    let mut is_quoted = false;
    let end = inside.find(|character| {
        is_quoted ^= character == '"';
        character == '>' && !is_quoted
    })?;
    Some((&inside[..inside.len() - rest.len()], end + 2))
}

impl Page {
    fn write(&mut self, html: &str) {
        self.text += &html_escape::decode_html_entities(html).replace('\u{a0}', " ");
    }

    fn tag(&mut self, name: &str, whole: &str) {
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
            "meta" if whole.contains("name=\"description\"") => {
                let content = regex!(r#"content="([^"]*Output[^"]*)""#).captures(whole);
                self.summary = content.map(|it| html_escape::decode_html_entities(&it[1]).into());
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
