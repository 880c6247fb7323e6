use crate::support::{Folder, fixture_text, has};

/// The extensions of those of four function-style languages that are installed.
fn installed() -> impl Iterator<Item = &'static str> {
    let all = [("g++", "cpp"), ("python3", "py"), ("javac", "java"), ("node", "js")];
    all.into_iter().filter(|(toolchain, _)| has(toolchain)).map(|(_, extension)| extension)
}

/// Programmers files with their oddities. Each joins its words, and crashes on line 5 without any.
#[test]
fn functions_work_as_submitted_and_crashes_point_at_the_users_line() {
    for extension in installed() {
        let (folder, name) = (Folder::new(), &format!("풀이 1.{extension}"));
        let source = fixture_text(&format!("submitted/joins.{extension}")).replace('\n', "\r\n");
        folder
            .write(name, encoding_rs::EUC_KR.encode(&source).0)
            .write("problem.toml", "style = 'function'");
        folder.case(
            "1",
            r#"["a\"\\\n한"], [[], [4000000000]], 5, true"#,
            r#"["a\"\\\n한가", "4000000011"]"#,
        );
        folder.case("2", "[], [[], [1]], 0.5, false", "[]").case("3", "['a']", "[]");
        let run = folder.json(&format!("'{name}'"));
        run.gives("AC RE ERROR").says(&format!("{name}:5")).says("4 arguments").says("has 1");
        folder.run(&format!("'{name}' --case 2")).omits("river").omits("__source__");
    }
}

#[test]
fn leetcode_classes_work_with_their_implicit_imports() {
    for extension in installed() {
        Folder::of_fixture("unimported").json(&format!("most.{extension}")).gives("AC");
    }
}

#[test]
fn programs_work_with_a_deep_stack_and_no_set_up() {
    for extension in installed().chain(has("gcc").then_some("c")) {
        Folder::of_fixture("deep").json(&format!("recurses.{extension}")).gives("AC");
    }
}

#[test]
fn a_compilers_message_points_at_the_users_line() {
    let sources = [
        ("g++", "a.cpp", "\nint solution(int a) { return b; }", "a.cpp:2:"),
        ("python3", "a.py", "\ndef solution(a) return a", "a.py\\\", line 2"),
        (
            "javac",
            "a.java",
            "\npublic class Solution { int solution(int a) { return b; } }",
            "a.java:2:",
        ),
        ("node", "a.js", "\nfunction solution(a) { return a +; }", "a.js:2"),
    ];
    for (_, name, source, place) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        Folder::new().write(name, source).case("1", "1", "1").json(name).gives("CE").says(place);
    }
}

#[test]
fn a_type_that_is_unsupported_or_does_not_fit_is_named() {
    let sources = [
        (
            "g++",
            "a.cpp",
            "#include <set>\nint solution(std::set<int> a) { return 0; }",
            "type `std::set<int>` is not supported",
        ),
        (
            "g++",
            "a.cpp",
            "int solution(std::vector<int> a) { return 0; }",
            "1.in:1:5: expected an integer of 32 bits",
        ),
        (
            "javac",
            "a.java",
            "class Solution { int solution(java.util.Set<Long> a) { return 0; } }",
            "type `java.util.Set<java.lang.Long>` is not supported",
        ),
        (
            "javac",
            "a.java",
            "class Solution { int solution(int[] a) { return 0; } }",
            "1.in:1:5: expected a value of type int",
        ),
    ];
    for (_, name, source, message) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        Folder::new()
            .write(name, source)
            .case("1", "[1, 3000000000]", "0")
            .json(name)
            .gives("ERROR")
            .says(message);
    }
}

#[test]
fn runtimes_get_the_problems_memory() {
    let sources = [
        (
            "javac",
            "a.java",
            "class Solution { int solution(int n) { return new long[n][1 << 17].length; } }",
        ),
        (
            "node",
            "a.js",
            "function solution(n) { return Array.from({length: n}, () => Array(1 << 17).fill(0.5)).length; }",
        ),
    ];
    for (_, name, source) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        let folder = Folder::new();
        folder.write(name, source).case("1", "100", "100").case("2", "600", "600");
        folder.json(&format!("{name} -m 256MB -t 30")).gives("AC MLE");
    }
}

#[test]
fn pythons_recursion_limit_stays_and_is_explained() {
    if has("python3") {
        let folder = Folder::new();
        folder
            .write(
                "a.py",
                include_str!("../fixtures/functions/recurses_without_raising_the_limit.py"),
            )
            .case("1", "900", "900")
            .case("2", "5000", "5000");
        folder
            .run("a.py")
            .says("1 failed, 1 passed")
            .says("RecursionError")
            .says("a.py:2")
            .says("sys.setrecursionlimit");
    }
}

#[test]
fn the_overload_with_the_fewest_parameters_is_the_one_called() {
    let sources = [
        (
            "g++",
            "a.cpp",
            "int solution(int a, int b) { return a + b; } int solution(int a) { return solution(a, 1); }",
        ),
        (
            "g++",
            "a.cpp",
            "struct Solution { int next(int a, int b) { return a + b; } int next(int a) { return next(a, 1); } };",
        ),
        (
            "javac",
            "a.java",
            "class Solution { int solution(int a, int b) { return a + b; } int solution(int a) { return solution(a, 1); } }",
        ),
    ];
    for (_, name, source) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        Folder::new().write(name, source).case("1", "1", "2").json(name).gives("AC");
    }
}

#[test]
fn pythons_style_is_told_by_whether_it_reads_input() {
    if has("python3") {
        let folder = Folder::new();
        folder.write("a.py", include_str!("../fixtures/styles/reads_in_a_formatted_string.py"));
        folder.write("b.py", "def solution(stdin): return stdin  # not input()");
        folder.write("c.py", include_str!("../fixtures/styles/loops_over_stdin.py"));
        folder.case("1", "1", "1").json("").gives("AC AC AC");
    }
}

#[test]
fn an_uncaught_cpp_exception_is_named() {
    if has("g++") {
        let folder = Folder::new();
        folder.write("a.cpp", "int solution(std::vector<int> a) { return a.at(5); }");
        folder
            .case("1", "[]", "0")
            .json("a.cpp")
            .gives("RE")
            .says("uncaught exception 'std::out_of_range'");
    }
}
