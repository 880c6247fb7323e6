//! What a source file offers to call: a whole program, a function, or a method of `Solution`.
//! Only names are read here. The compiler or the runtime finds the types.

use super::code::{self, outermost};
use super::{Style, Syntax};
use crate::base::text::{quoted, regex, words};

#[derive(Debug)]
pub enum Callee {
    Function(String),
    /// Of the class `Solution`.
    Method(String),
}

pub struct Outline {
    syntax: Syntax,
    pub code: String,
}

struct Method<'a> {
    name: &'a str,
    is_public: bool,
    /// From after its name to the next method.
    text: &'a str,
}

impl Outline {
    pub fn new(syntax: Syntax, source: &str) -> Self {
        Self { syntax, code: code::bare(syntax, source) }
    }

    pub fn likely_style(&self) -> Style {
        if self.defines_callee() && !self.is_program() { Style::Function } else { Style::Stdio }
    }

    /// Why the style, `asked` for or else guessed, may be mistaken. It is said on a failure.
    pub fn doubt(&self, asked: Option<Style>) -> Option<&'static str> {
        match (asked, self.defines_callee(), self.is_program()) {
            (None, true, true) => Some(
                "it has an entry point, so it ran as a program; --style function would call `solution`",
            ),
            (None, false, false) => Some(
                "it defines no `solution`, so it ran as a program, though it seems to read no input",
            ),
            (Some(Style::Stdio), true, false) => Some(
                "it looks like a function, but the style is set to stdio; try --style function",
            ),
            _ => None,
        }
    }

    /// LeetCode's linked structures, which the file uses but does not define.
    pub fn linked_type(&self) -> Option<&'static str> {
        let defined = regex!(r"\b(class|struct|function)\s+(List|Tree)Node\b").is_match(&self.code);
        ["ListNode", "TreeNode"]
            .into_iter()
            .find(|name| !defined && code::has_word(&self.code, name))
    }

    pub fn defines_callee(&self) -> bool {
        self.defines_solution() || self.class_body().is_some() || self.lone_function().is_some()
    }

    /// The error says what the file lacks.
    pub fn callee(&self) -> Result<Callee, String> {
        if self.defines_solution() {
            Ok(Callee::Function("solution".into()))
        } else if let Some(body) = self.class_body() {
            entry_method(&self.methods(body)).map(Callee::Method)
        } else if let Some(name) = self.lone_function() {
            Ok(Callee::Function(name))
        } else {
            Err("it defines no `solution` function and no class `Solution`; \
                 if it is a whole program, judge it with --style stdio"
                .into())
        }
    }

    pub fn is_program(&self) -> bool {
        let code = &self.code;
        match self.syntax {
            Syntax::Rust => outermost(regex!(r"\bfn\s+main\b"), code).next().is_some(),
            Syntax::Cpp => outermost(regex!(r"\bmain\s*\("), code).next().is_some(),
            Syntax::Java => regex!(r"\bvoid\s+main\s*\(").is_match(code),
            Syntax::Javascript => {
                regex!(r"process\.stdin|\breadFileSync\b|\breadline\s*\(").is_match(code)
            }
            Syntax::Python => {
                // People keep these lines out of habit, and they read nothing.
                let habits = regex!(r"(?m)^(from .*|input\s*=\s*(sys\.)?stdin\.readline\s*)$");
                let reads = regex!(
                    r"\binput\s*\(|\.stdin\b|\bstdin\.(read|buffer)|\bfileinput\b|\b(open|read)\s*\(\s*0"
                );
                let imports_it = regex!(r"(?s)\bfrom sys import[^\n]*(stdin|\*).*\n.*\bstdin\b");
                let rest = habits.replace_all(code, "");
                reads.is_match(&rest) || imports_it.is_match(code) && code::has_word(&rest, "stdin")
            }
        }
    }

    fn defines_solution(&self) -> bool {
        let definition = match self.syntax {
            Syntax::Rust => regex!(r"\bfn\s+solution\b|\buse\s[^;]*\bsolution\s*;"),
            Syntax::Cpp => regex!(r"[^:]\bsolution\s*\("),
            Syntax::Python => {
                regex!(r"(?m)^(def\s+solution\b|solution\s*=|from\s.*\ssolution\s*$)")
            }
            Syntax::Javascript => regex!(r"\bfunction\s+solution\b|\bsolution\s*=[^=]"),
            Syntax::Java => return false,
        };
        outermost(definition, &self.code).next().is_some()
    }

    /// LeetCode's JavaScript has no class, but `var twoSum = function`.
    fn lone_function(&self) -> Option<String> {
        if self.syntax != Syntax::Javascript || self.code.contains("console.log") && self.calls() {
            return None;
        }
        let heads = outermost(regex!(r"\bvar\s+(\w+)\s*=\s*function\b"), &self.code);
        entry_method(&split_at_heads(&self.code, heads, |_| true)).ok()
    }

    /// Whether a script has a call statement of its own at the top level.
    fn calls(&self) -> bool {
        outermost(regex!(r"(?m)^[\w.]+\s*\("), &self.code).next().is_some()
    }

    fn class_body(&self) -> Option<&str> {
        let head = match self.syntax {
            Syntax::Python => regex!(r"(?m)^class\s+Solution\b.*\n((?:[ \t].*\n?|\n)*)"),
            Syntax::Rust => regex!(r"\bimpl\s+Solution\s*\{"),
            _ => regex!(r"\b(?:class|struct)\s+Solution\b[^;{]*\{"),
        };
        let found = outermost(head, &self.code).next()?;
        let indented = found.get(1).map(|body| body.as_str());
        Some(indented.unwrap_or_else(|| code::braced(&self.code[code::start(&found)..])))
    }

    fn methods<'a>(&self, body: &'a str) -> Vec<Method<'a>> {
        let line_before = |at: usize| body[..at].rsplit([';', '}', '\n']).next().unwrap_or("");
        match self.syntax {
            Syntax::Python => {
                let heads = regex!(r"\bdef\s+(\w+)\s*\(\s*self\b").captures_iter(body);
                split_at_heads(body, heads, |at| !body[at..].starts_with('_'))
            }
            Syntax::Rust => {
                let heads = outermost(regex!(r"\bfn\s+(\w+)"), body);
                split_at_heads(body, heads, |at| line_before(at).contains("pub"))
            }
            _ => {
                let heads = outermost(regex!(r"(\w+)\s*\([^;{}]*\)[^;{}()=]*\{"), body);
                split_at_heads(body, heads, |at| {
                    let section = regex!(r"\b(public|private|protected)\s*:");
                    let last = section.captures_iter(&body[..at]).last();
                    last.is_none_or(|section| &section[1] == "public")
                        && !regex!(r"\bprivate\b|#").is_match(line_before(at))
                })
            }
        }
    }
}

fn split_at_heads<'a>(
    code: &'a str,
    heads: impl Iterator<Item = regex_lite::Captures<'a>>,
    is_public: impl Fn(usize) -> bool,
) -> Vec<Method<'a>> {
    let names: Vec<_> = heads.filter_map(|head| head.get(1)).collect();
    let ends = names.iter().skip(1).map(|name| name.start()).chain([code.len()]);
    let method = |(name, end): (&regex_lite::Match<'a>, usize)| Method {
        name: name.as_str(),
        is_public: is_public(name.start()),
        text: &code[name.end()..end],
    };
    names.iter().zip(ends).map(method).collect()
}

/// `solution`, or else the one public method. People leave helpers public, so a method that
/// another one mentions does not count.
fn entry_method(methods: &[Method]) -> Result<String, String> {
    if methods.iter().any(|method| method.name == "solution") {
        return Ok("solution".into());
    }
    let real = |method: &&Method| !["Solution", "constructor", "main"].contains(&method.name);
    let is_helper = |name: &str| {
        let mut others = methods.iter().filter(real).filter(|other| other.name != name);
        others.any(|other| code::has_word(other.text, name))
    };
    let mut candidates: Vec<&Method> = methods.iter().filter(real).collect();
    if candidates.iter().any(|method| method.is_public) {
        candidates.retain(|method| method.is_public);
    }
    let mut names: Vec<&str> = candidates.iter().map(|method| method.name).collect();
    names.dedup();
    match names.iter().filter(|name| names.len() == 1 || !is_helper(name)).collect::<Vec<_>>()[..] {
        [name] => Ok(name.to_string()),
        _ if names.is_empty() => Err("its class `Solution` has no method to call".into()),
        _ => Err(format!(
            "its class `Solution` has the public methods {}; name the one to judge `solution`",
            words::listed(names.iter().map(quoted), 6)
        )),
    }
}
