//! A page for one who needs every space: its lines, and its preformatted blocks untouched.

use super::html::{self, BLOCKS, HIDDEN};
use std::mem::take;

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
    match html::is_html(text) {
        true => read_html(text, &mut items),
        false => read_text(text, &mut items),
    }
    items
}

/// Markdown's fences are its preformatted blocks.
fn read_text(text: &str, items: &mut Vec<Item>) {
    let mut fenced: Option<String> = None;
    for line in text.replace('\u{a0}', " ").lines() {
        match (&mut fenced, line.trim_start().starts_with("```")) {
            (None, true) => fenced = Some(String::new()),
            (Some(_), true) => items.extend(fenced.take().map(Item::Verbatim)),
            (Some(block), false) => *block += &format!("{line}\n"),
            (None, false) => items.push(Item::Line(line.into())),
        }
    }
}

fn read_html(page: &str, items: &mut Vec<Item>) {
    let (lower, mut at) = (page.to_ascii_lowercase(), 0);
    let (mut text, mut is_verbatim) = (String::new(), false);
    while let Some(start) = lower[at..].find('<').map(|found| at + found) {
        text += &html_escape::decode_html_entities(&page[at..start]);
        let past =
            |end: &str| lower[start..].find(end).map_or(page.len(), |it| start + it + end.len());
        if lower[start..].starts_with("<!--") {
            at = past("-->");
            continue;
        }
        let Some((name, length)) = html::tag(&lower[start..]) else {
            text.push('<');
            at = start + 1;
            continue;
        };
        at = start + length;
        match name {
            "pre" => {
                read_text(&take(&mut text), items);
                is_verbatim = true;
                // As in a browser, a line break right after the tag is not part of the text.
                at += usize::from(page[at..].starts_with('\n'));
            }
            "/pre" if take(&mut is_verbatim) => {
                items.push(Item::Verbatim(take(&mut text).replace('\u{a0}', " ")))
            }
            "br" => text.push('\n'),
            _ if (HIDDEN.contains(&name) || name == "button") && !page[..at].ends_with("/>") => {
                at = past(&format!("</{name}>"))
            }
            // Codeforces has an element for each line, and an empty one for a blank line.
            "/div" | "/li"
                if is_verbatim && (!text.ends_with('\n') || lower[..start].ends_with("\">")) =>
            {
                text.push('\n')
            }
            _ if is_verbatim => {}
            _ if is_break(name.trim_start_matches('/')) => text.push('\n'),
            _ => {}
        }
    }
    read_text(&(text + &html_escape::decode_html_entities(&page[at..])), items);
}

fn is_break(name: &str) -> bool {
    BLOCKS.contains(&name) || ["h1", "h2", "h3", "h4", "h5", "h6", "tr", "td", "th"].contains(&name)
}
