//! Recognises failures that come from a library or a language version that judges have and this
//! machine lacks.
//!
//! A bare name in a log proves nothing, as it may be the user's own, or a typo. So a row's pattern
//! includes the library's type or namespace, or else the row asks for evidence from the source.

use super::failure_patterns::compiled;
use SourceClass::{All, Functions, WholeLibrary};
use base::text::{quoted, regex};

struct FeatureRow {
    scope: SourceClass,
    /// A pattern for the log. Its last group is the name of what is missing.
    sign: &'static str,
    /// How the source must use it, with `NAME` for the name.
    usage: &'static str,
    /// A program that compiles if the machine has it after all.
    probe: Option<&'static str>,
    advice: &'static str,
}

/// The sources that a row applies to. Each kind is a subset of the one before.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum SourceClass {
    #[default]
    All,
    Functions,
    /// LeetCode's functions. They are given the whole library, so no import can have been
    /// forgotten.
    WholeLibrary,
}

const fn row(scope: SourceClass, sign: &'static str, advice: &'static str) -> FeatureRow {
    FeatureRow { scope, sign, usage: "", probe: None, advice }
}

impl FeatureRow {
    const fn used_as(self, usage: &'static str) -> Self {
        Self { usage, ..self }
    }
}

/// The row for a library of headers, given one header that it always has. If that one exists, then
/// the missing header is misspelt.
macro_rules! headers {
    ($library:literal, $header:literal) => {
        FeatureRow {
            probe: Some(concat!(
                "#if __has_include(<",
                $library,
                "/",
                $header,
                ">)\nint main() {}\n#endif\n"
            )),
            ..row(
                All,
                concat!(r"\b(", $library, r")/[\w./]+(?:: No such file|' file not found)"),
                "some judges have; get a copy, and add -I with its folder to `flags` in harness.toml",
            )
        }
    };
}

const CPP_23: &str = "is C++23; with GCC 14 or later, set flags = \"-std=gnu++23\" under [language.cpp] in harness.toml";
const CPP_FORMAT: &str = "needs C++20, and GCC 13 or later";
const FORMATTING: &str = r#"\bNAME\s*\(\s*"[^"\n]*\{"#;
const CALL: &str = r"\bNAME\s*\(";

const ROWS: &[FeatureRow] = &[
    // C and C++
    row(
        All,
        r"unrecognized command.line option .(-std=gnu(?:\+\+20|17))",
        "this compiler is too old for; install a newer one, or set `compile` in harness.toml",
    ),
    row(
        All,
        r"'(ext/pb_ds/\S+|ext/rope|bits/extc\+\+\.h)' file not found",
        "comes only with GCC; install that, and name it in `compile` in harness.toml",
    ),
    headers!("atcoder", "all"),
    headers!("boost", "version.hpp"),
    headers!("Eigen", "Core"),
    row(
        Functions,
        r"['‘](zip|enumerate|adjacent|pairwise|chunk|chunk_by|slide|stride|repeat)['’] is not a member of ['‘]std::(?:ranges::)?views['’]|['‘](to|contains|fold_left|iota)['’] is not a member of ['‘]std::ranges['’]|basic_string<char>['’]\} has no member named ['‘](contains)['’]|['‘](print|println|flat_map|flat_set|generator|unreachable)['’] is not a member of ['‘]std['’]",
        CPP_23,
    ),
    row(WholeLibrary, r"['‘](print|println)['’] was not declared", CPP_23).used_as(FORMATTING),
    row(WholeLibrary, r"['‘](flat_map|flat_set|generator)['’] (?:was not declared|does not name)", CPP_23)
        .used_as(r"\bNAME\s*<"),
    row(WholeLibrary, r"['‘](format)['’] is not a member of ['‘]std['’]", CPP_FORMAT),
    row(WholeLibrary, r"['‘](format)['’] was not declared", CPP_FORMAT).used_as(FORMATTING),
    row(
        Functions,
        r"unimplemented: capture of variably-modified type ['‘]([^'’]+)['’]",
        "the site's clang lets a lambda capture, and GCC does not; make that array a vector",
    ),
    row(
        Functions,
        r"use of deleted function ['‘].*::~(<lambda>)\(\)",
        "GCC fails on if it captures an array of variable length; make that array a vector",
    )
    .used_as(r"\w\s+\w+(\[[^\]]*\])*\[[^\]]*[a-z]"),
    // Python
    row(
        All,
        r"No module named '(atcoder|bitarray|gmpy2|more_itertools|mpmath|networkx|numba|numpy|ortools|pandas|pulp|scipy|shapely|sklearn|sortedcontainers|sympy|z3)'",
        "some judges have and this Python lacks; install its package with python3 -m pip",
    ),
    row(
        WholeLibrary,
        r"name '(Sorted(?:List|Dict|Set|KeyList)|sortedcontainers)' is not",
        "this Python lacks; install it with: python3 -m pip install sortedcontainers",
    ),
    row(Functions, r"'int' object has no attribute '(bit_count)'", "needs Python 3.10 or later"),
    row(WholeLibrary, r"name '(pairwise)' is not", "needs Python 3.10 or later").used_as(CALL),
    row(WholeLibrary, r"name '(batched|sumprod)' is not", "needs Python 3.12 or later").used_as(CALL),
    row(
        WholeLibrary,
        r"name '(heap(?:ify|push|pop|pushpop|replace)_max)' is not",
        "needs Python 3.14 or later",
    ),
    // Rust
    row(
        All,
        r"(?:unresolved import|(?:unlinked|undeclared|find) (?:crate|crate for|crate or module|module or crate)) `(ac_library)`",
        "is a crate that some judges have; put the file in a Cargo package that depends on ac-library-rs",
    ),
    row(
        All,
        r"(?:unresolved import|(?:unlinked|undeclared|find) (?:crate|crate for|crate or module|module or crate)) `(itertools|num|num_bigint|num_integer|num_traits|petgraph|proconio|rand|regex|rustc_hash|superslice)`",
        "is a crate that some judges have; put the file in a Cargo package that depends on it",
    ),
    // Java
    row(
        Functions,
        r"symbol:\s+method (?:(getFirst|getLast|removeFirst|removeLast|reversed)\(\)|(addFirst|addLast)\([^,\n]+\))\s+location: (?:variable \S+ of type|class|interface) (?:List|ArrayList|LinkedHashSet|TreeSet)<|symbol:\s+method (clamp)\(.*\s+location: class Math\b|symbol:\s+method (repeat)\(.*,int\)\s+location: (?:variable \S+ of type|class) StringBuilder\b",
        "needs Java 21 or later",
    ),
    // JavaScript. The driver names the type that lacks a method.
    row(
        Functions,
        r"Cannot find module '(lodash|@?datastructures-js[^']*)'",
        "is not installed; in the solution's folder or one above it, run npm install with that name",
    ),
    row(
        Functions,
        r"TypeError: ((?:Object|Map)\.groupBy|(?:Set|Iterator)\.prototype\.\w+) is missing",
        "needs Node.js 22 or later",
    ),
    // Go
    row(
        Functions,
        r"undefined: (redblacktree|avltree|treemap|treeset|hashset|binaryheap|priorityqueue|arraystack|arrayqueue|linkedlistqueue|linkedliststack|doublylinkedlist|linkedhashmap)\b",
        GODS,
    )
    .used_as(r"\bNAME\.New"),
    row(Functions, r"provides package (github.com/emirpasic/gods)", GODS),
    row(Functions, r"undefined: (min|max|clear)\b", "needs Go 1.21 or later").used_as(CALL),
    row(Functions, r"package (slices|maps|cmp) is not in", "needs Go 1.21 or later"),
    // leetgo
    row(All, r"No module named '(leetgo_py)'", "is leetgo's helper library; install it with: python3 -m pip install leetgo_py"),
    row(All, r"\b(LC_IO\.h)(?:: No such file|' file not found)", "is leetgo's helper library; add -I with its folder to `flags` in harness.toml"),
    row(All, r"(?:unresolved import|(?:unlinked|undeclared|find) (?:crate|crate for|crate or module|module or crate)) `(leetgo_rs|anyhow)`", "is a crate that leetgo's sources use; put the file in a Cargo package that depends on it"),
    row(All, r"(?:provides package|cannot find package) \W?(github.com/j178/leetgo)", "is leetgo's helper library; only the standard library is supported"),
    // Ruby
    row(
        All,
        r"cannot load such file -- (ac-library-rb|numo|rbtree|sorted_set)\b",
        "some judges have and this Ruby lacks; install its gem",
    ),
];
const GODS: &str = "is part of the site's module github.com/emirpasic/gods; only the standard library is supported";

const ON_WINDOWS: &[FeatureRow] = &[
    row(
        All,
        r"(sys/(?:mman|resource)\.h)(?:: No such|' file not found)|[`'‘]((?:get|put)char_unlocked)['’](?: was not declared|\n)|No module named '(resource)'|[Nn]o such file.*'(?:\w:)?([/\\]dev[/\\]stdin)'",
        "Windows lacks; do without it, or judge under WSL",
    ),
    row(
        All,
        r"(threading\.stack_size)\(.*\n(?:.*\n)?ValueError: size not valid: \d{9}",
        "takes less than 256 MB on Windows",
    ),
];

/// A source, against which the signs in its logs are checked.
#[derive(Default)]
pub struct FeatureUse {
    pub source: String,
    pub scope: SourceClass,
}

pub struct MissingFeature {
    pub message: String,
    /// If this program compiles, the feature is not missing after all.
    pub probe: Option<&'static str>,
}

impl FeatureUse {
    /// The missing feature that a compiler's log shows. Only the first error counts: if that has
    /// another cause, the source is at fault.
    pub fn in_compile_log(&self, log: &str) -> Option<MissingFeature> {
        let second = regex!(r"(?m)(^|: )(fatal )?error[:\[]|^\S+\.go:\d+:").find_iter(log).nth(1);
        self.find(&log[..second.map_or(log.len(), |error| error.start())], None)
    }

    /// The missing feature that a crash's log shows. If the runtime named a `fatal` error, only
    /// that one counts.
    pub fn in_crash(&self, log: &str, fatal: Option<&str>) -> Option<String> {
        self.find(log, fatal).map(|lack| lack.message)
    }

    fn find(&self, log: &str, fatal: Option<&str>) -> Option<MissingFeature> {
        let rows = ROWS.iter().chain(if cfg!(windows) { ON_WINDOWS } else { &[] });
        rows.filter(|row| row.scope <= self.scope).find_map(|row| {
            let sign = compiled(row.sign, log)?.captures_iter(log).last()?;
            let name = sign.iter().flatten().last()?.as_str();
            let is_fatal =
                fatal.is_none_or(|error| sign[0].lines().any(|line| error.contains(line)));
            let is_own = self.has(r"\b(def|class|mod|func|function)\s+NAME\b", name);
            let is_used = row.usage.is_empty() || self.has(row.usage, name);
            let message = format!("it uses {}, which {}", quoted(name), row.advice);
            (is_fatal && is_used && !is_own).then_some(MissingFeature { message, probe: row.probe })
        })
    }

    fn has(&self, pattern: &str, name: &str) -> bool {
        let pattern = pattern.replace("NAME", &regex_lite::escape(name));
        compiled(&pattern, &self.source).is_some_and(|regex| regex.is_match(&self.source))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_is_valid() {
        for pattern in ROWS.iter().chain(ON_WINDOWS).flat_map(|row| [row.sign, row.usage]) {
            assert!(regex_lite::Regex::new(pattern).is_ok(), "{pattern}");
        }
    }
}
