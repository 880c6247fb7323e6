//! A page as its lines and its preformatted blocks. The blocks keep every space, as samples must.

use super::characters::normalised;
use super::markdown;
use super::tags::{self, BLOCKS, HtmlToken};
use std::mem::take;

/// The tags that end a `<pre>` whose `</pre>` is missing.
const ENDS_PRE: [&str; 6] = ["pre", "p", "/section", "/td", "td", "/body"];

pub enum Item {
    Line(String),
    Verbatim(String),
}

impl Item {
    pub fn line(&self) -> Option<&str> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }
}

pub fn items(text: &str) -> Vec<Item> {
    let mut items = Vec::new();
    match tags::is_html(text) {
        true => read_html(text, &mut items),
        false => read_text(text, &mut items),
    }
    items
}

/// Markdown's fences are its preformatted blocks.
fn read_text(text: &str, items: &mut Vec<Item>) {
    let text = normalised(text);
    let mut read = 0;
    for (range, content) in markdown::fenced_blocks(&text) {
        items.extend(text[read..range.start].lines().map(|line| Item::Line(line.into())));
        items.push(Item::Verbatim(content));
        read = range.end;
    }
    items.extend(text[read..].lines().map(|line| Item::Line(line.into())));
}

fn read_html(page: &str, items: &mut Vec<Item>) {
    let mut text = String::new();
    let mut is_verbatim = false;
    let mut open_divs = 0;
    let mut follows_pre = false;
    let mut follows_opening = false;
    tags::scan(page, &["button"], |token| {
        if is_verbatim && let HtmlToken::Tag { name, .. } = token {
            open_divs += i32::from(name == "div") - i32::from(name == "/div");
            // A block whose `</pre>` is missing ends with what holds it, or where the next part starts.
            let is_cut = open_divs < 0 || is_heading(name) || ENDS_PRE.contains(&name);
            if is_cut || name == "/pre" {
                let block = if is_cut { text.trim_end() } else { &text };
                items.push(Item::Verbatim(normalised(block).into()));
                text.clear();
                is_verbatim = false;
            }
        }
        match token {
            HtmlToken::Text(written) => {
                // As in a browser, a line break right after `<pre>` is not part of the text.
                let shown = written.strip_prefix('\n').filter(|_| follows_pre).unwrap_or(written);
                text += shown;
            }
            HtmlToken::Tag { name: "pre", .. } => {
                read_text(&take(&mut text), items);
                is_verbatim = true;
                open_divs = 0;
            }
            HtmlToken::Tag { name: "/pre", .. } => {}
            // Codeforces has an element for each line, and an empty one for a blank line.
            HtmlToken::Tag { name: "/div" | "/li", .. } if is_verbatim => {
                text.extend((follows_opening || !text.ends_with('\n')).then_some('\n'))
            }
            HtmlToken::Tag { name, .. } => {
                let breaks = name == "br" || !is_verbatim && is_break(name.trim_start_matches('/'));
                text.extend(breaks.then_some('\n'))
            }
        }
        follows_pre = matches!(token, HtmlToken::Tag { name: "pre", .. });
        follows_opening =
            matches!(token, HtmlToken::Tag { start: Some(tag), .. } if !tag.attributes.is_empty());
    });
    match is_verbatim {
        true => items.push(Item::Verbatim(normalised(text.trim_end()).into())),
        false => read_text(&text, items),
    }
}

fn is_heading(name: &str) -> bool {
    ["h1", "h2", "h3", "h4", "h5", "h6"].contains(&name)
}

fn is_break(name: &str) -> bool {
    BLOCKS.contains(&name) || is_heading(name) || ["tr", "td", "th"].contains(&name)
}
