//! The Rust that `new` writes, and the definitions of linked structures.

use crate::language::stub::{Stub, StubMethod, StubShape, TypeWords, fields, listed};
use base::signature::{Node, Parameter, Type};
use heck::ToSnakeCase;

pub const PROGRAM: &str = "pub fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_ascii_whitespace();
    println!(\"{}\", words.next().unwrap_or_default());
}
";
const TYPES: TypeWords = TypeWords {
    plain: "()|bool|i32|i64|f64|char|String",
    list: "Vec<_>",
    node: "Option<Rc<RefCell<_>>>",
};
const VALUES: TypeWords =
    TypeWords { plain: "|false|0|0|0.0|' '|String::new()", list: "Vec::new()", node: "None" };

fn spelled(kind: &Type) -> String {
    TYPES.of(kind).replace("Rc<RefCell<ListNode>>", "Box<ListNode>")
}

pub fn definition(node: Node, name: &str, is_shared: bool) -> String {
    let link = if is_shared { format!("Rc<RefCell<{name}>>") } else { format!("Box<{name}>") };
    let members = fields(node, "", |field, kind| {
        let kind = match kind {
            Type::List(_) => format!("Vec<{link}>"),
            Type::Node(_) => format!("Option<{link}>"),
            _ => TYPES.of(kind),
        };
        format!("    pub {}: {kind},\n", field.to_snake_case())
    });
    let values = node
        .values()
        .iter()
        .map(|field| format!("{}: {}", field.to_snake_case(), TYPES.of(&node.value_type())));
    let starts = fields(node, ", ", |field, kind| match kind.node() {
        Some(_) => format!("{}: {}", field.to_snake_case(), VALUES.of(kind)),
        None => field.to_snake_case(),
    });
    format!(
        "#[derive(Clone, Debug, PartialEq, Eq)]\npub struct {name} {{\n{members}}}\n\
         impl {name} {{\n    pub fn new({}) -> Self {{\n        Self {{ {starts} }}\n    }}\n}}\n",
        values.collect::<Vec<_>>().join(", ")
    )
}

pub fn stub(stub: &Stub) -> String {
    let is_free = stub.shape == StubShape::Programmers;
    let parameters = |parameters: &[Parameter], changed: Option<usize>| {
        let changed = changed
            .and_then(|index| parameters.get(index))
            .map(|parameter| parameter.name.as_str());
        listed(parameters, |name, kind| {
            let borrow = if Some(name) == changed { "&mut " } else { "" };
            format!(
                "{}: {borrow}{}",
                if is_free { name.into() } else { name.to_snake_case() },
                spelled(kind)
            )
        })
    };
    let method = |method: &StubMethod| {
        let (indent, head) = match stub.shape {
            StubShape::Programmers => ("", "#[allow(unused_variables, non_snake_case)]\npub fn _("),
            StubShape::LeetCode => ("    ", "    pub fn _("),
            StubShape::Pair | StubShape::Class => ("    ", "    fn _(&mut self, "),
        };
        let head = head.replace("fn _", &format!("fn {}", method.name.to_snake_case()))
            + &parameters(&method.parameters, method.changed);
        let body = match method.result {
            Type::Void => "{\n".into(),
            _ => format!(
                "-> {} {{\n{indent}    {}\n",
                spelled(&method.result),
                VALUES.of(&method.result)
            ),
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
        StubShape::Programmers => members,
        StubShape::LeetCode => format!("{head}impl Solution {{\n{members}}}\n"),
        StubShape::Pair => {
            format!("{head}struct {class} {{}}\n\nimpl {class} {{\n{new}\n{members}}}\n")
        }
        StubShape::Class => format!("{head}struct {class} {{}}\n\nimpl {class} {{\n{members}}}\n"),
    }
}
