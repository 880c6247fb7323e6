//! A function's types, guessed from the values in its cases.

use crate::base::literal::{self, Value};
use crate::base::text::{self, Cleaning, regex};
use crate::language::Syntax;
use crate::problem::Problem;
use std::path::Path;

/// Later ones hold the earlier, so the guess for several values is their greatest.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Unknown,
    Bool,
    Int,
    Long,
    Float,
    Text,
    List(Box<Type>),
}

pub struct Signature {
    pub parameters: Vec<(String, Type)>,
    pub result: Type,
}

/// Parameter names that one of the languages would choke on.
const RESERVED: &str = "as bool box char class const def default do double final float fn for from \
    function if impl in int is lambda let long loop match mod move new pass ref self short static \
    string struct switch this type use var where while";

impl Signature {
    pub fn guess(problem: &Problem) -> Self {
        let values =
            |path: &Path| literal::parse(&text::load(path, Cleaning::Unicode).ok()?.0).ok();
        let (mut types, mut result) = (Vec::new(), Type::Unknown);
        for case in problem.cases.iter().take(100) {
            let arguments = values(&case.input).unwrap_or_default();
            types.resize(types.len().max(arguments.len()), Type::Unknown);
            types
                .iter_mut()
                .zip(&arguments)
                .for_each(|(known, value)| *known = Type::of(value).max(known.clone()));
            result = case
                .expected
                .as_deref()
                .and_then(values)
                .iter()
                .flatten()
                .map(Type::of)
                .fold(result, Type::max);
        }
        if problem.cases.is_empty() {
            types.push(Type::Int);
        }
        let declared = problem.declaration.as_ref().map(|declaration| declaration.argument_names());
        let names = declared.unwrap_or_else(|| problem.parameters.clone());
        let name = |index: usize| match names.get(index) {
            Some(name) if RESERVED.split(' ').any(|word| word == name) => format!("{name}_"),
            Some(name)
                if regex!(r"^[A-Za-z_]\w*$").is_match(name) && !names[..index].contains(name) =>
            {
                name.clone()
            }
            _ => format!("arg{}", index + 1),
        };
        Self {
            parameters: types
                .into_iter()
                .enumerate()
                .map(|(index, kind)| (name(index), kind))
                .collect(),
            result,
        }
    }
}

impl Type {
    fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Unknown,
            Value::Bool(_) => Self::Bool,
            Value::Int(number) if i32::try_from(*number).is_ok() => Self::Int,
            Value::Int(_) => Self::Long,
            Value::Decimal(_) => Self::Float,
            Value::Text(_) => Self::Text,
            Value::List(items) => {
                Self::List(items.iter().map(Self::of).max().unwrap_or(Self::Unknown).into())
            }
        }
    }

    /// How a language spells it. JavaScript's is for JSDoc.
    pub fn name(&self, syntax: Syntax) -> String {
        let (names, list) = match syntax {
            Syntax::Rust => (["bool", "i32", "i64", "f64", "String"], "Vec<_>"),
            Syntax::Cpp => (["bool", "int", "long long", "double", "string"], "vector<_>"),
            Syntax::Python => (["bool", "int", "int", "float", "str"], "list[_]"),
            Syntax::Java => (["boolean", "int", "long", "double", "String"], "_[]"),
            Syntax::Javascript => (["boolean", "number", "number", "number", "string"], "_[]"),
        };
        match self {
            Self::Bool => names[0].into(),
            Self::Unknown | Self::Int => names[1].into(),
            Self::Long => names[2].into(),
            Self::Float => names[3].into(),
            Self::Text => names[4].into(),
            Self::List(item) => list.replace('_', &item.name(syntax)),
        }
    }

    /// A value of this type for a new solution to return.
    pub fn placeholder(&self, syntax: Syntax) -> String {
        match (self, syntax) {
            (Self::Bool, Syntax::Python) => "False",
            (Self::Bool, _) => "false",
            (Self::Unknown | Self::Int | Self::Long, _) => "0",
            (Self::Float, _) => "0.0",
            (Self::Text, Syntax::Rust) => "String::new()",
            (Self::Text, _) => "\"\"",
            (Self::List(_), Syntax::Rust) => "Vec::new()",
            (Self::List(_), Syntax::Cpp) => "{}",
            (Self::List(_), Syntax::Java) => return format!("new {} {{}}", self.name(syntax)),
            (Self::List(_), _) => "[]",
        }
        .into()
    }
}
