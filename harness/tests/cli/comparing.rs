use crate::support::{ADD, Folder};
use serde_json::Value;

/// Sums 1..=n in about `n * work` steps, and is off by `error`.
fn summing(work: u32, error: u32) -> String {
    format!(
        "pub fn solution(n: u64) -> u64 {{ for i in 0..n * {work} {{ std::hint::black_box(i); }} n * (n + 1) / 2 + {error} }}"
    )
}

fn entry(document: &Value, name: &str) -> Value {
    document["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["solution"] == name)
        .unwrap()
        .clone()
}

#[test]
fn a_wrong_solution_is_never_the_winner() {
    let folder = Folder::new();
    folder
        .write("wrong.rs", summing(0, 1))
        .write("quick.rs", summing(1, 0))
        .write("slow.rs", summing(1000, 0))
        .case("1", "1000", "500500");
    let document = folder.json("compare . --duration 200ms").exits(1).value();
    assert_eq!(
        (&document["agree"], &entry(&document, "quick")["relative"]),
        (&false.into(), &1.0.into())
    );
    assert_eq!(
        ["wrong", "quick", "slow"].map(|name| entry(&document, name)["fastest"] == true),
        [false, true, false]
    );

    let run = folder.run("compare . --duration 200ms");
    run.says("work  quick  slow  wrong\n1     AC     AC    WA")
        .says("they disagree on 1")
        .says("WA, so not ranked");
    folder
        .run("compare . quick slow --duration 100ms --format markdown --color always")
        .exits(0)
        .says("| 1 case | AC | AC |")
        .omits("\x1b");
}

#[test]
fn solutions_can_disagree_without_an_expected_file() {
    let folder = Folder::new();
    folder.write("1.in", "1 2").write("2.in", "3");
    let line = "compare . --command cat --command 'tr -d \" \"' --duration 50ms";
    assert_eq!(
        folder.json(line).exits(1).value()["disagreements"],
        serde_json::json!([{"case": "1", "groups": [["cat"], ["tr -d \" \""]]}])
    );
    assert_eq!(folder.json(&format!("{line} --case 2")).exits(0).value()["agree"], true);
}

#[test]
fn a_function_that_keeps_state_is_timed_in_fresh_processes() {
    let folder = Folder::new();
    folder.write("clean.rs", ADD).case("1", "1 2", "3");
    folder.write("stateful.rs", "static mut SUM: i64 = 0; fn solution(a: i64, b: i64) -> i64 { unsafe { SUM += a + b; SUM } }");
    let document = folder.json("compare . --duration 100ms").exits(0).value();
    assert_eq!(entry(&document, "stateful")["fresh_processes"], true);

    let remembers = "fn solution(a: i64, b: i64) -> i64 { static SUM: std::sync::OnceLock<i64> = std::sync::OnceLock::new(); \
        *SUM.get_or_init(|| { std::thread::sleep(std::time::Duration::from_millis(5)); a + b }) }";
    let document =
        folder.write("stateful.rs", remembers).json("compare . --duration 100ms").exits(0).value();
    assert_eq!(entry(&document, "stateful")["fresh_processes"], true);
}

#[test]
fn scale_runs_up_to_the_largest_legal_input() {
    let folder = Folder::new();
    folder
        .write("a.rs", "fn solution(a: Vec<i64>) -> i64 { a.iter().sum() }")
        .case("1", "[1]", "1");
    folder.run("compare . --scale").exits(2).says("needs an [input] table");
    folder.write("problem.toml", "[input]\na = '1..5000 of 0..9'");
    let scale = folder.json("compare . --scale --duration 200ms").exits(0).value()["scale"].clone();
    let curve = entry(&scale, "a");
    assert_eq!(
        (&curve["points"][7]["size"], &curve["largest_measured"]),
        (&5000.into(), &true.into())
    );
    folder.run("compare . --scale --duration 200ms").says("at n = 5,000, limit 5 s").says("└──");

    folder.write("cheat.rs", "fn solution(a: Vec<i64>) -> i64 { a[0] }");
    folder.write("problem.toml", "reference = 'a'\n[input]\na = '1..5000 of 1..9'");
    let document = folder.json("compare . --scale --duration 200ms").exits(1).value();
    assert_eq!(
        (&document["agree"], &entry(&document, "a")["fastest"]),
        (&false.into(), &true.into())
    );
}

#[test]
fn a_clean_function_stays_warm_even_if_its_order_varies() {
    let folder = Folder::new();
    let items = "a.into_iter().collect::<std::collections::HashSet<_>>().into_iter().collect()";
    folder.write("a.rs", format!("fn solution(a: Vec<u8>) -> Vec<u8> {{ {items} }}"));
    let numbers = format!("{:?}", (0..20).collect::<Vec<_>>());
    let run =
        folder.case("1", &numbers, &numbers).json("compare . --check unordered --duration 100ms");
    assert_eq!(entry(&run.exits(0).value(), "a")["fresh_processes"], false);
}

#[test]
fn two_of_four_are_no_majority_but_the_reference_is() {
    let folder = Folder::new();
    folder.write("1.in", "").write("a.rs", "fn main() { println!(\"a\") }");
    let line =
        "compare . a --command 'echo b' --command 'echo  b' --command 'echo c' --duration 50ms";
    let winners = || {
        let document = folder.json(line).exits(1).value();
        let all = document["solutions"].as_array().unwrap().iter();
        all.filter(|it| it["fastest"] == true).map(|it| it["solution"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(winners(), [""; 0]);
    folder.write("problem.toml", "reference = 'a'");
    assert_eq!(winners(), ["a"]);
}

#[test]
fn scale_tells_a_square_from_a_line() {
    let folder = Folder::new();
    let walks = |times: &str| {
        format!(
            "fn solution(a: Vec<u8>) -> u8 {{ for _ in 0..{times} {{ for x in &a {{ std::hint::black_box(x); }} }} 0 }}"
        )
    };
    folder
        .write("line.rs", walks("200"))
        .write("square.rs", walks("a.len()"))
        .case("1", "[1]", "0");
    folder.write("problem.toml", "[input]\na = '1..1000 of 0..9'");
    let scale = folder.json("compare . --scale --duration 600ms").exits(0).value()["scale"].clone();
    // The fit spans sizes eight times apart, so noise would have to be threefold to move it this far.
    let exponents =
        ["line", "square"].map(|name| entry(&scale, name)["exponent"].as_f64().unwrap());
    assert_eq!(exponents.map(f64::round), [1.0, 2.0], "{exponents:?}");
}
