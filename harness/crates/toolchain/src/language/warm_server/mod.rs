//! A warm server runs a whole program on many inputs without starting it from the disk for each.
//! For native programs and Python it is a fork server. Java's uses a new class loader for each
//! input, and JavaScript's a new context.
//!
//! It reads requests on standard input: the input's length as ten digits and a line break, then the
//! input. It answers each on standard output with a line and then the program's output. The line
//! has four numbers: 1 if the program failed or else 0, its nanoseconds, its peak KiB or 0, and the
//! output's length. A server that cannot run a program faithfully should exit instead.

use process::Program;
use std::path::Path;

pub struct WarmServer {
    pub file: &'static str,
    pub text: &'static str,
    /// The command that builds the server in its own folder. It is empty for a script.
    pub compile: &'static [&'static str],
    /// Whether it can run a program.
    pub suits: fn(&Program) -> bool,
    /// The command that starts the server, given the program's own command and the server's folder.
    pub start: fn(Program, &Path) -> Option<Program>,
}

pub static NATIVE: WarmServer = WarmServer {
    file: "fork_server.c",
    text: include_str!("fork_server.c"),
    compile: &["cc", "-O2", "-shared", "-fPIC", "-o", "fork_server.so", "fork_server.c"],
    suits: process::can_preload,
    start: |program, folder| process::preloading(program, &folder.join("fork_server.so")),
};

/// Puts a server's script before the solution's, in an interpreter's command that ends with the
/// solution.
pub fn before_script(mut program: Program, server: &Path) -> Option<Program> {
    let script = program.words.pop().filter(|word| Path::new(word).is_file())?;
    program.words.extend([server.to_str()?.into(), script]);
    Some(program)
}
