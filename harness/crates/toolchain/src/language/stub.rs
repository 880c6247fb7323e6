//! What a new function-style solution has to define, for each language to write in its own way.

use base::signature::{Answer, Node, Parameter, Signature, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum StubShape {
    /// One function called `solution`.
    Programmers,
    /// One function under its own name.
    LeetCode,
    /// An encoder and a decoder.
    Pair,
    /// A constructor and methods.
    Class,
}

pub struct Stub {
    pub shape: StubShape,
    pub class: String,
    pub constructor: Vec<Parameter>,
    pub methods: Vec<StubMethod>,
    /// The structures that a comment describes.
    pub nodes: Vec<Node>,
}

pub struct StubMethod {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// The parameter in which the answer is left.
    pub changed: Option<usize>,
}

impl Stub {
    pub fn new(signature: &Signature) -> Self {
        let mut nodes: Vec<_> = signature.types().filter_map(|kind| kind.node()).collect();
        nodes.sort();
        nodes.dedup();
        let name = &signature.name;
        let mut constructor = Vec::new();
        let (shape, class, methods) = match &signature.answer {
            Answer::Calls(methods) => {
                constructor = signature.parameters.clone();
                (StubShape::Class, name.as_str(), methods.iter().map(StubMethod::new).collect())
            }
            Answer::RoundTrip => {
                let [encode, decode] = if nodes.is_empty() {
                    ["encode", "decode"]
                } else {
                    ["serialize", "deserialize"]
                };
                let data = vec![Parameter { name: "data".into(), kind: Type::Text }];
                let encode = StubMethod {
                    name: encode.into(),
                    result: Type::Text,
                    ..StubMethod::new(signature)
                };
                let decode = StubMethod {
                    name: decode.into(),
                    parameters: data,
                    ..StubMethod::new(signature)
                };
                (StubShape::Pair, "Codec", vec![encode, decode])
            }
            _ => {
                let method = StubMethod::new(signature);
                let is_programmers =
                    method.name == "solution" && nodes.is_empty() && method.changed.is_none();
                (
                    if is_programmers { StubShape::Programmers } else { StubShape::LeetCode },
                    "Solution",
                    vec![method],
                )
            }
        };
        Self { shape, class: class.into(), constructor, methods, nodes }
    }

    /// The definition of each structure as a comment, each line after `mark`.
    pub fn comments(&self, mark: &str, definition: fn(Node, &str) -> String) -> String {
        let describe = |&node: &Node| {
            let text = format!(
                "Definition for a {}.\n{}",
                node.class_name(),
                definition(node, node.class_name())
            );
            text.lines()
                .map(|line| format!("{mark} {line}").trim_end().to_owned() + "\n")
                .collect::<String>()
        };
        self.nodes.iter().map(describe).collect()
    }

    /// The text of each method, after that of the constructor if there is one, with blank lines
    /// between.
    pub fn members(&self, constructor: String, method: impl Fn(&StubMethod) -> String) -> String {
        let constructor = (self.shape == StubShape::Class).then_some(constructor);
        constructor
            .into_iter()
            .chain(self.methods.iter().map(method))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl StubMethod {
    fn new(signature: &Signature) -> Self {
        let (result, changed) = match signature.answer {
            Answer::InPlace(index) => (Type::Void, Some(index)),
            Answer::Prefix(index) => (Type::Int, Some(index)),
            _ => (signature.answer_type(), None),
        };
        let name = if signature.name.is_empty() { "solution" } else { &signature.name };
        Self { name: name.into(), parameters: signature.parameters.clone(), result, changed }
    }
}

/// Each parameter as `form` writes its name and type, with commas between.
pub fn listed(parameters: &[Parameter], form: impl Fn(&str, &Type) -> String) -> String {
    parameters
        .iter()
        .map(|parameter| form(&parameter.name, &parameter.kind))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Each field of a structure as `form` writes its name and type, with `separator` between.
pub fn fields(node: Node, separator: &str, form: impl Fn(&str, &Type) -> String) -> String {
    node.fields().map(|(name, kind)| form(name, &kind)).collect::<Vec<_>>().join(separator)
}

/// How a language writes types, or a first value of each.
pub struct TypeWords {
    /// The words for void, bool, int, long, double, char and string, separated by `|`.
    pub plain: &'static str,
    /// In this and in `node`, `_` stands for the item's type or the node's class.
    pub list: &'static str,
    pub node: &'static str,
}

impl TypeWords {
    pub fn of(&self, kind: &Type) -> String {
        let index = match kind {
            Type::List(item) => return self.list.replace('_', &self.of(item)),
            Type::Node(node) => return self.node.replace('_', node.class_name()),
            Type::Void => 0,
            Type::Bool => 1,
            Type::Unknown | Type::Int => 2,
            Type::Long => 3,
            Type::Float => 4,
            Type::Char => 5,
            Type::Text => 6,
        };
        self.plain.split('|').nth(index).unwrap_or_default().into()
    }
}

/// A line that returns `value`, or none if that is empty.
pub fn returning(indent: &str, value: &str, end: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{indent}return {value}{end}\n") }
}
