//! Just enough reading of source text to search it: no comments, no strings, and brace depth.

use super::Syntax;
use crate::base::text::regex;
use regex_lite::{Captures, Regex};

/// The source with its comments and strings turned to spaces. Every offset and line stays put.
pub fn bare(syntax: Syntax, source: &str) -> String {
    let prose = match syntax {
        Syntax::Python => {
            regex!(
                r#"#.*|(?s:""".*?"""|'''.*?''')|(?<code>\bf"[^"\n]+"|\bf'[^'\n]+')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#
            )
        }
        Syntax::Rust => regex!(
            r##"//.*|(?s:/\*.*?\*/|r#+".*?"#+|"(?:\\.|[^"\\])*")|'(?:\\.[^'\n]*|[^'\\\n])'"##
        ),
        Syntax::Cpp | Syntax::Java => regex!(
            r#"//.*|(?s:/\*.*?\*/|""".*?"""|R"\(.*?\)")|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#
        ),
        Syntax::Javascript => regex!(
            r#"//.*|(?s:/\*.*?\*/|`(?:\\.|[^`\\])*`)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#
        ),
    };
    let spaces = |found: &Captures| -> String {
        // An f-string holds code.
        if found.name("code").is_some() {
            return found[0].into();
        }

        found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
    };
    prose.replace_all(source, spaces).into_owned()
}

/// The matches in bare code that are outside all braces.
pub fn outermost<'a>(pattern: &'a Regex, code: &'a str) -> impl Iterator<Item = Captures<'a>> {
    let (mut depth, mut counted) = (0, 0);
    pattern.captures_iter(code).filter(move |found| {
        depth += code[counted..start(found)].bytes().map(depth_change).sum::<isize>();
        counted = start(found);
        depth <= 0
    })
}

pub fn start(found: &Captures) -> usize {
    found.get(0).map_or(0, |whole| whole.start())
}

/// What the first pair of braces in bare code holds.
pub fn braced(code: &str) -> &str {
    let inside = code.split_once('{').map_or("", |(_, inside)| inside);
    let mut depth = 1;
    let end = inside.bytes().position(|byte| {
        depth += depth_change(byte);
        depth == 0
    });
    &inside[..end.unwrap_or(inside.len())]
}

fn depth_change(byte: u8) -> isize {
    isize::from(byte == b'{') - isize::from(byte == b'}')
}

pub fn has_word(code: &str, word: &str) -> bool {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|one| one == word)
}
