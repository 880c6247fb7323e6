//! `stress` ends with the smallest input that shows a mistake, for each kind of input.

use crate::support::{Folder, fixture};

/// `wrong` is a fixture beside a `right.rs`. Gives the input that stress ends with.
#[track_caller]
fn shrunk(declaration: &str, wrong: &str, verdict: &str) -> String {
    let (problem, _) = wrong.rsplit_once('/').unwrap();
    let [wrong, right] =
        [wrong, &format!("{problem}/right")].map(|it| fixture(&format!("{it}.rs")));
    let time = if verdict == "TLE" { "200ms" } else { "30s" };
    let (folder, flags) = (Folder::new(), format!("-t {time} -m 64MB"));
    folder.write("problem.toml", format!("[input]\n{declaration}"));
    let line = format!("stress . -s {wrong} --against {right} --seed 1 --iterations 20000 --save");
    let found = folder.json(&format!("{line} {flags}")).exits(1).value();
    assert_eq!(found["verdict"], verdict);
    // The saved case is within the declaration, and catches the mistake.
    for (source, verdict) in [(right, "AC"), (wrong, verdict)] {
        assert_eq!(folder.json(&format!("-s {source} {flags}")).gives(verdict).err, "");
    }
    found["input"].as_str().unwrap().into()
}

#[test]
fn maximum_subarray_fails_on_one_negative_number() {
    let declaration = "a = '1..10^5 of -10^9..10^9'";
    assert_eq!(shrunk(declaration, "shrinking/subarray/starts_at_zero", "WA"), "[-1]\n");
}

#[test]
fn binary_search_fails_on_a_repeat_in_a_sorted_list() {
    let declaration = "a = '1..1000 sorted of 1..10^6'\nat = '0..len(a)-1'";
    assert_eq!(shrunk(declaration, "shrinking/search/finds_the_last", "WA"), "[1, 1]\n0\n");
}

#[test]
fn bracket_matching_fails_on_a_close_before_an_open() {
    let declaration = "s = \"1..10^5 chars of '()'\"";
    assert_eq!(shrunk(declaration, "shrinking/brackets/only_counts", "WA"), "\")(\"\n");
}

#[test]
fn inversions_of_a_permutation_fail_beyond_neighbours() {
    let declaration = "n = '1..200'\np = 'permutation of 1..n'\ngiven = 'p'";
    let input = shrunk(declaration, "shrinking/inversions/sees_only_neighbours", "WA");
    assert!(["[2, 3, 1]\n", "[3, 1, 2]\n", "[3, 2, 1]\n"].contains(&input.as_str()), "{input}");
}

#[test]
fn a_trees_greatest_degree_fails_at_three_neighbours() {
    let declaration = "n = '1..10^5'\nedges = 'tree on 1..n'";
    let input = shrunk(declaration, "shrinking/degree/stops_at_two", "WA");
    assert!(input.starts_with("4\n") && input.lines().count() == 4, "{input}");
}

#[test]
fn shortest_paths_fail_when_roads_are_taken_as_one_way() {
    let declaration = "n = '2..100'\nm = 'n-1..n*(n-1)/2'\n\
        roads = 'connected graph on 1..n with m edges weighted 1..10^9'\ngiven = 'n m, roads'";
    assert_eq!(shrunk(declaration, "shrinking/roads/goes_one_way", "WA"), "2 1\n2 1 1\n");

    // Vertices that do not matter must go, even from between the first and the last.
    let input = shrunk(declaration, "shrinking/roads/relaxes_once", "WA");
    assert!(input.starts_with("3 2\n"), "{input}");
}

#[test]
fn many_tests_in_one_input_fail_on_a_total_that_is_not_reset() {
    let declaration = "t = '1..10^4'\ntests = 't of (n: 1..2e5, n of 1..10^9)'";
    assert_eq!(shrunk(declaration, "shrinking/totals/never_resets", "WA"), "2\n1\n1\n1\n1\n");
}

#[test]
fn a_grid_walk_crashes_when_rows_and_columns_are_mixed_up() {
    let declaration = "h = '1..50'\nw = '1..50'\ngrid = 'h x w chars of .#'\ngiven = 'grid'";
    let input = shrunk(declaration, "shrinking/grid/takes_the_width_for_the_height", "RE");
    assert_eq!(input, "[\"..\"]\n");
}

#[test]
fn floats_and_choices_are_generated_and_shrunk() {
    let declaration = "x = 'float -100..100 with 2 decimals'\nway = \"'up' or 'down'\"";
    assert_eq!(shrunk(declaration, "shrinking/rounding/truncates", "WA"), "-0.01\n\"down\"\n");
}

#[test]
fn a_hang_and_a_memory_hog_are_caught_and_shrunk() {
    let wrong = "sums/hangs_on_three_and_hogs_on_six";
    assert_eq!(shrunk("a = '1..9 of 1..5'", wrong, "TLE"), "[3]\n");
    assert_eq!(shrunk("a = '1..9 of 4..8'", wrong, "MLE"), "[6]\n");
}

#[test]
fn a_hang_that_the_reference_shares_casts_doubt_on_the_input() {
    let (folder, source) = (Folder::new(), "fn solution(n: i32) -> i32 { while n == 3 {} n }");
    folder.write("problem.toml", "[input]\nn = '1..3'").write("a.rs", source).write("b.rs", source);
    let stress = || folder.run("stress . -s a --against b --seed 1 -t 300ms");
    stress().exits(1).says("TLE").says("the input may be illegal");
    folder.write("b.rs", "fn solution(n: i32) -> i32 { n }");
    stress().exits(1).says("TLE").omits("illegal");
}
