//! The cause of a crash, from how the process ended and what its runtime printed.

use crate::base::text::regex;
use crate::process::Ending;
use regex_lite::Regex;

#[derive(Clone, Debug, PartialEq)]
pub struct Crash {
    pub kind: CrashKind,
    pub ending: Ending,
    pub report: Option<Report>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrashKind {
    OutOfMemory,
    StackOverflow,
    /// The runtime's own limit on calls, well short of the stack's.
    RecursionLimit,
    /// It read past the end of its input.
    EndOfInput,
    BadAddress,
    Other,
}

/// What a runtime said of a fatal error.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub what: String,
    /// `file:line`
    pub place: Option<String>,
}

impl Crash {
    pub fn new(ending: Ending, log: &str) -> Self {
        // These all end in the same signal or exit code as any other crash.
        let exhausted = regex!(
            r"(?m)^memory allocation of \d+ bytes failed|std::bad_alloc|^MemoryError|OutOfMemoryError|heap out of memory"
        );
        if let Some(found) = exhausted.find(log) {
            let report = Some(Report { what: found.as_str().into(), place: None });
            return Self { kind: CrashKind::OutOfMemory, ending, report };
        } else if log.contains("has overflowed its stack") {
            return Self { kind: CrashKind::StackOverflow, ending, report: None };
        }
        let report = Report::in_log(log);
        let says = |pattern: &Regex| report.as_ref().is_some_and(|it| pattern.is_match(&it.what));
        let kind = if says(regex!("StackOverflowError|Maximum call stack")) {
            CrashKind::StackOverflow
        } else if says(regex!("^RecursionError")) {
            CrashKind::RecursionLimit
        } else if says(regex!("EOFError|NoSuchElementException")) {
            CrashKind::EndOfInput
        } else if report.is_none() && ending.is_bad_address() {
            CrashKind::BadAddress
        } else {
            CrashKind::Other
        };
        Self { kind, ending, report }
    }
}

impl Report {
    pub fn in_log(log: &str) -> Option<Self> {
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
        let report = reports.iter().find_map(|pattern| pattern.captures_iter(log).last())?;
        let what: String = report["what"]
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(300)
            .collect();
        let what = what.replace("throwing an instance of", "uncaught exception");
        let place = report.name("file").zip(report.name("line"));
        Some(Self {
            what,
            place: place.map(|(file, line)| format!("{}:{}", file.as_str(), line.as_str())),
        })
    }
}
