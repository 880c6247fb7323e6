//! Alphabets and choices: "s consists of lowercase letters", "grid[i][j] is either 0 or 1".

use super::reference::Reference;
use base::text::regex;
use input::draft::{Id, Sketch, ValueKind, in_quotes};
use std::collections::BTreeSet;

/// The words that can stand between the letters of an alphabet, and say nothing.
const FILLER: &str = "a an and and/or or only of the either one following english latin letter \
    letters character characters char chars symbol symbols alphabet alphabets case both any valid \
    single from in range set is string strings with possibly sign signs operator operators \
    bracket brackets curly square non-empty just special ascii words word that can be";

/// The values that a subject names, or every string if it names none.
fn subjects(subject: &str, sketch: &mut Sketch) -> Option<(Vec<Id>, bool)> {
    let is_general =
        regex!(r"(?i)^(input |given |two )?(strings?|words?|input|it|they)$").is_match(subject);
    let Some(references) = Reference::all(subject, sketch) else {
        return is_general.then(|| (sketch.all(|node| node.kind == ValueKind::Text), false));
    };
    if !references.iter().all(|reference| !reference.is_length && reference.at.is_empty()) {
        return None;
    }
    let ids =
        references.iter().flat_map(|reference| &reference.ids).flat_map(|&id| sketch.leaves(id));
    Some((ids.collect(), references.iter().any(|reference| reference.is_letter)))
}

pub fn apply(text: &str, sketch: &mut Sketch) -> Option<()> {
    let sentence = regex!(
        r"(?i)^(?:(?:all|each|every|both|the|of|in|characters|strings|string|elements?|values?|words) )*?(\S+(?:(?:,| and|, and) \S+)*?)(?: (?:will|only|can|must|both|all|each|should))* (consists?|contains?|ha(?:s|ve)|includes?|is|are|be|==?|in) ?(.+)$"
    );
    let starts = std::iter::once(0).chain(text.match_indices(' ').map(|(at, _)| at + 1));
    let lead = regex!(
        r"(?i)^((all|each|every|both|the|of|in|characters?|strings?|elements?|values?|words) )*$"
    );
    let (found, (ids, is_letter)) =
        starts.take_while(|&at| lead.is_match(&text[..at])).find_map(|at| {
            let found = sentence.captures(&text[at..])?;
            subjects(&found[1], sketch).map(|subjects| (found, subjects))
        })?;
    let is_equation = |verb: &str| !regex!(r"^(con|ha|inc)").is_match(verb);
    // `a == 1 or a == 2`
    let rest = found[3].replace(&format!("{} == ", &found[1]), "");
    let (texts, others): (Vec<Id>, Vec<Id>) =
        ids.iter().partition(|&&id| sketch[id].kind == ValueKind::Text);
    let listed = choices(&rest);
    for &id in &texts {
        let is_word = !is_letter && is_equation(&found[2])
            || sketch.depth(id) > 0 && alphabet(&rest).is_none();
        match listed.as_ref().filter(|_| is_word) {
            Some(words) => {
                sketch[id].choices =
                    words.iter().map(|word| in_quotes(word)).collect::<Option<_>>()?
            }
            None => sketch[id].letters = alphabet(&rest)?,
        }
    }
    for &id in others.iter().filter(|_| texts.is_empty()) {
        let mut words = listed.clone()?;
        let mut known = BTreeSet::new();
        words.retain(|word| known.insert(word.clone()));
        let is_plain =
            |word: &String| word.parse::<i64>().is_ok() || word == "true" || word == "false";
        sketch[id].choices = words.iter().all(is_plain).then_some(words)?;
    }
    (!ids.is_empty()).then_some(())
}

/// The quoted strings and the words of a text, and for each whether it was quoted.
fn pieces(text: &str) -> Vec<(&str, bool)> {
    let piece = regex!(r#"'(.[^']*)'|"([^"]+)"|(-?\w+(?:[-/]\w+)*|[^\s,.:()\[\]{}])"#);
    let each = piece.captures_iter(text).filter_map(|found| {
        let quoted = found.get(1).or(found.get(2));
        Some((quoted.or(found.get(3))?.as_str(), quoted.is_some()))
    });
    each.collect()
}

fn is_filler(word: &str) -> bool {
    FILLER.split_whitespace().any(|filler| filler.eq_ignore_ascii_case(word))
}

fn choices(text: &str) -> Option<Vec<String>> {
    let mut words = pieces(text);
    words.retain(|(word, is_quoted)| {
        *is_quoted
            || !is_filler(word)
                && !word.starts_with("value")
                && !word.starts_with("integer")
                && !word.starts_with("digit")
    });
    let is_value = |(word, is_quoted): &(&str, bool)| {
        *is_quoted || regex!(r"^(-?\d+|true|false)$").is_match(word)
    };
    // "a digit or '.'" lists more than it quotes.
    let has_class = text.contains("digit") && text.contains(['\'', '"']);
    let is_listing =
        !has_class && words.len() > 1 && words.iter().all(is_value) && !text.contains("range");
    is_listing.then(|| words.iter().map(|(word, _)| word.to_string()).collect())
}

fn alphabet(text: &str) -> Option<BTreeSet<char>> {
    let text = regex!(r"(?i)\b(lower|upper)[- ]?(case)?").replace_all(text, "$1 ");
    let span = regex!(
        r#"(?:range |between )\[?['"]?(\w)['"]?(?:, ?| and | ?- ?)['"]?(\w)\b['"]?\]?|['"]?\b(\w)\b['"]?(?: to | through | ?[-~] ?)['"]?(\w)\b['"]?"#
    );
    let mut letters = BTreeSet::new();
    for found in span.captures_iter(&text) {
        let mut ends = found.iter().skip(1).flatten().filter_map(|end| end.as_str().chars().next());
        letters.extend(ends.next()?..=ends.next()?);
    }
    let rest = span.replace_all(&text, " ");
    let words = pieces(&rest);
    let says = |wanted: &str| words.iter().any(|(word, _)| word.to_lowercase().starts_with(wanted));
    let has_quotes = words.iter().any(|(_, is_quoted)| *is_quoted);
    for (word, is_quoted) in &words {
        let is_known = |range: &str| range.chars().any(|letter| letters.contains(&letter));
        let named: String = match word.to_lowercase().trim_end_matches('s') {
            _ if *is_quoted && word.chars().count() > 1 && word.contains(char::is_alphanumeric) => {
                return None;
            }
            _ if *is_quoted || word.len() == 1 && *word != "a" => word.to_string(),
            "lower" | "small" if !is_known("a") => ('a'..='z').collect(),
            "upper" | "capital" if !is_known("A") => ('A'..='Z').collect(),
            "digit" | "number" | "numeric" if !is_known("123") && !says("0") && !says("1") => {
                ('0'..='9').collect()
            }
            "lower" | "small" | "upper" | "capital" | "digit" | "number" | "numeric" => continue,
            "alphanumeric" => ('a'..='z').chain('A'..='Z').chain('0'..='9').collect(),
            "printable" => (' '..='~').filter(|letter| *letter != '"').collect(),
            "binary" => "01".into(),
            "space" | "whitespace" => " ".into(),
            "parenthese" => "()".into(),
            "comma" => ",".into(),
            "dot" | "period" => ".".into(),
            "underscore" => "_".into(),
            "dashe" | "dash" | "hyphen" | "minu" => "-".into(),
            "plu" => "+".into(),
            "star" | "asterisk" => "*".into(),
            _ if is_filler(word) => continue,
            _ => return None,
        };
        letters.extend(named.chars());
    }
    let means_all = says("english") || says("letters") && !has_quotes;
    if means_all && !letters.iter().any(|letter| letter.is_alphabetic()) {
        letters.extend(('a'..='z').chain('A'..='Z'));
    }
    (!letters.is_empty()).then_some(letters)
}
