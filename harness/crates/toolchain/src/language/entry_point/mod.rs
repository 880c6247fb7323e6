//! What a driver is to call in a source, and its [`Signature`]: the source's own word where it has
//! one, and the problem's where it has not.

mod choice;
mod types;

pub use types::Vocabulary;

use super::Syntax;
use super::code::Code;
use super::outline::{Function, Outline};
use base::signature::{Answer, Node, Parameter, Signature, Type, same_name};
use check::call::CallCodec;
use choice::Choice;
use types::{NODE_NAMES, Types};

#[derive(Debug)]
pub struct EntryPoint {
    pub class: Option<String>,
    pub form: CallForm,
    pub signature: Signature,
    /// The structures that the driver has to know.
    pub nodes: Vec<NodeClass>,
    /// The other ways to call it, where the source and the problem left that open.
    pub alternatives: Vec<Alternative>,
}

/// A signature that the problem may as well have.
#[derive(Clone, Debug)]
pub struct Alternative {
    pub guess: Guess,
    pub signature: Signature,
}

/// What the harness chose in running a source, and was not told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guess {
    /// Which of several functions is called.
    Entry,
    /// Which argument holds the answer of a function that returns nothing.
    Answer,
    /// That a case's digits are a number, where a script declares a string.
    Digits,
    /// Whether a parameter with no type takes a list or a linked structure.
    Nodes,
    Style,
}

#[derive(Debug)]
pub enum CallForm {
    Call(Function),
    RoundTrip(Function, Function),
    /// The constructor and the methods.
    Class(Function, Vec<Function>),
}

#[derive(Debug)]
pub struct NodeClass {
    pub node: Node,
    pub name: &'static str,
    /// By the source itself.
    pub is_defined: bool,
}

pub enum NoEntryPoint {
    /// The source is at fault.
    Missing(String),
    Unsupported(String),
}

impl EntryPoint {
    /// How a case is passed to it. `hint` is the problem's signature.
    pub fn call(&self, hint: &Signature) -> CallCodec {
        CallCodec::new(self.signature.clone(), !self.nodes.is_empty(), hint)
    }

    pub fn find(
        syntax: &Syntax,
        code: &Code,
        outline: &Outline,
        hint: &Signature,
    ) -> Result<Self, NoEntryPoint> {
        let types = Types::new(code, outline, syntax.vocabulary, hint);
        let is_typed = |function: &Function| {
            let is_known = |spelling: &str| spelling.is_empty() || types.read(spelling).is_known();
            is_known(&function.result)
                && function.parameters.iter().all(|it| is_known(&it.spelling))
        };
        let Choice { class, mut form, rivals } =
            choice::choose(outline, hint, syntax.has_bare_functions, is_typed)
                .map_err(NoEntryPoint::Missing)?;
        let checked = |function: &mut Function, hint| {
            types
                .check(function)
                .map_err(NoEntryPoint::Unsupported)
                .map(|()| typed(function, &types, hint))
        };
        let declared = match &mut form {
            CallForm::Call(function) => with_answer(checked(function, hint)?, function, hint),
            CallForm::RoundTrip(encode, _) => {
                Signature { answer: Answer::RoundTrip, ..checked(encode, hint)? }
            }
            CallForm::Class(constructor, methods) => {
                let hinted = |method: &Function| {
                    hint.methods().iter().find(|it| same_name(&it.name, &method.name))
                };
                let is_helper = |it: &Function| types.check(it).is_err() || types.has_own_node(it);
                methods.retain(|method| hinted(method).is_some() || !is_helper(method));
                let typed = methods.iter_mut().map(|method| match hinted(method) {
                    Some(hint) => checked(method, hint),
                    None => Ok(typed(method, &types, &Signature::default())),
                });
                let answer = Answer::Calls(typed.collect::<Result<_, _>>()?);
                Signature {
                    name: class.clone().unwrap_or_default(),
                    answer,
                    ..checked(constructor, hint)?
                }
            }
        };
        let nodes = node_classes(code, &declared, &form, types.node);
        let signature =
            if syntax.is_script() { as_told(&declared, hint) } else { declared.clone() };

        let named = |name| (Guess::Entry, Signature { name, ..hint.clone() });
        let mut alternatives: Vec<_> = rivals.into_iter().map(named).collect();
        if let Answer::InPlace(at) = signature.answer
            && signature.answer != hint.answer
        {
            let others = (at + 1..signature.parameters.len())
                .filter(|&it| is_container(&signature.parameters[it]));
            let left_in = |other| Signature { answer: Answer::InPlace(other), ..signature.clone() };
            alternatives.extend(others.map(|other| (Guess::Answer, left_in(other))));
        }
        if let CallForm::Call(function) = &form {
            let other = types.with_other_structures(function, &signature, hint);
            alternatives.extend((other != signature).then_some((Guess::Nodes, other)));
        }
        if signature != declared {
            alternatives.push((Guess::Digits, declared));
        }
        let alternatives =
            alternatives.into_iter().map(|(guess, signature)| Alternative { guess, signature });
        Ok(Self { class, form, signature, nodes, alternatives: alternatives.collect() })
    }

    /// The functions that the driver calls, without a constructor.
    pub fn functions(&self) -> Vec<&Function> {
        match &self.form {
            CallForm::Call(function) => vec![function],
            CallForm::RoundTrip(encode, decode) => vec![encode, decode],
            CallForm::Class(_, methods) => methods.iter().collect(),
        }
    }

    /// Each method of a class, or why code that calls it might not compile.
    pub fn typed_methods(&self) -> impl Iterator<Item = Result<&Function, String>> {
        self.functions().into_iter().zip(self.signature.methods()).map(|(method, signature)| {
            let refusal = || format!("a type of the method `{}` is not supported", method.name);
            if signature.types().all(|kind| kind.is_known()) { Ok(method) } else { Err(refusal()) }
        })
    }

    /// Programmers calls every function `solution`, and supplies nothing that a file does not import.
    pub fn is_leetcode(&self) -> bool {
        self.signature.name != "solution"
    }

    /// The structures that the source counts on the site to define.
    pub fn supplied(&self) -> impl Iterator<Item = &NodeClass> {
        self.nodes.iter().filter(|class| !class.is_defined)
    }

    /// Whether the decoder is another object than the encoder, as it is on the site for a tree.
    pub fn decodes_apart(&self) -> bool {
        self.signature.answer_type().node().is_some()
    }

    /// For a driver that finds things by name as it runs. `docs/functions.md` gives the form.
    pub fn plan(&self) -> Vec<String> {
        let form = match (&self.form, self.signature.kept()) {
            (CallForm::Call(_), Some(index)) => format!("keep:{index}"),
            (CallForm::Call(_), None) => "call".into(),
            (CallForm::RoundTrip(..), _) => {
                if self.decodes_apart() { "trip:apart" } else { "trip" }.into()
            }
            (CallForm::Class(..), _) => "class".into(),
        };
        let named = |function: &Function| {
            let types = function
                .parameters
                .iter()
                .map(|it| it.spelling.split(['<', ',', ':']).next().unwrap_or_default());
            let parts: Vec<_> = std::iter::once(function.name.as_str()).chain(types).collect();
            parts.join(":").replace(' ', "")
        };
        let constructor = if let CallForm::Class(it, _) = &self.form { Some(it) } else { None };
        let functions: Vec<_> =
            constructor.into_iter().chain(self.functions()).map(named).collect();
        let node = |class: &NodeClass| {
            let mark = if class.node.has_link_list() { "[]" } else { "*" };
            let links = class.node.links().iter().map(|link| format!(",{link}{mark}"));
            let values = class.node.values().join(",");
            format!("{},{},{values}{}", class.node.tag(), class.name, links.collect::<String>())
        };
        let class = self.class.clone().unwrap_or_else(|| "-".into());
        let head = [form, class, functions.join(",")];
        head.into_iter().chain(self.nodes.iter().map(node)).collect()
    }
}

/// Drops the optional parameters that the problem does not have.
fn typed(function: &mut Function, types: &Types, hint: &Signature) -> Signature {
    let required = function.parameters.iter().take_while(|it| !it.is_optional).count();
    function.parameters.truncate(required.max(hint.parameters.len()));
    let parameters = function.parameters.iter().enumerate().map(|(index, declared)| {
        let hinted = hint.parameters.get(index).map(|it| it.kind.clone()).unwrap_or_default();
        Parameter {
            name: declared.name.clone(),
            kind: types.of_parameter(function, declared, hinted),
        }
    });
    let hinted =
        if let Answer::Returned(kind) = &hint.answer { kind.clone() } else { Type::Unknown };
    let answer = Answer::Returned(types.read(&function.result).or(hinted));
    Signature { name: function.name.clone(), parameters: parameters.collect(), answer }
}

/// Nothing holds a script to the types that it declares. So its digits are passed as a string only
/// if the problem says that they are one.
fn as_told(declared: &Signature, hint: &Signature) -> Signature {
    fn without_text(kind: &Type) -> Type {
        match kind {
            Type::Text | Type::Char => Type::Unknown,
            Type::List(item) => without_text(item).list(),
            other => other.clone(),
        }
    }
    let mut signature = declared.clone();
    for (index, parameter) in signature.parameters.iter_mut().enumerate() {
        if hint.parameters.get(index).is_none_or(|told| without_text(&told.kind) == told.kind) {
            parameter.kind = without_text(&parameter.kind);
        }
    }
    if let Answer::Calls(methods) = &mut signature.answer {
        for method in methods {
            let told = hint.methods().iter().find(|it| same_name(&it.name, &method.name));
            *method = as_told(method, told.unwrap_or(&Signature::default()));
        }
    }
    signature
}

fn is_container(parameter: &Parameter) -> bool {
    matches!(parameter.kind, Type::List(_) | Type::Node(_))
}

/// Decides whether the answer is what the function returns, or what it leaves in an argument.
fn with_answer(mut signature: Signature, function: &Function, hint: &Signature) -> Signature {
    let result = signature.answer_type();
    let has_statement = hint.parameters.iter().any(|parameter| !parameter.name.is_empty());
    // A function that Programmers calls must return its answer, so this one forgot to.
    let is_forgetful = function.name == "solution" && has_statement;
    let is_void = result == Type::Void || function.returns_nothing && !is_forgetful;
    let count = signature.parameters.len();
    match (&hint.answer, signature.parameters.iter().position(is_container)) {
        (&Answer::Prefix(at), _) if at < count && !is_void && result <= Type::Long => {
            signature.answer = Answer::Prefix(at)
        }
        (&Answer::InPlace(at), _) if at < count && (is_void || function.result.is_empty()) => {
            signature.answer = Answer::InPlace(at)
        }
        (_, Some(at)) if is_void => signature.answer = Answer::InPlace(at),
        _ => {}
    }
    signature
}

fn node_classes(
    code: &Code,
    signature: &Signature,
    form: &CallForm,
    other: Option<Node>,
) -> Vec<NodeClass> {
    let wanted: Vec<Node> = signature.types().filter_map(|kind| kind.node()).collect();
    let may_return_any = matches!(form, CallForm::Call(it) if it.result.is_empty())
        && signature.answer_type() == Type::Unknown;
    let other = wanted.iter().copied().find(|node| node.class_name() == "Node").or(other);
    let class = |node: Node| {
        let own_name = NODE_NAMES.into_iter().find(|name| code.has_word(name));
        let name = own_name.filter(|_| Some(node) == other).unwrap_or(node.class_name());
        let is_defined = code.defines(name);
        let is_needed =
            wanted.contains(&node) || (!is_defined || may_return_any) && code.has_word(name);
        is_needed.then_some(NodeClass { node, name, is_defined })
    };
    other.into_iter().chain([Node::Tree, Node::List]).filter_map(class).collect()
}
