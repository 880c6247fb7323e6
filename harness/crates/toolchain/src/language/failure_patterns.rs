//! What compilers and runtimes print when they fail.

use super::code::{Code, has_word};
use super::syntax::{ALL, Syntax};
use base::text::quoted;
use regex_lite::Regex;

/// Each is a regular expression, or empty for none.
#[derive(Clone, Copy)]
pub struct FailurePatterns {
    /// Forms of the report of a fatal error, with the groups `what` and perhaps `file` and `line`.
    pub crashes: &'static [&'static str],
    pub out_of_memory: &'static str,
    pub stack_overflow: &'static str,
    /// The runtime's own limit on calls, well short of the stack's.
    pub recursion_limit: &'static str,
    pub end_of_input: &'static str,
    /// What is cut from a log, as it says nothing of the solution.
    pub noise: &'static str,
    /// That a name is not defined. Its group is the name.
    pub undefined: &'static str,
}

/// Those of the languages that have no folder.
const WHOLE_PROGRAMS: [FailurePatterns; 2] = [
    FailurePatterns {
        crashes: &[r"(?m)^(?<file>.+\.rb):(?<line>\d+):in .*?: (?<what>.* \([A-Z][\w:]*\))$"],
        out_of_memory: "NoMemoryError",
        stack_overflow: "SystemStackError",
        ..FailurePatterns::NONE
    },
    FailurePatterns {
        crashes: &[
            r"Unhandled Exception:\s(?<what>.*)(?:\n +at System\..*)*(?:\n +at .* in (?<file>[^<\n]+):(?:line )?(?<line>\d+))?",
        ],
        out_of_memory: "OutOfMemoryException",
        stack_overflow: "StackOverflowException|(?m)^Stack overflow",
        ..FailurePatterns::NONE
    },
];

impl FailurePatterns {
    pub const NONE: Self = Self {
        crashes: &[],
        out_of_memory: "",
        stack_overflow: "",
        recursion_limit: "",
        end_of_input: "",
        noise: "",
        undefined: "",
    };

    /// Of every language, since a ready-made program may be in any.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.into_iter().map(|syntax| syntax.failure_patterns).chain(WHOLE_PROGRAMS)
    }

    /// The first text that one kind of pattern finds, in any language.
    pub fn find(text: &str, kind: fn(&Self) -> &'static str) -> Option<&str> {
        Self::all().find_map(|reports| Some(compiled(kind(&reports), text)?.find(text)?.as_str()))
    }
}

/// Nothing if the pattern or the text that it is for is empty, as compiling takes a while.
pub fn compiled(pattern: &str, text: &str) -> Option<Regex> {
    (!pattern.is_empty() && !text.is_empty()).then(|| Regex::new(pattern).expect("a valid pattern"))
}

/// What a function counts on the site for, by which a failure may be no fault of its own.
#[derive(Default)]
pub struct SiteApi {
    syntax: Option<&'static Syntax>,
    /// The comments in which its template describes what the site supplies.
    described: String,
}

impl SiteApi {
    pub fn new(syntax: &'static Syntax, code: &Code) -> Self {
        let signs = ["API", "api", "interface", "Definition", "declaration", "defined"];
        let comments = code.prose().filter(|text| signs.iter().any(|sign| has_word(text, sign)));
        Self { syntax: Some(syntax), described: comments.collect::<Vec<_>>().join("\n") }
    }

    /// What the log shows to be missing of that.
    pub fn lack(&self, log: &str) -> Option<String> {
        let reports = self.syntax?.failure_patterns;
        let undefined = compiled(reports.undefined, log)?;
        let mut names = undefined.captures_iter(log).filter_map(|it| it.iter().flatten().last());
        let is_declared = |name: &str| {
            let forms = [
                "_(",
                "class _",
                "struct _",
                "interface _",
                "type _",
                "function _",
                "enum _",
                "_ API",
            ];
            has_word(&self.described, name)
                && forms.iter().any(|form| self.described.contains(&form.replace('_', name)))
        };
        let name = names.find(|name| is_declared(name.as_str()))?.as_str();
        Some(format!(
            "it uses {}, which the site keeps hidden; such problems are not supported",
            quoted(name)
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_is_valid() {
        for it in FailurePatterns::all() {
            let singles = [
                it.out_of_memory,
                it.stack_overflow,
                it.recursion_limit,
                it.end_of_input,
                it.noise,
                it.undefined,
            ];
            for pattern in singles.iter().chain(it.crashes) {
                assert!(Regex::new(pattern).is_ok(), "{pattern}");
            }
        }
    }
}
