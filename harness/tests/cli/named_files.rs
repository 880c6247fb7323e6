use crate::support::{Folder, fixture, has};

/// The second case's expected file is wrong, which a solution that overwrote it would hide.
fn usaco() -> Folder {
    let folder = Folder::new();
    folder.case("milk", "1 2\n", "3\n").write("input.txt", "2 2\n").write("output.txt", "5\n");
    folder
}

#[test]
fn a_program_is_judged_on_the_files_that_it_names_and_changes_no_case() {
    let sources = [
        ("gcc", "freopen.c", "milk.in and milk.out"),
        ("gcc", "quoting_macro.c", "sum.inp and sum.out"),
        ("g++", "set_io.cpp", "milk.in and milk.out"),
        ("javac", "Readers.java", "milk.in and milk.out"),
        ("python3", "redirects.py", "input.txt and output.txt"),
        ("node", "writes.js", "milk.in and milk.out"),
    ];
    for (_, name, files) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        let folder = usaco();
        let line = format!("-s {}", fixture(&format!("named_files/{name}")));
        folder.json(&line).gives("WA AC").says(&format!("names {files}"));
        assert_eq!(["milk.out", "output.txt"].map(|name| folder.read(name)), ["3\n", "5\n"]);
        assert_eq!(folder.files("").len(), 4);
    }
}

#[test]
fn a_program_still_finds_its_own_data() {
    let folder = Folder::new();
    folder.case("tests/1", "1 2", "1113").case("tests/2", "2 2", "1114");
    folder.write("data/offset.txt", "10").write("../above.txt", "100").write("table.in", "1000");
    folder.json(&format!("tests -s {}", fixture("named_files/own_data.rs"))).gives("AC AC");
}

#[test]
fn files_that_are_set_are_the_only_way_in_and_out() {
    let folder = usaco();
    folder.write("problem.toml", "input-file = 'a b.in'\noutput-file = 'a b.out'");
    folder.case("milk", "x", "x").write("output.txt", "2 2");
    folder.json("--command \"cp 'a b.in' 'a b.out'\"").gives("AC AC");
    folder.json("--command \"sh -c 'cat > a\\ b.out'\"").gives("WA WA");
    let prints = "--command \"cat 'a b.in'\"";
    folder.json(prints).gives("WA WA").says("did not write a b.out").says("--output-file stdout");
    folder.json(&format!("{prints} --output-file stdout")).gives("AC AC");
    let floods = "--command \"sh -c 'timeout 20 yes > a\\ b.out'\" --output-limit 1MB";
    folder.json(floods).gives("OLE OLE");
    folder.run("--command cat --output-file ../x").exits(2).says("with no folder");
}

#[cfg(target_os = "linux")]
#[test]
fn no_program_can_change_a_case_by_any_path() {
    let folder = Folder::new();
    folder.case("cases/p/1", "x", "x").write("cases/p/open.in", "x").case("cases/q/1", "y", "y");
    std::os::unix::fs::symlink("cases/p", folder.path.join("link")).unwrap();
    let before = folder.files("");
    let absolute = format!("echo > {}/cases/p/1.out", folder.path.display());
    for script in [
        &absolute,
        "cd cases; echo >> p/../p/1.in",
        "echo > link/1.out",
        "echo > cases/q/1.out",
        "echo > cases/p/open.out",
        "echo > cases/p/1.ans",
        "rm cases/p/1.out",
        "truncate -s 0 cases/p/1.out",
        "mv cases/p/1.out ../moved",
        "touch ../new; mv ../new cases/p/1.out",
        "mv cases/p ../moved",
    ] {
        let run = folder.json(&format!("p --case 1 --command \"sh -c '{script}; cat'\""));
        run.gives("ERROR").says("stopped before it could change ");
        assert_eq!((folder.files(""), folder.read("cases/p/1.out")), (before.clone(), "x".into()));
    }
    folder.json("p --case 1 --command 'tee cases/p/notes.txt'").gives("AC");
    folder.write("gen.rs", "fn main() { std::fs::write(\"cases/p/1.in\", \"\").unwrap() }");
    let run = folder.run("stress p --command cat --against /bin/cat --generator gen.rs");
    run.exits(2).says("change cases/p/1.in");
    assert_eq!(folder.read("cases/p/1.in"), "x");
}

#[cfg(target_os = "linux")]
#[test]
fn the_advice_for_a_file_that_no_source_names_works() {
    for (name, verdict) in [("1.out", "ERROR"), ("answer", "WA")] {
        let folder = Folder::new();
        let line = format!("--command \"sh -c 'cat > {name}'\"");
        folder.case("1", "x", "x").json(&line).gives(verdict);
        folder.run(&line).says(&format!("--output-file {name}"));
        folder.json(&format!("{line} --output-file {name}")).gives("AC");
    }
}

#[test]
fn a_script_that_looks_beside_itself_is_given_the_case_and_not_a_leftover() {
    let sources = [
        ("python3", "p/a.py", include_str!("../fixtures/reads_from_beside_itself.py")),
        (
            "node",
            "p/a.js",
            "console.log(require('fs').readFileSync(__dirname + '/input.txt', 'utf8'))",
        ),
    ];
    for (_, name, source) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        let folder = Folder::new();
        folder.write(name, source).write("p/input.txt", "old").case("p/tests/1", "1", "1").case(
            "p/tests/2",
            "2",
            "2",
        );
        folder.json(name).gives("AC AC");
    }
    let folder = Folder::new();
    folder.write("a.rs", "fn main() { print!(\"{}\", include_str!(\"data/input.txt\")) }");
    folder.write("data/input.txt", "old").case("1", "1", "1");
    folder.json("a.rs").gives("ERROR").says("names data/input.txt");
}

#[test]
fn a_log_is_neither_an_answer_nor_a_case() {
    for name in ["debug.out", "output.txt"] {
        let folder = Folder::new();
        let source = format!(
            "fn main() {{ std::fs::write(\"{name}\", \"noise\").unwrap(); print!(\"1\") }}"
        );
        folder.write("a.rs", source).case("1", "", "1");
        (0..2).for_each(|_| _ = folder.json("a.rs").gives("AC"));
    }
}

const STREAMS: &str = "input-file = 'stdin'\noutput-file = 'stdout'";

#[test]
fn a_program_that_can_do_without_its_files_takes_the_sites_branch() {
    let sources = [
        ("python3", "exists.py"),
        ("python3", "catches.py"),
        ("gcc", "opens.c"),
        ("node", "reopens.js"),
        ("javac", "InFolder.java"),
        ("rustc", "other_name.rs"),
    ];
    for (_, name) in sources.into_iter().filter(|(toolchain, _)| has(toolchain)) {
        let folder = Folder::new();
        folder.case("tests/1", "1", "site 1").case("tests/2", "2", "local 2");
        let line = format!("tests -t 30 -s {}", fixture(&format!("named_files/guarded/{name}")));
        folder.json(&line).gives("AC WA").omits("was given");
        for leftover in ["input.txt", "src/input.txt", "sample.txt"] {
            folder.write(leftover, "2");
        }
        folder.json(&line).gives("AC WA");
        folder.write("tests/problem.toml", STREAMS).json(&line).gives("AC WA");
    }
}

#[test]
fn a_sites_branch_that_fails_before_it_reads_is_not_excused() {
    let local = "print(open('input.txt').read())";
    let sources = [
        (format!("import os\nif os.path.isfile('input.txt'): {local}\nelse: sys.stdin"), "RE"),
        (format!("import os\nif os.path.exists('input.txt'): {local}\nelse: print(0)"), "WA"),
        (format!("try: {local}\nexcept OSError: sys.stdin.read()"), "RE"),
        (
            format!("import os\nif os.path.exists('input.txt'): {local}\nelse: print('not found')"),
            "AC",
        ),
    ];
    for (source, verdict) in sources.iter().filter(|_| has("python3")) {
        Folder::new().write("a.py", source).case("1", "1", "1").json("a.py").gives(verdict);
    }
}

#[test]
fn a_problem_with_standard_streams_has_no_files() {
    let sources = [("gcc", "freopen.c", "milk.in"), ("python3", "redirects.py", "input.txt")];
    for (_, name, file) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        let folder = usaco();
        let line = format!("-s {} --case milk", fixture(&format!("named_files/{name}")));
        folder.write("input.txt", "1 2").write("problem.toml", STREAMS);
        folder
            .run(&line)
            .exits(1)
            .says("RE")
            .says(&format!("names {file} and left standard input"));
    }
    if has("gcc") {
        let folder = Folder::new();
        let source = "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\n\
            freopen(\"input.txt\", \"r\", stdin);\n#endif\nputchar(getchar()); }";
        folder.write("a.c", source).write("problem.toml", STREAMS).case("1", "1", "1");
        folder.json("a.c").gives("AC");
        folder.json("a.c --debug").gives("AC");
    }
}

#[test]
fn an_answer_in_a_file_to_standard_input_counts_only_if_the_problem_says_so() {
    let folder = Folder::new();
    let read = "std::io::read_to_string(std::io::stdin()).unwrap()";
    folder.write("a.rs", format!("fn main() {{ std::fs::write(\"output.txt\", {read}); }}"));
    let run = folder.case("1", "1", "1").run("a.rs");
    let setting = run.exits(3).offered("set ").split(" in problem.toml").next().unwrap().to_owned();
    folder.write("problem.toml", setting).json("a.rs").gives("AC");
    folder.write("problem.toml", STREAMS).run("a.rs").exits(1).says("wrote output.txt, but");
}

#[test]
fn a_leftover_that_a_program_reads_in_place_of_the_case_gives_no_verdict() {
    let folder = Folder::new();
    folder.write("data.txt", "1").case("tests/1", "1", "1").case("tests/2", "2", "2");
    let reading = |path: &str| {
        format!("fn main() {{ print!(\"{{}}\", std::fs::read_to_string({path:?}).unwrap()) }}")
    };
    folder.write("a.rs", reading(folder.path.join("data.txt").to_str().unwrap()));
    folder.json("a.rs").gives("ERROR ERROR");
    folder.write("a.rs", reading("data.txt")).json("a.rs").says("add --input-file data.txt");
    folder.json("a.rs --input-file data.txt").gives("AC AC");
    folder.json("a.rs --input-file stdin").gives("RE RE");
}

#[test]
fn stress_gives_each_program_the_files_that_it_needs() {
    if !has("gcc") || !has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("problem.toml", "[input]\na = '0..99'\nb = '0..99'").case("1", "1 2", "3");
    let source = "import os\na, b = map(int, open(0).read().split())\n\
        print(a + b + (a == 50 and not os.path.exists('input.txt')))";
    let line = format!("--against {} --seed 1", fixture("named_files/freopen.c"));
    folder.write("a.py", source).run(&format!("stress a.py {line}")).exits(1).says("WA").says("50");
}
