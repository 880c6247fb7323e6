//! What the seeded random tests of the other crates share. The product does not link this crate.
//!
//! A test loops over [`rounds`], which gives a generator with a fixed seed for each round, so every
//! run tries the same inputs. `FUZZ_ROUNDS=60` makes each test 60 times as long. [`mutated`] damages
//! a text's characters and [`reworded`] its words, to test that a reader never panics.
//!
//! A way to damage text belongs here once two crates need it. A generator of one crate's own values
//! stays with that crate's tests.

use fastrand::Rng;
use regex_lite::Regex;

/// A generator for each round: the `usual` number of them, times `FUZZ_ROUNDS`.
pub fn rounds(usual: u64) -> impl Iterator<Item = Rng> {
    let factor = std::env::var("FUZZ_ROUNDS")
        .map_or(1, |text| text.parse().expect("FUZZ_ROUNDS must be a whole number"));
    (0..usual * factor).map(Rng::with_seed)
}

/// Replaces a few short runs of the text with other runs of it, or with marks that parsers act on.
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
    let mut own = words(text);
    let others = words(other);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_always_does_the_same_damage_and_most_rounds_do_some() {
        let text = "Given an array nums, return [0, 1].";
        let damaged = || -> Vec<[String; 2]> {
            let both = |mut rng| [mutated(text, &mut rng), reworded(text, "other words", &mut rng)];
            rounds(100).take(100).map(both).collect()
        };
        assert_eq!(damaged(), damaged());
        let intact = damaged().iter().flatten().filter(|result| *result == text).count();
        assert!(intact < 20, "{intact} of 200");
    }

    #[test]
    fn an_empty_text_can_be_damaged() {
        assert!(rounds(20).any(|mut rng| !mutated("", &mut rng).is_empty()));
        assert!(rounds(20).any(|mut rng| !reworded("", "a b", &mut rng).is_empty()));
    }
}
