use crate::support::{ADD_PROGRAM, Folder, eventually};

#[test]
fn the_files_of_a_run_by_hand_hide_no_cases_and_the_choice_is_said() {
    let folder = Folder::new();
    folder.write("main.rs", ADD_PROGRAM).case("tests/1", "1 2", "4");
    let run = folder.write("in.txt", "1 1").write("out.txt", "2").json("main.rs");
    run.gives("WA").says("main.rs takes the cases in tests, not those beside it");
    assert!(
        folder.json(&run.offered("for those, harness ")).column("case").contains(&"input".into())
    );

    let run = folder.case("1", "2 2", "4").json("main.rs");
    run.gives("AC AC").says("takes the cases beside it, not those in tests");
    folder.json(&run.offered("for those, harness ")).gives("WA");
}

#[test]
fn a_generator_owns_no_cases_and_a_neighbours_are_left_out_aloud() {
    let folder = Folder::new();
    folder.write("sol.rs", ADD_PROGRAM).write("gen.py", "print(1)").write("b.rs", ADD_PROGRAM);
    folder.case("sol_1", "1 1", "2").case("gen_1", "1 1", "3").case("b_1", "1 1", "4");
    folder.json("sol.rs").gives("WA AC").says("leaving out 1 case named after b");
}

#[test]
fn a_source_in_an_unknown_language_is_skipped_aloud() {
    let folder = Folder::new();
    folder.write("a.rs", ADD_PROGRAM).write("k.hs", "main = print 0").case("1", "1 1", "2");
    folder.json("").gives("AC").says("skipped k.hs, in no known language");
    folder.json("a.rs").gives("AC").omits("k.hs");
}

#[test]
fn list_shows_the_solutions_that_a_run_would_judge() {
    let folder = Folder::new();
    folder.write("a.rs", ADD_PROGRAM).write("b.rs", ADD_PROGRAM).write("gen.rs", "fn main() {}");
    folder.case("1", "1 1", "2");
    for (target, names) in [("a.rs", &["a"][..]), ("", &["a", "b"]), ("gen.rs", &["gen"])] {
        let listed = folder.json(&format!("list {target}")).value();
        assert_eq!(listed["problems"][0]["solutions"], serde_json::json!(names));
        assert_eq!(folder.json(target).column("solution"), names);
    }
    folder.run("list").says("not running gen.rs");
}

#[test]
fn what_nothing_marks_as_a_solution_is_never_run() {
    let harmful = include_str!("../fixtures/unmarked/writes_a_file.py");
    let (far, near) = (Folder::new(), Folder::new());
    far.write("tidy.py", format!("{harmful}\ninput('sure?')")).write("docs/proj/Makefile.in", "");
    far.run("").exits(2).says("has no cases");
    far.write("docs/proj/notes.in", "").run("").exits(2).says("not running tidy.py");

    near.write("a.rs", ADD_PROGRAM).case("1", "1 1", "2").write("tidy.py", harmful);
    near.write("gen.rs", "fn main() { println!(\"2\") }").write("util.py", "LIMIT = 3");
    near.write("wipe.py", include_str!("../fixtures/unmarked/copies_a_case.py"));
    near.json("")
        .gives("AC")
        .says("not running gen.rs, tidy.py, util.py and wipe.py")
        .says("-s gen.rs would");
    near.json("-s gen.rs").gives("AC");
    assert!([far, near].iter().all(|folder| !folder.path.join("../ran").exists()));
}

#[cfg(target_os = "linux")]
#[test]
fn links_that_multiply_are_followed_only_so_often() {
    let folder = Folder::new();
    folder.case("../24/1", "x", "x");
    for (level, name) in (0..24).flat_map(|level| [(level, "a"), (level, "b")]) {
        let here =
            folder.path.with_file_name(if level == 0 { "work".into() } else { level.to_string() });
        std::fs::create_dir_all(&here).unwrap();
        std::os::unix::fs::symlink(format!("../{}", level + 1), here.join(name)).unwrap();
    }
    folder.json("--command cat").gives(&["AC"; 8].join(" ")).says("8 times, which is the limit");
}

#[cfg(target_os = "linux")]
#[test]
fn settings_past_a_limit_are_refused() {
    let aliases = (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9)));
    let files = [
        ("problem.yaml", "- ".repeat(100_000), "nests deeper than the limit of 64"),
        ("problem.yaml", format!("a0: &a0 x\n{}", aliases.collect::<String>()), "limit of 8 MB"),
        ("data/testdata.yaml", "#".repeat(2 << 20), "limit of 1 MB"),
        ("problem.toml", "#".repeat(2 << 20), "limit of 1 MB"),
        ("harness.toml", format!("a = {}", "[".repeat(100_000)), "harness.toml:1"),
    ];
    for (name, text, message) in files {
        let folder = Folder::new();
        folder.write("problem.yaml", "").case("data/secret/1", "", "").write(name, text);
        folder.run("--command cat").exits(2).says(name).says(message);
    }
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/zero", folder.path.join("problem.toml")).unwrap();
    folder.run("--command cat").exits(2).says("problem.toml: it is not a plain file");
    folder.run("add p /dev/zero").exits(2).says("limit");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_ends_a_harness_that_is_stuck() {
    let folder = Folder::new();
    // Nothing reads this report, which is larger than a pipe.
    (0..120).for_each(|number| _ = folder.case(&format!("{number:0200}"), "", ""));
    let mut command = folder.command("--command 'tee -a ../runs' --command 'echo' --format json");
    let mut harness = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(harness.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    let process = rustix::process::Pid::from_child(&harness);
    rustix::process::kill_process(process, rustix::process::Signal::INT).unwrap();
    eventually(|| harness.try_wait().unwrap().is_some());
    assert_eq!(harness.wait().unwrap().code(), Some(130));
}

#[test]
fn reports_for_machines_hold_broken_problems_and_unmet_expectations() {
    let folder = Folder::new();
    for name in ["good", "typo", "empty"] {
        folder.case(&format!("cases/{name}/1"), "1 2", "3");
    }
    folder
        .write("solutions/src/good/a.b.rs", ADD_PROGRAM)
        .write("cases/typo/problem.toml", "tyme = 1");
    folder.write("cases/good/problem.toml", "expect.'a.b' = 'WA'");
    let document = folder.json("good typo empty").exits(2).value();
    let message = "declared WA, but no case gave WA";
    let unmet = serde_json::json!([{"problem": "good", "solution": "a.b", "verdict": "WA", "message": message}]);
    assert_eq!((&document["unmet"], &document["errors"][1]["problem"]), (&unmet, &"empty".into()));
    let run = folder.run("good typo empty --format junit");
    roxmltree::Document::parse(&run.out).unwrap();
    run.says(r#"tests="4" failures="1" errors="2""#).says(r#"classname="good.a_b""#);
}
