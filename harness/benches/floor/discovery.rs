//! Listing many problems in one folder, in each layout.

use crate::bench::{Bench, HARNESS};
use crate::race::median;

const COUNTS: [usize; 2] = [200, 2000];
const ROUNDS: usize = 5;

const PROGRAM: &str = "a, b = map(int, input().split())\nprint(a + b)\n";
const FUNCTION: &str = "class Solution:\n    def add(self, a, b):\n        return a + b\n";
const STATEMENT: &str =
    "<h3>Easy</h3><pre><strong>Input:</strong> a = 1, b = 2\n<strong>Output:</strong> 3</pre>";
const CPH: &str = r#"{"timeLimit":1000,"tests":[{"input":"1 2","output":"3"}]}"#;
const OLYMPIC: &str = r#"[{"test":"1 2","correct_answers":["3"]}]"#;
const LEETGO: &str = "input:\n1\n2\noutput:\n3\n";
const COMPETE: &str = "type: Batch\nmatch: Lines\ncases:\n  - in: 1 2\n    out: 3\n";

/// The name and the text of each of one problem's files, with `#` for the problem's number.
type Files = &'static [(&'static str, &'static str)];

const LAYOUTS: [(&str, Files); 10] = [
    (
        "a project",
        &[("solutions/src/#/a.py", PROGRAM), ("cases/#/1.in", ""), ("cases/#/1.out", "")],
    ),
    ("cases beside the sources", &[("#.py", PROGRAM), ("#_1.in", ""), ("#_1.out", "")]),
    ("cases in tests/NAME", &[("#.py", PROGRAM), ("tests/#/1.in", ""), ("tests/#/1.out", "")]),
    ("a page beside each source", &[("#.py", FUNCTION), ("#.html", STATEMENT)]),
    ("a folder for each", &[("#/a.py", PROGRAM), ("#/test/1.in", ""), ("#/test/1.out", "")]),
    ("LeetHub", &[("#/a.py", FUNCTION), ("#/README.md", STATEMENT)]),
    ("CPH", &[("#.py", PROGRAM), (".cph/.#.py_0.prob", CPH)]),
    ("FastOlympicCoding", &[("#.py", PROGRAM), ("#.py__tests", OLYMPIC)]),
    ("leetgo", &[("#/solution.py", FUNCTION), ("#/question.md", ""), ("#/testcases.txt", LEETGO)]),
    (
        "cargo-compete",
        &[("Cargo.toml", ""), ("src/bin/#.rs", "fn main() {}"), ("testcases/#.yml", COMPETE)],
    ),
];

pub fn list(bench: &Bench) {
    for (index, (name, files)) in LAYOUTS.into_iter().enumerate() {
        let [few, many] = COUNTS.map(|count| {
            let folder = format!("layout-{index}-{count}");
            for number in (1000..).take(count).map(|number: usize| number.to_string()) {
                for (file, text) in files {
                    bench.write(&format!("{folder}/{}", file.replace('#', &number)), text);
                }
            }
            median((0..ROUNDS).map(|_| {
                let (cost, report) = bench.report(&[HARNESS, "list", &folder]);
                assert_eq!(report["problems"].as_array().map(Vec::len), Some(count), "{name}");
                cost.seconds
            }))
        });
        println!(
            "listing 2,000 problems, {name}: {many:.2} s, {:.1} times that of 200",
            many / few
        );
    }
}
