//! Finds the functions and classes in a Go source.

use crate::language::code::{Code, find, spelled, starts, statements};
use crate::language::outline::{DeclaredParameter, Function, Outline, Uses};
use crate::language::tokens::Token;

pub fn read(code: &Code) -> Outline {
    let mut outline = Outline::default();
    for tokens in statements(&code.tokens) {
        if starts(tokens, &["type", ""]) {
            outline.class_mut(tokens[1].text).uses.add(&tokens[2..]);
        } else if starts(tokens, &["func", "(", "", "("]) {
            let receiver = tokens[1].inside.iter().rfind(|token| token.is_word());
            let class = outline.class_mut(receiver.map_or("", |name| name.text));
            class.uses.add(&tokens[3..]);
            class.methods.push(function(&tokens[2..]));
        } else if starts(tokens, &["func", "Constructor", "("]) {
            let constructor = function(&tokens[1..]);
            let class = outline.class_mut(constructor.result.trim_start_matches('*'));
            class.uses.add(&tokens[2..]);
            class.constructors.push(constructor);
        } else if starts(tokens, &["func", "", "("]) {
            outline.functions.push(function(&tokens[1..]));
        }
    }
    // The site makes an object only through `Constructor`.
    outline
        .classes
        .iter_mut()
        .filter(|class| class.constructors.is_empty())
        .for_each(|class| class.methods.clear());
    outline.functions.retain(|function| function.name != "init");
    outline.is_program = find(&code.tokens, &["func", "main"]).is_some();
    outline
}

/// `tokens` go from its name to its end.
fn function(tokens: &[Token]) -> Function {
    let body = tokens.iter().rposition(|token| token.is("{")).unwrap_or(tokens.len());
    let result = match &tokens[2..body] {
        [] => "void".into(),
        [list] if list.is("(") => match &list.inside[..] {
            [name, kind @ ..] if name.is_word() && !kind.is_empty() => spelled(kind),
            kind => spelled(kind),
        },
        kind => spelled(kind),
    };
    // In `a, b int` the first has the type of the next.
    let mut parameters = Vec::new();
    let mut kind = &[][..];
    for item in tokens[1].inside.rsplit(|token| token.is(",")).filter(|item| !item.is_empty()) {
        kind = if item.len() > 1 { &item[1..] } else { kind };
        parameters.push(DeclaredParameter::new(item[0].text, kind));
    }
    parameters.reverse();
    Function {
        name: tokens[0].text.into(),
        parameters,
        result,
        uses: Uses::of(&tokens[body..]),
        ..Function::default()
    }
}
