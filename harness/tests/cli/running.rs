use crate::support::{Folder, MISBEHAVE, Run, eventually};

fn misbehaving(faults: &[&str]) -> Folder {
    let folder = Folder::new();
    for (number, fault) in faults.iter().enumerate() {
        folder.case(&number.to_string(), fault, "ok\n");
    }
    folder
}

fn judge(faults: &[&str], flags: &str) -> Run {
    misbehaving(faults).json(&format!("-s {MISBEHAVE} {flags}"))
}

fn numbers(run: &Run, key: &str) -> Vec<f64> {
    run.column(key).iter().map(|text| text.parse().unwrap()).collect()
}

#[test]
fn a_spinner_is_stopped_by_cpu_time_and_a_sleeper_by_the_clock() {
    let run = judge(&["spin", "sleep", "delegate-spin"], "-t 200ms -j 1");
    run.gives("TLE TLE TLE").exits(1).says("200 ms of CPU").says("asleep");
    let cpu = numbers(&run, "cpu_ms");
    assert!((200.0..1000.0).contains(&cpu[0]) && cpu[1] < 100.0 && cpu[2] >= 200.0, "{cpu:?}");
}

#[test]
fn nothing_outlives_a_solution_that_ignores_signals_and_starts_daemons() {
    let folder = misbehaving(&["stubborn", "leave-children"]);
    folder.json(&format!("-s {MISBEHAVE} -t 300ms")).gives("TLE AC");
    eventually(|| folder.processes() == 0);
}

#[test]
fn ctrl_c_gives_the_results_so_far_and_leaves_nothing_running() {
    let folder = misbehaving(&["ok", "stubborn", "ok"]);
    let mut harness = folder.start(&format!("-s {MISBEHAVE} -t 100 -j 1"));
    eventually(|| folder.path.join("started").exists());
    assert_eq!(harness.interrupt(), 130);
    eventually(|| {
        harness.out().contains("1 passed, 2 not run (interrupted)") && folder.processes() == 0
    });
}

#[cfg(target_os = "linux")]
#[test]
fn killing_the_harness_kills_the_solution_and_its_daemons() {
    let folder = misbehaving(&["stubborn"]);
    let mut harness = folder.start(&format!("-s {MISBEHAVE} -t 100"));
    eventually(|| folder.path.join("started").exists() && folder.processes() >= 5);
    harness.child.kill().unwrap();
    eventually(|| folder.processes() == 0);
}

#[test]
fn endless_output_is_ole_and_the_report_stays_short() {
    let run = misbehaving(&["flood"]).run(&format!("-s {MISBEHAVE}"));
    run.exits(1).says("OLE").says("64 MB");
    assert!(run.out.len() < 2000);
    judge(&["ok"], "--output-limit 2B").gives("OLE");
    judge(&["ok"], "--output-limit 3B").gives("AC");
}

#[test]
fn standard_error_has_no_limit_and_only_an_excerpt_is_shown() {
    let run =
        misbehaving(&["stderr-mb 100", "stderr-mb-wrong 100"]).run(&format!("-s {MISBEHAVE}"));
    run.says("1 failed, 1 passed").says("noise noise");
    assert!(run.out.lines().count() < 40);
}

#[test]
fn echoing_ten_megabytes_does_not_deadlock() {
    let text = "0123456789\n".repeat(1 << 20);
    Folder::new()
        .case("1", format!("echo\n{text}"), text)
        .json(&format!("-s {MISBEHAVE}"))
        .gives("AC");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let run = judge(&["recurse 1000000", "recurse"], "-m 256MB");
    let (verdicts, messages) = (run.column("verdict"), run.column("message"));
    assert_eq!(verdicts[0], "AC");
    assert!(verdicts[1] == "MLE" || messages[1].contains("stack overflow"), "{messages:?}");
}

#[test]
fn a_memory_hog_is_stopped_early() {
    let run = judge(&["allocate-mb 4096", "allocate-absurdly"], "-m 256MB -t 30");
    run.gives("MLE MLE");
    assert!(numbers(&run, "memory_kib")[0] < 2048.0 * 1024.0);
}

#[test]
fn a_tiny_case_after_a_huge_one_reads_as_tiny() {
    let run = judge(&["allocate-mb 500", "ok"], "-j 1 -t 30");
    let memory = numbers(run.gives("AC AC"), "memory_kib");
    assert!(
        (500.0..520.0).contains(&(memory[0] / 1024.0)) && memory[1] < 10.0 * 1024.0,
        "{memory:?}"
    );
}

#[test]
fn a_crash_is_put_in_words_with_its_place() {
    let run = judge(&["panic", "overflow", "segfault", "exit 3"], "");
    run.gives("RE RE RE RE").says("the graph is empty, at ").says("fixtures/misbehave.rs:");
    run.says("attempt to add with overflow").says("segmentation fault").says("code 3");
}

#[test]
fn more_jobs_than_cores_change_no_verdict() {
    judge(&["burn-ms 150"; 8], "-t 250ms -j 8").gives(&["AC"; 8].join(" "));
}

#[test]
fn a_narrow_tle_is_rerun_alone_and_the_report_says_so() {
    let run = misbehaving(&["burn-ms 480", "ok"]).run(&format!("-s {MISBEHAVE} -t 400ms -j 2"));
    run.exits(1).says("TLE").says("rerun alone");
}

#[test]
fn fail_fast_starts_nothing_after_a_failure() {
    judge(&["ok", "wrong", "ok"], "--fail-fast -j 1").gives("AC WA").exits(1);
}

#[test]
fn standard_input_is_a_real_file() {
    let folder = Folder::new();
    folder
        .case("1", "text\n", "file\n")
        .json("--command \"sh -c 'test -f /dev/stdin && echo file'\"")
        .gives("AC");
}

#[test]
fn a_command_that_cannot_start_is_an_error_and_the_others_run() {
    let folder = Folder::new();
    folder
        .case("1", "x", "x")
        .json("--command no-such-program --command cat")
        .gives("AC ERROR")
        .exits(2)
        .says("was not found");
}

#[test]
fn a_script_that_the_system_refuses_is_told_why() {
    let folder = Folder::new();
    folder.case("1", "x", "x").write("bare", "cat").write("returns", "#!/bin/sh\r\ncat\r\n");
    let run = folder.run_under("chmod +x bare returns", "--command ./bare --command ./returns");
    run.exits(2).says("has no `#!` line").says("its interpreter was not found");
}

#[test]
fn a_program_starts_with_the_usual_signals() {
    let folder = Folder::new();
    folder.case("1", "", "141").write("script", "sh -c 'kill -PIPE $$'; echo $?");
    folder.json("--command 'sh script'").gives("AC");
}

#[test]
fn a_languages_variable_takes_the_place_of_the_users() {
    let folder = Folder::new();
    let language = "[language.env]\nextensions = ['env']\nrun = 'printenv TOOL TOOLS'";
    folder.write("harness.toml", format!("{language}\nenv = {{ TOOL = 'set' }}"));
    let folder = folder.write("a.env", "").case("1", "", "set\nkept");
    folder.run_under("export TOOL=own TOOLS=kept", "a.env").exits(0);
}
