//! Finds the table of examples among a document's tables: HTML, Markdown or tab-separated.

use super::table::{self, Rows};
use crate::base::literal;
use crate::base::text::regex;
use anyhow::{Result, bail};

type RowReader = fn(&str) -> Option<Vec<String>>;

enum Part {
    Line(String),
    Table(Rows),
}

pub fn example_tables(text: &str) -> Result<Vec<Rows>> {
    let heading =
        regex!(r"(?i)^[\s#*_\[\]]*(입출력\s*예[제시]?|예제\s*입출력|examples?)[\s#*_\[\]:\d]*$");
    let (mut under_heading, mut others) = (Vec::new(), Vec::new());
    let mut in_examples = false;
    for part in parts(text) {
        match part {
            Part::Table(rows) if in_examples => under_heading.push(rows),
            Part::Table(rows) => others.push(rows),
            // "입출력 예 #1" further down heads an explanation, not more examples.
            Part::Line(line) if heading.is_match(&line) => in_examples |= under_heading.is_empty(),
            Part::Line(line) => {
                let is_next_section = line.starts_with('#') || line.contains("설명");
                in_examples &= under_heading.is_empty() && !is_next_section;
            }
        }
    }
    if !under_heading.is_empty() {
        return Ok(under_heading);
    }
    let count = others.len();
    others.retain(|rows| count == 1 || table::has_result(rows));
    if others.is_empty() && count > 0 {
        bail!(
            "none of the {count} tables follows a heading such as 입출력 예 or has a result column; paste only the examples"
        );
    }
    Ok(others)
}

/// HTML as the lines of text that a browser would show.
pub fn without_markup(text: &str) -> String {
    let is_html = regex!(r"(?i)</(p|pre|div|td|h\d|li|strong)>").is_match(text);
    if is_html {
        visible(&regex!(r"(?i)</(p|pre|div|li|h\d)>").replace_all(text, "\n"))
    } else {
        text.into()
    }
}

fn visible(html: &str) -> String {
    let html = regex!(r"(?i)<br\s*/?>").replace_all(html, "\n");
    let text =
        regex!(r#"</?[a-zA-Z][a-zA-Z0-9]*(?:\s(?:"[^"]*"|[^<>"])*)?/?>"#).replace_all(&html, "");
    html_escape::decode_html_entities(&text).replace('\u{a0}', " ")
}

fn parts(text: &str) -> Vec<Part> {
    let text =
        regex!(r"(?is)<!--.*?-->|<script\b.*?</script>|<style\b.*?</style>").replace_all(text, "");
    let (mut parts, mut end) = (Vec::new(), 0);
    for table in regex!(r"(?is)<table\b.*?</table>").find_iter(&text) {
        let before = regex!(r"(?i)<h\d\b[^>]*>").replace_all(&text[end..table.start()], "\n# ");
        parts.extend(plain_parts(&without_markup(&before)));
        // A closing tag is optional in a table, so a row or a cell runs to the next one.
        let rows = regex!(r"(?i)<tr\b[^>]*>").split(table.as_str()).skip(1);
        let cells = |row| {
            regex!(r"(?i)<t[hd]\b[^>]*>")
                .split(row)
                .skip(1)
                .map(|cell| visible(cell).trim().into())
                .collect()
        };
        parts.push(Part::Table(rows.map(cells).collect()));
        end = table.end();
    }
    parts.extend(plain_parts(&if end > 0 {
        without_markup(&text[end..])
    } else {
        text.into_owned()
    }));
    parts
}

fn plain_parts(text: &str) -> Vec<Part> {
    let lines = unwrapped_lines(text);
    let (mut lines, mut parts) = (&lines[..], Vec::new());
    while let [(first, _), rest @ ..] = lines {
        let words: Vec<String> = first.split_whitespace().map(str::to_owned).collect();
        let (head, mut body, reader): (_, _, RowReader) = if starts_with_rule(rest) {
            (markdown_row(first), &rest[1..], markdown_row)
        } else if first.trim().contains('\t') {
            (tabbed_row(first), rest, tabbed_row)
        } else if words.len() > 1 && words.last().is_some_and(|last| table::is_result(last)) {
            (Some(words), rest, spaced_row)
        } else {
            (None, rest, |_| None)
        };
        let mut rows: Rows = head.into_iter().collect();
        while let [(line, follows_gap), after @ ..] = body
            && !rows.is_empty()
            && !starts_with_rule(after)
            && !line.contains("입출력")
        {
            // A damaged row stays in the table, to be reported. Ending there would lose the rest.
            let looks_like_row = regex!(r#"^\s*([\["]|-?\d)"#).is_match(line)
                || !follows_gap
                    && after.first().is_some_and(|(next, gap)| !gap && next.contains('\t'));
            let Some(row) = reader(line).or_else(|| looks_like_row.then(|| vec![line.clone()]))
            else {
                break;
            };
            if row == rows[0] && table::is_header(&row) || *follows_gap && table::is_header(&row) {
                break;
            }
            rows.push(row);
            body = after;
        }
        let is_table = rows.len() > 1 || first.trim().contains('\t');
        lines = if is_table { body } else { rest };
        parts.push(if is_table { Part::Table(rows) } else { Part::Line(first.trim().into()) });
    }
    parts
}

/// The lines that are not blank, each with whether a blank one came before it. A list that a cell
/// spreads over lines is joined up.
fn unwrapped_lines(text: &str) -> Vec<(String, bool)> {
    let (mut lines, mut follows_gap) = (Vec::<(String, bool)>::new(), false);
    for line in text.lines() {
        let is_open = |last: &str| {
            last.trim_end().ends_with([',', '['])
                && last.matches('[').count() > last.matches(']').count()
        };
        match lines.last_mut() {
            _ if line.trim().is_empty() => follows_gap = true,
            Some((last, _)) if is_open(last) || line.starts_with(']') => {
                last.push_str(line.trim_start_matches(' '))
            }
            _ => lines.push((line.into(), std::mem::take(&mut follows_gap))),
        }
    }
    lines
}

/// The `|---|---|` under a Markdown header.
fn starts_with_rule(lines: &[(String, bool)]) -> bool {
    lines
        .first()
        .is_some_and(|(line, _)| line.contains('|') && regex!(r"^[\s|:]*-[-\s|:]*$").is_match(line))
}

fn tabbed_row(line: &str) -> Option<Vec<String>> {
    line.contains('\t')
        .then(|| line.trim_end_matches('\t').split('\t').map(|cell| cell.trim().into()).collect())
}

/// Some terminals turn pasted tabs into spaces, and then only whole literals mark the cells.
fn spaced_row(line: &str) -> Option<Vec<String>> {
    let cells = match literal::parse_str(line) {
        Ok(values) if !regex!(r"(^|\s)\d{1,3}(,\d{3})+(\s|$)").is_match(line) => {
            values.iter().map(ToString::to_string).collect()
        }
        _ => line.split_whitespace().map(str::to_owned).collect(),
    };
    Some(cells).filter(|_| !line.starts_with('#'))
}

fn markdown_row(line: &str) -> Option<Vec<String>> {
    let inner = line.trim().strip_prefix('|').unwrap_or(line.trim());
    let cell = |found: regex_lite::Captures| {
        let cell = found[1].trim().replace("\\|", "|");
        match cell.strip_prefix('`').and_then(|code| code.strip_suffix('`')) {
            Some(code) => code.trim_matches('`').trim().to_owned(),
            None => {
                let cell = regex!(r"^\*\*(.+)\*\*$").replace(&cell, "$1");
                let cell = regex!(r"(?i)</?code>|<br\s*/?>").replace_all(&cell, "");
                html_escape::decode_html_entities(
                    &regex!(r"\\([\[\]*_#<>~+.!-])").replace_all(&cell, "$1"),
                )
                .into_owned()
            }
        }
    };
    let cells = regex!(r"((?:\\.|[^|\\])*)\|");
    let closed = if inner.ends_with('|') { inner.to_owned() } else { format!("{inner}|") };
    line.contains('|').then(|| cells.captures_iter(&closed).map(cell).collect())
}
