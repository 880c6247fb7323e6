//! The files in which other tools keep cases, and finding a problem by its short name.

use crate::support::{Folder, has};

const SUM: &str = "print(sum(map(int, input().split())))";
const CPH_FILE: &str = ".cph/.a.py_0.prob";

#[test]
fn a_tools_cases_are_judged_and_its_file_is_never_written() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    let cases =
        r#"{"timeLimit":7000,"tests":[{"input":"1 2","output":"3"},{"input":"2 2","output":""}]}"#;
    folder.write("a.py", SUM).write(CPH_FILE, cases);
    folder.json("").gives("AC UNJUDGED");
    folder.run("list -v").says("7 s").says("CPH");
    folder.run("bless a.py").exits(0);
    folder.run("add a.py --input '1 2' --expected 3").exits(0);
    folder.run("add a.py --input '5 5' --expected 11").exits(0);
    assert_eq!(folder.json("").gives("AC AC WA").column("case")[0], "cph-1");
    folder
        .write("zero.py", "print(0)")
        .run("bless a.py --against zero.py --force")
        .exits(2)
        .says(CPH_FILE);
    assert_eq!(folder.read(CPH_FILE), cases);

    folder.write("b.py", SUM).write("b.py__tests", "[{");
    folder.json("").exits(2).gives("AC AC WA").says("b.py__tests");
}

#[test]
fn leetgos_cases_count_and_its_missing_library_is_no_fault_of_the_solution() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    let source = "# @lc code=begin\nclass Solution:\n    def size(self, n): return n\n";
    folder.write(
        "python/0007.size/testcases.txt",
        "input:\n1\noutput:\n1\n\ninput:\n-1\noutput:\n1\n",
    );
    folder.write("python/0007.size/solution.py", source).json("7").gives("AC WA");
    folder.write("python/0007.size/solution.py", format!("from leetgo_py import *\n{source}"));
    let run = folder.json("");
    assert!(
        run.exits(2).says("leetgo_py").column("verdict").iter().all(|verdict| verdict == "ERROR")
    );
}

#[test]
fn a_leetgo_source_in_rust_may_have_its_own_struct_and_main() {
    let folder = Folder::new();
    let source =
        "struct Solution;\nimpl Solution { pub fn same(n: i32) -> i32 { n } }\nfn main() {}";
    folder.write("solution.rs", source).write("question.md", "");
    folder.write("testcases.txt", "input:\n1\noutput:\n1\n").json("").gives("AC");
}

#[test]
fn a_number_finds_a_folder_and_a_letter_finds_a_packages_source() {
    let folder = Folder::new();
    folder.write("site/3/43238.\u{2005}입국심사/x.py", SUM).write("site/3/432380. other/x.py", SUM);
    folder.run("list 43238").exits(0).says("입국심사").omits("other");
    folder.write("elsewhere/43238/x.py", SUM).run("list 43238").exits(2).says("elsewhere/43238");

    folder.write("Cargo.toml", "").write("src/bin/e.rs", "fn main() {}").case(
        "testcases/e/1",
        "",
        "",
    );
    let listed = &folder.json("list e").value()["problems"][0];
    assert_eq!((&listed["cases"], &listed["solutions"][0]), (&1.into(), &"e".into()));
}

#[test]
fn a_tree_whose_statements_lack_their_headers_is_told_how_to_judge_one() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("1-same/README.md", "<pre>Input: n = 3\nOutput: 3</pre>");
    let run = folder.write("1-same/x.py", "def solution(n): return n").run("");
    run.exits(2).says("LeetHub").says(".cph/*.prob");
    folder.json(&run.offered("to judge it: harness ")).gives("AC");
}

#[test]
fn solutions_that_share_a_private_folder_meet_nothing_of_each_other() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    let copies = "print(open('input.txt').read() + open('data.txt').read())";
    folder.write("data.txt", "mine").write("input.txt", "by hand").case("tests/1", "x", "x\nmine");
    folder.write("a.py", format!("import os\n{copies}\nos.remove('data' + '.txt')"));
    folder.write("b.py", format!("{copies}\nopen('left', 'w')"));
    folder.write("c.py", format!("import os\nassert not os.path.lexists('left')\n{copies}"));
    folder.json("tests -j 1 -s a.py -s b.py -s c.py").gives("AC AC AC");
    assert_eq!(folder.read("data.txt"), "mine");
}
