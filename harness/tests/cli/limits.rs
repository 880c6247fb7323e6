use crate::support::{Folder, JUDGE_PROGRAM, MISBEHAVE, eventually, fixture, has};
use rustix::process::{Pid, Signal, kill_process};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Does some work on one core that eight busy loops share.
#[cfg(target_os = "linux")]
fn beside_busy_loops(work: impl FnOnce()) {
    // SAFETY: the set is plain bits, and outlives the call. Threads and children inherit it.
    unsafe {
        let mut cores: libc::cpu_set_t = std::mem::zeroed();
        libc::CPU_SET(libc::sched_getcpu() as usize, &mut cores);
        assert_eq!(libc::sched_setaffinity(0, size_of_val(&cores), &cores), 0);
    }
    let (is_done, started) = (AtomicBool::new(false), Instant::now());
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                while !is_done.load(Relaxed) && started.elapsed().as_secs() < 60 {
                    std::hint::spin_loop()
                }
            });
        }
        work();
        is_done.store(true, Relaxed);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_core_is_not_sleeping() {
    let (folder, line) = (Folder::new(), format!("-s {MISBEHAVE} -t 300ms -j 1"));
    folder.case("1", "ok", "ok").json(&line).gives("AC");
    beside_busy_loops(|| _ = folder.case("1", "burn-ms 200", "ok").json(&line).gives("AC"));
}

#[test]
fn time_that_the_harness_or_the_solution_is_suspended_does_not_count() {
    let lines: String = (1..=100_000).map(|number| format!("{number}\n")).collect();
    // Each stops its target, which a real Ctrl-Z could do at just that moment.
    let wait = "echo $$ > ../draft; mv ../draft ../pid; until test -e ../go; do sleep 0.02; done";
    let suspend = |stops_the_harness: bool| {
        let folder = Folder::new();
        folder.case("1", "", &lines).write("script", format!("{wait}; exec seq 100000"));
        let harness = folder.start("--command 'sh script' -t 1");
        eventually(|| folder.path.join("../pid").exists());
        let solution = Pid::from_raw(folder.read("../pid").trim().parse().unwrap()).unwrap();
        let target = if stops_the_harness { Pid::from_child(&harness.child) } else { solution };
        kill_process(target, Signal::STOP).unwrap();
        folder.write("../go", "");
        std::thread::sleep(Duration::from_secs(3));
        kill_process(target, Signal::CONT).unwrap();
        eventually(|| harness.out().contains(" in "));
        assert!(harness.out().contains("\n1 passed"));
    };
    rayon::join(|| suspend(true), || suspend(false));
}

#[test]
fn a_sleeper_is_stopped_even_if_it_keeps_printing() {
    let line = "--command \"sh -c 'for i in $(seq 900); do echo; sleep 0.06; done'\" -t 1";
    Folder::new().case("1", "", "").json(line).gives("TLE");
}

#[test]
fn a_tle_that_company_caused_is_accepted_alone() {
    let folder = Folder::new();
    folder.case("1", "burn-once-ms 550", "ok").case("2", "ok", "ok");
    let run = folder.json(&format!("-s {MISBEHAVE} -t 500ms -j 2"));
    assert_eq!(run.gives("AC AC").column("rerun_alone"), ["true", "false"]);
}

#[cfg(target_os = "linux")]
#[test]
fn four_megabytes_are_the_programs_own() {
    let folder = Folder::new();
    folder.case("1", "ok", "ok").case("2", "allocate-mb 5", "ok");
    let run = folder.json(&format!("-s {MISBEHAVE} -m 4MB"));
    assert!(run.gives("AC MLE").column("memory_kib")[0].parse::<u32>().unwrap() < 4096);
}

#[test]
fn a_runtime_is_out_of_memory_only_when_its_live_data_does_not_fit() {
    let sources = [("javac", "Garbage.java"), ("node", "garbage.js"), ("python3", "garbage.py")];
    for (_, name) in sources.into_iter().filter(|(toolchain, _)| has(toolchain)) {
        let (folder, source) = (Folder::new(), fixture(&format!("memory/{name}")));
        // How many arrays of 8 MB to make, and how many of them to keep.
        folder.case("1", "0 1", "ok").case("2", "100 2", "ok").case("3", "45 45", "ok");
        folder.json(&format!("-s {source} -m 4MB --case 1")).gives("AC");
        let line = format!("-s {source} -m 200MB -t 30");
        folder.json(&line).gives("AC AC MLE");

        let report = folder.run(&format!("{line} --case 3")).out;
        let advice = report.split_once(", put ").unwrap().1.split_once(" in harness.toml").unwrap();
        folder.write("harness.toml", advice.0.replace(" and ", "\n"));
        folder.json(&format!("{line} --case 3")).gives("AC");
    }
}

#[test]
fn a_limit_that_the_shell_cannot_give_is_no_verdict() {
    let (folder, line) = (Folder::new(), format!("-s {MISBEHAVE} -t 20 --format json"));
    folder.case("1", "recurse 1000000", "ok").case("2", "panic", "ok").run(&line).gives("AC RE");
    folder.run_under("ulimit -S -s 8192", &line).gives("AC RE");
    folder.run_under("ulimit -s 8192", &line).gives("ERROR RE").says("stack").says("8 MB");
    folder.case("1", "spin", "ok").run_under("ulimit -t 2", &line).gives("ERROR RE").says("-Ht");
}

#[test]
fn a_sanitizers_flags_find_a_segfaults_line_and_keep_the_judges() {
    if has("g++") {
        let folder = Folder::new();
        let source = "#include <span>\nint main() { return *(volatile int*)(8L * ONLINE_JUDGE); }";
        folder.write("harness.toml", "language.cpp.flags = '-g -fsanitize=address'");
        folder.write("a.cpp", source).case("1", "", "").json("a.cpp").gives("RE").says("a.cpp:2");
    }
}

#[test]
fn a_solution_that_floods_its_interactor_is_too_slow() {
    for task in ["answer-all 0", "answer-slowly 0"] {
        for command in ["timeout 50 yes 1", "sh -c 'timeout 50 yes 1 & exec cat > /dev/null'"] {
            let flags = format!("--interactor {JUDGE_PROGRAM} -t 400ms --tool-time-limit 400ms");
            let line = format!("--command \"{command}\" {flags}");
            Folder::new().write("1.in", task).json(&line).gives("TLE");
        }
    }
}
