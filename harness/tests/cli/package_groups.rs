//! Kattis scoring problems.

use crate::packages::{MODERN, files, kattis};
use crate::scores::points;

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
    folder.run("").exits(1).says("a partial score").says("scored 100");
}

#[test]
fn an_accepted_answer_passes_a_required_group_whatever_it_scores() {
    let folder = kattis(MODERN, &GROUPS);
    folder.write("output_validator/check.sh", "echo 0.5 >\"$3/score_multiplier.txt\"; exit 42");
    let summed = "max_score: 60\nscore_aggregation: sum\nrequire_pass: [sample, secret/a]";
    assert_eq!(points(&folder.write(GROUPS[1].0, summed).json("--command cat"), 0), "70 0 40 30");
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
