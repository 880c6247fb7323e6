//! Seeded random tests, and what they share. `FUZZ_ROUNDS` multiplies their length, for a long hunt.

use fastrand::Rng;
use regex_lite::Regex;

pub fn rounds(usual: u64) -> impl Iterator<Item = Rng> {
    let factor = std::env::var("FUZZ_ROUNDS").map_or(1, |text| text.parse().unwrap());
    (0..usual * factor).map(Rng::with_seed)
}

/// Splices pieces of the text, and marks that mean something, into the text.
pub fn mutated(text: &str, rng: &mut Rng) -> String {
    let marks = [
        "[",
        "]",
        "(",
        ")",
        ",",
        "\"",
        "'",
        "\\",
        "\\u",
        "\n",
        "\t",
        "|",
        "<td>",
        "</table>",
        "-",
        "..",
        "^",
        "99999999999999999999",
        "0",
        "가",
        "“",
        "\u{a0}",
        " of ",
        "=",
        "e",
    ];
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(1..4) {
        let target = short_run(characters.len(), rng);
        let copied = characters[short_run(characters.len(), rng)].to_vec();
        let piece = if rng.bool() { copied } else { rng.choice(marks).unwrap().chars().collect() };
        characters.splice(target, piece);
    }
    characters.into_iter().collect()
}

/// Drops, repeats and replaces runs of whole words, with runs from the text or from `other`.
pub fn reworded(text: &str, other: &str, rng: &mut Rng) -> String {
    let word = Regex::new(r"(?s)\w+ *|. *").unwrap();
    let words = |text| -> Vec<&str> { word.find_iter(text).map(|word| word.as_str()).collect() };
    let (mut own, others) = (words(text), words(other));
    for _ in 0..rng.usize(1..5) {
        let source = if rng.bool() { &own } else { &others };
        let piece = source[short_run(source.len(), rng)].repeat(rng.usize(..3));
        own.splice(short_run(own.len(), rng), piece);
    }
    own.concat()
}

fn short_run(length: usize, rng: &mut Rng) -> std::ops::Range<usize> {
    let start = rng.usize(..=length);
    start..length.min(start + rng.usize(..6))
}
