//! The text of a new solution. It builds and runs, and gives a wrong answer.

use super::signature::Signature;
use crate::language::{Language, Style, Syntax};
use crate::problem::Problem;
use anyhow::{Context, Result};

/// A language that the user added starts as an empty file.
pub fn starting_solution(problem: &Problem, language: &Language, style: Style) -> Result<String> {
    if style == Style::Stdio {
        return Ok(program(language).into());
    }
    let syntax = language.syntax.with_context(|| {
        format!("{} has no function style; choose another --lang, such as cpp", language.name)
    })?;
    let Signature { parameters, result } = Signature::guess(problem);
    let each = |form: fn(&str, String) -> String, separator: &str| {
        parameters
            .iter()
            .map(|(name, kind)| form(name, kind.name(syntax)))
            .collect::<Vec<_>>()
            .join(separator)
    };
    let (returns, answer) = (result.name(syntax), result.placeholder(syntax));
    let (name_first, type_first) = (
        each(|name, kind| format!("{name}: {kind}"), ", "),
        each(|name, kind| format!("{kind} {name}"), ", "),
    );
    Ok(match syntax {
        Syntax::Rust => format!(
            "#[allow(unused_variables, non_snake_case)]\npub fn solution({name_first}) -> {returns} {{\n    {answer}\n}}\n"
        ),
        Syntax::Python => {
            format!("def solution({name_first}) -> {returns}:\n    return {answer}\n")
        }
        Syntax::Cpp => format!(
            "#include <string>\n#include <vector>\n\nusing namespace std;\n\n{returns} solution({type_first}) {{\n    return {answer};\n}}\n"
        ),
        Syntax::Java => format!(
            "class Solution {{\n    public {returns} solution({type_first}) {{\n        return {answer};\n    }}\n}}\n"
        ),
        Syntax::Javascript => {
            let (docs, names) = (
                each(|name, kind| format!(" * @param {{{kind}}} {name}\n"), ""),
                each(|name, _| name.into(), ", "),
            );
            format!(
                "/**\n{docs} * @returns {{{returns}}}\n */\nfunction solution({names}) {{\n  return {answer};\n}}\n"
            )
        }
    })
}

fn program(language: &Language) -> &'static str {
    match language.syntax {
        Some(Syntax::Rust) => {
            "pub fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_ascii_whitespace();
    println!(\"{}\", words.next().unwrap_or_default());
}
"
        }
        Some(Syntax::Cpp) => {
            "#include <iostream>

using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
}
"
        }
        Some(Syntax::Python) => "import sys\n\nwords = sys.stdin.read().split()\n",
        Some(Syntax::Java) => {
            "import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    }
}
"
        }
        Some(Syntax::Javascript) => {
            "const lines = require(\"fs\").readFileSync(0, \"utf8\").split(\"\\n\");\n"
        }
        None if language.name == "c" => {
            "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n"
        }
        None => "",
    }
}
