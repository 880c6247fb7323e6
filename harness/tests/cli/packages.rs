use crate::support::{Folder, REFEREE};

/// A package whose submissions are shell scripts.
fn package(description: &str, input: &str, answer: &str) -> Folder {
    let folder = Folder::new();
    folder.write("harness.toml", "[language.shell]\nextensions = ['sh']\nrun = 'sh {source}'");
    folder
        .write("problem.yaml", description)
        .write("data/secret/group/1.in", input)
        .write("data/secret/group/1.ans", answer);
    folder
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
    folder
        .json("")
        .gives("AC RE TLE WA")
        .exits(0)
        .says("skipped submissions in other languages: accepted/a.hs");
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
    let source = std::fs::read(REFEREE).unwrap();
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
        .write("submissions/accepted/folder/main.sh", crate::referees::GUESSER);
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
