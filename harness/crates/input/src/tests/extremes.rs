//! The worst cases come early in a search.

use super::{Declaration, Style, declaration, searched};
use std::collections::HashSet;

/// The first of a search's largest inputs, in words.
fn largest(table: &str) -> String {
    let declaration = declaration(table).unwrap();
    let made = |index| declaration.make(&declaration.recipe(1, index, None)).unwrap();
    let indices = (0..400).filter(|&index| Declaration::large_turn(index).is_some());
    indices.map(|index| declaration.describe_made(&made(index)).unwrap() + "\n").collect()
}

#[track_caller]
fn includes(table: &str, wanted: &[&str]) {
    let found = largest(table);
    wanted.iter().for_each(|words| assert!(found.contains(words), "no {words:?} in\n{found}"));
}

#[test]
fn the_largest_size_comes_with_values_at_either_bound_and_in_order() {
    let wanted = [
        "all 1\n",
        "all 1,000,000,000,000,000,000",
        "ascending",
        "descending",
        "C++",
        "dict",
        "from 2,147,483,646",
        "to 9,007,199,254,740,994",
    ];
    includes("a = '1..2000 of 1..10^18'", &wanted);
    assert!(largest("a = '1..2000 of 1..9'").lines().all(|it| it.starts_with("a: 2,000 items")));
}

#[test]
fn a_total_goes_to_one_test_or_to_many() {
    let wanted =
        ["t = 1; tests: 1 item, n = 2,000", "t = 100; tests: 100 items, n all 20", "n up to 1,901"];
    includes("t = '1..100'\ntests = 't of (n: 1..2000, n of 1..9) where sum(n) <= 2000'", &wanted);
    let table = "n = '1..2500'\nm = '1..2500 where n*m <= 2500'\ng = 'n x m chars of .#'";
    includes(
        table,
        &["n = 50; m = 50", "n = 2,500; m = 1", "n = 1; m = 2,500", "snaking", "all '#'"],
    );
}

#[test]
fn trees_come_in_every_shape() {
    let wanted = [
        "at most 999 at a vertex",
        "at most 2 at a vertex, weight all 9, a path",
        "caterpillar",
        "broom",
    ];
    includes("n = '1..1000'\nedges = 'tree on 1..n weighted 1..9'", &wanted);
    includes("n = '1..1000'\np = 'for i in 2..n: 1..i-1'", &["a star", "a path", "a binary tree"]);
}

#[test]
fn disjoint_intervals_fill_the_largest_list() {
    let found = largest("a = '1..500 of (l: 0..10^5, r: l..10^5) where l > prev(r)'");
    assert!(found.lines().all(|it| it.starts_with("a: 500 items")), "{found}");
}

#[test]
fn a_plain_number_is_soon_large_and_seldom_repeats() {
    let declaration = declaration("n = '2..10^17'").unwrap();
    let number = |input| declaration.write(input, Style::Stdio).trim().parse().unwrap();
    let numbers: Vec<u64> = searched(&declaration, 1000, usize::MAX).map(number).collect();
    assert!(numbers[..40].iter().any(|&number| number > 1 << 53));
    assert!(HashSet::<u64>::from_iter(numbers).len() > 600);
}
