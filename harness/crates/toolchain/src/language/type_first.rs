//! Reads declarations in which the type comes before the name, as in C++ and Java.

use super::code::{after_last, cut, find, find_all, items, spelled, starts};
use super::outline::{Class, DeclaredParameter, Function, Outline, Uses};
use super::tokens::{Token, TokenKind};
use std::collections::BTreeMap;

const CLASS_KEYWORDS: &str = "class struct interface enum record";
const MODIFIERS: &str =
    "public private protected static final synchronized inline constexpr virtual explicit extern (";

pub fn read(tokens: &[Token]) -> Outline {
    let mut outline = Outline::default();
    for (head, body, _) in declarations(tokens) {
        let Some(body) = body else { continue };
        if let Some(name) = class_name(head) {
            outline.classes.push(class(name, head, body));
        } else if let Some((at, function)) = function(head, Some(body)) {
            // `Solution::name` defines a method that its class only declares.
            let owner =
                at.checked_sub(2).filter(|&at| head[at + 1].is("::")).map(|at| head[at].text);
            match owner.map(|name| outline.class_mut(name)) {
                Some(class) => class
                    .methods
                    .iter_mut()
                    .filter(|method| method.name == function.name)
                    .for_each(|method| method.uses.add(&body.inside)),
                None => outline.functions.push(function),
            }
        }
    }
    mark_overloads(&mut outline.functions);
    outline
}

/// The name of the class that a declaration starts.
pub fn class_name<'a>(head: &[Token<'a>]) -> Option<&'a str> {
    let is_parameter = |at: usize| at > 0 && head[at - 1].is_any("< ,");
    let at = find_all(head, &[CLASS_KEYWORDS, ""]).filter(|&at| !is_parameter(at)).last()?;
    (head[at].is("record") || find(&head[at..], &["( ="]).is_none()).then_some(head[at + 1].text)
}

/// Each declaration, as the tokens before its body or semicolon, its body, and the label such as
/// `public` that it is under.
pub fn declarations<'t, 'a>(
    tokens: &'t [Token<'a>],
) -> Vec<(&'t [Token<'a>], Option<&'t Token<'a>>, &'a str)> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut section = "";
    for (at, token) in tokens.iter().enumerate() {
        let head = &tokens[start..at];
        let starts_a_field =
            || head.last().is_some_and(Token::is_word) && find(head, &["(", ":"]).is_some();
        match head {
            [.., label] if token.is(":") && label.is_any("public private protected") => {
                section = label.text
            }
            _ if token.is(";") => found.push((head, None, section)),
            _ if token.is("{") && !starts_a_field() => found.push((head, Some(token), section)),
            _ if token.kind == TokenKind::Directive => {}
            _ => continue,
        }
        start = at + 1;
    }
    found
}

fn class(name: &str, head: &[Token], body: &Token) -> Class {
    let mut class = Class { name: name.into(), uses: Uses::of(&body.inside), ..Class::default() };
    class.uses.add(head);
    for (head, body, section) in declarations(&body.inside) {
        let Some((_, mut function)) = function(head, body).filter(|_| class_name(head).is_none())
        else {
            continue;
        };
        function.is_private |= !["", "public"].contains(&section);
        if function.name == name { &mut class.constructors } else { &mut class.methods }
            .push(function);
    }
    mark_overloads(&mut class.methods);
    class
}

/// The function that a declaration defines, with the index of its name in `head`.
fn function(head: &[Token], body: Option<&Token>) -> Option<(usize, Function)> {
    let (declarator, _) = cut(head, ": -> =");
    let is_name = |&at: &usize| !head[at].is_any("noexcept throw decltype __attribute__");
    let at = find_all(declarator, &["", "("]).filter(is_name).last()?;
    let before = &head[..at];
    if before.iter().any(|token| token.is_any("~ operator friend typedef using")) {
        return None;
    }
    let result = match cut(&head[at..], "->").1 {
        [_, trailing @ ..] => trailing,
        [] => after_last(before, MODIFIERS),
    };
    let result = if starts(result, &["@", ""]) { &result[2..] } else { result };
    let is_void = matches!(&head[at + 1].inside[..], [only] if only.is("void"));
    let parameters = if is_void { Vec::new() } else { items(&head[at + 1].inside) };
    let function = Function {
        name: head[at].text.into(),
        parameters: parameters.into_iter().map(parameter).collect(),
        result: spelled(result),
        is_private: before.iter().any(|token| token.is_any("private template")),
        uses: body.map(|body| Uses::of(&body.inside)).unwrap_or_default(),
        ..Function::default()
    };
    Some((at, function))
}

fn parameter(tokens: &[Token]) -> DeclaredParameter {
    let (tokens, default) = cut(tokens, "=");
    let dimensions = tokens.iter().rev().take_while(|token| token.is("[")).count();
    let mut declared = match &tokens[..tokens.len() - dimensions] {
        [kind @ .., name]
            if !kind.is_empty() && name.is_word() && !name.is_any("int long char double") =>
        {
            DeclaredParameter::new(name.text, kind)
        }
        unnamed => DeclaredParameter::new("", unnamed),
    };
    declared.spelling += &"[]".repeat(dimensions);
    DeclaredParameter { is_optional: !default.is_empty(), ..declared }
}

fn mark_overloads(functions: &mut [Function]) {
    let mut counts = BTreeMap::<String, usize>::new();
    functions.iter().for_each(|function| *counts.entry(function.name.clone()).or_default() += 1);
    for function in functions {
        function.is_overloaded = counts[&function.name] > 1
            || function.parameters.iter().any(|parameter| parameter.is_optional);
    }
}
