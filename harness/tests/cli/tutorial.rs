//! Follows docs/tutorial.md. A block whose opening line names a file is that file, and a `console`
//! block is commands with their output.

use crate::support::{Folder, has};

/// Saves the part's files and runs its commands, and gives the verdicts that they showed.
fn follow(heading: &str, folder: &Folder) -> Vec<String> {
    let page = Folder::shipped().read("docs/tutorial.md");
    let part = page.split("\n## ").find(|part| part.starts_with(heading)).unwrap();
    let mut shown = Vec::new();
    for block in part.split("```").skip(1).step_by(2) {
        let (opening, text) = block.split_once('\n').unwrap();
        if let Some((_, name)) = opening.split_once(' ') {
            let is_added_to = name.ends_with("problem.toml");
            let before = if is_added_to { folder.read(name) } else { String::new() };
            folder.write(name, before + text);
        }
        for step in text.split("$ harness ").skip(1).filter(|step| !step.starts_with("listen")) {
            let (line, output) = step.split_once('\n').unwrap();
            // A busy machine may try too few inputs in the default time.
            let patience = if line.starts_with("stress") { " --iterations 500" } else { "" };
            let run = folder.run(&format!("{line}{patience}"));
            assert_eq!(verdicts(&run.all()), verdicts(output), "harness {line}\n{}", run.all());
            run.exits(verdicts(output).iter().any(|verdict| verdict != "AC").into());
            shown.extend(verdicts(output));
        }
    }
    shown
}

/// Times, and the inputs of a seed, may change.
fn verdicts(output: &str) -> Vec<String> {
    let first_words = output.lines().filter_map(|line| line.split_whitespace().next());
    first_words.filter(|word| ["AC", "WA", "RE"].contains(word)).map(String::from).collect()
}

#[test]
fn the_leetcode_solution_passes_its_examples_and_fails_under_stress() {
    if has("python3") {
        assert_eq!(follow("A LeetCode problem", &Folder::new()), ["AC", "WA"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_baekjoon_solution_passes_its_sample_and_fails_under_stress() {
    if has("python3") && has("javac") {
        assert_eq!(follow("A Baekjoon problem", &Folder::new()), ["AC", "WA"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_contest_solution_passes_its_sample_and_crashes_under_stress() {
    // On ARM, an integer division by zero is no crash.
    if has("g++") && std::env::consts::ARCH == "x86_64" {
        let as_received = Folder::new();
        as_received.write("cases/b-fence-posts/problem.toml", "# B - Fence Posts\n");
        as_received.case("cases/b-fence-posts/sample-1", "3\n1 3 9\n", "2\n");
        assert_eq!(follow("A contest", &as_received), ["AC", "RE"]);
    }
}
