//! A page for one who needs every space: its lines, and its preformatted blocks untouched.

use super::letters::as_seen;
use super::markup::{self, BLOCKS, Mark};
use std::mem::take;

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
    match markup::is_html(text) {
        true => read_html(text, &mut items),
        false => read_text(text, &mut items),
    }
    items
}

/// Markdown's fences are its preformatted blocks.
fn read_text(text: &str, items: &mut Vec<Item>) {
    let mut fenced: Option<String> = None;
    for line in as_seen(text).lines() {
        match (&mut fenced, line.trim_start().starts_with("```")) {
            (None, true) => fenced = Some(String::new()),
            (Some(_), true) => items.extend(fenced.take().map(Item::Verbatim)),
            (Some(block), false) => *block += &format!("{line}\n"),
            (None, false) => items.push(Item::Line(line.into())),
        }
    }
}

fn read_html(page: &str, items: &mut Vec<Item>) {
    let (mut text, mut is_verbatim, mut open_divs) = (String::new(), false, 0);
    let (mut follows_pre, mut follows_opening) = (false, false);
    markup::scan(page, &["button"], |mark| {
        if is_verbatim && let Mark::Tag { name, .. } = mark {
            open_divs += i32::from(name == "div") - i32::from(name == "/div");
            // A block whose `</pre>` is missing ends with what holds it, or where the next part starts.
            let is_cut = open_divs < 0 || is_heading(name) || ENDS_PRE.contains(&name);
            if is_cut || name == "/pre" {
                let block = if is_cut { text.trim_end() } else { &text };
                items.push(Item::Verbatim(as_seen(block).into()));
                (text, is_verbatim) = (String::new(), false);
            }
        }
        match mark {
            Mark::Text(written) => {
                // As in a browser, a line break right after `<pre>` is not part of the text.
                let shown = written.strip_prefix('\n').filter(|_| follows_pre).unwrap_or(written);
                text += &html_escape::decode_html_entities(shown);
            }
            Mark::Tag { name: "pre", .. } => {
                read_text(&take(&mut text), items);
                (is_verbatim, open_divs) = (true, 0);
            }
            Mark::Tag { name: "/pre", .. } => {}
            // Codeforces has an element for each line, and an empty one for a blank line.
            Mark::Tag { name: "/div" | "/li", .. } if is_verbatim => {
                text.extend((follows_opening || !text.ends_with('\n')).then_some('\n'))
            }
            Mark::Tag { name, .. } => {
                let breaks = name == "br" || !is_verbatim && is_break(name.trim_start_matches('/'));
                text.extend(breaks.then_some('\n'))
            }
        }
        follows_pre = matches!(mark, Mark::Tag { name: "pre", .. });
        follows_opening = matches!(mark, Mark::Tag { whole, .. } if whole.ends_with("\">"));
    });
    match is_verbatim {
        true => items.push(Item::Verbatim(as_seen(text.trim_end()).into())),
        false => read_text(&text, items),
    }
}

fn is_heading(name: &str) -> bool {
    ["h1", "h2", "h3", "h4", "h5", "h6"].contains(&name)
}

fn is_break(name: &str) -> bool {
    BLOCKS.contains(&name) || is_heading(name) || ["tr", "td", "th"].contains(&name)
}
