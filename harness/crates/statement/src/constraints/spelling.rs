//! Mathematics as pages and TeX write it, to one plain spelling.

use base::text::regex;
use regex_lite::Captures;

const SIGNS: [(&str, &[&str]); 12] = [
    ("<=", &[r"\leqslant", r"\leqq", r"\leq", "≤", "≦", "⩽", "=<"]),
    (">=", &[r"\geqslant", r"\geqq", r"\geq", "≥", "≧", "⩾"]),
    ("!=", &[r"\neq", "≠"]),
    ("<", &[r"\lt", "＜"]),
    (">", &[r"\gt", "＞"]),
    ("*", &[r"\times", "×", "⋅", "·", "∗"]),
    ("...", &[r"\ldots", r"\cdots", r"\dots", r"\vdots", "…", "‥", "⋯", "⋮", "・・・"]),
    ("-", &["−", "–"]),
    ("'", &["‘", "’"]),
    ("\"", &["“", "”"]),
    (" ", &["\u{3000}", "\t", r"\ ", r"\quad"]),
    ("", &["`", r"\(", r"\)", r"\left", r"\right", r"\,", "{,}"]),
];

/// A browser copies typeset mathematics with each index and exponent on a line of its own.
pub fn rejoined(text: &str) -> String {
    if text.len() > 1 << 16 || text.contains("</") {
        return text.into();
    }
    let text =
        regex!("(\\w) ?\r?\n([\\w,+−-]{1,9})\r?\n\u{200b}\r?\n ").replace_all(text, "${1}_{$2}");
    regex!("(\\b10|\\b2) \r?\n(\\d{1,2})\r?\n ").replace_all(&text, "$1^$2").into()
}

pub fn plain(text: &str) -> String {
    let mut text = regex!(r"^\s*([-*•·]\s+|•)").replace(text, "").into_owned();
    for (plain, spellings) in SIGNS {
        text = spellings.iter().fold(text, |text, spelling| text.replace(spelling, plain));
    }
    let commands = regex!(r"\\(le|ge|ne|cdot|mathrm|text|rm|min|max)(?:\b|(\d))|\*\*(\D|$)");
    let text = commands.replace_all(&text, |found: &Captures| {
        let after = found.get(2).or(found.get(3)).map_or("", |group| group.as_str());
        let plain = match found.get(1).map_or("", |group| group.as_str()) {
            "le" => "<=",
            "ge" => ">=",
            "ne" => "!=",
            "cdot" => "*",
            function @ ("min" | "max") => function,
            _ => "",
        };
        format!("{plain}{after}")
    });
    let text = regex!("[⁰¹²³⁴-⁹]+").replace_all(&text, |found: &Captures| {
        let digit = |raised| {
            "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == raised).unwrap_or(0).to_string()
        };
        format!("^{}", found[0].chars().map(digit).collect::<String>())
    });
    // A dollar sign in quotes is a letter of an alphabet.
    let text = regex!(r#"('\$'|"[^"\s]*")|\$"#).replace_all(&text, "$1");
    let text = regex!(r"\^(\s|$)").replace_all(&text, "$1");
    let text = regex!(r"_\{([a-z]+|\w)\}").replace_all(&text, "_$1");
    regex!(r"  +").replace_all(text.trim(), " ").into()
}

/// Copied text loses its superscripts, so that `10^5` comes as `105`. Nobody means such a bound.
pub fn with_powers(line: &str, found: &mut Vec<(String, String)>) -> String {
    let flattened =
        regex!(r#"(^|[^\w.,'"])(?:(10)([2-9]|1[0-8])|(2)(1[56]|20|3[012]|53|6[0-4]))\b"#);
    let restore = |parts: &Captures| {
        let group =
            |at: usize| parts.get(at).or(parts.get(at + 2)).map_or("", |group| group.as_str());
        let pair = (format!("{}{}", group(2), group(3)), format!("{}^{}", group(2), group(3)));
        let text = format!("{}{}", &parts[1], pair.1);
        found.extend((!found.contains(&pair)).then_some(pair));
        text
    };
    flattened.replace_all(line, restore).into()
}
