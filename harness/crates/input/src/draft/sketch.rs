//! What is known of an input so far: a tree of its values, and the relations between their sizes.

use super::term::{Relation, Sign, Term};
use base::literal::Value;
use std::collections::BTreeSet;
use std::rc::Rc;

pub type Id = usize;
/// The row of everything that is declared.
pub const ROOT: Id = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ValueKind {
    #[default]
    Integer,
    Float,
    Bool,
    Text,
    List,
    Row,
    Choice,
}

/// How a list or a row is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Notation {
    #[default]
    Plain,
    Lines,
    Linked,
    /// With the words for it, such as `binary search tree`.
    BinaryTree(&'static str),
    /// With the words for it, such as `connected graph`.
    Graph(String),
    /// Its parts are the constructor's arguments, and then the list of calls.
    Class(String),
    Call(String),
}

#[derive(Clone, Debug, Default)]
pub struct SketchNode {
    /// A list's item has none.
    pub name: String,
    pub parent: Id,
    pub kind: ValueKind,
    pub form: Notation,
    /// A list has one: its item.
    pub parts: Vec<Id>,
    /// Every value that the cases have here.
    pub seen: Rc<[Value]>,
    /// It is the size of something, and no part of the input itself.
    pub is_implied: bool,
    /// It is on the same line as the part before it.
    pub continues_line: bool,
    /// `even`, `odd` or `prime`, of a number or a length.
    pub sieve: Option<&'static str>,
    pub is_distinct: bool,
    pub order: Option<&'static str>,
    pub letters: BTreeSet<char>,
    /// The shapes that it is one of, whatever else is known.
    pub choices: Vec<String>,
    /// The list that it is an item of or, for a list, a permutation of.
    pub pool: Option<Id>,
    /// In the notation, with `@` for its name.
    pub conditions: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Sketch {
    nodes: Vec<SketchNode>,
    pub relations: Vec<Relation>,
    /// What a statement calls the nodes, beside their own names.
    pub aliases: Vec<(String, Id)>,
}

impl std::ops::Index<Id> for Sketch {
    type Output = SketchNode;
    fn index(&self, id: Id) -> &SketchNode {
        &self.nodes[id]
    }
}

impl std::ops::IndexMut<Id> for Sketch {
    fn index_mut(&mut self, id: Id) -> &mut SketchNode {
        &mut self.nodes[id]
    }
}

/// Each letter in turn, and then the first with numbers.
pub fn names_from(letters: &str) -> impl Iterator<Item = String> {
    let numbered = (2..).map(move |number| format!("{}{number}", &letters[..1]));
    letters.chars().map(String::from).chain(numbered)
}

pub fn texts(values: &[Value]) -> impl Iterator<Item = &str> {
    values
        .iter()
        .filter_map(|value| if let Value::Text(value) = value { Some(&**value) } else { None })
}

impl SketchNode {
    /// The least and the greatest size in the cases.
    pub fn span(&self) -> Option<(i128, i128)> {
        let sizes = self.seen.iter().filter_map(|value| match value {
            Value::Int(number) => Some(*number),
            Value::Text(text) => Some(text.chars().count() as i128),
            Value::List(items) => Some(items.len() as i128),
            _ => None,
        });
        sizes.clone().min().zip(sizes.max())
    }

    pub fn has_length(&self) -> bool {
        matches!(self.kind, ValueKind::List | ValueKind::Text)
    }
}

impl Sketch {
    pub(super) fn new() -> Self {
        let root = SketchNode { kind: ValueKind::Row, ..SketchNode::default() };
        Self { nodes: vec![root], relations: Vec::new(), aliases: Vec::new() }
    }

    pub fn add(&mut self, parent: Id, name: &str, kind: ValueKind, seen: Vec<Value>) -> Id {
        let id = self.nodes.len();
        let node = SketchNode {
            name: name.into(),
            parent,
            kind,
            seen: seen.into(),
            ..SketchNode::default()
        };
        self.nodes.push(node);
        self[parent].parts.push(id);
        id
    }

    pub fn add_implied(&mut self, name: &str) -> Id {
        let id = self.add(ROOT, name, ValueKind::Integer, Vec::new());
        self[id].is_implied = true;
        id
    }

    pub fn relate(&mut self, left: Term, sign: Sign, right: Term) {
        let relation = Relation(left, sign, right);
        if !self.relations.contains(&relation) {
            self.relations.push(relation);
        }
    }

    /// A node and all that is inside it, outermost first.
    pub fn within(&self, id: Id) -> Vec<Id> {
        let inner = self[id].parts.iter().flat_map(|&part| self.within(part));
        std::iter::once(id).chain(inner).collect()
    }

    pub fn all(&self, wanted: impl Fn(&SketchNode) -> bool) -> Vec<Id> {
        self.within(ROOT).into_iter().skip(1).filter(|&id| wanted(&self[id])).collect()
    }

    /// The single values and strings in a node.
    pub fn leaves(&self, id: Id) -> Vec<Id> {
        self.within(id).into_iter().filter(|&inner| self[inner].parts.is_empty()).collect()
    }

    /// A node and all that it is inside, short of the root.
    pub fn outwards(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&inner| Some(self[inner].parent))
            .take_while(|&outer| outer != ROOT)
    }

    /// How many lists it is in.
    pub fn depth(&self, id: Id) -> usize {
        self.outwards(id).skip(1).filter(|&outer| self[outer].kind == ValueKind::List).count()
    }

    /// The node whose name stands for this one.
    pub fn named(&self, id: Id) -> Id {
        self.outwards(id).find(|&outer| !self[outer].name.is_empty()).unwrap_or(id)
    }

    pub fn is_edge(&self, row: Id) -> bool {
        matches!(self[self[row].parent].form, Notation::Graph(_))
    }

    pub fn item(&self, id: Id) -> Option<Id> {
        self[id].parts.first().copied().filter(|_| self[id].kind == ValueKind::List)
    }

    pub fn called(&self, name: &str) -> Vec<Id> {
        let aliased = self.aliases.iter().filter(|(alias, _)| alias == name).map(|(_, id)| *id);
        let found: BTreeSet<Id> = aliased.collect();
        if found.is_empty() {
            self.all(|node| node.name == name)
        } else {
            found.into_iter().collect()
        }
    }

    /// The first of some letters that names nothing yet.
    pub fn fresh_name(&self, letters: &str) -> String {
        names_from(letters).find(|name| self.called(name).is_empty()).unwrap_or_default()
    }

    /// The first two parts of a list's rows, if they are integers.
    pub fn ends(&self, list: Id) -> Option<[Id; 2]> {
        let row = &self[self.item(list)?];
        let ends = *row.parts.first_chunk().filter(|_| row.kind == ValueKind::Row)?;
        ends.iter().all(|&end| self[end].kind == ValueKind::Integer).then_some(ends)
    }

    /// Makes a list of rows the edges of a graph, with no more of them than there can be.
    pub fn make_graph(&mut self, list: Id, word: &str) -> Option<()> {
        self.split(self.item(list)?)?;
        let [from, to] = self.ends(list)?;
        let row = self.item(list)?;
        let known = if let Notation::Graph(words) = &self[list].form { &**words } else { "graph" };
        let words = match word {
            _ if word == "tree" || known == "tree" => "tree".into(),
            _ if known.contains(word) => known.into(),
            _ => format!("{word} {known}"),
        };
        let (first, last) = (self.range(from).0.constant()?, self.range(to).1);
        let count = last.plus(1 - first);
        let edges = Term::Size(list);
        let fewer = count.clone().plus(-1);
        if words == "tree" {
            self.relate(edges, Sign::Equal, fewer);
        } else if self.exact(list).is_none_or(|length| length.size().is_some()) {
            if words.contains("connected") {
                self.relate(fewer.clone(), Sign::AtMost, edges.clone());
            }
            let pairs = count.with('*', fewer);
            let is_halved = !words.contains("directed") || words.contains("acyclic");
            let most = if is_halved { pairs.with('/', Term::Number(2)) } else { pairs };
            self.relate(edges, Sign::AtMost, most);
        }
        for (part, name) in self[row].parts.clone().into_iter().zip(["from", "to", "weight"]) {
            let old = std::mem::replace(&mut self[part].name, name.into());
            self.aliases.push((old, part));
        }
        self[list].form = Notation::Graph(words);
        (self[row].parts.len() <= 3).then_some(())
    }
}
