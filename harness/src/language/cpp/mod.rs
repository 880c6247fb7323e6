//! C++

mod head_start;
mod stage;
mod stub;

use super::code::{Code, words};
use super::outline::Outline;
use super::reports::Reports;
use super::syntax::{Loading, Syntax};
use super::tokens::{Lexicon, Quote};
use super::type_first;

pub static SYNTAX: Syntax = Syntax {
    name: "cpp",
    lexicon: Lexicon {
        quotes: &[Quote::raw("R\"(", ")\""), Quote::line("\"")],
        has_directives: true,
        ..Lexicon::C
    },
    read,
    vocabulary: &[
        ("const std struct", ""),
        ("unsigned signed int32_t uint32_t", "int"),
        ("ll LL size_t int64_t uint64_t", "long"),
        ("vector", "[]"),
    ],
    has_bare_functions: false,
    stage: stage::stage,
    loading: Loading::Headers,
    flags_for: None,
    answer_probe: |_| None,
    stub: stub::stub,
    program: stub::PROGRAM,
    host: &super::host::NATIVE,
    reports: Reports {
        crashes: &[
            r"terminate called after (?<what>throwing .*(?:\n +what\(\).*)?)",
            r"(?m)^(?:[^:\n]+: )?(?<file>[^:\n]+):(?<line>\d+):.*: (?<what>Assertion .*)",
            r"(?<what>Assertion failed: .*), file (?<file>.+), line (?<line>\d+)",
            r"libc\+\+abi.*: terminating (?:with|due to) (?<what>.*)",
        ],
        out_of_memory: "std::bad_alloc",
        undefined: r"['‘](\w+)['’] (?:was not declared|has not been declared|does not name a type)|(?:undeclared identifier|unknown type name) '(\w+)'",
        lacks: &[
            (
                r"['‘](to|contains|fold_left|iota|zip|enumerate|adjacent|pairwise|chunk|chunk_by|slide|stride|repeat)['’] is not a member of ['‘]std::(?:ranges|views)|basic_string<char>['’]\} has no member named ['‘](contains)|['‘](print|println|flat_map|flat_set|generator|unreachable)['’] (?:was not declared|is not a member of ['‘]std)",
                "is C++23; with GCC 14 or later, set flags = \"-std=gnu++23\" under [language.cpp] in harness.toml",
            ),
            (
                r"['‘](format)['’] (?:was not declared|is not a member of ['‘]std)",
                "needs GCC 13 or later",
            ),
            (
                r"unimplemented: capture of variably-modified type ['‘]([^'’]+)['’]",
                "the site's clang lets a lambda capture, and GCC does not; make that array a vector",
            ),
            (
                r"use of deleted function ['‘].*::~(<lambda>)\(\)",
                "GCC fails on if it captures an array of variable length; make that array a vector",
            ),
        ],
        ..Reports::NONE
    },
};

fn read(code: &Code) -> Outline {
    let outline = type_first::read(&code.tokens);
    // A macro or a header may hold `main`.
    let has_statements = words(code.text).any(|word| ["main", "cin", "scanf"].contains(&word));
    Outline {
        has_statements,
        is_program: outline.functions.iter().any(|it| it.name == "main"),
        ..outline
    }
}
