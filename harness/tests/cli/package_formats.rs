use crate::scores::{SHELL, points};
use crate::support::{Folder, fixture, has};

fn files(all: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("harness.toml", SHELL);
    all.iter().for_each(|(name, text)| _ = folder.write(name, text));
    folder
}

/// `cat` passes every case but `secret/b/1`.
fn kattis(description: &str, more: &[(&str, &str)]) -> Folder {
    let folder = files(more);
    folder.write("problem.yaml", description).write(".timelimit", "5");
    for (name, input) in
        [("sample/1", "1"), ("secret/a/1", "1"), ("secret/b/1", "0"), ("secret/b/2", "1")]
    {
        folder.case(&format!("data/{name}"), input, "1");
    }
    folder
}

const MODERN: &str = "problem_format_version: 2025-09\ntype: scoring";
const GROUPS: [(&str, &str); 2] = [
    ("data/secret/a/test_group.yaml", "max_score: 40"),
    ("data/secret/b/test_group.yaml", "max_score: 60"),
];

#[test]
fn legacy_groups_inherit_their_keys_and_are_graded_by_them() {
    let any = "on_reject: continue\ngrader_flags: accept_if_any_accepted\naccept_score: 10";
    for (secret, second, wanted) in [
        (any, "grader_flags: min", "10 10 0"),
        (any, "", "20 10 10"),
        (any, "grader_flags: avg always_accept", "15 10 5"),
        (any, "on_reject: break\ngrader_flags: always_accept", "10 10 0"),
        ("on_reject: continue\naccept_score: 10\ngrader_flags: sum", "", "0 10 0"),
    ] {
        let settings = [
            ("data/testdata.yaml", "grader_flags: ignore_sample"),
            ("data/secret/testdata.yaml", secret),
            ("data/secret/b/testdata.yaml", second),
        ];
        let folder = kattis("type: scoring", &settings);
        assert_eq!(points(&folder.json("--command cat"), 0), wanted, "{secret} {second}");
    }
}

/// Logs each run in `runs`, and answers with its input.
const LOGGED_CAT: &str = "echo >>\"$(dirname \"$0\")/../../runs\"; cat";

#[test]
fn a_case_is_run_once_though_it_is_linked_twice_and_timed_for_the_limit() {
    let folder = files(&[
        ("problem.yaml", "type: scoring\nlimits: {time_resolution: 60}"),
        ("submissions/accepted/a.sh", LOGGED_CAT),
        // As git writes links where it cannot make them.
        ("data/secret/b/1.in", "../a/1.in"),
        ("data/secret/b/1.ans", "../a/1.ans"),
        ("data/secret/a/1.in", "1"),
    ]);
    folder.write("data/secret/a/1.ans", "1").json("").gives("AC AC");
    assert_eq!(folder.read("runs").len(), 1);
    folder.write("data/secret/b/1.ans", "2").json("-t 60s").gives("AC WA");
}

#[test]
fn a_declared_failure_ends_a_group_that_breaks() {
    let folder = kattis("type: scoring", &[("submissions/wrong_answer/a.sh", LOGGED_CAT)]);
    folder.run("-j 1").exits(0).says("WA on secret/b/1; 1 not run");
    assert_eq!(folder.read("runs").len(), 3);
    folder.json("-j 4").gives("AC AC WA");
    folder.json("-s a.sh").gives("AC AC WA AC");
    folder.write("submissions/time_limit_exceeded/a.sh", "cat");
    folder.json("").gives("AC AC WA AC AC AC WA").says("declared TLE");
}

#[test]
fn a_linked_case_is_scored_against_each_groups_points() {
    let folder = files(&[
        ("problem.yaml", MODERN),
        ("output_validator/check.sh", "echo 40 >$3/score.txt; exit 42"),
        ("data/secret/a/test_group.yaml", "max_score: 40\nscore_aggregation: min"),
        ("data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: min"),
        ("data/secret/b/1.in", "../a/1.in"),
        ("data/secret/b/1.out", "../a/1.out"),
    ]);
    let run = folder.case("data/secret/a/1", "", "").json("--command cat");
    assert_eq!(points(run.gives("AC PARTIAL"), 0), "80 40 40");
}

#[test]
fn cases_that_are_not_there_give_no_score() {
    let folder = kattis(MODERN, &GROUPS);
    folder.write("data/secret/a/2.ans", "1");
    assert_eq!(points(&folder.json("--command cat"), 0), "null 0 null 0");
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{:064}\n", 0);
    folder.write("data/secret/a/2.in", pointer).run("--command cat").exits(2).says("git lfs pull");

    std::fs::remove_dir_all(folder.path.join("data/secret")).unwrap();
    folder.write("data/generator.sh", "mkdir secret; cp sample/* secret");
    folder.write("submissions/wrong_answer/a.sh", "cat");
    let advice = "cd data && bash generator.sh";
    folder.run("").exits(0).says(advice);
    folder.run_under(&format!("({advice})"), "").exits(1).says("declared WA");
}

#[test]
fn python_submissions_run_with_pypy_unless_it_refuses_them() {
    let script = "import sys; print(int('PyPy' in sys.version))";
    let folder = kattis("", &[("submissions/accepted/a.py", script)]);
    if has("pypy3") {
        folder.json("--case sample/1").gives("AC").says("with pypy, as the package's judge would");
        folder.write("harness.toml", "[language.pypy]\nprobe = 'absent'\n[language.python]");
        folder.json("--case sample/1").gives("WA").says("with python, which may be slower");
    }
}

#[test]
fn yaml_is_read_as_the_formats_own_tools_read_it() {
    let description = "base: &base {memory: 100, time_limit: 1}\nname: a\nname: b\n\
        limits: {time_limit: 2, time_limit: 3, <<: *base}";
    kattis(description, &[]).run("list").says("3 s  100 MB");
    let doubling: String =
        (1..30).map(|it| format!("a{it}: &a{it} [*a{0}, *a{0}]\n", it - 1)).collect();
    kattis(&format!("a0: &a0 x\n{doubling}"), &[]).run("").exits(2).says("limit of 8 MB");
}

#[test]
fn a_custom_grader_adds_up_its_groups() {
    let folder =
        kattis("type: scoring", &[("data/testdata.yaml", "grading: custom\non_reject: continue")]);
    folder.write(
        "graders/add.sh",
        "awk '{ sum += $1 == \"AC\" ? $2 : -1 } END { print \"AC\", sum + 10 }'",
    );
    assert_eq!(points(&folder.json("--command cat"), 0), "52 11 11 10");
    folder
        .write("graders/add.sh", "echo JE 0")
        .run("--command cat")
        .exits(2)
        .says("the grader failed");
}

#[test]
fn modern_groups_have_their_aggregation_and_their_requirements() {
    let folder = kattis(MODERN, &GROUPS);
    assert_eq!(points(&folder.json("--command cat"), 0), "40 0 40 0");
    let summed = "max_score: 60\nscore_aggregation: sum\nrequire_pass: [sample, secret/a]";
    folder.write(GROUPS[1].0, summed);
    assert_eq!(points(&folder.json("--command cat"), 0), "70 0 40 30");
    folder
        .write("data/sample/1.in", "0")
        .run("--command cat")
        .says("it requires sample")
        .says("40/100");

    folder.write("submissions/partially_accepted/a.sh", "cat").run("").exits(0);
    folder.write("submissions/partially_accepted/a.sh", "echo 1");
    folder.run("").exits(1).says("declared a partial score, but it scored 100");
}

#[test]
fn an_unbounded_score_is_an_objective() {
    let validator = ("output_validator/check.sh", "cat >$3/score.txt; exit 42");
    let folder =
        kattis(MODERN, &[("data/secret/test_group.yaml", "max_score: unbounded"), validator]);
    assert_eq!(points(folder.json("--command 'echo 7'").exits(0), 0), "21 0 21");
    folder.run("compare . --command 'echo 7' --command 'echo 9'").says("echo 9 is clearly better");
}

#[test]
fn rules_in_submissions_yaml_add_to_the_folders_own() {
    for (rules, code, words) in [
        ("wrong_answer/{a,z}.sh: {score: 40}", 0, "as expected"),
        ("wrong_answer/{a,z}.sh: {score: [50, 60]}", 1, "declared 50 to 60 points"),
        ("'*.sh': {score: 0}", 0, "as expected"),
        ("wrong_answer/*: {permitted: [AC, TLE]}", 1, "1 failed"),
        ("wrong_answer/*: {required: [TLE]}", 1, "declared TLE"),
        ("wrong_answer: {secret/b: {permitted: [AC]}}", 1, "but secret/b/1 gave WA"),
        ("wrong_answer: {secret/a: {required: [WA]}}", 1, "on secret/a, but no case"),
        ("wrong_answer: {secret/a: {permitted: [AC], score: 40}}", 0, "as expected"),
        ("wrong_answer: {required: [BAD]}", 2, "`BAD` is not one of"),
    ] {
        let folder = kattis(MODERN, &GROUPS);
        folder
            .write("submissions/wrong_answer/a.sh", "cat")
            .write("submissions/submissions.yaml", rules);
        folder.run("").exits(code).says(words);
    }
    let folder = kattis("", &[("submissions/accepted/a.sh", "cat")]);
    folder
        .write("submissions/submissions.yaml", "accepted/*: {permitted: [AC, WA]}")
        .run("")
        .exits(1);
    folder
        .write("submissions/submissions.yaml", "accepted: {permitted: [AC, WA]}")
        .run("")
        .exits(0);
}

#[test]
fn a_program_of_several_files_starts_at_its_entry_point() {
    let folder = kattis(
        "",
        &[("submissions/accepted/x/a.sh", "exit 1"), ("submissions/accepted/x/b.sh", "echo 1")],
    );
    folder.write("submissions/submissions.yaml", "accepted/x: {entrypoint: b.sh}").run("").exits(0);
    if has("javac") {
        for (class, answer) in [("A", 0), ("Main", 1)] {
            let main =
                format!("public static void main(String[] a) {{ System.out.println({answer}); }}");
            folder.write(
                &format!("submissions/accepted/j/{class}.java"),
                format!("class {class} {{ {main} }}"),
            );
        }
        folder.json("-s accepted/j --case sample/1").gives("AC");
    }
}

#[test]
fn a_validators_build_script_has_its_subfolders() {
    let folder = kattis(
        MODERN.split('\n').next().unwrap(),
        &[("output_validator/parts/run", "#!/bin/sh\nexit 42")],
    );
    folder.write("output_validator/build", "#!/bin/sh\ncp parts/run run; chmod +x run");
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(folder.path.join("output_validator/build"), mode).unwrap();
    folder.run("--command cat").exits(0);
}

#[test]
fn a_multi_pass_validator_feeds_the_next_pass() {
    for (kinds, argument) in [("multi-pass", "check"), ("multi-pass, interactive", "talk")] {
        let folder = files(&[("data/secret/1.in", "x\n"), ("data/secret/1.ans", "")]);
        folder.write("problem.yaml", format!("type: [{kinds}]\nvalidator_flags: {argument}"));
        folder.write(
            "output_validator/check.sh",
            std::fs::read(fixture("scores/two_passes.sh")).unwrap(),
        );
        let judge = |script: &str| folder.write("a.sh", script).json("a.sh");
        judge("read a; echo y").gives("AC");
        judge("read a; echo y$a").gives("WA");
        folder.run("a.sh").says("this was pass 2");
        judge("read a; [ $a = x ] && echo y").gives("RE");
        judge("read a; echo again").gives("ERROR").says("more passes than the limit of 2");
    }
}

#[test]
fn a_missing_time_limit_follows_from_the_accepted_submissions() {
    let description = "problem_format_version: 2025-09\nlimits: {time_resolution: 7}";
    let folder = kattis(description, &[("submissions/accepted/a.sh", "echo 1")]);
    folder.run("").exits(0).omits("no time limit");
    std::fs::remove_file(folder.path.join(".timelimit")).unwrap();
    folder.run("").exits(0).says("no time limit, so it is 7 s, as accepted/a.sh takes");
    folder.run("compare . --command cat --command 'echo 2'").says("so it is 7 s");
    folder.run("list").says("inferred");
    folder.run("-t 3s").exits(0).omits("no time limit");
    folder.write("submissions/wrong_answer/a.sh", "cat");
    folder.write("submissions/submissions.yaml", "accepted: {use_for_time_limit: false}");
    folder.run("").exits(0).says("as wrong_answer/a.sh takes");
}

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
            "#include \"testlib.h\"\nint main(int, char **a) { return fgetc(fopen(a[2], \"r\")) != '0' + one; }",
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
