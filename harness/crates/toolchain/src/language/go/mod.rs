//! Go

mod read;
mod stage;
mod stub;

use super::code::find;
use super::failure_patterns::FailurePatterns;
use super::syntax::{Loading, Syntax};
use super::tokens::{Lexicon, Quote};

pub static SYNTAX: Syntax = Syntax {
    name: "go",
    lexicon: Lexicon { quotes: &[Quote::raw("`", "`"), Quote::line("\"")], ..Lexicon::C },
    read: read::read,
    vocabulary: &[
        ("int32 uint32 uint", "int"),
        ("int64 uint64", "long"),
        ("float32 float64", "double"),
        ("byte", "char"),
        ("func", "!"),
    ],
    has_bare_functions: true,
    stage: stage::stage,
    loading: Loading::Copies(|_, _, _| Ok(false)),
    flags_for: None,
    answer_probe: |_| None,
    stub: stub::stub,
    program: stub::PROGRAM,
    warm_server: &super::warm_server::NATIVE,
    may_keep_state: |code| find(&code.tokens, &["var"]).is_some() || code.has_word("Seed Setenv"),
    isolates_calls: false,
    failure_patterns: FailurePatterns {
        crashes: &[
            r"(?m)^(?:panic|fatal error): (?<what>.*)\n(?:.*\n)*?goroutine \d+.*\n(?:(?:[^m].*|math[./].*|maps\..*)\n\t.*\n)*main\..*\n\t(?<file>.+):(?<line>\d+)",
            r"(?m)^(?:panic|fatal error): (?<what>.*)",
        ],
        out_of_memory: "runtime: out of memory",
        stack_overflow: "goroutine stack exceeds",
        noise: r"(?m)^(?:reflect\.|main\.(?:\(\*)?harness).*\n\t.*\n|^main\.main\(\)\n\t.*harness_main.*\n|^# command-line-arguments\n",
        undefined: r"undefined: (\w+)",
        ..FailurePatterns::NONE
    },
};
