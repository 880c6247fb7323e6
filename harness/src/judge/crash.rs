//! Puts the cause of a crash in words, from how the process ended and what its runtime printed.

use super::Outcome;
use crate::base::text::{regex, units};
use crate::build::Built;
use crate::language::Style;
use crate::process::{Ending, Limits, signal_in_words};
use crate::rule::verdict::Verdict;
use regex_lite::Regex;

const PYTHON_RECURSION: &str = "Python stops at about 1,000 calls deep, on judges too; \
    call sys.setrecursionlimit(10**6) first, or use a loop";

pub fn explain(ending: Ending, log: &str) -> Outcome {
    // These all end in the same signal or exit code as any other crash.
    let exhausted = regex!(
        r"(?m)^memory allocation of \d+ bytes failed|std::bad_alloc|^MemoryError|OutOfMemoryError|heap out of memory"
    );
    if let Some(found) = exhausted.find(log) {
        return Outcome::new(
            Verdict::MemoryLimit,
            format!("ran out of memory: {}", found.as_str()),
        );
    }
    let cause = cause(log).unwrap_or_else(|| match ending {
        Ending::Exited(code) => format!("exited with code {code}"),
        Ending::Signalled(signal) => signal_in_words(signal),
        _ => "was stopped".into(),
    });
    let overflowed = regex!("StackOverflowError|Maximum call stack").is_match(&cause);
    let hint = cause.starts_with("RecursionError").then(|| PYTHON_RECURSION.to_owned());
    let cause = if overflowed { format!("stack overflow: {cause}") } else { cause };
    Outcome { hint, ..Outcome::new(Verdict::RuntimeError, cause) }
}

/// What may lie behind a failure that has no more exact hint.
pub fn hint(outcome: &Outcome, solution: &Built, is_interactive: bool) -> Option<String> {
    let message = outcome.message.as_deref().unwrap_or_default();
    let found_no_input = regex!("EOFError|NoSuchElementException").is_match(message);
    // An interactor's WA stands even if the solution then crashes at the end of its input.
    let ended_well = outcome.verdict == Verdict::WrongAnswer && !is_interactive;
    if solution.style == Style::Function && found_no_input {
        Some("it ran as a function, which has no standard input; try --style stdio".into())
    } else if message.starts_with("segmentation fault") {
        Some(
            "for the line, set flags = \"-g -fsanitize=address\" for C or C++ in harness.toml"
                .into(),
        )
    } else if ended_well && let Some(cause) = cause(&outcome.log) {
        Some(format!("it exited with code 0, but a thread seems to have crashed: {cause}"))
    } else {
        solution.doubt.map(str::to_owned)
    }
}

/// Why a checker, an interactor or a generator failed.
pub fn tool_failure(ending: Ending, log: &str, limits: Limits) -> String {
    match ending {
        Ending::Exited(_) | Ending::Signalled(_) => {
            explain(ending, log).message.unwrap_or_default()
        }
        Ending::OutOfMemory => format!("it used more than {}", units::size(limits.memory)),
        Ending::TooMuchOutput => format!("it printed more than {}", units::size(limits.output)),
        Ending::OutOfCpu | Ending::Idle | Ending::Dismissed => {
            format!(
                "it did not finish in {}; --tool-time-limit gives it longer",
                units::duration(limits.cpu)
            )
        }
    }
}

/// What a runtime's report of a fatal error says, if the log holds one.
pub fn cause(log: &str) -> Option<String> {
    // Each pattern names the parts of a report, and the last match is the fatal one.
    let reports: [&Regex; 8] = [
        regex!(r"panicked at (?<file>.+):(?<line>\d+):\d+:\n(?<what>.*)"),
        regex!(
            r#"(?m)^ +File "(?<file>.+)", line (?<line>\d+).*\n(?: {4}.*\n| +\[Prev.*\n)*(?<what>[A-Za-z_].*)"#
        ),
        regex!(
            r#"Exception in thread "[^"]*" (?<what>.*)\n(?:\tat java.*\n)*(?:\tat [^(]*\((?<file>.+):(?<line>\d+)\))?"#
        ),
        regex!(
            r"(?m)^(?<what>\w*Error\b.*)\n(?: +at .*<anonymous>\)\n)* +at (?:.*? \()?(?<file>.+):(?<line>\d+):\d+"
        ),
        regex!(r"terminate called after (?<what>throwing .*(?:\n +what\(\).*)?)"),
        regex!(r"(?m)^(?:[^:\n]+: )?(?<file>[^:\n]+):(?<line>\d+):.*: (?<what>Assertion .*)"),
        regex!(r"(?m)^(?<file>.+):(?<line>\d+):\d+: runtime error: (?<what>.*)"),
        regex!(r"SUMMARY: (?<what>\w+Sanitizer.*)"),
    ];
    if log.contains("has overflowed its stack") {
        return Some(
            "stack overflow: the recursion is endless, or too deep for the memory limit".into(),
        );
    }
    let report = reports.iter().find_map(|pattern| pattern.captures_iter(log).last())?;
    let what: String =
        report["what"].split_whitespace().collect::<Vec<_>>().join(" ").chars().take(300).collect();
    let what = what.replace("throwing an instance of", "uncaught exception");
    Some(match (report.name("file"), report.name("line")) {
        (Some(file), Some(line)) => format!("{what}, at {}:{}", file.as_str(), line.as_str()),
        _ => what,
    })
}
