//! A build is used again only while it is known to be current.

use crate::support::{Folder, has};

const SHOWS_V: &str = include_str!("../fixtures/headers/includes_from_the_search_path.c");

#[test]
fn a_compiler_that_lists_nothing_is_run_every_time() {
    let folder = Folder::new();
    let row = "[language.text]\nextensions = ['text']\nrun = 'cat {binary}'\n\
               compile = ['sh', '-c', 'cat \"$0/part\" > \"$1\"', '{folder}', '{binary}']";
    folder.write("harness.toml", row).write("a.text", "").case("1", "", "1");
    folder.write("part", "1").json("a.text").gives("AC");
    folder.write("part", "2").json("a.text").gives("WA");
}

#[test]
fn a_header_that_appears_earlier_on_the_path_is_noticed() {
    if has("gcc") {
        let folder = Folder::new();
        folder.write("harness.toml", "language.c.flags = '-Ifirst -I second'");
        folder.write("a.c", SHOWS_V).case("1", "", "1");
        folder.write("second/v.h", "#define V 1").json("a.c").gives("AC");
        folder.write(
            "first/v.h",
            "#if __has_include(\"w.h\")\n#define V 1\n#else\n#define V 2\n#endif",
        );
        folder.json("a.c").gives("WA");
        folder.write("first/w.h", "").json("a.c").gives("AC");
        // Only the system's own headers name this one.
        folder.write("first/stdarg.h", "#error hidden").json("a.c").gives("CE");
    }
}

#[test]
fn a_variable_or_a_file_that_rust_reads_while_compiling_is_noticed() {
    let folder = Folder::new();
    let source =
        r#"fn main() { print!("{}{}", env!("TENS"), include_str!(concat!("../", "ones"))) }"#;
    folder.write("src/a.rs", source).case("src/1", "", "12");
    for (tens, ones, verdict) in [("1", "2", "AC"), ("3", "2", "WA"), ("1", "3", "WA")] {
        let mut command = folder.write("ones", ones).command("src/a.rs --format json");
        crate::support::Run::from(command.env("TENS", tens).output().unwrap()).gives(verdict);
    }
}

#[test]
fn a_source_that_is_huge_or_endless_is_refused() {
    let folder = Folder::new();
    folder.case("1", "", "1").write("huge.rs", vec![b' '; 5 << 20]);
    folder.run("huge.rs").exits(2).says("huge.rs").says("4 MB");
    std::os::unix::fs::symlink("loop.rs", folder.path.join("loop.rs")).unwrap();
    folder.run("loop.rs").exits(2).says("loop.rs");
    let made = std::process::Command::new("mkfifo")
        .args(["pipe.rs", "pipe.h"])
        .current_dir(&folder.path)
        .status();
    assert!(made.unwrap().success());
    folder.run("pipe.rs").exits(2).says("pipe.rs");
    if has("gcc") {
        folder.write("a.c", "#include \"pipe.h\"").run("a.c").exits(2).says("pipe.h is a pipe");
    }
    if has("node") {
        std::os::unix::fs::symlink(".", folder.path.join("here")).unwrap();
        folder.write("a.js", "require('./here/a.js'); console.log(1)").json("a.js").gives("AC");
    }
}
