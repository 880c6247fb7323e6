use crate::support::{Folder, has};

/// Programmers files with their oddities. Each joins its words, and crashes on line 5 without any.
const SUBMITTED: [(&str, &str, &str); 4] = [
    (
        "g++",
        "풀이 1.cpp",
        "#include <bits/stdc++.h>\nusing namespace std;\n#define int long long\ntypedef vector<string> vs; int calls;\n\
      vs solution(vs words, const vector<vector<int>>& n, double x, bool b) { assert(words.size());\n\
      cout << \"debug\"; return {words[0] + \"가\", to_string(n[1][0] + calls++ + (int)(2 * x) + b)}; }\nsigned main() { puts(\"own\"); }",
    ),
    (
        "python3",
        "풀이 1.py",
        "import sys\ninput = sys.stdin.readline\ndef solution(words, n, x, b):\n    print('debug')\n\
      \x20   return (words[0] + '가', str(n[1][0] + int(2 * x) + b))\nif __name__ == '__main__':\n    sys.exit(1)",
    ),
    (
        "javac",
        "풀이 1.java",
        "package week.one;\nclass Helper { }\nclass Solution { static int calls;\n\
      String[] solution(String[] words, long[][] n, double x, boolean b) { System.out.println(\"debug\");\n\
      return new String[] {words[0] + \"가\", \"\" + (n[1][0] + calls++ + (int) (2 * x) + (b ? 1 : 0))}; }\n\
      public static void main(String[] args) { } }",
    ),
    (
        "node",
        "풀이 1.js",
        "'use strict';\nlet calls = 0;\nconst solution = (words, n, x, b) => {\n  console.log('debug');\n\
      \x20 return [words[0].concat('가'), String(n[1][0] + calls++ + 2 * x + b)];\n};\nconsole.log(typeof solution) // done",
    ),
];

#[test]
fn functions_work_as_submitted_and_crashes_point_at_the_users_line() {
    for (toolchain, name, source) in SUBMITTED.into_iter().filter(|(toolchain, ..)| has(toolchain))
    {
        let folder = Folder::new();
        let comment = if toolchain == "python3" { "#" } else { "//" };
        let source = format!("{source}\n{comment} 주석\n").replace('\n', "\r\n");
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
        run.gives("AC RE ERROR")
            .says(&format!("{name}:5"))
            .says("takes 4 arguments, but this case has 1");
        folder.run(&format!("'{name}' --case 2")).omits("river").omits("__source__");
    }
}

#[test]
fn leetcode_classes_work_with_their_implicit_imports() {
    let sources = [
        (
            "g++",
            "a.cpp",
            "class Solution {\npublic:\n int most(vector<int>& a) { return pick(a); }\n int pick(vector<int>& a) { return *max_element(a.begin(), a.end()); }\nprivate:\n void unused() {}\n};",
        ),
        (
            "python3",
            "a.py",
            "class Solution:\n    def most(self, a: List[int]) -> int:\n        return self.pick(deque(a))\n\n    def pick(self, a):\n        return max(a)",
        ),
        (
            "javac",
            "a.java",
            "class Solution {\n public int most(List<Integer> a) { return pick(a); }\n private int pick(List<Integer> a) { return Collections.max(a); }\n}",
        ),
        (
            "node",
            "a.js",
            "/** @param {number[]} a */\nvar most = function(a) {\n return Math.max(...a);\n};",
        ),
    ];
    for (_, name, source) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        Folder::new().write(name, source).case("1", "a = [1,7,2]", "7").json(name).gives("AC");
    }
}

#[test]
fn programs_work_with_a_deep_stack_and_no_set_up() {
    let sources = [
        (
            "gcc",
            "main.c",
            "#include <stdio.h>\nint f(int n) { volatile int x = 1; return n ? f(n - 1) + x : 0; }\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", f(n)); }",
        ),
        (
            "g++",
            "main.cpp",
            "#include <iostream>\nint f(int n) { volatile int x = 1; return n ? f(n - 1) + x : 0; }\nint main() { int n; std::cin >> n; std::cout << f(n); }",
        ),
        (
            "python3",
            "main.py",
            "import sys\nsys.setrecursionlimit(10**7)\ndef solution(n): return n and solution(n - 1) + 1\nprint(solution(int(input())))",
        ),
        (
            "javac",
            "b.java",
            "public class Main { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }\n public static void main(String[] a) { System.out.println(f(new java.util.Scanner(System.in).nextInt())); } }",
        ),
        (
            "node",
            "main.js",
            "const f = n => n && f(n - 1) + 1;\nconsole.log(f(+require('fs').readFileSync('/dev/stdin', 'utf8')));",
        ),
    ];
    for (_, name, source) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        Folder::new()
            .write(name, source)
            .case("test/1", "1000000", "1000000")
            .json(name)
            .gives("AC");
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
            .write("a.py", "def solution(n):\n    return n and solution(n - 1) + 1")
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
        folder.write("a.py", "def solution(a): return a\nprint(f\"{solution(input())}\")");
        folder.write("b.py", "def solution(stdin): return stdin  # not input()");
        folder.write(
            "c.py",
            "from sys import stdin\ndef solution(a): return a\nfor line in stdin: print(line)",
        );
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
