//! Which values of a sketch a statement means by `nums[i]`, `u_i`, `Node.val` or `s.length`.

use base::text::regex;
use input::draft::{Id, Notation, Sketch, Term, ValueKind};

/// What a sentence's words for a structure are rewritten to.
pub const NODES: &str = "Node";
pub const CALLS: &str = "Calls";

#[derive(Clone, Default)]
pub struct Reference {
    /// Several methods can each have a parameter of one name.
    pub ids: Vec<Id>,
    pub is_length: bool,
    /// It is each letter of a string.
    pub is_letter: bool,
    /// The fixed indices, from 1, of one item.
    pub at: Vec<Term>,
}

fn by_name(name: &str, sketch: &Sketch) -> Vec<Id> {
    match name {
        NODES | "node" => {
            sketch.all(|node| matches!(node.form, Notation::Linked | Notation::BinaryTree(_)))
        }
        CALLS => {
            let choices = sketch.all(|node| node.kind == ValueKind::Choice);
            choices.into_iter().map(|id| sketch[id].parent).collect()
        }
        _ => sketch.called(name),
    }
}

/// The items of lists; a string or a number stands for itself.
fn inside(ids: &[Id], sketch: &Sketch) -> Vec<Id> {
    let inside = |&id: &Id| match &sketch[id].parts[..] {
        [] => vec![id],
        parts => parts.to_vec(),
    };
    ids.iter().flat_map(inside).collect()
}

/// A name may carry its index, or differ in case from that in the examples.
fn resolve(name: &str, sketch: &Sketch) -> Option<Vec<Id>> {
    let found = |name: &str| Some(by_name(name, sketch)).filter(|ids| !ids.is_empty());
    let indexed = || {
        let stem = regex!(r"^(\w+?)(?:_?[ijk]|_ij|_?\d)$").captures(name)?;
        let ids = found(&stem[1]).or_else(|| found(&format!("{}i", &stem[1])))?;
        if !ids.iter().all(|&id| sketch.depth(id) > 0 || sketch[id].has_length()) {
            return None;
        }
        let is_numbered = name.ends_with(|last: char| last.is_ascii_digit());
        (!is_numbered).then(|| ids.into_iter().map(|id| sketch.item(id).unwrap_or(id)).collect())
    };
    let other_case = || {
        let ids = sketch.all(|node| node.name.eq_ignore_ascii_case(name));
        Some(ids).filter(|ids| ids.len() == 1)
    };
    found(name).or_else(|| found(&name.replace('_', ""))).or_else(indexed).or_else(other_case)
}

impl Reference {
    /// Reads one from the start of a text, and moves past it.
    pub fn read(text: &mut &str, sketch: &mut Sketch) -> Option<Self> {
        let name = regex!(r"^\s*(?:[A-Za-z_]\w*|[가-힣][가-힣_]*)").find(text)?;
        let mut rest = &text[name.end()..];
        let mut word = name.as_str().trim();
        if let Some(indices) = regex!(r"^\{\(?i, ?j\)?\}").find(rest) {
            word = word.trim_end_matches('_');
            rest = &rest[indices.end()..];
        }
        let mut this = Self { ids: resolve(word, sketch)?, ..Self::default() };
        let suffix =
            regex!(r"^(?: ?\[(?:[a-z]|(\w+) ?- ?1|(\d{1,3}))\]|\.(length|size|val)\b(?:\(\))?)");
        while let Some(found) = suffix.captures(rest).filter(|_| !this.is_length) {
            rest = &rest[found[0].len()..];
            match (found.get(2), found.get(3).map(|suffix| suffix.as_str())) {
                (Some(index), _) => this.index(index.as_str().parse().ok()?, rest, sketch)?,
                _ if found.get(1).is_some() => {
                    this.at.push(Term::Size(sketch.called(&found[1]).pop()?))
                }
                (_, Some("length" | "size")) => this.is_length = true,
                _ if !this.at.is_empty() => return None,
                _ => this.enter(sketch),
            }
        }
        *text = rest;
        Some(this)
    }

    fn enter(&mut self, sketch: &Sketch) {
        self.is_letter = self.ids.iter().any(|&id| sketch[id].kind == ValueKind::Text);
        self.ids = inside(&self.ids, sketch);
    }

    fn index(&mut self, index: usize, rest: &str, sketch: &mut Sketch) -> Option<()> {
        let [id] = self.ids[..] else { return None };
        let is_inner = sketch.depth(id) > 0 && self.at.is_empty();
        let is_fixed = sketch.exact(id).and_then(Term::constant).is_some_and(|length| length <= 4)
            && sketch.leaves(id) == sketch[id].parts;
        if sketch[id].kind == ValueKind::Row || (is_inner || is_fixed) && sketch.split(id).is_some()
        {
            self.ids = vec![*sketch[id].parts.get(index)?];
        } else if rest.starts_with(".length") {
            // The first row stands for them all.
            self.enter(sketch);
        } else {
            self.at.push(Term::Number(index as i128 + 1));
        }
        Some(())
    }

    /// The whole text as references, with commas or `and` between them.
    pub fn all(mut text: &str, sketch: &mut Sketch) -> Option<Vec<Self>> {
        let mut all = vec![Self::read(&mut text, sketch)?];
        while let Some(comma) = regex!(r"^\s*(, and |,|and )").find(text) {
            text = &text[comma.end()..];
            all.push(Self::read(&mut text, sketch)?);
        }
        text.trim().is_empty().then_some(all)
    }

    /// A list by itself stands for each of its values.
    pub fn terms(&self, sketch: &Sketch) -> Option<Vec<Term>> {
        let length = |&id: &Id| match sketch[id].kind {
            ValueKind::Row => Some(Term::Number(sketch[id].parts.len() as i128)),
            _ => sketch[id].has_length().then_some(Term::Size(id)),
        };
        let value = |id: Id| match sketch[id].kind {
            ValueKind::Integer | ValueKind::Float => Some(Term::Size(id)),
            ValueKind::Text if !self.is_letter => Some(Term::Whole(id)),
            _ => None,
        };
        match self.ids[..] {
            [id] if !self.at.is_empty() => Some(vec![Term::Item(id, self.at.clone())]),
            _ if self.is_length => self.ids.iter().map(length).collect(),
            _ => self.ids.iter().flat_map(|&id| sketch.leaves(id)).map(value).collect(),
        }
    }
}
