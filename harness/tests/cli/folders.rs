use crate::support::{Folder, eventually, has};

const SUM: &str = "print(sum(map(int, input().split())))";
const GAP: &str = include_str!("../fixtures/subtracts.py");

fn pairs(folder: &Folder, line: &str) -> Vec<String> {
    let run = folder.json(line);
    let [solutions, cases, verdicts] = ["solution", "case", "verdict"].map(|key| run.column(key));
    (0..cases.len()).map(|at| format!("{} {} {}", solutions[at], cases[at], verdicts[at])).collect()
}

#[test]
fn sources_that_are_numbered_get_cases_and_settings_of_their_own() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    let page = |answer| format!("시간 제한 7 초\n예제 입력 1\n3 1\n예제 출력 1\n{answer}\n");
    folder.write("1000.py", SUM).paste("add 1000.py", &page(4)).exits(0);
    folder.run("list").says("7 s");
    folder.write("1001.py", GAP).run("1001.py").exits(2).says("has no cases");
    folder.run("add 1001.py --input '3 1' --expected 2").exits(0);
    folder.write("1001_brute.py", GAP).write("1002.py", SUM);
    let all = ["1000 sample-1 AC", "1001 case-1 AC", "1001_brute case-1 AC"];
    assert_eq!(pairs(&folder, ""), all);
    assert_eq!(pairs(&folder, "1001"), all[1..]);
    assert_eq!(pairs(&folder, "1001_brute.py"), all[2..]);
    folder.run("").exits(0).says("skipped for having no cases: 1002");
    assert_eq!(folder.run("list").out.matches("7 s").count(), 1);

    folder.write(
        "tests/1001/problem.toml",
        "reference = '1001_brute'\n[input]\na = '1..9'\nb = '1..9'",
    );
    folder.run("list 1001").says("1001_brute (reference)");
}

#[test]
fn a_contests_sources_are_judged_and_watched_on_their_own_cases() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.py", SUM).write("B.py", GAP).write("a_brute.py", SUM);
    folder.case("a_1", "3 1", "4").case("b1", "3 1", "2").case("c_1", "3 1", "3");
    folder.write("c.py", SUM);
    assert_eq!(pairs(&folder, ""), ["a a_1 AC", "a_brute a_1 AC", "B b1 AC", "c c_1 WA"]);
    assert_eq!(pairs(&folder, "b"), ["B b1 AC"]);
    folder.json(". -s a").gives("AC WA WA");
    let watch = folder.start("--watch");
    eventually(|| watch.out().contains("1 failed, 3 passed"));
    folder.write("c.py", "print(3)");
    eventually(|| watch.out().contains("\n4 passed"));

    let folder = Folder::new();
    folder.case("c_1", "3 1", "3").run("new c --lang cpp").exits(0);
    assert!(folder.read("c.cpp").contains("int main"));
}

#[test]
fn solutions_to_one_problem_still_share_its_cases() {
    if !has("python3") {
        return;
    }
    for (names, cases) in [
        (["a", "b"], ["1", "2"]),
        (["a", "b"], ["1", "a_big"]),
        (["bfs", "dfs"], ["bfs_killer", "dfs_killer"]),
        (["sol", "sol_slow"], ["sol_1", "tests/2"]),
        (["s1", "s2"], ["tests/1", "tests/2"]),
    ] {
        let folder = Folder::new();
        names.iter().for_each(|name| _ = folder.write(&format!("{name}.py"), SUM));
        cases.iter().for_each(|name| _ = folder.case(name, "3 1", "4"));
        folder.json("").gives("AC AC AC AC");
    }
}

#[test]
fn a_repository_of_statements_and_sources_is_judged_as_it_is() {
    if !has("python3") {
        return;
    }
    let mut folder = Folder::new();
    let link = "[문제 링크](https://example.invalid)\n";
    let table = "<h5>입출력 예</h5><table><tr><th>a</th><th>result</th></tr><tr><td>2</td><td>4</td></tr></table>";
    let printed =
        "<p>입력 #1</p><pre><code>3 1\n</code></pre><p>출력 #1</p><pre><code>4\n</code></pre>";
    let leetcode = "<h3>Easy</h3><p>Return them in any order.</p><pre><strong>Input:</strong> nums = [1,2]\n<strong>Output:</strong> [1,2]</pre>";
    for (name, statement, source) in [
        ("프로그래머스/1/1. 두 배", format!("{link}{table}"), "def solution(a): return a * 2"),
        ("프로그래머스/1/2. 세 배", format!("{link}{table}"), "def solution(a): return a * 3"),
        ("프로그래머스/0/3. 합", format!("{link}{printed}"), SUM),
        ("0001-copy", leetcode.into(), include_str!("../fixtures/sites/reverses_its_list.py")),
        ("백준/1000", format!("{link}### 입력\n<p>두 수</p>\n### 출력\n<p>합</p>"), SUM),
        ("백준/1001", format!("{link}### 입력\n<pre>A</pre>\n### 출력\n<pre>B</pre>"), SUM),
        ("tools", table.into(), "def solution(a): open('ran', 'w')"),
    ] {
        folder
            .write(&format!("{name}/README.md"), statement)
            .write(&format!("{name}/x.py"), source);
    }
    let before = folder.files("");
    let run = folder.json("");
    run.exits(1).gives("AC AC AC WA").says("found 4 problems").says("1000 and 1001");
    assert_eq!((run.err.lines().count(), folder.files("")), (1, before));
    folder.json(&folder.run("").offered("rerun: harness ")).gives("WA");

    folder.path.push("프로그래머스/1/1. 두 배");
    folder.json("").gives("AC").says("judging on 1 example from README.md");
    folder.run("add . --input 3 --expected 7");
    folder.json("x.py").gives("AC WA");
    folder.run("add . README.md");
    folder.json("").gives("WA AC");
}

#[test]
fn stress_and_declare_take_the_constraints_of_the_statement_beside_the_source() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    let statement = "<h3>Easy</h3><pre><strong>Input:</strong> n = 3\n<strong>Output:</strong> 3</pre>\
                     <p>Constraints:</p><ul><li>1 &lt;= n &lt;= 1000</li></ul>";
    folder.write("1.\u{2005}Same/README.md", statement);
    folder.write("1.\u{2005}Same/right.py", "def solution(n): return n");
    folder.write("1.\u{2005}Same/wrong.py", "def solution(n): return n % 500");
    folder.run("declare '1. Same'").exits(0).says("n = \"1..1000\"");
    let run = folder.run("stress '1. Same' -s wrong --against right --seed 1");
    run.exits(1).says("expected 500, got 0");
}

#[test]
fn an_error_in_a_statements_example_names_it_and_shows_it() {
    let folder = Folder::new();
    folder.write("README.md", "<pre>Input: s = \"text\"\nOutput: 3</pre>");
    let run = folder.write("a.rs", "pub fn solution(n: i32) -> i32 { n }").run("a.rs");
    run.exits(2).says("example-1:1:1: expected an integer").says("input\n    \"text\"");
}

#[test]
fn a_folder_with_a_source_and_cases_is_a_problem_of_its_own() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("abc100/a/main.py", SUM).case("abc100/a/test/sample-1", "3 1", "4");
    folder.write("abc100/b/main.py", GAP).case("abc100/b/tests/1", "3 1", "2");
    folder.write("abc100/b/tests/gen.py", "").write("abc100/a.py", SUM);
    folder.write("round/a.py", SUM).case("round/a_1", "3 1", "4");
    folder.write("round/b.py", GAP).case("round/b_1", "3 1", "2");
    let problems = ["abc100/a", "abc100/b", "round/a", "round/b"];
    assert_eq!(folder.json("").gives("AC AC AC AC").column("problem"), problems);
    assert_eq!(folder.json("abc100").says("folder: abc100").column("problem"), problems[..2]);
    assert_eq!(pairs(&folder, "abc100/a.py"), ["a test/sample-1 AC"]);

    let watch = folder.start("--watch");
    eventually(|| watch.out().contains("\n4 passed"));
    folder.write("abc100/b/main.py", SUM);
    eventually(|| watch.out().contains("1 failed, 3 passed"));
}

#[test]
fn a_group_of_cases_is_no_problem_for_having_a_source_in_it() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("top.py", GAP).write("a/brute.py", SUM).write("b/brute.py", SUM);
    for group in ["a", "b", "c"] {
        folder.case(&format!("{group}/1"), "3 1", "4").write(&format!("{group}/mk.py"), "print(1)");
    }
    assert_eq!(pairs(&folder, ""), ["top a/1 WA", "top b/1 WA", "top c/1 WA"]);
    folder.write("c/brute.py", SUM).case("d/1", "3 1", "4");
    folder.json("").says("found 3 problems").says("folder: top.py and d");
}

#[test]
fn a_template_at_the_top_is_no_solution_to_the_folders_below() {
    if has("python3") {
        let folder = Folder::new();
        folder.write("template.py", GAP).write("easy/sums/main.py", SUM);
        folder.write("easy/sums/in1.txt", "3 1").write("easy/sums/ans1.txt", "4");
        assert_eq!(pairs(&folder, ""), ["main 1 AC"]);
        folder.write("easy/sums/out1.txt", "5").json("").gives("WA");
    }
}

#[test]
fn the_tolerance_and_the_time_limit_that_atcoder_tools_saved_hold() {
    let folder = Folder::new();
    folder.write("in_1.txt", "2.5").write("out_1.txt", "2.5000001");
    let judge = r#""judge": {"diff": 1e-06, "judge_type": "decimal"}, "timeout_ms": 7000"#;
    folder.write("metadata.json", format!("{{{judge}}}")).json("--command cat").gives("WA");
    folder.write("metadata.json", format!(r#"{{{judge}, "sample_in_pattern": "in_*.txt"}}"#));
    folder.json("--command cat").gives("AC").says("taking time-limit and tolerance from");
    folder.json("--command cat --tolerance 1e-9").gives("WA");
    folder.run("list").says("7 s");
}
