//! `stress` with illegal inputs, without a reference, and beside one that cannot keep up.

use crate::support::{Folder, has};

const SUM: &str = "fn solution(a: Vec<i64>) -> i64 { a.iter().sum() }";
/// Wrong on a list with a 3, and on one with a 7.
const WRONG: &str =
    "fn solution(a: Vec<i64>) -> i64 { a.iter().filter(|x| ![3, 7].contains(x)).sum() }";
/// Never ends in a test's time, but does end.
const HANG: &str = "let now = std::time::Instant::now(); while now.elapsed().as_secs() < 60 {}";

fn problem(config: &str, solution: &str) -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", config).write("mine.rs", solution).write("right.rs", SUM);
    folder
}

fn sum_after(statement: &str) -> String {
    SUM.replace("{ a.iter()", &format!("{{ {statement}; a.iter()"))
}

#[test]
fn a_condition_a_validator_and_the_reference_each_keep_a_counterexample_legal() {
    let (command, table) = (
        "stress mine.rs --against right.rs --seed 1 --iterations 999",
        "[input]\na = '1..9 of 1..9",
    );
    let folder = problem(&format!("{table}'"), WRONG);
    assert_eq!(folder.json(command).exits(1).value()["input"], "[3]\n");

    folder.write("problem.toml", format!("{table} where a != 3'"));
    assert_eq!(folder.json(command).exits(1).value()["input"], "[7]\n");

    let validator =
        "fn main() { assert!(!std::io::read_to_string(std::io::stdin()).unwrap().contains('3')) }";
    folder
        .write("legal.rs", validator)
        .write("problem.toml", format!("validator = 'legal.rs'\n{table}'"));
    assert_eq!(folder.json(command).exits(1).value()["input"], "[7]\n");

    folder
        .write("problem.toml", format!("{table}'"))
        .write("right.rs", sum_after("assert!(!a.contains(&3))"));
    assert_eq!(folder.json(command).exits(1).value()["input"], "[7]\n");
}

#[test]
fn the_share_of_skipped_inputs_is_reported() {
    let folder =
        problem("reference = 'right.rs'\n[input]\na = '1..3 of 1..9 where max(a) > 2'", SUM);
    let run = folder
        .write("right.rs", sum_after("assert!(a[0] != 3)"))
        .run("stress mine.rs --seed 1 --iterations 60");
    run.exits(0).says("% broke a condition and ").says("% were rejected by the reference");

    let run = folder.run("stress mine.rs --validator /bin/false --iterations 5");
    run.exits(2).says("the validator rejected every input");
    folder
        .write("right.rs", sum_after("assert!(a.is_empty())"))
        .run("stress mine.rs --iterations 5")
        .exits(2)
        .says("the reference failed");
}

#[test]
fn without_a_reference_it_finds_a_crash_or_gives_the_slowest_input() {
    let folder = problem("[input]\nn = '1..5000'\na = 'n of 1..9'\ngiven = 'a'", WRONG);
    let run = folder.run("stress mine.rs --iterations 40 -t 30s");
    run.exits(0)
        .says("no crash, TLE or MLE in 40 inputs")
        .says("--against")
        .says(" s, on n = 5,000; a: 5,000 items");

    let run = folder
        .write("mine.rs", sum_after("assert!(a.len() < 5000)"))
        .run("stress mine.rs --iterations 40");
    run.exits(1).says("RE").says("n = 5,000; a: 5,000 items").omits("1, 1, 1");
}

#[test]
fn a_checker_that_needs_no_answer_stands_in_for_the_reference() {
    let checker = "fn main() { let read = |n| std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap(); \
        std::process::exit((read(1) != read(2)).into()) }";
    let folder = Folder::new();
    folder
        .write("problem.toml", "checker = 'check.rs'\n[input]\nn = '1..9'")
        .write("check.rs", checker)
        .case("1", "1\n", "1\n");
    let found =
        folder.json("stress . --command 'tr 4 5' --seed 1 --iterations 500").exits(1).value();
    assert_eq!((&found["input"], &found["expected"]), (&"4\n".into(), &().into()));
    // One that compares with the answer cannot rule alone, and accuses nobody.
    folder
        .write("check.rs", checker.replace("read(1)", "read(3)"))
        .run("stress . --command cat --iterations 9")
        .exits(0);
}

#[test]
fn a_slow_brute_force_is_asked_less_and_larger_inputs_go_on_without_it() {
    let folder = problem("reference = 'right.rs'\n[input]\na = '1..999 of 1..9'", SUM);
    folder.write("right.rs", sum_after(&format!("if a.len() > 200 {{ {HANG} }}")));
    folder
        .run("stress mine.rs --iterations 50")
        .exits(0)
        .says("right could not keep up at about 999 values");
    let run = folder
        .write("mine.rs", sum_after("assert!(a.len() < 999 || a[0] < 9)"))
        .json("stress mine.rs --iterations 50");
    assert_eq!(run.exits(1).value()["verdict"], "RE");
}

#[test]
fn max_size_limits_a_plain_number_beside_a_list() {
    let solution = "fn solution(_: Vec<i64>, k: i64) -> i64 { assert!(k <= 21); k }";
    let folder = problem("[input]\na = '1..99 of 1..10^9'\nk = '1..10^9'", solution);
    folder.run("stress mine.rs --iterations 300 --max-size 20").exits(0);
    folder.run("stress mine.rs --iterations 300").exits(1);
}

#[test]
fn a_generators_own_input_is_shown_beside_the_shrunk_one_and_an_unused_seed_is_noticed() {
    let folder = problem("reference = 'right.rs'\n[input]\na = '1..9 of 1..9'", WRONG);
    folder.write("gen.rs", "fn main() { println!(\"[8, 3, 8]\") }");
    folder
        .run("stress mine.rs --generator gen.rs --iterations 9")
        .exits(1)
        .says("    [3]")
        .says("    [8, 3, 8]");
    folder
        .write("mine.rs", SUM)
        .run("stress mine.rs --generator gen.rs --iterations 9")
        .exits(0)
        .says("the same input for every seed");
}

#[test]
fn an_answer_that_may_be_right_too_is_counted_and_is_no_failure() {
    let folder =
        problem("reference = 'right.rs'\nanswers = 'several'\n[input]\na = '1 of 3'", WRONG);
    folder.run("stress mine.rs --iterations 5").exits(0).says("UNJUDGED").says("on 5 inputs");
}

#[test]
fn a_setting_under_the_table_is_named_as_one() {
    problem("[input]\na = '1..9'\nreference = 'right'", SUM)
        .run("stress mine.rs")
        .exits(2)
        .says("a setting must come before");
}

#[test]
fn trees_and_calls_are_stressed_and_shrunk() {
    if has("python3") {
        let found = |source: &str| {
            let source = crate::support::fixture(&format!("planted/{source}"));
            Folder::new()
                .json(&format!("stress {source} --seed 1 --iterations 9999 --max-size 20 -t 30"))
                .exits(1)
                .value()["input"]
                .to_string()
        };
        assert_eq!(
            found("cache/zero_taken_for_absent.py"),
            r#""[\"LRUCache\", \"put\", \"get\"]\n[[1], [0, 0], [0]]\n""#
        );
        assert_eq!(
            found("search_tree/looks_at_the_parent_only.py").matches(char::is_numeric).count(),
            3
        );
    }
}
