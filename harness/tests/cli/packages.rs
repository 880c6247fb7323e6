//! Kattis packages, apart from their scores.

use crate::scores::SHELL;
use crate::support::{Folder, JUDGE_PROGRAM, fixture, has};

pub fn files(all: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("harness.toml", SHELL);
    all.iter().for_each(|(name, text)| _ = folder.write(name, text));
    folder
}

/// `cat` passes every case but `secret/b/1`.
pub fn kattis(description: &str, more: &[(&str, &str)]) -> Folder {
    let folder = files(more);
    folder.write("problem.yaml", description).write(".timelimit", "5");
    for (name, input) in
        [("sample/1", "1"), ("secret/a/1", "1"), ("secret/b/1", "0"), ("secret/b/2", "1")]
    {
        folder.case(&format!("data/{name}"), input, "1");
    }
    folder
}

pub const MODERN: &str = "problem_format_version: 2025-09\ntype: scoring";

/// A package whose submissions are shell scripts.
fn package(description: &str, input: &str, answer: &str) -> Folder {
    files(&[
        ("problem.yaml", description),
        ("data/secret/group/1.in", input),
        ("data/secret/group/1.ans", answer),
    ])
}

#[test]
fn submissions_must_get_their_folders_verdicts() {
    let folder = package("name: Echo", "Hello  World", "hello world\n");
    folder
        .write(".timelimit", "0.2")
        .write("data/invalid_input/1.in", "")
        .write("submissions/accepted/a.hs", "");
    for (name, script) in [
        ("accepted/a", "cat"),
        ("run_time_error/a", "exit 1"),
        ("time_limit_exceeded/a", "sleep 30"),
        ("wrong_answer/a", "echo"),
    ] {
        folder.write(&format!("submissions/{name}.sh"), script);
    }
    folder.json("").gives("AC RE TLE WA").exits(0).says("skipped").says("accepted/a.hs");
    folder.json("submissions/wrong_answer/a.sh").gives("WA").exits(1);
    folder.write("submissions/wrong_answer/a.sh", "cat").run("").exits(1).says("declared WA");
}

#[test]
fn the_default_validator_takes_its_flags_from_either_format() {
    let rows = [
        ("", "Yes 100", "AC"),
        ("case_sensitive", "Yes 100", "WA"),
        ("space_change_sensitive", "yes  100\n", "WA"),
        ("float_relative_tolerance 0.1", "yes 105", "AC"),
        ("float_absolute_tolerance 0.1", "yes 105", "WA"),
        ("float_tolerance 1e-6", "yes 1e2", "AC"),
    ];
    for (flags, output, verdict) in rows {
        let list = format!("output_validator_args: [{}]", flags.replace(' ', ", "));
        let places = [
            ("problem.yaml", format!("validator_flags: {flags}")),
            ("data/testdata.yaml", format!("output_validator_flags: {flags}")),
            ("data/secret/test_group.yaml", list),
        ];
        for (file, line) in places {
            package("", output, "yes 100\n").write(file, line).json("--command cat").gives(verdict);
        }
    }
}

#[test]
fn custom_validators_and_limits_are_found_in_either_format() {
    let source = std::fs::read(JUDGE_PROGRAM).unwrap();
    let legacy = package("validation: custom\nvalidator_flags: strict", "divide 12", "2");
    legacy
        .write("output_validators/divisor/check.rs", &source)
        .json("--command 'echo 5'")
        .gives("WA")
        .says("tried 5 on 12 strict");

    let modern = package(
        "problem_format_version: 2025-09\ntype: [interactive]\nlimits: {time_limit: 1.5, memory: 300}",
        "guess 7",
        "",
    );
    modern
        .write("output_validator/check.rs", &source)
        .write("submissions/accepted/folder/main.sh", crate::checkers_and_interactors::GUESSER);
    modern.json("").gives("AC");
    modern.run("list").says("1.5 s  300 MB");
}

#[test]
fn what_is_not_supported_is_named() {
    for (description, feature) in
        [("type: submit-answer", "submit-answer"), ("constants: {n: 1}", "constants")]
    {
        package(description, "", "")
            .run("--command cat")
            .exits(2)
            .says(&format!("this package needs {feature}"));
    }
    package("", "", "")
        .write("data/secret/group/1.yaml", "args: [x]")
        .run("--command cat")
        .exits(2)
        .says("command-line arguments");
    package("type: scoreing", "", "").run("").exits(2).says("did you mean `scoring`?");
    package("validator_flags: sloppy", "", "")
        .run("--command cat")
        .exits(2)
        .says("`sloppy` is not a flag");
}

#[test]
fn python_submissions_run_with_pypy_unless_it_refuses_them() {
    let script = "import sys; print(int('PyPy' in sys.version))";
    let folder = kattis("", &[("submissions/accepted/a.py", script)]);
    if has("pypy3") {
        folder.json("--case sample/1").gives("AC").says("with pypy");
        folder.write("harness.toml", "[language.pypy]\nprobe = 'absent'\n[language.python]");
        folder.json("--case sample/1").gives("WA").says("with python").says("slower");
        folder.write("submissions/accepted/a.py", "for _ in range(10**9): pass");
        folder.json("--case sample/1 -t 200ms").gives("ERROR").says("would run it with pypy");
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
        judge("read a; echo again").gives("ERROR").says("passes").says("limit of 2");
    }
}

#[test]
fn a_missing_time_limit_follows_from_the_accepted_submissions() {
    let description = "problem_format_version: 2025-09\nlimits: {time_resolution: 7}";
    let folder = kattis(description, &[("submissions/accepted/a.sh", "echo 1")]);
    folder.run("").exits(0).omits("no time limit");
    std::fs::remove_file(folder.path.join(".timelimit")).unwrap();
    folder.run("").exits(0).says("is 7 s").says("accepted/a.sh");
    folder.run("compare . --command cat --command 'echo 2'").says("so it is 7 s");
    folder.run("list").says("inferred");
    folder.run("-t 3s").exits(0).omits("no time limit");
    folder.write("submissions/wrong_answer/a.sh", "cat");
    folder.write("submissions/submissions.yaml", "accepted: {use_for_time_limit: false}");
    folder.run("").exits(0).says("as wrong_answer/a.sh takes");
}

#[test]
fn a_rule_for_one_group_counts_for_the_time_limit() {
    let description = "problem_format_version: 2025-09\nlimits: {time_resolution: 7}";
    let folder = kattis(description, &[("submissions/other/a.sh", "echo >>ran; cat")]);
    std::fs::remove_file(folder.path.join(".timelimit")).unwrap();
    folder.write("data/secret/b/2.in", " 1").write("data/secret/a/1.in", "1 ");
    for (rule, runs) in [
        ("{secret/b: {permitted: [AC, WA]}}", 2),
        ("{'secret/b/{3, 2}': {permitted: [AC]}}", 1),
        ("{sample: {use_for_time_limit: lower}, secret/b: {permitted: [AC, WA]}}", 3),
        ("{secret/b: {permitted: [AC, WA], use_for_time_limit: false}}", 0),
        ("{secret/b: {permitted: [AC, TLE]}}", 0),
    ] {
        folder.write("ran", "").write("submissions/submissions.yaml", format!("other/*: {rule}"));
        let run = folder.run("--command 'echo 1'");
        assert_eq!(run.exits(0).all().contains("7 s, as other/a.sh takes"), runs > 0, "{rule}");
        assert_eq!(folder.read("ran").len(), runs, "{rule}");
    }
}

#[test]
fn a_submission_must_get_its_declared_message() {
    let validator = "{ echo \"it said $(cat)\"; seq 9; } >\"$3/judgemessage.txt\"; exit 42";
    // A draft of the format, which still has the older folder.
    let folder = kattis(
        "problem_format_version: 2023-07-draft",
        &[("output_validators/a/check.sh", validator), ("submissions/accepted/a.sh", "cat")],
    );
    let judged = |rule| folder.write("submissions/submissions.yaml", rule).run("");
    judged("accepted: {message: said 0}").exits(0);
    judged("accepted: {secret/a: {message: said 0}}")
        .exits(1)
        .says("declared")
        .says("`said 0` on secret/a");
    judged("accepted: {use_for_time_limit: upper}").exits(1).says("no case gave TLE");
}
