use crate::support::{Folder, fixture, fixture_text, has};

fn sums(longest: u32) -> Folder {
    let folder = Folder::new();
    let input = format!("[input]\nn = '1..{longest}'\na = 'n of 0..9'");
    folder.write(
        "problem.toml",
        format!("reference = '{}'\n{input}", fixture("fork_server/right.rs")),
    );
    folder
}

/// The folder's `harness.toml` for a language whose every start is counted in `../starts`.
fn counting(folder: &Folder, language: &str, run: &str) {
    let counted = format!("sh -c 'echo >> ../starts; exec \\\"$0\\\" \\\"$@\\\"' {run}");
    folder.write("harness.toml", format!("language.{language}.run = \"{counted}\""));
}

#[test]
fn a_program_under_a_fork_server_is_clean_for_each_input_and_its_bug_is_found() {
    let sources = [
        ("g++", "third_item.cpp", None),
        ("python3", "third_item.py", Some(("python", "{probe} {source}"))),
        ("javac", "ThirdItem.java", Some(("java", "java -cp {build} {class}"))),
        ("node", "third_item.js", Some(("javascript", "node {source}"))),
    ];
    for (_, name, row) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        let line = format!("stress . -s {} --seed 1 -j 1", fixture(&format!("fork_server/{name}")));
        let folder = sums(2);
        row.inspect(|(language, run)| counting(&folder, language, run));
        folder.json(&format!("{line} --iterations 100")).exits(0);
        // A fork server, a few spot checks and the slowest input's run.
        assert!(row.is_none() || folder.read("../starts").len() < 20, "{name}");
        let found = sums(9).json(&format!("{line} --iterations 1000")).exits(1).value();
        assert_eq!(found["input"], "3\n0 0 1\n", "{name}");
    }
}

#[test]
fn a_native_program_is_forked_and_not_started_for_each_input() {
    if has("cc") && cfg!(target_os = "linux") {
        let folder = sums(9);
        folder
            .write("a.rs", fixture_text("fork_server/notes_its_server.rs"))
            .write("../served", "");
        folder.json("stress . -s a --iterations 200 -j 1").exits(0);
        let runs = folder.read("../served");
        assert!(runs.matches('1').count() >= 200 && runs.matches('0').count() < 20, "{runs}");
    }
}

#[test]
fn a_program_that_its_fork_server_cannot_serve_falls_back_to_processes() {
    let (folder, source) = (sums(9), fixture_text("fork_server/misled.rs"));
    folder
        .write("sum.rs", source.replace("FACTOR", "1"))
        .write("a.rs", source.replace("FACTOR", "2"));
    assert_eq!(
        folder.json("stress . -s a --against sum.rs --iterations 100").exits(1).value()["input"],
        "1\n1\n"
    );
    if has("javac") {
        let line = format!(
            "stress . -s {} --seed 1 --iterations 100",
            fixture("fork_server/Descriptor.java")
        );
        assert_eq!(sums(3).json(&line).exits(1).value()["input"], "3\n0 0 1\n");
    }
}
