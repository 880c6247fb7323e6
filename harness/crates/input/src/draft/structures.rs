//! The structure or order that a list has in every case. Small cases often have one by chance, so
//! it is taken only if the task has a word for it or, with no task, on enough evidence.

use super::Drafter;
use super::inference::neighbours;
use super::sketch::{Id, Notation, ValueKind};

/// What is known of a problem's task, which decides the orders and structures to look for.
#[derive(Clone, Copy)]
pub enum TaskText<'a> {
    Unknown,
    /// In lower case.
    Stated(&'a str),
}

impl TaskText<'_> {
    fn suggests(self, words: &[&str], is_evident: bool) -> bool {
        match self {
            TaskText::Unknown => is_evident,
            TaskText::Stated(text) => words.iter().any(|word| text.contains(word)),
        }
    }
}

const CONNECTED: &[&str] =
    &["connected graph", "connected, ", "connected undirected", "connected weighted", "連結"];
/// Each with the words for it, and whether cases alone can show it.
const GRAPHS: [(&str, &[&str], bool); 3] = [
    ("tree", &["tree", "트리", "木"], true),
    ("connected", CONNECTED, true),
    ("directed acyclic", &["acyclic"], false),
];
const BINARY_TREES: [(&str, &[&str], bool); 3] = [
    ("binary search tree", &["binary search tree", "bst"], true),
    ("complete binary tree", &["complete binary tree"], false),
    ("full binary tree", &["full binary tree"], false),
];
const SORTED: &[&str] = &["sorted", "non-decreasing", "정렬된", "정렬되어"];
const DISTINCT: &[&str] = &["distinct", "unique", "permutation", "서로 다른"];

impl Drafter<'_> {
    pub(super) fn find_structure(&mut self, list: Id, task: TaskText) {
        self.find_graph(list, task);
        self.find_binary_tree(list, task);
        self.find_order(list, task);
    }

    fn find_graph(&mut self, list: Id, task: TaskText) -> Option<()> {
        let [_, to] = self.sketch.ends(list)?;
        let has_vertices = self.sketch.range(to).1.constant().is_none();
        if !(has_vertices && neighbours(&self.sketch[list]) > 1) {
            return None;
        }
        let mut forms = GRAPHS.into_iter().filter(|&(_, words, shows)| task.suggests(words, shows));
        forms.find_map(|(form, ..)| self.attempt(|sketch| sketch.make_graph(list, form)).ok())
    }

    fn find_binary_tree(&mut self, list: Id, task: TaskText) -> Option<()> {
        self.sketch
            .item(list)
            .filter(|_| matches!(self.sketch[list].form, Notation::BinaryTree(_)))?;
        let pairs = neighbours(&self.sketch[list]);
        for (form, words, shows) in BINARY_TREES {
            if task.suggests(words, shows && pairs > 4) {
                _ = self.change(|sketch| sketch[list].form = Notation::BinaryTree(form));
            }
        }
        Some(())
    }

    fn find_order(&mut self, list: Id, task: TaskText) -> Option<()> {
        let node = &self.sketch[list];
        let item = &self.sketch[self.sketch.item(list)?];
        let pairs = neighbours(node);
        let is_number = item.kind == ValueKind::Integer;
        let is_graph = matches!(node.form, Notation::Graph(_));
        if !(pairs > 0 && !is_graph && item.kind != ValueKind::Choice) {
            return None;
        }
        let is_settled = node.order.is_some()
            || self.sketch.depth(list) > 0 && matches!(task, TaskText::Unknown)
            || matches!(node.form, Notation::BinaryTree(_));
        if !is_settled && task.suggests(SORTED, is_number && pairs > 5) {
            let mut orders = ["sorted", "non-increasing"].into_iter();
            orders.find(|order| self.change(|sketch| sketch[list].order = Some(order)).is_ok());
        }
        if !task.suggests(DISTINCT, is_number && pairs > 7) {
            return None;
        }
        self.change(|sketch| sketch[list].is_distinct = true).ok()
    }
}
