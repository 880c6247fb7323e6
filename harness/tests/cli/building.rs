use crate::support::{ADD_PROGRAM, Folder, Run, has};
use std::fs;

fn package(folder: &Folder, dependencies: &str) {
    let manifest =
        "[package]\nname = 'solutions'\nversion = '0.1.0'\nedition = '2024'\n[dependencies]\n";
    folder.write("solutions/Cargo.toml", format!("{manifest}{dependencies}"));
}

#[test]
fn a_compile_error_is_shown_once_and_breaks_no_neighbour() {
    let folder = Folder::new();
    package(&folder, "");
    folder.write("solutions/src/lib.rs", "mod util; pub mod sum; fn zero() -> i64 { 0 }");
    folder.write(
        "solutions/src/util.rs",
        "pub fn add(a: i64, b: i64) -> i64 { a + b + crate::zero() }",
    );
    folder.write("solutions/src/sum/mod.rs", "pub mod broken;\npub mod declared;");
    folder
        .write("solutions/src/sum/broken.rs", "\npub fn solution(a: i64, b: i64) -> i64 { a + c }");
    folder.write(
        "solutions/src/sum/declared.rs",
        "pub fn solution(a: i64, b: i64) -> i64 { crate::util::add(a, b) }",
    );
    folder.write(
        "solutions/src/sum/dropped-in.rs",
        "fn solution(a: i64, b: i64) -> i64 { super::declared::solution(a, b) }",
    );
    folder.case("cases/sum/1", "1 2", "3").case("cases/sum/2", "2 2", "4");
    let before = folder.files("");
    folder.json("").gives("CE CE AC AC AC AC").exits(1);
    let run = folder.run("");
    assert_eq!(
        run.says("--> solutions/src/sum/broken.rs:2:").out.matches("cannot find value `c`").count(),
        1
    );
    assert_eq!(folder.files(""), before);

    folder.write("solutions/src/util.rs", "pub fn add(a: i64, b: i64) -> i64 { a * b }");
    folder.json("-s declared").gives("WA AC");
}

#[test]
fn a_binary_is_built_with_its_packages_dependencies() {
    let folder = Folder::new();
    package(&folder, "fast-io = { path = '../io', package = 'io' }");
    folder.write("io/Cargo.toml", "[package]\nname = 'io'\nversion = '0.1.0'\nedition = '2021'");
    folder
        .write("io/src/lib.rs", "pub fn answer() -> i32 { 41 }")
        .write("solutions/src/lib.rs", "pub const ONE: i32 = 1;");
    folder.write(
        "solutions/src/bin/a.rs",
        "fn main() { println!(\"{}\", fast_io::answer() + solutions::ONE) }",
    );
    folder
        .write("solutions/testcases/a/in/1.txt", "")
        .write("solutions/testcases/a/out/1.txt", "42");
    folder.json("solutions/src/bin/a.rs").gives("AC");
    folder
        .write("io/src/lib.rs", "pub fn answer() -> i32 { 0 }")
        .json("solutions/src/bin/a.rs")
        .gives("WA");
}

#[test]
fn a_changed_header_is_noticed() {
    if has("g++") {
        let folder = Folder::new();
        folder
            .write("main.cpp", include_str!("../fixtures/headers/includes_a_path_with_a_space.cpp"))
            .case("1", "", "1");
        folder.write("my lib/value.h", "#define VALUE 1").json("main.cpp").gives("AC");
        folder.write("my lib/value.h", "#define VALUE 2").json("main.cpp").gives("WA");
    }
}

#[test]
fn a_header_of_any_of_several_sources_is_noticed() {
    if has("gcc") {
        let folder = Folder::new();
        folder
            .write("p/main.c", include_str!("../fixtures/headers/includes_a_neighbour.c"))
            .write("p/z.c", "int z;")
            .case("1", "", "1");
        folder.write("p/v.h", "#define V 1").json("-s ./p").gives("AC");
        folder.write("p/v.h", "#define V 2").json("-s ./p").gives("WA");
    }
}

#[test]
fn a_module_that_is_never_named_still_takes_effect() {
    let folder = Folder::new();
    folder.write("main.rs", "mod ops; struct Loud; fn main() { let _loud = Loud; }");
    folder.write("ops.rs", "impl Drop for crate::Loud { fn drop(&mut self) { println!(\"1\") } }");
    folder.case("1", "", "1").json("main.rs").gives("AC");
}

/// A language whose "compiler" is `cp`, and which counts its builds.
fn copying() -> Folder {
    let folder = Folder::with_own_cache();
    let row =
        "[language.text]\nextensions = ['text']\nrun = 'cat {binary}'\nself-contained = true\n";
    let compile = r#"compile = ['sh', '-c', 'echo >> "$2/builds"; cp "$0" "$1"', '{source}', '{binary}', '{folder}']"#;
    folder
        .write("harness.toml", format!("{row}{compile}"))
        .write("a.text", "1\n")
        .case("1", "", "1");
    folder
}

#[test]
fn a_language_is_a_row_in_a_settings_file_and_builds_are_cached() {
    let folder = copying();
    (0..2).for_each(|_| _ = folder.json("a.text").gives("AC"));
    assert_eq!(folder.read("builds"), "\n");
    folder.write("a.text", "2\n").json("a.text").gives("WA");
    folder
        .write("harness.toml", "[language.text]\nextentions = []")
        .run("a.text")
        .exits(2)
        .says("harness.toml:2: unknown key");
}

#[test]
fn any_damage_to_the_cache_means_a_rebuild() {
    let folder = copying();
    folder.json("a.text").gives("AC");
    let files = folder.files(&folder.cache);
    for (file, builds) in files.iter().zip(2..) {
        fs::write(folder.cache.join(file), "damaged").unwrap();
        folder.json("a.text").gives("AC");
        assert_eq!(folder.read("builds").len(), builds, "{file}");
    }
    assert_eq!(files.len(), 3);
}

#[test]
fn old_builds_go_when_the_cache_is_full() {
    let folder = copying();
    let builds = folder.cache.join("harness-builds");
    fs::create_dir_all(builds.join("scratch-abandoned")).unwrap();
    for (name, days) in [("newer", 1), ("older", 2)] {
        let file = fs::File::create(builds.join(name)).unwrap();
        file.set_len(800 << 20).unwrap();
        file.set_modified(
            std::time::SystemTime::now() - std::time::Duration::from_secs(days * 86_400),
        )
        .unwrap();
    }
    folder.json("a.text").gives("AC");
    assert_eq!(
        ["newer", "older", "scratch-abandoned"].map(|name| builds.join(name).exists()),
        [true, false, false]
    );
}

#[test]
fn several_runs_can_build_the_same_source_at_once() {
    let folder = Folder::with_own_cache();
    folder.write("a.rs", ADD_PROGRAM).case("1", "1 2", "3");
    std::thread::scope(|scope| {
        (0..3).for_each(|_| _ = scope.spawn(|| _ = folder.json("a.rs").gives("AC")))
    });
}

#[test]
fn flags_can_be_changed_without_a_rebuild_of_the_harness() {
    let folder = Folder::with_default_flags();
    folder
        .write("a.rs", ADD_PROGRAM)
        .case("1", "9223372036854775807 1", "-9223372036854775808")
        .json("a.rs")
        .gives("AC");
    let checked = "language.rust.flags = '-C overflow-checks=on'";
    folder.write("harness.toml", checked).json("a.rs").gives("RE");
}

#[test]
fn a_missing_toolchain_is_one_message_and_the_others_run() {
    let folder = Folder::new();
    folder.write(
        "harness.toml",
        "[language.go]\nextensions = ['go']\ncompile = 'no-such-go build'\nrun = '{binary}'",
    );
    let run = folder
        .write("a.go", "")
        .write("b.rs", ADD_PROGRAM)
        .case("1", "1 2", "3")
        .case("2", "0 0", "0")
        .run("");
    run.exits(2).says("2 passed");
    assert_eq!(run.all().matches("`no-such-go` was not found").count(), 1);
}

/// Here the compiler prints the log that is beside the source.
#[test]
fn a_compiler_that_breaks_down_gives_advice_and_no_ce() {
    let folder = Folder::new();
    let row = "extensions = ['x']\nrun = 'true'\ncompile = ['sh', '-c', 'cat \"$0.log\"; exit 1', '{source}']";
    folder.write("harness.toml", format!("[language.x]\n{row}")).case("1", "", "");
    for line in include_str!("../fixtures/compiler_logs.txt").lines() {
        let (advice, log) = line.split_once(" => ").unwrap();
        let run = folder.write("a.x", "").write("a.x.log", log).json("a.x");
        match advice {
            "CE" => run.gives("CE"),
            _ => run.gives("ERROR").says(advice),
        };
    }
}

#[test]
fn rustc_is_found_without_rustup_and_a_missing_linker_is_no_ce() {
    let root = std::process::Command::new("rustc").args(["--print", "sysroot"]).output().unwrap();
    let rustc = format!("{}/bin/rustc", String::from_utf8(root.stdout).unwrap().trim());
    let folder = Folder::with_own_cache();
    std::os::unix::fs::symlink(rustc, folder.outside.path().join("rustc")).unwrap();
    let mut command =
        folder.write("a.rs", ADD_PROGRAM).case("1", "1 2", "3").command("a.rs --format json");
    let run = Run::from(command.env("PATH", folder.outside.path()).output().unwrap());
    run.gives("ERROR").says("install that").says("linker `cc` not found");
}

#[test]
fn a_killed_part_of_gcc_is_no_ce() {
    if has("g++") {
        let folder = Folder::new();
        folder.write("part.sh", "kill -9 $$").write("a.cpp", "int main() {}").case("1", "", "");
        let wrapper = format!("-wrapper sh,{}/part.sh", folder.path.display());
        folder.write("harness.toml", format!("language.cpp.flags = '{wrapper}'"));
        folder.json("a.cpp").gives("ERROR").says("was killed");
    }
}
