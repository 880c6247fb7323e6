//! What the built-in commands need on some systems, and what some systems' tools lack.

use super::reports::compiled;
use super::{Language, Placeholders, flags::Step};
use crate::base::text::{quoted, regex};
use crate::process::{self, Ceiling, Program};

/// The system, the languages, the command, and the words that go after its first.
const ADDITIONS: &[(&str, &[&str], Step, &[&str])] = &[
    // Else a program loads whichever libstdc++ comes first on PATH, and Git brings one of its own.
    ("windows", &["c", "cpp"], Step::Compile, &["-static"]),
    (
        "windows",
        &["java"],
        Step::Compile,
        &["-J-Dfile.encoding=UTF-8", "-J-Dstderr.encoding=UTF-8"],
    ),
    (
        "windows",
        &["java", "kotlin"],
        Step::Run,
        &["-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"],
    ),
    ("windows", &["javascript", "typescript"], Step::Run, &["-r", "{build}/dev_stdin.cjs"]),
    // The most that the linker allows on Apple's own chips.
    ("macos", &["c", "cpp"], Step::Compile, &["-Wl,-stack_size,0x20000000"]),
    ("macos", &["rust"], Step::Compile, &["-C", "link-arg=-Wl,-stack_size,0x20000000"]),
];

/// Signs in a compiler's or a program's log that the judge would have taken the source, with why.
const LACKS: &[(&str, &str)] = &[
    (
        r"unrecognized command.line option .(-std=gnu(?:\+\+20|17))",
        "this compiler is too old for; install a newer one, or set `compile` in harness.toml",
    ),
    (
        r"'(ext/pb_ds/\S+|ext/rope|bits/extc\+\+\.h)' file not found",
        "comes only with GCC; install that, and name it in `compile` in harness.toml",
    ),
    (
        r"\b(atcoder|boost|Eigen)/[\w./]+(?:: No such file|' file not found)",
        "some judges have; get a copy, and add -I with its folder to `flags` in harness.toml",
    ),
    (
        r"No module named '(atcoder|bitarray|gmpy2|more_itertools|mpmath|networkx|numba|numpy|ortools|pandas|pulp|scipy|shapely|sklearn|sortedcontainers|sympy|z3)'",
        "some judges have and this Python lacks; install its package with python3 -m pip",
    ),
    (
        r"(?:unresolved import|(?:unlinked|undeclared|find) (?:crate|crate or module|module or crate)) `(ac_library|itertools|num|num_bigint|num_integer|num_traits|petgraph|proconio|rand|regex|rustc_hash|superslice)\b",
        "is a crate that some judges have; put the file in a Cargo package that depends on it",
    ),
    (
        r"cannot load such file -- (ac-library-rb|numo|rbtree|sorted_set)\b",
        "some judges have and this Ruby lacks; install its gem",
    ),
    (
        r"(sys/(?:mman|resource)\.h)(?:: No such|' file not found)|[`'‘]((?:get|put)char_unlocked)['’](?: was not declared|\n)|No module named '(resource)'|[Nn]o such file.*'(?:\w:)?([/\\]dev[/\\]stdin)'",
        "Windows lacks; do without it, or judge under WSL",
    ),
    (
        r"(threading\.stack_size)\(.*\n(?:.*\n)?ValueError: size not valid: \d{9}",
        "takes less than 256 MB on Windows",
    ),
];

impl Language {
    pub(super) fn suit_this_system(&mut self) {
        for (system, languages, step, words) in ADDITIONS {
            let command = if *step == Step::Compile { &mut self.compile } else { &mut self.run };
            let applies = *system == std::env::consts::OS && languages.contains(&&*self.name);
            command.iter_mut().filter(|_| applies).for_each(|it| it.add_after_program(words));
        }
    }
}

/// Node runs on the stack that the system gives it, and on Windows dies if it is told of more.
pub fn short_stack(language: &Language, values: &Placeholders) -> Option<u64> {
    language.syntax.filter(|syntax| ["javascript", "typescript"].contains(&syntax.name))?;
    let node = Program::find(language.run.as_ref()?.program(values))?;
    process::ceilings(&node).into_iter().find_map(|ceiling| match ceiling {
        Ceiling::OwnStack(most) => Some(most),
        _ => None,
    })
}

/// What a C or C++ source computes with here that is narrower than on most judges.
pub fn caveat(language: &Language, source: &str) -> Option<String> {
    let mut longs = regex!(r"\blong\b(\s+(?:long|double)\b)?").captures_iter(source);
    let caveat = match (std::env::consts::OS, std::env::consts::ARCH) {
        _ if !["c", "cpp"].contains(&&*language.name) => return None,
        ("windows", _) if longs.any(|it| it.get(1).is_none()) => {
            "`long` has 32 bits here and 64 on most judges; `long long` has 64 everywhere"
        }
        ("macos", "aarch64") if longs.any(|it| it[0].ends_with("double")) => {
            "`long double` is only a `double` here, and more precise on most judges"
        }
        _ => return None,
    };
    Some(caveat.into())
}

pub fn lack(log: &str) -> Option<String> {
    first_lack(LACKS, log)
}

/// The last group of a sign is the name of what is lacking.
pub(super) fn first_lack(lacks: &[(&str, &str)], log: &str) -> Option<String> {
    lacks.iter().find_map(|(sign, advice)| {
        let name = compiled(sign, log)?.captures(log)?.iter().flatten().last()?.as_str();
        Some(format!("it uses {}, which {advice}", quoted(name)))
    })
}
