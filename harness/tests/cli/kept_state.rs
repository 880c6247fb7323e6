use crate::statements::statement;
use crate::support::{Folder, fixture, fixture_text, has};

fn toolchain(name: &str) -> &str {
    match name.rsplit('.').next().unwrap() {
        "py" => "python3",
        "js" => "node",
        "java" => "javac",
        "cpp" => "g++",
        "go" => "go",
        _ => "rustc",
    }
}

/// The sources in a folder of fixtures whose toolchain is here.
fn sources(folder: &str) -> Vec<String> {
    let names = Folder::of_fixture(folder).files("").into_iter();
    let names = names.filter(|name| !name.starts_with("helper") && has(toolchain(name)));
    names.map(|name| fixture(&format!("{folder}/{name}"))).collect()
}

fn sums(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", settings).case("1", "[1, 2]", "3").case("2", "[4]", "4");
    folder
}

#[test]
fn a_total_that_is_kept_fails_on_leetcode_in_every_language() {
    for source in sources("state/kept") {
        let run = sums("site = 'leetcode'").json(&format!(". -s {source} -t 30"));
        run.gives("AC WA").exits(1);
    }
}

#[test]
fn the_site_decides_and_its_shape_alone_does_not() {
    if has("python3") {
        let line = format!(". -s {}", fixture("state/kept/on_the_class.py"));
        let unsure = sums("").run(&line);
        unsure.exits(3).says("site = \"leetcode\"").says("site = \"programmers\"");
        sums("site = \"leetcode\"").run(&line).exits(1).says("it passes alone");
        sums("site = \"programmers\"").json(&line).gives("AC AC");
        let programmers = "seen = []\ndef solution(a):\n seen.extend(a)\n return sum(seen)";
        sums("").write("a.py", programmers).json("a.py").gives("AC AC");
    }
}

#[test]
fn a_leetcode_statement_tells_the_site_and_one_example_is_enough() {
    if has("python3") {
        let (folder, text) = (Folder::new(), statement("Add them.", "nums = [1,2]", "3"));
        folder.write("a.py", fixture_text("state/kept/on_the_class.py")).write("README.md", &text);
        folder.json("a.py").gives("WA");
        folder.paste("add p", &text).exits(0);
        folder.json("p -s a.py").gives("WA");
    }
}

#[test]
fn a_crash_on_kept_state_is_laid_to_its_own_case() {
    let source = "static CALLS: std::sync::Mutex<u8> = std::sync::Mutex::new(0);
        impl Solution { pub fn total(a: Vec<i32>) -> i32 {
            let mut calls = CALLS.lock().unwrap(); *calls += 1; assert!(*calls < 2); a.iter().sum() } }";
    sums("site = 'leetcode'").write("a.rs", source).json("a.rs").gives("AC RE");
}

#[test]
fn a_harmless_cache_is_accepted() {
    if has("python3") {
        let source = "@cache\ndef add(a): return sum(a)\n\
            class Solution:\n def total(self, nums): return add(tuple(nums))";
        sums("site = 'leetcode'").write("a.py", source).json("a.py").gives("AC AC");
    }
}

/// Each is wrong on 7 unless an earlier call has been made, and 7 is never the first input.
#[test]
fn a_search_gives_each_call_the_state_of_a_new_process() {
    let folder = Folder::new();
    folder.write("problem.toml", "[input]\nn = '1..30'");
    folder.write("right.rs", "fn solution(n: i32) -> i32 { n }");
    for source in sources("state/primed") {
        for seed in 1..=2 {
            let line = format!("stress . -s {source} --against right.rs -t 30 -j 1 --seed {seed}");
            let found = folder.json(&format!("{line} --iterations 400")).exits(1).value();
            assert_eq!(found["input"], "7\n", "{source}");
        }
    }
}

#[test]
fn javas_warm_server_loses_what_a_process_would_not_flush() {
    if has("javac") {
        let folder = Folder::new();
        folder.write("problem.toml", "[input]\nn = '1..30'");
        folder.write("right.rs", "fn main() { println!(\"1\") }");
        let source = fixture("state/Unflushed.java");
        let line = format!("stress . -s {source} --against right.rs -t 30 -j 1 --seed 1");
        let found = folder.json(&format!("{line} --iterations 400")).exits(1).value();
        assert_eq!(found["input"], "7\n");
    }
}

#[test]
fn a_search_gives_no_all_clear_to_state_that_the_site_would_keep() {
    if has("python3") {
        let stress = |site: &str| {
            let folder = sums(&format!("{site}\n[input]\nnums = '1..9 of 0..9'"));
            folder.write("right.py", "def solution(a): return sum(a)");
            let source = fixture("state/kept/on_the_class.py");
            folder.run(&format!("stress . -s {source} --against right.py --iterations 300 -t 30"))
        };
        stress("site = 'leetcode'").exits(1).says("it passes alone");
        stress("").exits(3).says("site = \"leetcode\"");
        stress("site = 'programmers'").exits(0);
    }
}

#[test]
fn a_crash_in_a_thread_is_seen_in_a_warm_run() {
    let rust = "fn main() { _ = std::thread::spawn(|| {
        assert!(std::io::read_to_string(std::io::stdin()).unwrap() != \"7\\n\"); println!(\"1\") }).join(); }";
    let python =
        "import threading\nthreading.Thread(target=lambda: print(1 // (int(input()) - 7))).start()";
    for (toolchain, name, source) in [("rustc", "a.rs", rust), ("python3", "a.py", python)] {
        if has(toolchain) {
            let folder = Folder::new();
            folder.write("problem.toml", "[input]\nn = '1..30'").write(name, source);
            let run = folder.json(&format!("stress {name} -t 30 -j 1 --seed 1 --iterations 400"));
            assert_eq!(run.exits(1).value()["input"], "7\n");
        }
    }
}
