//! The first sketch of an input: the shape of the values that its cases hold.

use super::sketch::{Id, Notation, ROOT, Sketch, ValueKind};
use super::term::{Relation, Term};
use base::literal::Value;
use base::signature::{Answer, Node, Parameter, Signature, Type, same_name};
use std::collections::BTreeMap;

const MOST_IN_ROW: usize = 12;
const MOST_DEPTH: usize = 6;

/// The values at one index of some lists.
pub fn column(lists: &[Value], index: usize) -> Vec<Value> {
    lists.iter().filter_map(|list| list.items().get(index)).cloned().collect()
}

pub fn items(lists: &[Value]) -> Vec<Value> {
    lists.iter().flat_map(Value::items).cloned().collect()
}

/// The one length that some lists have.
pub fn width(lists: &[Value]) -> Option<usize> {
    let first = lists.first()?.items().len();
    lists.iter().all(|list| list.items().len() == first).then_some(first)
}

/// Lists by their first item, each without it.
pub fn by_first(lists: &[Value]) -> BTreeMap<&Value, Vec<Value>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (first, rest) in lists.iter().filter_map(|list| list.items().split_first()) {
        groups.entry(first).or_default().push(Value::List(rest.to_vec()));
    }
    groups
}

impl Sketch {
    /// Each case is a list of its arguments.
    pub(super) fn of_arguments(cases: &[Value], signature: &Signature) -> Option<Self> {
        let mut sketch = Self::new();
        match &signature.answer {
            Answer::Calls(_) => sketch.add_class(cases, signature)?,
            _ => sketch.add_arguments(ROOT, cases, &signature.parameters)?,
        }
        Some(sketch)
    }

    fn add_arguments(&mut self, row: Id, calls: &[Value], parameters: &[Parameter]) -> Option<()> {
        for index in 0..width(calls).filter(|&count| count <= MOST_IN_ROW)? {
            let Parameter { name, kind } = parameters.get(index).cloned().unwrap_or_default();
            let name = if name.is_empty() { self.fresh_name("abcdefgh") } else { name };
            self.add_value(row, &name, column(calls, index), &kind)?;
        }
        Some(())
    }

    fn add_class(&mut self, cases: &[Value], signature: &Signature) -> Option<()> {
        let call = |(name, passed): (&Value, &Value)| {
            let passed = passed.items().iter().filter(|value| **value != Value::Null);
            Value::List(std::iter::once(name).chain(passed).cloned().collect())
        };
        let mut made = Vec::new();
        let mut called = Vec::new();
        for case in cases {
            let [names, passed] = case.items() else { return None };
            let mut calls = names.items().iter().zip(passed.items()).map(call);
            made.push(calls.next()?);
            called.push(Value::List(calls.collect()));
        }
        let (Value::Text(name), made) = by_first(&made).pop_first()? else { return None };
        let class = self.add(ROOT, "calls", ValueKind::Row, Vec::new());
        self[class].form = Notation::Class(name.clone());
        self.add_arguments(class, &made, &signature.parameters)?;
        let calls = items(&called);
        let list = self.add(class, "", ValueKind::List, called);
        let choice = self.add(list, "", ValueKind::Choice, Vec::new());
        for (name, passed) in by_first(&calls).into_iter().take(MOST_IN_ROW * 2) {
            let Value::Text(name) = name else { return None };
            let method = signature.methods().iter().find(|method| same_name(&method.name, name));
            let row = self.add(choice, "", ValueKind::Row, passed.clone());
            self[row].form = Notation::Call(name.clone());
            self.add_arguments(row, &passed, method.map_or(&[], |method| &method.parameters))?;
        }
        Some(())
    }

    /// `None` if the values are not of one kind, or are a structure that has no notation.
    pub(super) fn add_value(
        &mut self,
        to: Id,
        name: &str,
        seen: Vec<Value>,
        kind: &Type,
    ) -> Option<Id> {
        let all = |test: fn(&Value) -> bool| seen.iter().all(test);
        let is_list = matches!(kind, Type::List(_) | Type::Node(_));
        let own = match () {
            () if seen.is_empty() && is_list => ValueKind::List,
            () if seen.is_empty() && matches!(kind, Type::Text | Type::Char) => ValueKind::Text,
            () if all(|value| matches!(value, Value::Int(_))) => ValueKind::Integer,
            () if all(Value::is_number) => ValueKind::Float,
            () if all(|value| matches!(value, Value::Bool(_))) => ValueKind::Bool,
            () if all(|value| matches!(value, Value::Text(_))) => ValueKind::Text,
            () if all(|value| matches!(value, Value::List(_))) && self.depth(to) < MOST_DEPTH => {
                ValueKind::List
            }
            () => return None,
        };
        match own {
            ValueKind::List => self.add_list(to, name, seen, kind),
            _ => Some(self.add(to, name, own, seen)),
        }
    }

    fn add_list(&mut self, to: Id, name: &str, mut seen: Vec<Value>, kind: &Type) -> Option<Id> {
        let has_gaps = seen.iter().any(|list| list.items().contains(&Value::Null));
        let (form, item) = match kind {
            Type::Node(Node::List) => (Notation::Linked, &Type::Unknown),
            Type::Node(Node::Tree) => (Notation::BinaryTree("binary tree"), &Type::Unknown),
            Type::Node(_) => return None,
            _ if has_gaps => (Notation::BinaryTree("binary tree"), &Type::Unknown),
            Type::List(item) => (Notation::Plain, &**item),
            _ => (Notation::Plain, &Type::Unknown),
        };
        for list in &mut seen {
            if let Value::List(items) = list {
                items.retain(|item| *item != Value::Null);
            }
        }
        let inner = items(&seen);
        let id = self.add(to, name, ValueKind::List, seen);
        self[id].form = form;
        if self.add_value(id, "", inner, item).is_none() {
            self[id].parts.clear();
            self.split(id)?;
        }
        Some(id)
    }

    /// Turns a list that always has the same few items into a row, and keeps what is known of them.
    pub fn split(&mut self, id: Id) -> Option<()> {
        if self[id].kind != ValueKind::List || self[id].form != Notation::Plain {
            return (self[id].kind == ValueKind::Row).then_some(());
        }
        let seen = self[id].seen.clone();
        let count = width(&seen).filter(|count| (2..=MOST_IN_ROW).contains(count))?;
        let item = self[id].parts.pop();
        self[id].kind = ValueKind::Row;
        let mut relations = std::mem::take(&mut self.relations);
        for index in 0..count {
            let name = self.fresh_name("abcdefgh");
            let part = self.add_value(id, &name, column(&seen, index), &Type::Unknown)?;
            self[part].continues_line = true;
            let Some(item) = item else { continue };
            self[part].letters = self[item].letters.clone();
            self[part].choices = self[item].choices.clone();
            let moved = |term: &Term| match term.size() == Some(item) {
                true => Term::Size(part),
                false => term.clone(),
            };
            let copies = relations.iter().filter(|relation| relation.ids().contains(&item));
            self.relations.extend(
                copies.map(|relation| Relation(moved(&relation.0), relation.1, moved(&relation.2))),
            );
        }
        relations.append(&mut self.relations);
        let gone = [item.map(|item| self.within(item)).unwrap_or_default(), vec![id]].concat();
        relations.retain(|relation| relation.ids().iter().all(|id| !gone.contains(id)));
        self.relations = relations;
        Some(())
    }
}
