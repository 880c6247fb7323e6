use crate::support::{Folder, Run, fixture, has};
use serde_json::{Value, json};

pub const SHELL: &str = "[language.shell]\nextensions = ['sh']\nrun = 'sh {source}'";

/// The total and then each group's points, for the solution at an index.
pub fn points(run: &Run, solution: usize) -> String {
    let entry = &run.value()["scores"][solution];
    let groups = entry["groups"].as_array().unwrap_or_else(|| panic!("{}", run.all()));
    let all = [entry].into_iter().chain(groups).map(|it| it["score"].to_string());
    all.collect::<Vec<_>>().join(" ")
}

/// Each case is a name and its input, which `cat` gets right if it is `1`.
fn problem(config: &str, cases: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("harness.toml", SHELL).write("cases/p/problem.toml", config);
    folder.write("solutions/src/p/echo.sh", "cat");
    for (name, input) in cases {
        folder.case(&format!("cases/p/{name}"), input, "1");
    }
    folder
}

const HALF: [(&str, &str); 4] = [("a/1", "1"), ("a/2", "1"), ("b/1", "0"), ("b/2", "1")];

#[test]
fn groups_add_up_as_they_are_declared() {
    for (groups, wanted) in [
        ("a = 30\nb = 70", "30 30 0"),
        ("a = 30\nb = {points = 70, combine = 'sum'}", "65 30 35"),
        ("a = 30\nb = {points = 70, combine = 'max'}", "100 30 70"),
        ("a = {points = 30, requires = 'b'}\nb = {points = 70, requires = 'a'}", "0 0 0"),
        ("twos = {points = 12.5, cases = ['*/2']}", "12.5 12.5"),
        ("thirds = {points = 100, combine = 'sum', cases = ['a/*', 'b/2']}", "100 100"),
    ] {
        let run = problem(&format!("[groups]\n{groups}"), &HALF).json("");
        assert_eq!(points(run.exits(1), 0), wanted, "{groups}");
    }
    let folder = problem("[groups]\na = 30\nb = 70", &HALF);
    folder.run("").says("AC  a      30/30").says("WA on b/1").says("total  30/100");
    let junit = folder.run("--format junit");
    junit.says(r#"<property name="score" value="30"/>"#).says(r#"name="score.b" value="0""#);
    roxmltree::Document::parse(&junit.out).unwrap();
    assert_eq!(points(&folder.json("--case 'a/*'"), 0), "null 30 null");
    folder.json("cases/p/a").gives("AC AC").exits(0);
}

#[test]
fn fail_fast_ends_only_the_group_that_is_lost() {
    let cases = [("a/1", "0"), ("a/2", "1"), ("b/1", "1")];
    let run = problem("[groups]\na = 30\nb = 70", &cases).json("--fail-fast -j 1");
    assert_eq!(points(run.gives("WA AC"), 0), "70 0 70");
}

#[test]
fn a_source_beside_its_groups_finds_them() {
    let folder = Folder::new();
    folder.write("harness.toml", SHELL).write("problem.toml", "[groups]\na = 30");
    folder.case("a/1", "1", "1").write("echo.sh", "cat");
    assert_eq!(points(folder.json("echo.sh").exits(0), 0), "30 30");
}

#[test]
fn a_checkers_partial_score_is_never_a_pass() {
    let quitp = |points: &str| format!("echo 'points {points} so so' >&2; exit 7");
    let kattis = |file: &str, text: &str| format!("echo {text} >$3/{file}.txt; exit 42");
    for (flags, script, verdict, score, total) in [
        ("", quitp("10"), "PARTIAL", "10", "10"),
        ("", quitp("40"), "AC", "40", "40"),
        ("", quitp("0"), "WA", "0", "0"),
        ("", quitp("41"), "ERROR", "null", "null"),
        ("--full-score 100", quitp("50"), "PARTIAL", "50", "20"),
        ("", "echo 'partially correct (25) so' >&2; exit 25".into(), "PARTIAL", "25", "10"),
        ("--protocol cms", "echo 0.5".into(), "PARTIAL", "0.5", "20"),
        ("--protocol kattis", kattis("score", "30"), "PARTIAL", "30", "30"),
        ("--protocol kattis", kattis("score_multiplier", "0.25"), "PARTIAL", "0.25", "10"),
        ("--protocol kattis", kattis("score", "nan"), "ERROR", "null", "null"),
    ] {
        let folder = problem("checker = 'check.sh'\n[groups]\na = 40", &[("a/1", "1")]);
        let run = folder.write("cases/p/check.sh", &script).json(flags);
        assert_eq!(run.gives(verdict).column("score"), [score], "{script}");
        assert_eq!(points(&run, 0), format!("{total} {total}"), "{script}");
        assert_eq!(run.code == 0, verdict == "AC");
    }
    let folder = problem("checker = 'check.sh'", &[("1", "1")]);
    folder.write("cases/p/check.sh", quitp("100"));
    folder
        .run("")
        .exits(1)
        .says("PARTIAL")
        .says("--full-score 100")
        .says("--objective max --protocol testlib");
    folder.json("--full-score 100").gives("AC");
    assert_eq!(points(&folder.json("--objective max --protocol testlib"), 0), "100");
}

#[test]
fn expect_holds_a_score_or_several_verdicts() {
    for (expected, code, words) in [
        ("30", 0, "as expected"),
        ("'20..40'", 0, "as expected"),
        ("['WA', 30]", 0, "as expected"),
        ("['TLE', 'WA']", 0, "as expected"),
        ("'AC or WA'", 0, "as expected"),
        ("'AC or TLE'", 1, "1 failed"),
        ("100", 1, "declared 100 points, but it scored 30"),
        ("'50..'", 1, "declared at least 50 points"),
        ("['TLE', 'RE']", 1, "declared TLE or RE, but no case gave any"),
        ("'60..30'", 2, "problem.toml:5: `echo`: `60..30` is not a score"),
    ] {
        let config = format!("[groups]\na = 30\nb = 70\n[expect]\necho = {expected}");
        problem(&config, &HALF).run("").exits(code).says(words);
    }
}

#[test]
fn faulty_scoring_is_explained() {
    for (config, words) in [
        ("[groups]\nc = 30", "problem.toml:2: `c`: no case matches `c/*`"),
        ("[groups]\na = -1", "expected a number of points"),
        ("[groups]\na = {points = 1, requires = 'z'}", "there is no group `z`"),
        ("[groups]\na = {points = 1, combine = 'mn'}", "did you mean `min`"),
        ("[groups]\na = 1\ntime-limit = 2", "a setting must come before"),
        ("[expect]\necho = 30", "a score needs [groups] or an `objective`"),
        ("objective = 'max'", "an objective needs a `checker`"),
    ] {
        problem(config, &HALF).run("").exits(2).says(words);
    }
}

/// The input is the seed, and the score is the answer.
pub fn contest(objective: &str) -> Folder {
    let folder = Folder::new();
    let config = format!("objective = '{objective}'\nchecker = 'vis.sh'\ngenerator = 'gen.sh'");
    folder.write("harness.toml", SHELL).write("problem.toml", config).write("gen.sh", "echo $1");
    folder.write("vis.sh", "[ $# = 2 ] && touch vis.html && echo \"Score = $(cat \"$2\")\"");
    folder.write("once.sh", "read n; echo $n").write("twice.sh", "read n; echo $((2 * n))");
    folder
}

#[test]
fn versions_are_ranked_over_seeds_in_two_commands() {
    let folder = contest("max");
    folder.run("add . --seeds 1..10").exits(0).says("wrote 10 cases");
    folder.run("add . --seeds 1..10").says("already");
    folder.run("list").omits("unjudged");
    let run = folder.run("once.sh");
    run.exits(0).says("total  55").says("mean   5.5").says("1 on seed-1");
    assert!(!folder.path.join("vis.html").exists());

    let compare = "compare . once twice";
    folder.run(compare).exits(0).says("twice is clearly").says("50.00%");
    folder.run(&format!("{compare} --format markdown")).says("| once |");
    let place = |flags: &str, at: usize, keys: &str| -> Value {
        let place = &folder.json(flags).value()["solutions"][at];
        keys.split(' ').map(|key| place[key].clone()).collect()
    };
    let keys = "solution relative_score wins ties losses clearly_worse";
    let lower = format!("{compare} --objective min");
    assert_eq!(place(&lower, 1, keys), json!(["twice", 0.5, 0, 0, 10, true]));

    // Its relative score is 82.3%, against 80% for `once`, which wins on the five seeds above 5.
    folder.write("five.sh", "read n; echo 5");
    assert_eq!(
        place("compare . once five", 1, "wins ties losses clearly_worse"),
        json!([5, 1, 4, false])
    );
    folder.run("compare . once five").says("no clear difference");

    // An invalid answer is scored 0, which is not the lowest and best.
    folder.write("invalid.sh", "read n; echo 0");
    let invalid = "compare . invalid twice --objective min";
    assert_eq!(place(invalid, 1, "solution verdict relative_score"), json!(["invalid", "WA", 0.0]));
    folder.write("flaky.sh", "read n; [ $n = 1 ] && exit 1; echo $((4 * n))");
    assert_eq!(place("compare . flaky once", 0, "solution"), json!(["once"]));
    folder.run("compare . flaky once").says("cannot win");
    folder.run("compare . flaky invalid").says("none is the winner");
}

#[test]
fn seeds_go_to_atcoders_generator_or_to_the_declaration() {
    let folder = contest("max");
    folder.write("gen.sh", "mkdir in; sed 's/^/from /' \"$1\" >in/0000.txt");
    folder.run("add . --seeds 7").exits(0);
    assert_eq!(folder.read("seed-7.in"), "from 7\n");
    folder.write("gen.sh", "exit 3").run("add . --seeds 8").exits(2).says("code 3");
    folder.run("add . --seeds 9..1").exits(2).says("such as 0..99");

    folder
        .write("problem.toml", "[input]\na = '5 of 1..1000000'")
        .run("add . --seeds 1..2")
        .exits(0);
    assert_eq!(folder.read("seed-1.in").split_whitespace().count(), 5);
    assert_ne!(folder.read("seed-1.in"), folder.read("seed-2.in"));
    folder.write("problem.toml", "").run("add . --seeds 3").exits(2).says("needs a `generator`");
}

#[test]
fn a_printed_score_is_no_pass_without_an_objective() {
    let folder = problem("checker = 'vis.sh'", &[("1", "1")]);
    folder
        .write("cases/p/vis.sh", "echo Score = 7")
        .json("")
        .gives("ERROR")
        .says("--objective min");
    assert_eq!(folder.json("--objective min").gives("AC").column("score"), ["7"]);
    folder.write("cases/p/vis.sh", "[ $# = 3 ] && echo Score = 0 >&2; exit 0");
    folder.json("--objective min").gives("ERROR").says("--protocol testlib");
    assert_eq!(
        folder.json("--objective min --protocol testlib").gives("AC").column("score"),
        ["0"]
    );
}

#[test]
fn a_tester_that_starts_the_solution_leaves_it_under_its_limits() {
    if !has("python3") {
        return;
    }
    let config = format!("objective = 'max'\ninteractor = '{}'", fixture("scores/tester.py"));
    let folder = problem(&config, &[]);
    folder.write("cases/p/1.in", "9");
    for (script, verdict, score) in [
        ("read n; echo $((n - 2)); read thanks", "AC", "7"),
        ("read n; echo 10; read thanks", "WA", "null"),
        ("read n; echo 3; read thanks; exit 1", "RE", "null"),
        ("read n; sleep 20", "TLE", "null"),
    ] {
        let limit = if verdict == "TLE" { "-t 200ms" } else { "" };
        let run = folder.write("solutions/src/p/echo.sh", script).json(limit);
        assert_eq!(run.gives(verdict).column("score"), [score]);
    }
}
