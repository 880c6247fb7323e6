//! HTML as a series of tags and texts, in one pass. It builds no tree, because a README mixes tags
//! with Markdown and a statement leaves `<` unescaped.

use base::text::regex;

pub const BLOCKS: [&str; 11] =
    ["p", "pre", "div", "li", "ul", "ol", "hr", "section", "blockquote", "title", "button"];
const HIDDEN: [&str; 4] = ["script", "style", "svg", "noscript"];

#[derive(Clone, Copy)]
pub enum Mark<'a> {
    /// Never empty, and with its entities as they were written.
    Text(&'a str),
    /// The name is in lower case, and that of a closing tag starts with `/`.
    Tag { name: &'a str, whole: &'a str },
}

/// Tags that are only quoted, in an example about HTML, do not count.
pub fn is_html(text: &str) -> bool {
    let opening = regex!(r"(?i)^\s*<(!doctype|html|meta|p|pre|div|table|h\d|[uo]l|strong|b)[\s>]");
    ["</td>", "</pre>", "</strong>"].iter().any(|tag| text.contains(tag))
        || text.contains("</") && text.lines().any(|line| opening.is_match(line))
}

/// Leaves out comments, what a browser does not show, and the elements in `also_hidden`.
pub fn scan(html: &str, also_hidden: &[&str], mut each: impl FnMut(Mark)) {
    let (lower, mut at) = (html.to_ascii_lowercase(), 0);
    while at < html.len() {
        let rest = &lower[at..];
        let past = |end: &str| rest.find(end).map_or(rest.len(), |found| found + end.len());
        at += if rest.starts_with("<!--") {
            past("-->")
        } else if let Some((name, length)) = tag(rest) {
            let whole = &html[at..at + length];
            if (HIDDEN.contains(&name) || also_hidden.contains(&name)) && !whole.ends_with("/>") {
                past(&format!("</{name}>"))
            } else {
                each(Mark::Tag { name, whole });
                length
            }
        } else {
            let mut openings = rest.match_indices('<').map(|(found, _)| found);
            let length = openings.find(|&found| found > 0).unwrap_or(rest.len());
            each(Mark::Text(&html[at..at + length]));
            length
        };
    }
}

/// The name, with the `/` of a closing tag, and the length of the tag that a text starts with.
/// A tag never holds a `<`, which is what keeps the whole pass linear.
fn tag(text: &str) -> Option<(&str, usize)> {
    let inside = text.strip_prefix('<')?.split('<').next()?;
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
