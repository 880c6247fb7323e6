//! A sketch as the lines of an `[input]`.

use super::bounds::BoundSide;
use super::sketch::{Id, Notation, ROOT, Sketch, ValueKind, texts};
use super::term::Term;
use base::literal::Value;
use std::collections::BTreeSet;
use toml_edit::Table;

/// `None` if it has both kinds of quote, which the notation cannot write.
pub fn in_quotes(text: &str) -> Option<String> {
    let quote = ['\'', '"'].into_iter().find(|quote| !text.contains(*quote))?;
    Some(format!("{quote}{text}{quote}"))
}

impl Sketch {
    pub fn table(&self) -> Table {
        let declared = &self[ROOT].parts;
        let mut table: Table = declared.iter().map(|&id| (&self[id].name, self.part(id))).collect();
        let conditions: Vec<String> =
            self.conditions().map(|relation| relation.text(self)).collect();
        if !conditions.is_empty() {
            table.insert("where", conditions.join(", ").into());
        }
        let mut given: Vec<Id> =
            declared.iter().copied().filter(|&part| !self[part].is_implied).collect();
        given.sort();
        if given != *declared || given.iter().any(|&id| self[id].continues_line) {
            let names = self.joined(&given, " ", ", ", |id| self[id].name.clone());
            table.insert("given", names.into());
        }
        table
    }

    fn joined(
        &self,
        ids: &[Id],
        on_line: &str,
        at_end: &str,
        text: impl Fn(Id) -> String,
    ) -> String {
        let each = ids.iter().enumerate().map(|(at, &id)| {
            let before = if self[id].continues_line { on_line } else { at_end };
            format!("{}{}", if at == 0 { "" } else { before }, text(id))
        });
        each.collect()
    }

    /// A shape that has a name, with the conditions on it and on its items.
    pub(super) fn part(&self, id: Id) -> String {
        let own = self.within(id).into_iter().filter(|&inner| self.named(inner) == id);
        let conditions = own.flat_map(|inner| &self[inner].conditions);
        let conditions: Vec<_> =
            conditions.map(|condition| condition.replace('@', &self[id].name)).collect();
        match conditions.is_empty() {
            true => self.shape(id),
            false => format!("{} where {}", self.shape(id), conditions.join(" and ")),
        }
    }

    fn row(&self, parts: &[Id], at_end: &str) -> String {
        let named = |id: Id| match self[id].name.as_str() {
            "" => self.shape(id),
            name => format!("{name}: {}", self.part(id)),
        };
        format!("({})", self.joined(parts, ", ", at_end, named))
    }

    fn shape(&self, id: Id) -> String {
        let node = &self[id];
        let each = || node.parts.iter().map(|&part| self.shape(part));
        let exceptions: String = self
            .exceptions(id)
            .map(|exception| format!(" except {}", exception.text(self)))
            .collect();
        match (node.kind, &node.form, node.pool.map(|pool| &self[pool].name)) {
            (ValueKind::List, _, Some(pool)) => format!("permutation of {pool}"),
            (_, _, Some(pool)) => format!("one of {pool}{exceptions}"),
            _ if !node.choices.is_empty() => node.choices.join(" or "),
            (ValueKind::Bool, ..) => "bool".into(),
            (ValueKind::Float, ..) => self.float(id),
            (ValueKind::Integer, ..) => self.span(id) + &exceptions,
            (ValueKind::Text, ..) => format!("{} chars of {}", self.length(id), self.alphabet(id)),
            (ValueKind::Choice, ..) => each().collect::<Vec<_>>().join(" or "),
            (ValueKind::Row, Notation::Call(name), _) => {
                format!("{name}{}", self.row(&node.parts, ", "))
            }
            (ValueKind::Row, Notation::Class(name), _) => {
                let (passed, calls) = node.parts.split_at(node.parts.len() - 1);
                let count = self.span(calls[0]);
                let call = self.shape(self[calls[0]].parts[0]);
                format!("class {name}{} then {count} calls of {call}", self.row(passed, ", "))
            }
            (ValueKind::Row, ..) => self.row(&node.parts, "; "),
            (ValueKind::List, ..) => self.list(id, node.parts[0]),
        }
    }

    fn list(&self, id: Id, item: Id) -> String {
        let length = self.length(id);
        let shape = self.shape(item);
        let is_grid = self[item].has_length()
            && self[item].form == Notation::Plain
            && self.exact(item).is_some()
            && shape.starts_with(&self.span(item));
        match &self[id].form {
            Notation::Lines => format!("{length} lines of {shape}"),
            Notation::Linked => format!("linked list of {length} nodes of {shape}"),
            Notation::BinaryTree(words) => format!("{words} of {length} nodes of {shape}"),
            Notation::Graph(words) => self.graph(id, words, &self[item].parts),
            _ if self.is_permutation(id, item) => format!("permutation of {shape}"),
            _ if is_grid && length == self.span(id) => format!("{length} x {shape}"),
            _ => format!("{length} of {shape}"),
        }
    }

    fn is_permutation(&self, id: Id, item: Id) -> bool {
        let (low, high) = self.range(item);
        let count = low.constant().map(|low| high.plus(1 - low));
        let is_plain = self[item].kind == ValueKind::Integer && self[id].order.is_none();
        is_plain && self[id].is_distinct && count.is_some() && count.as_ref() == self.exact(id)
    }

    fn graph(&self, id: Id, words: &str, parts: &[Id]) -> String {
        let (first, last) = (self.range(parts[0]).0, self.range(parts[1]).1);
        let mut text = format!("{words} on {}..{}", first.text(self), last.text(self));
        if words != "tree" {
            text += &format!(" with {} edges", self.span(id));
        }
        text.extend(parts.get(2).map(|&weight| format!(" weighted {}", self.shape(weight))));
        text
    }

    fn span(&self, id: Id) -> String {
        let (low, high) = self.range(id);
        let sieve = self[id].sieve.map(|word| format!("{word} ")).unwrap_or_default();
        match low == high {
            true => format!("{sieve}{}", low.text(self)),
            false => format!("{sieve}{}..{}", low.text(self), high.text(self)),
        }
    }

    fn length(&self, id: Id) -> String {
        let words = self[id].is_distinct.then_some("distinct").into_iter().chain(self[id].order);
        words.fold(self.span(id), |text, word| format!("{text} {word}"))
    }

    fn float(&self, id: Id) -> String {
        let written: Vec<String> = self[id].seen.iter().map(Value::to_string).collect();
        let by_size = |a: &&String, b: &&String| {
            a.parse().unwrap_or(0f64).total_cmp(&b.parse().unwrap_or(0f64))
        };
        let end = |side, seen: Option<&String>| {
            let stated = self.stated(id, side).map(|bound: Term| bound.text(self));
            stated.or(seen.cloned()).unwrap_or_default()
        };
        let low = end(BoundSide::Low, written.iter().min_by(by_size));
        let high = end(BoundSide::High, written.iter().max_by(by_size));
        let fractions =
            written.iter().chain([&low, &high]).filter_map(|number| number.split_once('.'));
        let decimals = fractions.map(|(_, digits)| digits.len()).max().unwrap_or(1);
        format!("float {low}..{high} with {decimals} decimals")
    }

    /// The plainest letters come first, since shrinking moves towards them.
    fn alphabet(&self, id: Id) -> String {
        let seen: BTreeSet<char> = texts(&self[id].seen).flat_map(str::chars).collect();
        let letters = if self[id].letters.is_empty() { &seen } else { &self[id].letters };
        let mut letters: Vec<char> = letters.iter().copied().collect();
        // A dash is a letter only at the end.
        letters.sort_by_key(|letter| {
            (*letter == '-', !letter.is_lowercase(), !letter.is_alphanumeric())
        });
        let follows = |a: &char, b: &char| {
            a.is_alphanumeric() && b.is_alphanumeric() && *a as u32 + 1 == *b as u32
        };
        let runs = letters.chunk_by(follows).map(|run| match run {
            [first, _, _, .., last] => format!("{first}-{last}"),
            _ => run.iter().collect(),
        });
        match runs.collect::<String>() {
            text if text.is_empty() => "a".into(),
            text if text
                .chars()
                .all(|letter| letter.is_alphanumeric() || "-.#".contains(letter)) =>
            {
                text
            }
            text => in_quotes(&text).or_else(|| in_quotes(&text.replace('"', ""))).unwrap_or(text),
        }
    }
}
