//! A signature as one line, in which any name or type may be left out:
//!
//! ```text
//! twoSum(nums: int[], target: int) -> int[]
//! (nums: int[], k: int) -> nums
//! (nums: int[]) -> nums[..k]
//! (root: TreeNode) -> round trip
//! class LRUCache(capacity: int) { get(key: int) -> int; put(key: int, value: int) }
//! ```

use super::{Answer, DEEPEST_LIST, Node, Parameter, Signature, Type};
use crate::text::{quoted, regex, words};
use std::fmt;
use std::str::FromStr;

const TYPE_NAMES: [(&str, Type); 15] = [
    ("any", Type::Unknown),
    ("void", Type::Void),
    ("bool", Type::Bool),
    ("int", Type::Int),
    ("long", Type::Long),
    ("double", Type::Float),
    ("char", Type::Char),
    ("string", Type::Text),
    ("ListNode", Type::Node(Node::List)),
    ("TreeNode", Type::Node(Node::Tree)),
    ("GraphNode", Type::Node(Node::Graph)),
    ("RandomNode", Type::Node(Node::Random)),
    ("NextNode", Type::Node(Node::Next)),
    ("NaryNode", Type::Node(Node::Nary)),
    ("QuadNode", Type::Node(Node::Quad)),
];

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::List(item) => write!(out, "{item}[]"),
            _ => {
                let row = TYPE_NAMES.iter().find(|(_, kind)| kind == self);
                out.write_str(row.map_or("", |(name, _)| name))
            }
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parameter = |(index, parameter): (usize, &Parameter)| match &parameter.kind {
            Type::Unknown => self.parameter_name(index),
            kind => format!("{}: {kind}", self.parameter_name(index)),
        };
        let parameters: Vec<_> = self.parameters.iter().enumerate().map(parameter).collect();
        let head = format!("{}({})", self.name, parameters.join(", "));
        match &self.answer {
            Answer::Returned(Type::Unknown) => write!(out, "{head}"),
            Answer::Returned(kind) => write!(out, "{head} -> {kind}"),
            Answer::InPlace(index) => write!(out, "{head} -> {}", self.parameter_name(*index)),
            Answer::Prefix(index) => write!(out, "{head} -> {}[..k]", self.parameter_name(*index)),
            Answer::RoundTrip => write!(out, "{head} -> round trip"),
            Answer::Calls(methods) => {
                let methods: Vec<_> = methods.iter().map(Self::to_string).collect();
                write!(out, "class {head} {{ {} }}", methods.join("; "))
            }
        }
    }
}

impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().trim_end_matches("[]");
        let depth = (text.trim().len() - name.len()) / 2;
        let Some((_, kind)) = TYPE_NAMES.iter().find(|(known, _)| *known == name) else {
            let suggestion = words::suggestion(name, TYPE_NAMES.map(|(known, _)| known));
            return Err(format!("{} is not a type; {suggestion}", quoted(name)));
        };
        let too_deep = || format!("a type's lists nest deeper than the limit of {DEEPEST_LIST}");
        kind.clone().nested(depth).ok_or_else(too_deep)
    }
}

impl FromStr for Signature {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some(class) = text.trim().strip_prefix("class ") else { return function(text) };
        let (head, body) = class.split_once('{').unwrap_or((class, "}"));
        let body = body.strip_suffix('}').ok_or("the class's methods need a closing `}`")?;
        let methods = body.split(';').filter(|method| !method.trim().is_empty()).map(function);
        let head =
            if head.contains('(') { function(head)? } else { function(&format!("{head}()"))? };
        Ok(Self { answer: Answer::Calls(methods.collect::<Result<_, _>>()?), ..head })
    }
}

fn function(text: &str) -> Result<Signature, String> {
    let form = regex!(r"^\s*([^\s(),:]*)\s*\(([^()]*)\)\s*(?:->(.*))?$");
    let Some(parts) = form.captures(text) else {
        let example = "twoSum(nums: int[], target: int) -> int[]";
        return Err(format!("expected a signature such as `{example}`, found {}", quoted(text)));
    };
    let parameter = |text: &str| {
        let (name, kind) = text.split_once(':').unwrap_or((text, "any"));
        if name.trim().contains([' ', '[']) {
            return Err(format!("write {} as `name: type`", quoted(text.trim())));
        }
        Ok(Parameter { name: name.trim().into(), kind: kind.parse()? })
    };
    let written = parts[2].split(',').filter(|text| !text.trim().is_empty());
    let parameters = written.map(parameter).collect::<Result<Vec<_>, String>>()?;
    let index = |name: &str| parameters.iter().position(|parameter| parameter.name == name);
    let result = parts.get(3).map_or("any", |result| result.as_str().trim());
    let answer = match (result.strip_suffix("[..k]").and_then(index), index(result)) {
        _ if result == "round trip" => Answer::RoundTrip,
        (Some(index), _) => Answer::Prefix(index),
        (_, Some(index)) if result.parse::<Type>().is_err() => Answer::InPlace(index),
        _ => Answer::Returned(result.parse()?),
    };
    Ok(Signature { name: parts[1].into(), parameters, answer })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_printed_as_it_was_read() {
        for text in [
            "twoSum(nums: int[], target: int) -> int[]",
            "(lists: ListNode[], k)",
            "(a: int, board: char[][]) -> board",
            "(nums: int[]) -> nums[..k]",
            "(root: TreeNode) -> round trip",
            "class LRUCache(capacity: int) { get(key: int) -> int; clear() -> void }",
        ] {
            assert_eq!(text.parse::<Signature>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, fault) in [
            ("f(a: itn)", "`itn` is not a type"),
            ("f(int a)", "`name: type`"),
            ("f(a) -> b", "`b` is not a type"),
            ("f", "expected a signature"),
            ("class A { f()", "closing"),
        ] {
            assert!(text.parse::<Signature>().unwrap_err().contains(fault), "{text}");
        }
    }
}
