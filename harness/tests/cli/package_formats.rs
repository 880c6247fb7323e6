//! The packages of Polygon, Library Checker and CMS.

use crate::packages::files;
use crate::scores::points;
use crate::support::{Folder, fixture, has};

#[test]
fn a_polygon_package_has_its_limits_groups_and_tags() {
    let description = std::fs::read_to_string(fixture("scores/problem.xml")).unwrap();
    let folder = files(&[
        ("problem.xml", &description),
        ("check.sh", "exit 3"),
        ("files/check.sh", "[ \"$(cat \"$2\")\" = \"$(cat \"$3\")\" ]"),
        ("solutions/main.sh", "echo 1"),
        ("solutions/wrong.sh", "cat"),
        ("doall.sh", "for n in 1 2 3; do echo $((n % 2)) >tests/0$n; echo 1 >tests/0$n.a; done"),
        ("tests/01", "1"),
    ]);
    folder.run("").exits(2).says("lacks 3 of its 3 cases").says("cd . && bash doall.sh");
    let mut script = std::process::Command::new("sh");
    assert!(
        script
            .args(["-c", "cd . && bash doall.sh"])
            .current_dir(&folder.path)
            .status()
            .unwrap()
            .success()
    );
    let run = folder.json("");
    run.gives("AC AC AC AC WA AC").exits(0);
    assert_eq!([points(&run, 0), points(&run, 1)], ["100 30 70", "10 10 0"]);
    folder.run("list").says("1.5 s  256 MB").says("main.sh (reference)");
    folder.json("solutions/wrong.sh").gives("AC WA AC").exits(1);

    std::fs::remove_file(folder.path.join("tests/03")).unwrap();
    assert_eq!(points(folder.json("").says("lacks 1 of its 3 cases"), 0), "null 30 null");
    folder.write("problem.xml", "<a>".repeat(100_000)).run("").exits(2).says("nests deeper");
    folder.write("problem.xml", "<problem>").run("").exits(2).says("problem.xml");
}

#[test]
fn a_library_checker_problem_has_its_headers_graders_and_verdicts() {
    let info = "timelimit = 2.5\n[[tests]]\nname = 'example.in'\nnumber = 1\n\
        [[solutions]]\nname = 'wa.sh'\nexpect = 'WA'\n[[solutions]]\nname = 'f.cpp'\nfunction = true";
    let folder = files(&[
        ("common/testlib.h", "#include <cstdio>\nconst int one = 1;"),
        ("generate.py", ""),
        ("math/p/info.toml", info),
        ("math/p/gen/example_00.in", "0"),
        (
            "math/p/checker.cpp",
            include_str!("../fixtures/checkers/includes_the_packages_header.cpp"),
        ),
        ("math/p/sol/correct.cpp", "#include <cstdio>\nint main() { puts(\"1\"); }"),
        ("math/p/sol/wa.sh", "cat"),
        ("math/p/sol/f.cpp", "int solve() { return 1; }"),
        (
            "math/p/grader/grader.cpp",
            "#include <cstdio>\nint solve(); int main() { printf(\"%d\", solve()); }",
        ),
    ]);
    folder.run("math/p").exits(2).says("python3 generate.py math/p/info.toml");
    folder.write("math/p/in/example_00.in", "0").write("math/p/out/example_00.out", "1");
    folder.run("list math/p").says("2.5 s");
    if has("g++") {
        folder.json("math/p").gives("AC AC WA").exits(0);
    }
}

#[test]
fn a_cms_task_has_its_subtasks_and_its_files() {
    let streams = "time_limit: 2\ninfile: ''\noutfile: ''";
    let folder = files(&[("task.yaml", streams), ("sol/solution.sh", "cat")]);
    folder.write("gen/GEN", "# ST: 40\n1 # one\n\n#COPY: a\n# ST: 60\n3");
    folder.run("").exits(2).says("lacks 3 of its 3 cases").says("cmsMake");
    for (number, input) in ["1 2", " 1   2\n\n", "1\n2"].iter().enumerate() {
        folder.write(&format!("input/input{number}.txt"), input);
        folder.write(&format!("output/output{number}.txt"), "1 2\n");
    }
    assert_eq!(points(folder.json("").gives("AC AC WA"), 0), "40 40 0");
    let own = "score_type: GroupMin\nscore_type_parameters: [[25, 1], [75, '00[12]']]";
    assert_eq!(
        points(&folder.write("task.yaml", format!("{streams}\n{own}")).json(""), 0),
        "25 25 0"
    );

    folder.write("gen/GEN", "1\n2\n3").write("task.yaml", "total_value: 60");
    folder
        .write("sol/solution.sh", "cat input.txt >output.txt")
        .write("check/checker.sh", "echo 0.5");
    assert_eq!(points(folder.json("").gives("PARTIAL PARTIAL PARTIAL"), 0), "30 30");
    folder.write("check/manager", "").run("").exits(2).says("needs a manager");
    folder.write("task.yaml", "output_only: True").run("").exits(2).says("needs output-only");
}

/// `cat` passes all but the last of its three cases.
fn cms(more: &str) -> Folder {
    let folder = files(&[("task.yaml", &format!("infile: ''\noutfile: ''\n{more}"))]);
    for (number, input) in ["1", "1", "0"].iter().enumerate() {
        folder.write(&format!("input/input{number}.txt"), input);
        folder.write(&format!("output/output{number}.txt"), "1");
    }
    folder
}

#[test]
fn cms_has_every_form_of_its_subtasks() {
    let judged = |kind: &str, parameters: &str| {
        cms(&format!("n_input: 3\nscore_type: {kind}\nscore_type_parameters: {parameters}"))
            .json("--command cat")
    };
    for parameters in [
        "[[30, 2], [70, 1]]",
        "[[30, ['000', '001']], [70, ['001', '002']]]",
        "[{max_score: 30, testcases: 2}, {max_score: 70, testcases: 1}]",
        "[{max_score: 30, testcases: '00[01]'}, {max_score: 70, testcases: '.*'}]",
        "[{max_score: 30, testcases: ['001']}, {max_score: 70, testcases: ['002']}]",
    ] {
        assert_eq!(points(&judged("GroupMin", parameters), 0), "30 30 0", "{parameters}");
    }
    assert_eq!(points(&judged("Sum", "[[90, '000|001|002']]"), 0), "60 60");
    judged("GroupMin", "[[100, ['003']]]").exits(2).says("there is no case `003`");
}

#[test]
fn cms_defines_eval_and_reads_a_checkers_first_line() {
    let folder = cms("");
    folder.write("check/checker.sh", "echo 0.5; echo half of it");
    folder.json("--command cat").gives("PARTIAL PARTIAL PARTIAL");
    if has("gcc") {
        let source = "#include <stdio.h>\nint main() {\n#ifdef EVAL\nputs(\"1\");\n#endif\n}";
        cms("").write("sol/a.c", source).json("").gives("AC AC AC");
    }
}

#[test]
fn a_program_with_a_say_in_the_result_is_never_passed_over() {
    for (file, cause) in [
        ("check/controller.cpp", "needs a controller"),
        ("cor/controller", "needs a controller"),
        ("check/manager.pas", "needs a manager"),
        ("check/checker.pas", "checker.pas"),
    ] {
        cms("").write(file, "").run("--command cat").exits(2).says(cause);
    }
    cms("output_only_testcases: 0, 1").run("--command cat").exits(2).says("needs output-only");
    for (more, cause) in [
        ("<tags><tag value='run-twice'/></tags>", "several runs"),
        ("<assets><interactor><runs><run/><run/></runs></interactor></assets>", "several runs"),
        ("<assets><scorer><source path='files/s.cpp'/></scorer></assets>", "needs its <scorer>"),
        ("<assets><strategy><source path='s.py'/></strategy></assets>", "needs its <strategy>"),
        ("<assets><checker type='ejudge'/></assets>", "of the type `ejudge`"),
    ] {
        let judging = "<judging><testset><test-count>1</test-count></testset></judging>";
        let folder = files(&[("tests/01", "1"), ("tests/01.a", "1")]);
        folder.write("problem.xml", format!("<problem>{judging}{more}</problem>"));
        folder.run("--command cat").exits(2).says(cause);
    }
}
