use crate::language::stub::{Method, Shape, Spelling, Stub, fields, listed};
use base::signature::{Node, Parameter, Type};

pub const PROGRAM: &str = "pub fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_ascii_whitespace();
    println!(\"{}\", words.next().unwrap_or_default());
}
";
const TYPES: Spelling = Spelling {
    plain: "()|bool|i32|i64|f64|char|String",
    list: "Vec<_>",
    node: "Option<Rc<RefCell<_>>>",
};
const VALUES: Spelling =
    Spelling { plain: "|false|0|0|0.0|' '|String::new()", list: "Vec::new()", node: "None" };

fn spelled(kind: &Type) -> String {
    TYPES.of(kind).replace("Rc<RefCell<ListNode>>", "Box<ListNode>")
}

pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for (letter, last) in name.chars().zip(std::iter::once('_').chain(name.chars())) {
        snake.extend((letter.is_uppercase() && !last.is_uppercase() && last != '_').then_some('_'));
        snake.extend(letter.to_lowercase());
    }
    snake
}

pub fn definition(node: Node, name: &str, is_shared: bool) -> String {
    let link = if is_shared { format!("Rc<RefCell<{name}>>") } else { format!("Box<{name}>") };
    let members = fields(node, "", |field, kind| {
        let kind = match kind {
            Type::List(_) => format!("Vec<{link}>"),
            Type::Node(_) => format!("Option<{link}>"),
            _ => TYPES.of(kind),
        };
        format!("    pub {}: {kind},\n", snake_case(field))
    });
    let values = node
        .values()
        .iter()
        .map(|field| format!("{}: {}", snake_case(field), TYPES.of(&node.value_type())));
    let starts = fields(node, ", ", |field, kind| match kind.node() {
        Some(_) => format!("{}: {}", snake_case(field), VALUES.of(kind)),
        None => snake_case(field),
    });
    format!(
        "#[derive(Clone, Debug, PartialEq, Eq)]\npub struct {name} {{\n{members}}}\n\
         impl {name} {{\n    pub fn new({}) -> Self {{\n        Self {{ {starts} }}\n    }}\n}}\n",
        values.collect::<Vec<_>>().join(", ")
    )
}

pub fn stub(stub: &Stub) -> String {
    let is_free = stub.shape == Shape::Programmers;
    let parameters = |parameters: &[Parameter], changed: Option<usize>| {
        let changed = changed.and_then(|index| parameters.get(index)).map(|it| it.name.as_str());
        listed(parameters, |name, kind| {
            let borrow = if Some(name) == changed { "&mut " } else { "" };
            format!(
                "{}: {borrow}{}",
                if is_free { name.into() } else { snake_case(name) },
                spelled(kind)
            )
        })
    };
    let method = |it: &Method| {
        let (indent, head) = match stub.shape {
            Shape::Programmers => ("", "#[allow(unused_variables, non_snake_case)]\npub fn _("),
            Shape::LeetCode => ("    ", "    pub fn _("),
            Shape::Pair | Shape::Class => ("    ", "    fn _(&mut self, "),
        };
        let head = head.replace("fn _", &format!("fn {}", snake_case(&it.name)))
            + &parameters(&it.parameters, it.changed);
        let body = match it.result {
            Type::Void => "{\n".into(),
            _ => format!("-> {} {{\n{indent}    {}\n", spelled(&it.result), VALUES.of(&it.result)),
        };
        format!("{}) {body}{indent}}}\n", head.trim_end_matches(", "))
    };
    let new = format!(
        "    fn new({}) -> Self {{\n        Self {{}}\n    }}\n",
        parameters(&stub.constructor, None)
    );
    let members = stub.members(new.clone(), method);
    let mut head = stub.comments("//", |node, name| definition(node, name, node != Node::List));
    head += if stub.nodes.iter().any(|&node| node != Node::List) {
        "use std::cell::RefCell;\nuse std::rc::Rc;\n\n"
    } else {
        ""
    };
    let class = &stub.class;
    match stub.shape {
        Shape::Programmers => members,
        Shape::LeetCode => format!("{head}impl Solution {{\n{members}}}\n"),
        Shape::Pair => {
            format!("{head}struct {class} {{}}\n\nimpl {class} {{\n{new}\n{members}}}\n")
        }
        Shape::Class => format!("{head}struct {class} {{}}\n\nimpl {class} {{\n{members}}}\n"),
    }
}
