//! Reads JavaScript, whose types are in JSDoc, and TypeScript.

use crate::language::code::{Code, cut, find, find_all, items, spelled, starts};
use crate::language::outline::{Class, DeclaredParameter, Function, Outline, Uses, keep_the_last};
use crate::language::tokens::Token;

const PREFIXES: &str = "export default var let const async abstract declare";
const MODIFIERS: &str = "public private protected static readonly async override #";

pub fn read(code: &Code) -> Outline {
    let mut outline = Outline::default();
    for statement in statements(&code.tokens) {
        let doc = statement[0].lead;
        let tokens = past(statement, PREFIXES);
        if starts(tokens, &["function", ""]) {
            outline.functions.extend(function(tokens[1].text, doc, &tokens[2..]));
        } else if starts(tokens, &["class", ""]) {
            outline.classes.push(class(tokens[1].text, tokens));
        } else if starts(tokens, &["", "=", "class"]) {
            outline.classes.push(class(tokens[0].text, tokens));
        } else if starts(tokens, &["", ".", "prototype", ".", "", "="]) {
            let class = outline.class_mut(tokens[0].text);
            class.uses.add(&tokens[6..]);
            class.methods.extend(assigned(&tokens[4..], doc));
        } else if starts(tokens, &["", "= :"]) {
            let unread = || {
                tokens[0]
                    .is("solution")
                    .then(|| Function { name: "solution".into(), ..Function::default() })
            };
            outline.functions.extend(assigned(tokens, doc).or_else(unread));
        } else if tokens.len() == statement.len()
            && !tokens[0].is_any("import type interface enum module exports")
        {
            outline.has_statements |=
                find(tokens, &["("]).is_some() && find(tokens, &["="]).is_none();
        }
    }
    keep_the_last(&mut outline.functions);
    for class in &mut outline.classes {
        keep_the_last(&mut class.constructors);
        keep_the_last(&mut class.methods);
        // A function with a prototype is its class's constructor.
        class
            .constructors
            .extend(outline.functions.extract_if(.., |function| function.name == class.name));
        for constructor in &class.constructors {
            class.uses.mentions.extend(constructor.uses.mentions.iter().cloned());
        }
    }
    outline.has_statements &= code.has(&["console stdout print"]);
    outline.is_program = code.has(&["process", ".", "stdin"])
        || code.has_word("readFileSync")
        || code.has(&["readline", "("]);
    outline
}

/// Splits tokens into statements. A new line starts one, unless the end of the line before or its
/// own first token shows that it continues.
fn statements<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let goes_on = |last: &Token, next: &Token| {
        let is_parted =
            next.starts_line() && !last.is_any("= => : ? | & + - * , .") || last.is("{");
        !last.is(";") && !(is_parted && (next.is_word() || next.is("#")))
    };
    tokens.chunk_by(goes_on).collect()
}

/// Skips leading modifiers among `words`, but not one that is being used as a name.
fn past<'t, 'a>(tokens: &'t [Token<'a>], words: &str) -> &'t [Token<'a>] {
    let skipped =
        tokens.windows(2).take_while(|pair| pair[0].is_any(words) && !pair[1].is_any("( = :"));
    &tokens[skipped.count()..]
}

fn class(name: &str, tokens: &[Token]) -> Class {
    let body = tokens.iter().find(|token| token.is("{")).map_or(&[][..], |body| &body.inside);
    let mut class = Class { name: name.into(), uses: Uses::of(&tokens[2..]), ..Class::default() };
    for member in statements(body) {
        let doc = member[0].lead;
        let tokens = past(member, MODIFIERS);
        let has = |words: &str| {
            member[..member.len() - tokens.len()].iter().any(|token| token.is_any(words))
        };
        let method = match starts(tokens, &["", "( <"]) {
            true => function(tokens[0].text, doc, &tokens[1..]),
            false => assigned(tokens, doc),
        };
        let method = method.map(|function| Function {
            is_private: has("private protected #"),
            is_static: has("static"),
            ..function
        });
        if tokens[0].is("constructor") { &mut class.constructors } else { &mut class.methods }
            .extend(method);
    }
    class
}

/// `name = function ..` or `name = .. => ..`
fn assigned(tokens: &[Token], doc: &str) -> Option<Function> {
    let value = past(cut(tokens, "=").1.get(1..)?, "async");
    match value.first()? {
        first if first.is("function") => function(tokens[0].text, doc, cut(value, "(").1),
        _ if starts(value, &["", "=>"])
            || starts(value, &["( <"]) && find(value, &["=>"]).is_some() =>
        {
            function(tokens[0].text, doc, value)
        }
        _ => None,
    }
}

/// `tokens` go from its parameters to its end.
fn function(name: &str, doc: &str, tokens: &[Token]) -> Option<Function> {
    let tokens = if starts(tokens, &["", "=>"]) { tokens } else { cut(tokens, "(").1 };
    let (list, rest) = tokens.split_first()?;
    let (result, body) = cut(rest, "{ =>");
    let given = if list.is("(") { items(&list.inside) } else { vec![&tokens[..1]] };
    let tags = tags(doc);
    let documented: Vec<_> = tags.iter().filter(|tag| tag.label == "param").collect();
    let parameter = |(index, tokens): (usize, &&[Token])| {
        let (tokens, default) = cut(past(tokens, MODIFIERS), "=");
        let name = tokens.first().filter(|token| token.is_word()).map_or("", |token| token.text);
        let in_place = documented.get(index).filter(|_| documented.len() == given.len());
        let tag = documented.iter().find(|tag| tag.name == name).or(in_place);
        let spelling = match cut(tokens, ":").1 {
            [_, kind @ ..] => spelled(kind),
            [] => tag.map_or("", |tag| tag.kind).into(),
        };
        DeclaredParameter {
            name: name.into(),
            spelling,
            is_optional: !default.is_empty() || starts(tokens, &["", "?"]),
        }
    };
    let result = match result {
        [_, kind @ ..] => spelled(kind),
        [] => tags
            .iter()
            .find(|tag| tag.label.starts_with("return"))
            .map_or("", |tag| tag.kind)
            .into(),
    };
    let block = past(body, "=>").first().filter(|token| token.is("{"));
    let returns_nothing = block.is_some_and(|block| !returns_a_value(&block.inside));
    Some(Function {
        name: name.into(),
        parameters: given
            .iter()
            .take_while(|parameter| !parameter[0].is("..."))
            .enumerate()
            .map(parameter)
            .collect(),
        returns_nothing: result.is_empty() && returns_nothing,
        result,
        is_variadic: given.iter().any(|parameter| parameter[0].is("...")),
        uses: Uses::of(body),
        ..Function::default()
    })
}

/// `@label {kind} name`, in JSDoc.
struct Tag<'a> {
    label: &'a str,
    kind: &'a str,
    name: &'a str,
}

/// The tags of the last comment.
fn tags(lead: &str) -> Vec<Tag<'_>> {
    let tag = |text| {
        let (tag, rest) = str::split_once(text, '{')?;
        let (kind, rest) = rest.split_once('}')?;
        Some(Tag {
            label: tag.trim(),
            kind,
            name: rest.split_whitespace().next().unwrap_or_default(),
        })
    };
    lead.rsplit("/**").next().unwrap_or_default().split('@').skip(1).filter_map(tag).collect()
}

fn returns_a_value(tokens: &[Token]) -> bool {
    let gives =
        |at: usize| tokens.get(at + 1).is_some_and(|next| !next.is(";") && !next.starts_line());
    // Other braces are those of an inner function, a class or an object.
    let is_block = |at: usize| match &tokens[..at] {
        [.., keyword, condition] if condition.is("(") => {
            keyword.is_any("if for while switch catch")
        }
        [.., keyword] => keyword.is_any("else do try finally catch : ; {"),
        [] => true,
    };
    find_all(tokens, &["return"]).any(gives)
        || find_all(tokens, &["{"]).any(|at| is_block(at) && returns_a_value(&tokens[at].inside))
}
