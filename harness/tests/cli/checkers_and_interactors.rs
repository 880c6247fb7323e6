use crate::support::{Folder, JUDGE_PROGRAM, has};

pub const GUESSER: &str = include_str!("../fixtures/guesses_by_halving.sh");

#[test]
fn a_checker_rules_by_either_protocol_and_its_message_is_shown() {
    let folder = Folder::new();
    folder.case("1", "divide 12", "2").case("2", "divide 10", "2");
    for protocol in ["testlib", "kattis"] {
        let run = folder
            .json(&format!("--command 'echo 3' --checker {JUDGE_PROGRAM} --protocol {protocol}"));
        run.gives("AC WA").says("tried 3 on 10");
    }
}

#[test]
fn a_broken_checker_is_an_error_and_never_a_wrong_answer() {
    let folder = Folder::new();
    folder
        .case("1", "crash 0", "")
        .case("2", "hang 0", "")
        .case("3", "exit 3", "")
        .case("4", "exit 7", "")
        .case("5", "exit 42", "");
    let run =
        folder.json(&format!("--command true --checker {JUDGE_PROGRAM} --tool-time-limit 1s"));
    run.gives("ERROR ERROR ERROR ERROR ERROR")
        .exits(2)
        .says("the checker is broken")
        .says("in 1 s");
    run.says("printed no `points N`").says("--protocol kattis");
    folder
        .case("1", "exit 0", "")
        .json(&format!("--command true --checker {JUDGE_PROGRAM} --protocol kattis --case 1"))
        .gives("ERROR");
    folder
        .write("bad.rs", "fn main( {")
        .json("--command true --checker bad.rs --case 1")
        .gives("ERROR")
        .says("cannot build the checker");
}

#[test]
fn a_python_checkers_exception_is_not_taken_for_exit_code_one() {
    if has("python3") {
        let folder = Folder::new();
        folder.write("check.py", "1 / 0").case("1", "", "");
        folder.json("--command true --checker check.py").gives("ERROR").says("ZeroDivisionError");
    }
}

#[test]
fn a_node_checkers_throw_is_not_taken_for_exit_code_one() {
    if has("node") {
        let folder = Folder::new();
        folder.write("check.js", "throw 'bad config'").case("1", "", "");
        folder.json("--command true --checker check.js").gives("ERROR");
    }
}

#[test]
fn a_checker_may_be_an_executable() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder
        .write("check", "#!/bin/sh\ngrep -qi \"$(cat \"$3\")\" \"$2\"")
        .write("problem.toml", "checker = 'check'");
    std::fs::set_permissions(folder.path.join("check"), PermissionsExt::from_mode(0o755)).unwrap();
    folder.case("1", "oh YES", "yes").case("2", "no", "yes").json("--command cat").gives("AC WA");
}

fn interact(script: &str, input: &str, flags: &str) -> crate::support::Run {
    let folder = Folder::new();
    folder.write("1.in", input).write("script", script);
    folder.run(&format!("--command 'sh script' --interactor {JUDGE_PROGRAM} -t 300ms {flags}"))
}

#[test]
fn an_interactive_verdict_follows_who_failed_first() {
    let then_crashes = format!("{GUESSER}\nexit 9");
    let solutions = [
        (GUESSER, "AC"),
        (&then_crashes, "RE"),
        ("exit 9", "RE"),
        ("echo 500", "WA"),
        ("echo nonsense; sleep 30", "WA"),
    ];
    for protocol in ["testlib", "kattis"] {
        for (script, verdict) in solutions {
            interact(script, "guess 617", &format!("--protocol {protocol} --format json"))
                .gives(verdict);
        }
    }
}

#[test]
fn an_interactive_failure_shows_the_end_of_the_dialogue() {
    let run = interact("echo 500; read -r reply; echo 2000; read -r reply", "guess 617", "");
    run.exits(1)
        .says("that is no guess")
        .says("solution: 500\n    interactor: higher\n      solution: 2000");
}

#[test]
fn a_crash_after_the_interactor_has_rejected_is_not_blamed_on_a_thread() {
    let script = "printf 'panicked at a.rs:1:1:\\nno input\\n' >&2; echo 2000; read -r reply";
    interact(script, "guess 617", "").exits(1).says("that is no guess").omits("thread");
}

#[test]
fn a_solution_that_did_not_flush_is_told_so() {
    interact("read -r reply", "guess 617", "").exits(1).says("TLE").says("did not flush");
}

#[test]
fn waiting_for_a_busy_interactor_is_not_held_against_the_solution() {
    interact(GUESSER, "ponder 617", "--format json").gives("AC");
}

#[test]
fn a_crashed_or_hung_interactor_is_an_error() {
    interact(GUESSER, "crash 0", "--format json").gives("ERROR");
    interact(GUESSER, "hang 0", "--tool-time-limit 300ms --format json").gives("ERROR");
}

/// Judges one case with a shell script as its checker.
fn check_with(script: &str, flags: &str) -> crate::support::Run {
    let folder = Folder::new();
    folder.write("harness.toml", "[language.shell]\nextensions = ['sh']\nrun = 'sh {source}'");
    folder.write("check.sh", script).case("1", "got", "wanted");
    folder.json(&format!("--command cat --checker check.sh {flags}"))
}

#[test]
fn a_checker_that_prints_its_ruling_is_not_taken_by_its_exit_code() {
    check_with("echo 0.0", "").gives("ERROR").says("--protocol cms");
    check_with("echo 0.0", "--protocol testlib").gives("AC");
    check_with("echo Wrong answer", "").gives("ERROR").says("exit with 1 to reject");
    for script in ["echo 0; echo bad", "echo Test 1: WA", "echo Wrong answer >&2"] {
        check_with(script, "").gives("ERROR");
    }
    check_with("echo 'ok the answer is WA' >&2", "").gives("AC");
    check_with("echo nothing to add", "").gives("AC");
    let in_order = "grep -q wanted \"$2\" && grep -q got \"$3\" && echo";
    for (score, verdict) in [("0", "WA"), ("0.5", "PARTIAL"), ("1", "AC"), ("null", "ERROR")] {
        let run = check_with(&format!("{in_order} {score}"), "--protocol cms");
        assert_eq!(run.gives(verdict).column("score"), [score]);
    }
}

#[test]
fn testlibs_partial_results_are_never_a_pass() {
    check_with("echo 'partially correct (0) no' >&2", "").gives("WA");
    check_with("echo 'partially correct (1) so so' >&2; exit 1", "")
        .gives("PARTIAL")
        .says("scored 1 of 100");
}

#[test]
fn kattiss_rejection_stands_whatever_else_the_validator_printed() {
    let script = "printf 'panicked at a.rs:1:1:\\nno number\\n' >&2; exit 43";
    check_with(script, "--protocol kattis").gives("WA");
}
