//! Whose fault a failure is: the solution's, a thread's, or this machine's.

use crate::support::{Folder, fixture, has};

fn judged(name: &str, source: &str) -> crate::support::Run {
    Folder::new().write(name, source).case("1", "1", "1").json(&format!("{name} -t 30"))
}

/// Each echoes its number from a thread, which crashes before that on 3, and after it on 4.
const THREADED: [(&str, &str); 4] =
    [("python3", "echo.py"), ("javac", "Echo.java"), ("rustc", "echo.rs"), ("ruby", "echo.rb")];

#[test]
fn a_crash_in_a_thread_is_a_crash_unless_the_answer_is_right() {
    for (_, name) in THREADED.into_iter().filter(|(toolchain, _)| has(toolchain)) {
        let folder = Folder::new();
        folder.case("1", "1", "1").case("3", "3", "3").case("4", "4", "4");
        let run = folder.json(&format!("-s {} -t 30", fixture(&format!("threads/{name}"))));
        run.gives("AC RE AC").says("a thread crashed");
        assert!(run.column("message")[1].contains(&format!("{name}:")), "{}", run.all());
    }
}

#[test]
fn stress_finds_a_crash_in_a_thread_without_a_reference() {
    for (_, name) in THREADED.into_iter().filter(|(toolchain, _)| has(toolchain)) {
        let folder = Folder::new();
        folder.write("problem.toml", "[input]\nn = '-300..3'").case("1", "1", "1");
        let source = fixture(&format!("threads/{name}"));
        let run = folder.run(&format!("stress . -s {source} -t 30 --seed 1 --iterations 3000"));
        run.exits(1).says("RE").says("three");
    }
}

#[test]
fn a_thread_that_runs_out_of_memory_is_mle() {
    if has("javac") {
        let line = format!("-s {} -m 64MB -t 30", fixture("threads/Echo.java"));
        Folder::new().case("1", "5", "5").json(&line).gives("MLE");
    }
}

#[test]
fn a_threads_overflow_is_seen_after_much_debug_text() {
    if has("javac") {
        let source = r#"class A {
            static int f() { return f() + 1; }
            public static void main(String[] words) {
                System.err.println("debug ".repeat(9999));
                new Thread(null, A::f, "", 1 << 20).start();
            }
        }"#;
        judged("A.java", source).gives("RE").says("stack overflow");
    }
}

#[test]
fn a_functions_or_a_checkers_thread_counts_too() {
    if !has("python3") {
        return;
    }
    let crash =
        "import threading; t = threading.Thread(target=lambda: 1 // 0); t.start(); t.join()";
    let function = |answer| format!("def solution(n):\n    {crash}\n    return {answer}");
    judged("a.py", &function(0)).gives("RE").says("ZeroDivisionError");
    judged("a.py", &function(1)).gives("AC");
    let folder = Folder::new();
    folder.write("check.py", format!("import sys; sys.stdin.read()\n{crash}")).case("1", "1", "2");
    folder.json("--command cat --checker check.py").gives("ERROR").says("ZeroDivisionError");
}

#[test]
fn a_name_that_only_looks_like_a_newer_librarys_is_the_solutions_fault() {
    let python = |body| format!("class Solution:\n    def f(self, n): return {body}\n");
    let cpp = |body| format!("class Solution {{ public: int f(int n) {{ {body}; return n; }} }};");
    let java = |body| format!("class Solution {{ public int f(int n) {{ return {body}; }} }}");
    let sources = [
        ("node", "a.js", "var f = (n) => { const uf = {}; return uf.union(n, n); };".into(), "RE"),
        ("node", "a.js", "var f = (n) => new Map().keys().sort();".into(), "RE"),
        ("python3", "a.py", python("bin(n).bit_count()"), "RE"),
        ("python3", "a.py", python("batched + 1"), "RE"),
        ("python3", "a.py", python("sumprod(n)") + "    def sumprod(self, a, b): pass", "RE"),
        ("python3", "a.py", "def solution(n): return len(list(pairwise([n, n])))".into(), "RE"),
        ("python3", "a.py", "def solution(n): return SortedList([n])[0]".into(), "RE"),
        ("g++", "a.cpp", cpp("print(n)"), "CE"),
        ("g++", "a.cpp", cpp("format(n)"), "CE"),
        ("g++", "a.cpp", cpp("n = m; std::views::zip()"), "CE"),
        ("g++", "a.cpp", "int main() { return getchar_unlocked(); }".into(), "CE"),
        ("javac", "a.java", java("new HashMap<Long, List<Long>>().getFirst()"), "CE"),
        ("javac", "a.java", java("Math.reversed(n)"), "CE"),
        ("go", "a.go", "func f(n int) int { return len(hashset) }".into(), "CE"),
        ("rustc", "a.rs", "mod num {} mod a { use num::X; } fn main() {}".into(), "CE"),
        ("python3", "a.py", "print('No space left on device' 1)".into(), "CE"),
    ];
    for (_, name, source, verdict) in sources.iter().filter(|(toolchain, ..)| has(toolchain)) {
        judged(name, source).gives(verdict).omits("it uses");
    }
    if has("python3") {
        let source = "import sys; sys.path.clear()\ntry: import numpy\nexcept ImportError: 1 // 0";
        judged("a.py", source).gives("RE");
    }
}

/// Whether this machine's toolchain has the feature or not, the solution is not at fault.
#[test]
fn what_a_newer_library_really_has_is_never_the_solutions_fault() {
    let sources = [
        ("node", "a.js", "var f = (n) => new Set([n]).union(new Set()).size;", "Node.js 22"),
        ("node", "a.js", "var f = (n) => [n].values().toArray()[0];", "Node.js 22"),
        ("node", "a.js", "var f = (n) => Map.groupBy([n], (x) => x).size;", "Node.js 22"),
        (
            "python3",
            "a.py",
            "class Solution:\n    def f(self, n): return sumprod([n], [n])",
            "Python 3.12",
        ),
        (
            "g++",
            "a.cpp",
            "class Solution { public: int f(int n) { return format(\"{}\", n).size(); } };",
            "GCC 13",
        ),
        (
            "javac",
            "a.java",
            "class Solution { public int f(int n) { return List.of(n).getFirst(); } }",
            "Java 21",
        ),
    ];
    for (_, name, source, version) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        let run = judged(name, source);
        if run.column("verdict") != ["AC"] {
            run.gives("ERROR").says(version);
        }
    }
    if has("node") {
        let own = "Set.prototype.union = () => 1; var f = (n) => new Set().union();";
        judged("a.js", own).gives("AC");
    }
}

#[test]
fn a_misspelt_header_of_a_library_that_is_there_is_a_compile_error() {
    if has("g++") {
        let folder = Folder::new();
        folder.write("a.cpp", "#include <atcoder/dsuu>\nint main() {}").case("1", "", "");
        folder.json("a.cpp").gives("ERROR").says("add -I");
        folder.write("acl/atcoder/all", "").write("harness.toml", "language.cpp.flags = '-I acl'");
        folder.json("a.cpp").gives("CE");
    }
}

#[test]
fn a_dependencys_library_keeps_its_own_name() {
    let folder = Folder::new();
    let package =
        |name| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    folder.write("../acl/Cargo.toml", package("ac-library-rs") + "[lib]\nname = 'ac_library'");
    folder.write("../acl/src/lib.rs", "pub const ONE: u8 = 1;").case("tests/1", "", "1");
    let source = |path| format!("use {path}; fn main() {{ print!(\"{{ONE}}\") }}");
    folder.write("Cargo.toml", package("a")).write("src/main.rs", source("ac_library::ONE"));
    folder.json("src/main.rs").gives("ERROR").says("depends on ac-library-rs");
    let depending = |line: &str| package("a") + "[dependencies]\n" + line;
    folder.write("Cargo.toml", depending("ac-library-rs.path = '../acl'"));
    folder.json("src/main.rs").gives("AC");
    folder.write("src/main.rs", source("ac_library::TWO as ONE")).json("src/main.rs").gives("CE");
    folder.write("Cargo.toml", depending("acl = { package = 'ac-library-rs', path = '../acl' }"));
    folder.write("src/main.rs", source("acl::ONE")).json("src/main.rs").gives("AC");
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_stack_is_blamed_only_for_an_overflow() {
    if !has("gcc") {
        return;
    }
    let folder = Folder::new();
    for task in ["a-null", "b-recursion", "c-frame", "d-heap"] {
        folder.case(task, task, "ok");
    }
    let line = format!("-s {} -t 30 --format json", fixture("stack/faults.c"));
    folder.run(&line).gives("RE AC AC RE");
    folder.run_under("ulimit -s 16384", &line).gives("RE ERROR ERROR RE").says("only 16 MB");
    // Without sanitizers, the memory that it used is the evidence.
    folder.write("harness.toml", "language.c.trace-flags = ''");
    folder.run_under("ulimit -s 16384", &format!("{line} --case a-null")).gives("RE");
    folder.run_under("ulimit -s 16384", &format!("{line} --case b-recursion")).gives("ERROR");
    let exits = "--command \"sh -c 'exit 3'\" --case a-null --format json";
    folder.run_under("ulimit -v 8000000", exits).gives("RE");
}

#[test]
fn an_answer_that_the_interactor_leaves_to_a_checker_is_not_accepted_unread() {
    if has("python3") {
        let folder = Folder::new();
        folder.write("talk.py", "import sys; open(sys.argv[2], 'w').write(input())");
        folder.case("1", "", "7").case("2", "", "8");
        folder.json("--command 'echo 7' --interactor talk.py").gives("AC UNJUDGED").exits(3);
    }
}
