use crate::stressing::sum;
use crate::support::{Folder, Run};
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
    run.says("work  right  stops_after_two\n1     AC     WA")
        .says("they disagree on 1")
        .says("WA, so not ranked");
    compare(&folder, &all[1..], "--duration 50ms --format markdown --color always")
        .exits(0)
        .says("| 1 case | AC | AC |")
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
    scale(&["right"], "human").exits(0).says("at n = 5,000, limit 5 s").says("└──");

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
    // Optimised, so that a call is too short to be interrupted on a loaded machine.
    let (folder, names) = (Folder::with_default_flags(), [SLOW, "takes_a_square_of_steps"]);
    folder.case("1", "[1]", "1").write("problem.toml", "[input]\na = '1..1000 of 0..9'");
    let run = compare(&folder, &names, "--scale --duration 600ms --format json");
    let scale = run.exits(0).value()["scale"].clone();
    // They take turns, so a machine whose speed drifts moves both alike.
    let [line, square] = names.map(|name| entry(&scale, name)["exponent"].as_f64().unwrap());
    assert!(line > 0.25 && (square - line).round() == 1.0, "{line} and {square}");
}
