use crate::statements::statement;
use crate::support::{Folder, has};

/// Any number from 1 to n is right, and the example's is 1.
fn problem() -> Folder {
    let folder = Folder::new();
    folder.paste("add p", &statement("Return any number from 1 to n.", "n = 5", "1")).exits(0);
    folder.write("solutions/src/p/right.py", "def solution(n): return n");
    folder.write("solutions/src/p/wrong.py", "def solution(n): return n + 1");
    folder
}

/// Follows the advice of a run, with this as the body of the function.
fn settle(folder: &Folder, body: &str) {
    let advice = folder.run("p").all();
    let between = |start: &str, end: &str| {
        advice.split_once(start).expect(&advice).1.split_once(end).unwrap().0.to_owned()
    };
    let settings = folder.read("cases/p/problem.toml") + &between("to settle it, set ", " in ");
    folder.write("cases/p/problem.toml", settings);
    folder.write("cases/p/check.py", format!("{} {body}", between("write `", "`")));
}

#[test]
fn the_advised_checker_settles_it_and_needs_no_expected_file() {
    if !has("python3") {
        return;
    }
    let folder = problem();
    folder.json("p").gives("UNJUDGED UNJUDGED");
    settle(&folder, "print('too large'); return 1 <= answer <= n");
    folder.write("cases/p/unanswered.in", "7").json("p").gives("AC AC WA WA").says("too large");
    folder.run("bless p --against wrong").exits(2).says("nothing was written");
    folder.run("bless p --against right").exits(0).says("wrote cases/p/unanswered.out");
}

#[test]
fn the_advised_checker_is_given_nodes() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    let task = "Given a binary tree, return any subtree.";
    folder.paste("add p", &statement(task, "root = [1,2,3]", "[2]")).exits(0);
    folder.write("solutions/src/p/right.py", "def solution(root: TreeNode): return root.right");
    folder.write("solutions/src/p/wrong.py", "def solution(root: TreeNode): return TreeNode(9)");
    settle(&folder, "return answer.val in (root.left.val, root.right.val)");
    folder.json("p").gives("AC WA");
}

#[cfg(target_os = "linux")]
#[test]
fn a_checker_may_be_a_function_in_any_language() {
    let checkers = [
        ("rustc", "c.rs", "fn check(n: i32, answer: i32) -> bool { answer <= n }"),
        ("g++", "c.cpp", "bool check(int n, int answer) { return answer <= n; }"),
        ("javac", "C.java", "class Solution { boolean check(int n, int a) { return a <= n; } }"),
        ("node", "c.js", "const isValid = (n, answer) => answer <= n;"),
        ("python3", "tried.py", include_str!("../fixtures/checkers/tries_itself.py")),
        ("python3", "third.py", "def check(n, answer, expected): return expected <= answer <= n"),
    ];
    let folder = problem();
    for (_, name, source) in checkers.into_iter().filter(|it| has("python3") && has(it.0)) {
        folder.write(name, source).json(&format!("p --checker {name}")).gives("AC WA");
    }
}

#[test]
fn a_checker_that_does_not_rule_is_an_error() {
    if !has("python3") {
        return;
    }
    let folder = problem();
    for (source, cause) in [
        ("def check(n, answer): return 1 // 0", "ZeroDivisionError"),
        ("def check(n, answer): answer <= n", "neither true nor false"),
        ("def check(answer): return True", "takes 1 argument"),
    ] {
        folder.write("c.py", source).json("p -s right --checker c.py").gives("ERROR").says(cause);
    }
}

#[test]
fn a_checker_with_two_unused_functions_is_not_guessed_at() {
    if has("python3") {
        let folder = Folder::new();
        let checker = "class Solution:\n def old(self, n, got): return True\n def NAME(self, n, got): return got == n";
        folder.write("a.py", "def solution(n): return 0").case("1", "1", "1");
        let line = "a.py --checker judge.py";
        folder.write("judge.py", checker).json(line).gives("ERROR").says("name one `check`");
        folder.write("judge.py", checker.replace("NAME", "check")).json(line).gives("WA");
    }
}
