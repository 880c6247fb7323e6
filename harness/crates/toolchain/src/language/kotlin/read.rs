//! Finds the functions and classes in a Kotlin source.

use crate::language::code::{Code, cut, find, items, spelled, starts};
use crate::language::outline::{Class, DeclaredParameter, Function, Outline, Uses};
use crate::language::tokens::Token;

const MODIFIERS: &str =
    "public private protected internal open override inline tailrec data inner companion";
const KEYWORDS: &str = "fun class object interface constructor init val var typealias import";

pub fn read(code: &Code) -> Outline {
    let mut outline = Outline { is_program: code.has(&["fun", "main", "("]), ..Outline::default() };
    for (modifiers, tokens) in declarations(&code.tokens) {
        if starts(tokens, &["class object", ""]) {
            outline.classes.push(class(tokens));
        }
        outline.functions.extend(function(modifiers, tokens));
    }
    outline
}

/// Each declaration, as its modifiers and the tokens from its keyword on.
fn declarations<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<(&'t [Token<'a>], &'t [Token<'a>])> {
    let goes_on = |last: &Token, next: &Token| {
        last.is_any(MODIFIERS)
            || last.is_any(":: = :")
            || !next.is_any(MODIFIERS) && !next.is_any(KEYWORDS)
            || next.is("constructor") && !next.starts_line() && last.is_word()
    };
    tokens.chunk_by(goes_on).map(|tokens| cut(tokens, KEYWORDS)).collect()
}

fn class(tokens: &[Token]) -> Class {
    let (head, body) = cut(tokens, "{");
    let mut class =
        Class { name: tokens[1].text.into(), uses: Uses::of(&tokens[2..]), ..Class::default() };
    // Reflection sees a constructor with all its parameters.
    let constructor = |list: &Token| {
        let required = parameters(list)
            .into_iter()
            .map(|parameter| DeclaredParameter { is_optional: false, ..parameter });
        Function { parameters: required.collect(), ..Function::default() }
    };
    class.constructors.extend(cut(cut(head, ":").0, "(").1.first().map(constructor));
    for (modifiers, tokens) in declarations(body.first().map_or(&[], |body| &body.inside)) {
        class
            .constructors
            .extend(starts(tokens, &["constructor", "("]).then(|| constructor(&tokens[1])));
        class.methods.extend(function(modifiers, tokens));
    }
    class
}

fn function(modifiers: &[Token], tokens: &[Token]) -> Option<Function> {
    if !starts(tokens, &["fun", "", "("]) {
        return None;
    }
    let (result, body) = cut(&tokens[3..], "{ =");
    Some(Function {
        name: tokens[1].text.into(),
        parameters: parameters(&tokens[2]),
        result: match result {
            [_, kind @ ..] => spelled(kind),
            [] if starts(body, &["{"]) => "Unit".into(),
            [] => String::new(),
        },
        is_private: find(modifiers, &["private protected"]).is_some(),
        uses: Uses::of(body),
        ..Function::default()
    })
}

fn parameters(list: &Token) -> Vec<DeclaredParameter> {
    let parameter = |tokens| {
        let (declared, default) = cut(tokens, "=");
        let (name, kind) = cut(declared, ":");
        let name = name.last().map_or("", |name| name.text);
        let declared = DeclaredParameter::new(name, kind.get(1..).unwrap_or_default());
        DeclaredParameter { is_optional: !default.is_empty(), ..declared }
    };
    items(&list.inside).into_iter().map(parameter).collect()
}
