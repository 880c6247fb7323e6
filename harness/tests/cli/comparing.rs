use crate::stressing::sum;
use crate::support::{Folder, Run, has};
use serde_json::Value;

const SLOW: &str = "walks_the_list_200_times";

fn compare(folder: &Folder, sums: &[&str], flags: &str) -> Run {
    let sources: Vec<String> = sums.iter().map(|name| sum(name)).collect();
    folder.run(&format!("compare . {} {flags}", sources.join(" ")))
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

fn winners(run: &Run) -> Vec<Value> {
    let document = run.value();
    let all = document["solutions"].as_array().unwrap().iter();
    all.filter(|it| it["fastest"] == true).map(|it| it["solution"].clone()).collect()
}

#[test]
fn a_wrong_solution_is_never_the_winner() {
    let (folder, all) = (Folder::new(), ["stops_after_two", "right", SLOW]);
    folder.case("1", format!("{:?}", [1; 1000]), "1000");
    let document = compare(&folder, &all, "--duration 200ms --format json").exits(1).value();
    assert_eq!(
        (&document["agree"], &entry(&document, "right")["relative"]),
        (&false.into(), &1.0.into())
    );
    assert_eq!(all.map(|name| entry(&document, name)["fastest"] == true), [false, true, false]);

    let run = compare(&folder, &all[..2], "--duration 50ms");
    run.says("disagree").says("not ranked");
    compare(&folder, &all[1..], "--duration 50ms --format markdown --color always")
        .exits(0)
        .says("| AC |")
        .omits("\x1b");
}

#[cfg(target_os = "linux")]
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
    folder.case("1", "[1, 2]", "3");
    for name in ["keeps_its_total", "remembers_its_answer"] {
        let run = compare(&folder, &["right", name], "--duration 100ms --format json");
        assert_eq!(entry(&run.exits(0).value(), name)["fresh_processes"], true);
    }
}

#[test]
fn scale_runs_up_to_the_largest_legal_input() {
    let folder = Folder::new();
    let scale = |sums: &[&str], format: &str| {
        compare(&folder, sums, &format!("--scale --duration 100ms --format {format}"))
    };
    folder.case("1", "[1]", "1");
    scale(&["right"], "human").exits(2).says("needs an [input] table");
    let settings = format!("reference = '{}'\n[input]\na = '1..5000 of 1..9'", sum("right"));
    folder.write("problem.toml", settings);
    scale(&["right"], "human").exits(0).says("n = 5,000").says("5 s").says("└──");

    let document = scale(&["right", "stops_after_two"], "json").exits(1).value();
    let curve = entry(&document["scale"], "right");
    assert_eq!(
        (&curve["points"][7]["size"], &curve["largest_measured"]),
        (&5000.into(), &true.into())
    );
    assert_eq!(
        (&document["agree"], &entry(&document, "right")["fastest"]),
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

#[cfg(target_os = "linux")]
#[test]
fn without_an_expected_answer_only_the_reference_wins_a_dispute() {
    let folder = Folder::new();
    folder.write("1.in", "").write("a.rs", "fn main() { println!(\"a\") }");
    let line = "compare . a --command 'echo b' --command 'printf b' --duration 50ms";
    assert_eq!(winners(folder.json(line).exits(1)), [""; 0]);
    folder.write("problem.toml", "reference = 'a'");
    assert_eq!(winners(folder.json(line).exits(1)), ["a"]);
}

#[test]
fn an_unjudged_answer_never_wins_and_is_said_to_differ() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("right.py", "def solution(n): return sum(range(n))");
    folder.write("zero.py", "def solution(n): return 0").case("1", "1001", "500500");
    folder.write("problem.toml", "answers = 'several'");
    let line = "compare . --duration 50ms";
    let run = folder.json(line);
    assert_eq!(winners(run.exits(3)), ["right"]);
    assert_eq!(run.value()["agree"], false);
    let run = folder.run(line);
    run.says("differ").says("not ranked").omits("faster");

    // Both pass, and differ only where no answer is expected.
    folder.case("1", "1", "0").write("2.in", "1001");
    assert_eq!(winners(folder.json(line).exits(3)), [""; 0]);
    folder.write("problem.toml", "answers = 'several'\n[input]\nn = '2..2'");
    let scaled = format!("{line} --case 1 --scale");
    assert_eq!(winners(folder.json(&scaled).exits(3)), [""; 0]);
    folder.run(&scaled).says("on generated inputs");

    folder.write("problem.toml", "[expect]\nzero = 'WA'");
    assert_eq!(winners(&folder.json(&format!("{line} right zero --case 1"))), ["right"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_function_with_a_memo_is_never_timed_on_its_hits() {
    let languages = [
        ("python3", "py", "from functools import cache\nMEMO\ndef solution(n): return n", "@cache"),
        ("python3", "py", "def solution(n MEMO): return n", ", seen={}"),
        ("node", "js", "MEMO\nfunction solution(n) { return n }", "const seen = new Map();"),
        (
            "javac",
            "java",
            "class Solution { MEMO int solution(int n) { return n; } }",
            "static int[] seen;",
        ),
        ("g++", "cpp", "int solution(int n) { MEMO return n; }", "static int seen[9];"),
        ("g++", "cpp", "MEMO\nint solution(int n) { return n; }", "int seen[9];"),
        ("rustc", "rs", "MEMO\nfn solution(n: i32) -> i32 { n }", "static mut SEEN: i32 = 0;"),
    ];
    for (tool, extension, source, memo) in languages {
        if !has(tool) {
            continue;
        }
        for (memo, is_fresh) in [("", false), (memo, true)] {
            let folder = Folder::new();
            folder
                .case("1", "1", "1")
                .write(&format!("a.{extension}"), source.replace("MEMO", memo));
            let document = folder.json("compare . --duration 10ms").exits(0).value();
            assert_eq!(
                entry(&document, "a")["fresh_processes"],
                is_fresh,
                "{source} with {memo:?}"
            );
        }
    }
}

/// The loser does a hundred times the winner's work, far more than a busy machine can hide.
#[test]
fn work_counts_whether_it_is_cached_or_done_on_loading() {
    if !has("python3") {
        return;
    }
    for loser in [
        "from functools import cache\n@cache\ndef solution(n): return min(n, sum(range(20_000)))",
        "TABLE = sum(range(10_000_000))\ndef solution(n): return n",
        "class Solution:\n def __init__(self): sum(range(10_000_000))\n def f(self, n): return n",
    ] {
        let folder = Folder::new();
        folder.write("plain.py", "def solution(n): return min(n, sum(range(200)))");
        folder.case("1", "1", "1").write("loser.py", loser);
        assert_eq!(
            winners(folder.json("compare . --duration 100ms").exits(0)),
            ["plain"],
            "{loser}"
        );
    }
}

#[test]
fn scale_tells_a_square_from_a_line() {
    // Optimised, so that a call is too short to be interrupted on a loaded machine.
    let (folder, names) = (Folder::with_default_flags(), [SLOW, "takes_a_square_of_steps"]);
    folder.case("1", "[1]", "1").write("problem.toml", "[input]\na = '1..1000 of 0..9'");
    let run = compare(&folder, &names, "--scale --duration 600ms --format json");
    let scale = run.exits(0).value()["scale"].clone();
    // They take turns, so a machine whose speed drifts moves both alike.
    let [line, square] = names.map(|name| entry(&scale, name)["exponent"].as_f64().unwrap());
    assert!(line > 0.25 && (square - line).round() == 1.0, "{line} and {square}");
}
