use crate::support::{Folder, Run, has};

fn sum(name: &str, source: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, source).case("1", "[1, 2]", "3");
    folder
}

fn judge(folder: &Folder, name: &str) -> Run {
    folder.json(&format!("{name} -t 30"))
}

/// Sets the one of the hint's settings that has this word.
fn settle(folder: &Folder, name: &str, word: &str) {
    let settings = folder.run(&format!("{name} -t 30")).exits(3).offered("to settle it, set ");
    let mut settings = settings.trim_end_matches(" in problem.toml").split(" or ");
    folder.write("problem.toml", settings.find(|it| it.contains(word)).unwrap());
}

#[test]
fn an_unused_function_beside_the_entry_neither_convicts_nor_acquits() {
    let sources = [
        (
            "python3",
            "a.py",
            "class Solution:\n def first(self, nums):\n  total = nums[0]\n  return total\n def total(self, nums, acc=0): return sum(nums)",
        ),
        (
            "python3",
            "b.py",
            "class Solution:\n def total(self, *lists): return sum(*lists)\n def first(self, nums): return nums[0]",
        ),
        (
            "node",
            "a.js",
            "var first = (nums) => nums[0];\nvar total = (nums, acc = 0) => nums[0] + nums[1];",
        ),
        (
            "g++",
            "a.cpp",
            "struct Solution { int first(vector<int>& a) { return a[0]; } int total(vector<int>& a, int acc = 0) { return a[0] + a[1]; } };",
        ),
        (
            "rustc",
            "a.rs",
            "impl Solution { pub fn total(a: Vec<i32>) -> i32 { a[0] + a[1] } pub fn total_first(a: Vec<i32>) -> i32 { a[0] } }",
        ),
        (
            "kotlinc",
            "a.kt",
            "class Solution { fun total(a: IntArray, acc: Int = 0) = a.sum()\n fun first(a: IntArray) = a[0] }",
        ),
    ];
    for (_, name, source) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        for (word, verdict) in [("total(", "AC"), ("first(", "WA")] {
            let folder = sum(name, source);
            settle(&folder, name, word);
            judge(&folder, name).gives(verdict);
        }
    }
}

#[test]
fn functions_that_agree_need_no_setting() {
    if has("python3") {
        let source =
            "class Solution:\n def a(self, x): return sum(x)\n def b(self, x): return x[0] + x[1]";
        let folder = sum("a.py", source);
        folder.case("2", "[1, 2, 3]", "6").case("3", "[1, 2]", "0");
        judge(&folder, "a.py").gives("AC UNJUDGED WA");
        folder.run("a.py --input '[1, 2, 3]'").exits(2).says("they disagree");
    }
}

#[test]
fn what_cannot_be_the_entry_is_no_rival() {
    let sources = [
        (
            "python3",
            "a.py",
            "class Solution:\n def total(self, a): return sum(a)\n def test(self): return self.total([1])\n def gcd(self, a, b): return 0",
        ),
        (
            "rustc",
            "a.rs",
            "impl Solution { pub fn f(a: String) -> i32 { 0 } pub fn g(a: std::fs::File) -> i32 { 0 } pub fn total(a: Vec<i32>) -> i32 { 3 } }",
        ),
    ];
    for (_, name, source) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        judge(&sum(name, source), name).gives("AC");
    }
}

#[test]
fn a_main_that_only_tries_the_function_out_does_not_make_a_program() {
    let class = "class Solution { public int total(int[] a) { return a[0] + a[1]; } }";
    let java = |inner: &str, object: &str| {
        format!(
            "public class Main {{ public static void main(String[] w) {{ System.out.println({object}.total(new int[2])); }} {inner} }}"
        )
    };
    let sources = [
        ("javac", "a.java", java(class, "new Main().new Solution()")),
        ("javac", "b.java", java(&format!("static {class}"), "new Solution()")),
        ("javac", "c.java", java("", "new Solution()") + class),
        ("node", "a.js", "var total = (a) => a[0] + a[1];\nconsole.log(total([0, 0]));".into()),
        ("go", "a.go", "package main\nfunc total(a []int) int { return a[0] + a[1] }\nfunc main() { println(total([]int{0, 0})) }".into()),
    ];
    for (_, name, source) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        judge(&sum(name, &source), name).gives("AC");
    }
}

#[test]
fn a_design_class_may_be_an_inner_one() {
    if has("javac") {
        let source = "class Main { public static void main(String[] w) {}
            class Box { int n; Box(List<Integer> a) { n = a.size(); } int get() { return n; } } }";
        let folder = Folder::new();
        folder.write("a.java", source).case("1", r#"["Box", "get"], [[[5, 5]], []]"#, "[null, 2]");
        judge(&folder, "a.java").gives("AC");
    }
}

#[test]
fn a_program_that_reads_plain_input_is_judged_as_one() {
    if has("python3") {
        let folder = Folder::new();
        folder.write("a.py", "def solution(n): return n\nprint(solution(int(input())) + 1)");
        judge(folder.case("1", "4", "4"), "a.py").gives("WA");
    }
}

#[test]
fn a_scripts_declared_type_does_not_change_the_case() {
    let sources = [
        ("node", "a.js", "/** @param {character[]} a */ var total = (a) => a[0] + a[1];"),
        ("python3", "a.py", "def solution(a: list[str]): return a[0] + a[1]"),
    ];
    for (_, name, source) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        let folder = sum(name, source);
        folder.case("2", "[1, 2]", "'12'").case("3", "[1, 2]", "4");
        judge(&folder, name).gives("AC UNJUDGED WA");
        folder.case("1", "[1, 2]", "'12'").case("3", "[1, 2]", "'12'");
        settle(&folder, name, "signature");
        judge(&folder, name).gives("AC AC AC");
    }
}

#[test]
fn an_answer_may_be_left_in_a_later_argument() {
    let folder = Folder::new();
    folder.write("a.rs", "fn solution(a: Vec<i32>, b: &mut Vec<i32>) { b.extend(a) }");
    settle(folder.case("1", "[1], [2]", "[2, 1]"), "a.rs", "-> b");
    judge(&folder, "a.rs").gives("AC");
}

#[test]
fn a_parameter_with_no_type_may_be_a_list_or_a_node() {
    let tree = "def add(t): return t.val + add(t.left) + add(t.right) if t else 0\ndef solution(t): return add(t)";
    let list = "def unused(t): return t.next\ndef solution(heads): return sum(heads)";
    for (source, kind) in [(tree, "TreeNode"), (list, "int[]")] {
        if has("python3") {
            let folder = sum("a.py", source);
            settle(&folder, "a.py", kind);
            judge(&folder, "a.py").gives("AC");
        }
    }
}
