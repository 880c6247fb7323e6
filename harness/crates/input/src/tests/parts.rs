//! The small algorithms, each against brute force or a known count.

use super::{Declaration, Size, Style, declaration};
use crate::order::{self, ItemOrder};
use crate::random::Random;
use fuzz::rounds;
use std::collections::HashSet;

#[test]
fn the_count_of_legal_inputs_is_the_known_one() {
    for (shape, count) in [
        // 4!, the fourth Catalan number, the primes below 1000, and the multisets C(6, 3).
        ("permutation of 1..4", 24),
        ("8 balanced chars of '()'", 14),
        ("prime 1..1000", 168),
        ("3 sorted of 1..4", 20),
        // The compositions of 6 into three parts, C(5, 2).
        ("3 of 1..6 where sum(a) = 6", 10),
        // The three trees and one triangle: 3 * 2! * 2^2 + 3! * 2^3 ways to list their edges.
        ("connected graph on 1..3 with 2..3 edges", 72),
    ] {
        let declaration = declaration(&format!("a = \"{shape}\"")).unwrap();
        assert_eq!(declaration.count(), Some(count), "{shape}");
    }
}

#[test]
fn a_strong_pseudoprime_is_not_taken_for_a_prime() {
    let declaration = declaration("n = 'prime 1..2^63'").unwrap();
    let is_legal = |number: u64| {
        declaration.validate(&declaration.read(&number.to_string(), Style::Stdio).unwrap()).is_ok()
    };
    assert!(is_legal((1 << 61) - 1));
    assert!(!is_legal(151 * 751 * 28_351));
    assert!(!is_legal(149_491 * 747_451 * 34_233_211));
}

#[test]
fn balancing_changes_only_strings_that_do_not_match() {
    let matches = |letters: &[char]| {
        let mut text = String::from_iter(letters).replace('a', "");
        while text.contains("()") || text.contains("[]") {
            text = text.replace("()", "").replace("[]", "");
        }
        text.is_empty()
    };
    let alphabet = ['(', ')', '[', ']', 'a'];
    for mut rng in rounds(2000) {
        let before: Vec<char> =
            (0..rng.usize(..8)).map(|_| rng.choice(alphabet).unwrap()).collect();
        let mut after = before.clone();
        ItemOrder::Balanced.arrange_letters(&mut after, &alphabet);
        assert!(matches(&after), "{before:?} became {after:?}");
        assert_eq!(after == before, matches(&before), "{before:?} became {after:?}");
    }
}

#[test]
fn spreading_makes_numbers_distinct_and_keeps_their_order() {
    for mut rng in rounds(1000) {
        let before: Vec<i128> = (0..rng.usize(..9)).map(|_| rng.i128(-3..9)).collect();
        let mut after = before.clone();
        let fits = order::spread(&mut after, (0..before.len()).collect(), 1, 6).is_some();
        assert_eq!(fits, before.len() <= 6);
        for (one, other) in
            (0..before.len()).flat_map(|one| (0..one).map(move |other| (one, other)))
        {
            let keeps_order = (before[other] <= before[one]) == (after[other] < after[one]);
            assert!(!fits || keeps_order && after[other] != after[one], "{before:?} {after:?}");
        }
        assert!(!fits || after.iter().all(|number| (1..=6).contains(number)), "{after:?}");
    }
}

#[test]
fn a_shuffle_reaches_every_order() {
    let mut random = Random::new(1);
    assert_eq!((0..500).map(|_| random.places(4)).collect::<HashSet<_>>().len(), 24);
}

#[test]
fn every_turn_of_the_largest_size_comes_once_and_in_order() {
    let turns: Vec<u64> = (0..100_000).filter_map(Declaration::large_turn).collect();
    assert!(turns.len() > 100 && turns.iter().copied().eq(0..turns.len() as u64), "{turns:?}");
}

#[test]
fn a_search_keeps_to_the_size_that_it_is_given() {
    let declaration = declaration("a = '1..10^5 of 1..9'").unwrap();
    let size = |index| match declaration.recipe(1, index, Some(5)).size {
        Size::UpTo(size) | Size::Near(size) => size,
    };
    assert_eq!((0..3000).map(size).max(), Some(5));
}
