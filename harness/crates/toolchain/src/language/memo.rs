//! Whether a source has a place for a memo: a variable or a cache that outlives a call.
//!
//! This covers the languages in which any file may keep state through its libraries, so that
//! [`Syntax::may_keep_state`] is always true. A file has no memo only if everything outside its
//! functions is known to be code or a plain constant.

use super::Syntax;
use super::code::{Code, cut, find, find_all, flat, items, levels, starts, statements};
use super::tokens::{Token, TokenKind};

impl Syntax {
    pub fn may_hold_memo(&self, text: &str) -> bool {
        let code = self.code(text);
        match self.name {
            "python" => python(&code),
            "java" => java(&code),
            "kotlin" => kotlin(&code),
            "javascript" | "typescript" => javascript(&code),
            _ => true,
        }
    }
}

/// Numbers, strings and arithmetic, which nothing can be stored in.
fn is_plain(value: &[Token]) -> bool {
    flat(value).iter().all(|token| match token.kind {
        TokenKind::Word => token.is_any("None True False null true false inf float int Infinity"),
        _ => !token.is_any("[ {"),
    })
}

/// Whether it stores into a function, a class or a module, as in `solve.seen = {}`.
fn sets_member_of(level: &[Token], outer: &[&str]) -> bool {
    find_all(level, &["", ".", ""]).any(|at| {
        let after = &level[at + 3..];
        outer.contains(&level[at].text)
            && (starts(after, &["="]) || starts(after, &["? |", "? |", "="]))
    })
}

fn python(code: &Code) -> bool {
    let indent = |token: &Token| token.lead.rsplit('\n').next().map_or(0, str::len);
    let mut outer = Vec::new();
    let mut body_is_beyond = None;
    for line in statements(&code.tokens) {
        let own = if line[0].starts_line() { indent(&line[0]) } else { usize::MAX };
        if body_is_beyond.is_some_and(|head| own > head) {
            continue;
        }
        let is_function = starts(line, &["def", "", "("]);
        body_is_beyond = (is_function || starts(line, &["if", "__name__"])).then_some(own);
        outer.extend(line.iter().take_while(|token| !token.is(":")).map(|token| token.text));
        let is_inert = if is_function {
            items(&line[2].inside).iter().all(|parameter| is_plain(cut(parameter, "=").1))
        } else if line[0].is_any("class") {
            line[line.len() - 1].is(":")
        } else {
            body_is_beyond.is_some()
                || line[0].is_any("import from pass")
                || starts(line, &["@", "staticmethod property dataclass"])
                || starts(line, &["sys", ".", "setrecursionlimit"])
                || is_plain(line)
                || starts(line, &["", "= :"]) && is_plain(cut(line, "=").1)
        };
        if !is_inert {
            return true;
        }
    }
    code.has_word("global globals vars setattr __dict__ __class__ __func__")
        || code.has(&["type", "(", "."])
        || levels(&code.tokens).iter().any(|level| sets_member_of(level, &outer))
}

fn java(code: &Code) -> bool {
    const SCALARS: &str = "int long short byte char boolean double float String";
    let is_field = |level: &[Token], at: usize| {
        let (head, rest) = cut(&level[at..], "= ; ( {");
        let is_constant = starts(head, &["static", "final", SCALARS, ""]) && head.len() == 4;
        starts(rest, &["= ;"]) && !is_constant && !(at > 0 && level[at - 1].is("import"))
    };
    let has_field = |level: &&[Token]| find_all(level, &["static"]).any(|at| is_field(level, at));
    // The fields of an enum or an interface are static without saying so.
    code.has_word("enum interface") || levels(&code.tokens).iter().any(has_field)
}

fn kotlin(code: &Code) -> bool {
    let is_variable = |at: usize| at == 0 || !code.tokens[at - 1].is("const");
    find_all(&code.tokens, &["val var"]).any(is_variable) || code.has_word("object enum")
}

fn javascript(code: &Code) -> bool {
    let tokens = &code.tokens;
    let is_inert = |line: &&[Token]| {
        let line = if line[0].is("export") { &line[1..] } else { line };
        let value = cut(line, "=").1.get(1..).unwrap_or_default();
        let is_function = starts(value, &["function class"])
            || starts(value, &["(", "=> :"])
            || starts(value, &["", "=>"]);
        let is_called = find(value, &["{", "("]).is_some() || find(value, &["{", ","]).is_some();
        let declares_more = line.iter().skip(1).any(|token| token.is_any("let var const"));
        let is_code = starts(line, &["function class import type interface ;"])
            || starts(line, &["module", ".", "exports"])
            || is_function && !is_called
            || starts(line, &["const"]) && (is_plain(value) || starts(value, &["require"]));
        is_code && !declares_more
    };
    let outer: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    // In a plain function, `this` is the global object.
    let has_global_this = code.has_word("this") && !code.has_word("class prototype");
    !statements(tokens).iter().all(is_inert)
        || code.has_word("static global globalThis callee")
        || has_global_this
        || levels(tokens)[1..].iter().any(|level| sets_member_of(level, &outer))
}

#[cfg(test)]
mod tests {
    use super::Syntax;

    #[track_caller]
    fn tell_apart(language: &str, without: &[&str], with: &[&str]) {
        let syntax = Syntax::named(language).unwrap();
        without.iter().for_each(|source| assert!(!syntax.may_hold_memo(source), "{source}"));
        with.iter().for_each(|source| assert!(syntax.may_hold_memo(source), "{source}"));
    }

    #[test]
    fn python() {
        tell_apart(
            "python",
            &[
                "from functools import cache\nMOD = 10**9 + 7\ndef f(n, k=0):\n @cache\n def g(): 1\n a = {}",
                "class S:\n 'A text.'\n def f(self, a: List[int]):\n  self.seen = {}\n @staticmethod\n def g(): 1",
                "def f(n): a = []; b = []\nif __name__ == '__main__':\n a = [f(1)]",
            ],
            &[
                "@cache\ndef f(n): 1",
                "def f(n): 1\nf = lru_cache(None)(f)",
                "import sys; memo = [0, 1]",
                "def f(n, memo={}): 1",
                "class S:\n def f(self): 1\n memo: dict = dict()",
                "class S: memo = {}",
                "last = None\ndef f():\n global last",
                "def f():\n if not hasattr(f, 'memo'): f.memo = {}",
                "class S:\n def f(self):\n  type(self).memo = {}",
                "for n in range(9):\n table.append(n)",
            ],
        );
    }

    #[test]
    fn java_and_kotlin() {
        tell_apart(
            "java",
            &[
                "import static a.B.*; class S { private static final int M = 7; int[] a; static int f() {} }",
            ],
            &[
                "class S { static long[] memo = new long[9]; }",
                "class S { static final long memo[] = new long[9]; }",
                "class S { static final Map<Long, Long> memo = new HashMap<>(); }",
                "class S { class T { static int last; } }",
            ],
        );
        tell_apart(
            "kotlin",
            &["const val M = 7\nclass S { val a = IntArray(9) }"],
            &["val memo = IntArray(9)", "class S { companion object { val a = IntArray(9) } }"],
        );
    }

    #[test]
    fn javascript() {
        tell_apart(
            "javascript",
            &[
                "const M = 1e9 + 7;\nvar f = function(n) { const memo = {}; memo.a = 1 };",
                "function f(n) {}\nconst g = (a, b) => a + b\nmodule.exports = { f };",
                "var C = function() { this.a = [] };\nC.prototype.f = function() {};",
            ],
            &[
                "const memo = new Map()",
                "let last;",
                "const f = (() => { const memo = []; return n => 1 })()",
                "const f = function() { const memo = []; return n => 1 }()",
                "const f = memoize(n => 1)",
                "function f() { f.memo ??= [] }",
                "function f() { this.memo = [] }",
                "function f() {} let memo = []",
                "class S { static memo = [] }",
            ],
        );
    }
}
