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
        .says("| 1 | AC | AC |")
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
