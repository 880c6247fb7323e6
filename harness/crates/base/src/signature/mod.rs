//! What a function-style solution is given and where its answer is, in no language's terms.

mod node;
mod text;

use crate::literal::Value;

/// No real problem's function has more parameters. The limit bounds the work of matching names.
pub const MOST_PARAMETERS: usize = 64;
/// Types are walked recursively, so their depth is limited.
const DEEPEST_LIST: usize = 16;

/// A linked structure. The site calls all but the first two `Node`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    List,
    Tree,
    Graph,
    Random,
    Next,
    Nary,
    Quad,
}

/// A later variant can hold the values of an earlier one, so the type of several values is the
/// greatest of their types.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    #[default]
    Unknown,
    Void,
    Bool,
    Int,
    Long,
    Float,
    Char,
    Text,
    List(Box<Type>),
    Node(Node),
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Parameter {
    /// Empty if it is not known.
    pub name: String,
    pub kind: Type,
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Signature {
    /// The name of the function, or of the class that takes calls. Empty if it is not known.
    pub name: String,
    /// The values of a case; for a class, its constructor's.
    pub parameters: Vec<Parameter>,
    pub answer: Answer,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Answer {
    Returned(Type),
    /// What the call leaves in the argument with this index.
    InPlace(usize),
    /// The first `k` items of the argument with this index, where `k` is what the call returns.
    Prefix(usize),
    /// The results of a case's calls on a class with these methods.
    Calls(Vec<Signature>),
    /// The argument, once it has been encoded and decoded.
    RoundTrip,
}

impl Default for Answer {
    fn default() -> Self {
        Self::Returned(Type::Unknown)
    }
}

impl Type {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Unknown,
            Value::Bool(_) => Self::Bool,
            Value::Int(number) if i32::try_from(*number).is_ok() => Self::Int,
            Value::Int(_) => Self::Long,
            Value::Decimal(_) => Self::Float,
            Value::Text(_) => Self::Text,
            Value::List(items) => items.iter().map(Self::of).max().unwrap_or_default().list(),
        }
    }

    pub fn list(self) -> Self {
        Self::List(self.into())
    }

    /// This type inside `depth` nested lists, or `None` if that is too deep.
    pub fn nested(self, depth: usize) -> Option<Self> {
        (depth <= DEEPEST_LIST).then(|| (0..depth).fold(self, |item, _| item.list()))
    }

    pub fn is_known(&self) -> bool {
        if let Self::List(item) = self { item.is_known() } else { *self != Self::Unknown }
    }

    /// This type, with its unknown parts filled in from `other`.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unknown, other) => other,
            (Self::List(item), Self::List(other)) => item.or(*other).list(),
            (known, _) => known,
        }
    }

    /// The linked structure that this type is, or is a list of.
    pub fn node(&self) -> Option<Node> {
        match self {
            Self::Node(node) => Some(*node),
            Self::List(item) => item.node(),
            _ => None,
        }
    }
}

impl Signature {
    /// The type of what an expected file holds.
    pub fn answer_type(&self) -> Type {
        let parameter =
            |index: usize| self.parameters.get(index).map(|parameter| parameter.kind.clone());
        match &self.answer {
            Answer::Returned(kind) => kind.clone(),
            Answer::InPlace(index) | Answer::Prefix(index) => parameter(*index).unwrap_or_default(),
            Answer::Calls(_) => Type::Unknown.list(),
            Answer::RoundTrip => parameter(0).unwrap_or_default(),
        }
    }

    /// The methods of a class. A function has none.
    pub fn methods(&self) -> &[Self] {
        if let Answer::Calls(methods) = &self.answer { methods } else { &[] }
    }

    /// The types of its parameters and its answer, and those of its methods.
    pub fn types(&self) -> impl Iterator<Item = Type> {
        std::iter::once(self).chain(self.methods()).flat_map(|function| {
            let parameters = function.parameters.iter().map(|parameter| parameter.kind.clone());
            parameters.chain([function.answer_type()])
        })
    }

    /// Whether the answer must be a deep copy of the one argument.
    pub fn makes_a_copy(&self) -> bool {
        let ([Parameter { kind: kind @ Type::Node(node), .. }], Answer::Returned(result)) =
            (&self.parameters[..], &self.answer)
        else {
            return false;
        };
        let is_named_so = self.name.starts_with("clone") || self.name.starts_with("copy");
        [kind, &Type::Unknown].contains(&result)
            && (is_named_so || matches!(node, Node::Graph | Node::Random))
    }

    /// The index of the argument that a driver sends back together with the result.
    pub fn kept(&self) -> Option<usize> {
        match self.answer {
            Answer::InPlace(index) | Answer::Prefix(index) => Some(index),
            _ => self.makes_a_copy().then_some(0),
        }
    }

    fn parameter_name(&self, index: usize) -> String {
        let name = self.parameters.get(index).map(|parameter| parameter.name.clone());
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("arg{}", index + 1))
    }
}

/// Languages write one name as `twoSum`, `two_sum` and `TwoSum`.
pub fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    !one.is_empty() && letters(one).eq(letters(other))
}
