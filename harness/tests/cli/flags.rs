//! What a judge gives a program, and what a user's settings add to it.

use crate::support::{Folder, Run, has};

#[test]
fn online_judge_is_defined_in_every_language_whatever_the_flags() {
    let c = include_str!("../fixtures/flags/needs_optimising.c");
    let java = "class A { public static void main(String[] a) { System.out.print(Boolean.getBoolean(\"ONLINE_JUDGE\") ? 1 : 0); } }";
    let sources = [
        ("gcc", "a.c", c),
        ("g++", "a.cpp", &format!("static_assert(__cplusplus > 201703);\n{c}")),
        (
            "rustc",
            "a.rs",
            "fn main() { print!(\"{}\", cfg!(all(ONLINE_JUDGE, not(debug_assertions))) as u8) }",
        ),
        ("javac", "A.java", java),
        ("python3", "a.py", "import os; print(int('ONLINE_JUDGE' in os.environ))"),
        ("node", "a.js", "console.log(+('ONLINE_JUDGE' in process.env))"),
    ];
    let folder = Folder::new();
    let rows = ["c", "cpp", "rust", "java"].map(|name| format!("language.{name}.flags = '-g'\n"));
    folder.write("harness.toml", rows.concat()).case("1", "", "1");
    for (_, name, source) in sources.into_iter().filter(|(tool, ..)| has(tool)) {
        folder.write(name, source).json(name).gives("AC");
    }
}

#[test]
fn flags_win_and_their_paths_start_from_the_settings_file() {
    if has("gcc") {
        let folder = Folder::new();
        let flags = "-std=c11 -UONLINE_JUDGE -include stdio.h -include lib/x.h lib/x.c";
        folder.write("../harness.toml", format!("language.c.flags = '{flags}'"));
        folder.write("../lib/x.h", "long x(void);").case("1", "", "201113");
        folder.write("a.c", include_str!("../fixtures/flags/needs_the_users_flags.c"));
        folder.write("../lib/x.c", "long x(void) { return 1; }").json("a.c").gives("AC");
        folder.write("../lib/x.c", "long x(void) { return 2; }").json("a.c").gives("WA");
    }
}

#[test]
fn a_compile_command_of_ones_own_gets_the_judges_flags() {
    if has("gcc") {
        let folder = Folder::new();
        folder.write("harness.toml", "language.c.compile = 'gcc {flags} -o {binary} {source}'");
        folder.write("a.c", include_str!("../fixtures/flags/needs_online_judge.c"));
        folder.case("1", "", "1").json("a.c").gives("AC");
    }
}

fn java_printing(expression: &str) -> String {
    format!(
        "public class Main {{ public static void main(String[] a) {{ System.out.print({expression}); }} }}"
    )
}

#[test]
fn javas_flags_reach_the_compiler_or_the_runtime() {
    if has("javac") {
        let folder = Folder::new();
        let flags = "-ea -Dn=4 --release 11 -Xlint:none -XX:+UseParallelGC -cp lib";
        folder.write("harness.toml", format!("language.java.flags = '{flags}'"));
        let shown = "Lib.V + System.getProperty(\"n\") + Main.class.desiredAssertionStatus()";
        folder.write("Main.java", java_printing(shown)).case("1", "", "14true");
        folder
            .write("lib/Lib.java", "class Lib { static int V = 1; }")
            .json("Main.java")
            .gives("AC");
        folder
            .write("lib/Lib.java", "class Lib { static int V = 2; }")
            .json("Main.java")
            .gives("WA");
    }
}

#[test]
fn java_gets_the_neighbours_that_it_needs_and_no_others() {
    if has("javac") {
        let folder = Folder::new();
        let main = java_printing("Helper.v() + new Stack<Node>().size()");
        folder.write("Main.java", format!("import java.util.*; class Node {{}} {main}"));
        folder
            .write("Stack.java", "broken")
            .write("Node.java", "broken")
            .write("B.java", "class Main {");
        folder.write(
            "Helper.java",
            "import my.util.*; class Helper { static int v() { return Deep.V; } }",
        );
        let deep = |value| {
            format!("package my.util; public class Deep {{ public static int V = {value}; }}")
        };
        folder
            .case("1", "", "1")
            .write("my/util/Deep.java", deep("1"))
            .json("Main.java")
            .gives("AC");
        folder
            .write("my/util/Deep.java", deep("x"))
            .json("Main.java")
            .gives("CE")
            .says("my/util/Deep.java:1");
    }
}

#[test]
fn a_runtime_is_sized_by_the_allowed_memory() {
    let folder = Folder::new();
    let row = "[language.text]\nextensions = ['text']\nrun = 'echo {memory_mb} {memory_mb+4}'\n";
    folder.write("a.text", "").case("1", "", "80 84");
    folder.write("harness.toml", format!("{row}memory-allowance = '2x + 16MB'"));
    folder.json("a.text -m 32MB").gives("AC");
    for wrong in ["2", "2x + 3x", "0x", "1s +", "16MB"] {
        folder.write("harness.toml", format!("{row}time-allowance = '{wrong}'"));
        folder.run("a.text").exits(2).says("harness.toml:4").says("2x + 1s");
    }
}

#[test]
fn the_users_environment_changes_no_verdict() {
    let sources = [
        ("node", "a.js", "console.log(1)", "FORCE_COLOR", "AC"),
        ("python3", "a.py", "assert False\nprint(1)", "PYTHONOPTIMIZE", "RE"),
    ];
    for (_, name, source, variable, verdict) in sources.into_iter().filter(|it| has(it.0)) {
        let folder = Folder::new();
        folder.write(name, source).case("1", "", "1");
        let mut command = folder.command(&format!("{name} --format json"));
        Run::from(command.env(variable, "1").output().unwrap()).gives(verdict);
    }
}
