//! A host runs a whole program on many inputs without starting it from the disk for each.
//!
//! It reads requests on standard input: ten digits and a line break for the input's length, then
//! the input. It answers each on standard output with a line and then the program's output. The
//! line has four numbers: 1 if the program failed or else 0, its nanoseconds, its peak KiB or 0,
//! and the output's length. A host that cannot run a program truly should end instead.

use process::Program;
use std::path::Path;

pub struct Host {
    pub file: &'static str,
    pub text: &'static str,
    /// Builds it, in its own folder.
    pub compile: &'static [&'static str],
    /// Whether it can run a program.
    pub suits: fn(&Program) -> bool,
    /// The hosted command, from the program's own and the host's folder.
    pub start: fn(Program, &Path) -> Option<Program>,
}

pub static NATIVE: Host = Host {
    file: "preload.c",
    text: include_str!("preload.c"),
    compile: &["cc", "-O2", "-shared", "-fPIC", "-o", "preload.so", "preload.c"],
    suits: process::can_preload,
    start: |program, folder| process::preloading(program, &folder.join("preload.so")),
};

/// For an interpreter's command that ends with the script: the host goes before that.
pub fn before_script(mut program: Program, host: &Path) -> Option<Program> {
    let script = program.words.pop().filter(|word| Path::new(word).is_file())?;
    program.words.extend([host.to_str()?.into(), script]);
    Some(program)
}
