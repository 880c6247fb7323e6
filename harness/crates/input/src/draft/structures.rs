//! The structure or order that a list has in every case. Small cases often have one by chance, so
//! it is taken only if the task has a word for it or, with no task, on enough evidence.

use super::Drafter;
use super::habits::neighbours;
use super::sketch::{Form, Id, Kind};

/// What is known of a problem's task, which decides the orders and structures to look for.
#[derive(Clone, Copy)]
pub enum Task<'a> {
    Unknown,
    /// In lower case.
    Stated(&'a str),
}

impl Task<'_> {
    fn suggests(self, words: &[&str], is_evident: bool) -> bool {
        match self {
            Task::Unknown => is_evident,
            Task::Stated(text) => words.iter().any(|word| text.contains(word)),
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
    pub(super) fn find_structure(&mut self, list: Id, task: Task) {
        self.find_graph(list, task);
        self.find_binary_tree(list, task);
        self.find_order(list, task);
    }

    fn find_graph(&mut self, list: Id, task: Task) -> Option<()> {
        let [_, to] = self.sketch.ends(list)?;
        let has_vertices = self.sketch.range(to).1.constant().is_none();
        (has_vertices && neighbours(&self.sketch[list]) > 1).then_some(())?;
        let mut forms = GRAPHS.into_iter().filter(|&(_, words, shows)| task.suggests(words, shows));
        forms.find_map(|(form, ..)| self.attempt(|sketch| sketch.make_graph(list, form)).ok())
    }

    fn find_binary_tree(&mut self, list: Id, task: Task) -> Option<()> {
        self.sketch.item(list).filter(|_| matches!(self.sketch[list].form, Form::BinaryTree(_)))?;
        let pairs = neighbours(&self.sketch[list]);
        for (form, words, shows) in BINARY_TREES {
            if task.suggests(words, shows && pairs > 4) {
                _ = self.change(|sketch| sketch[list].form = Form::BinaryTree(form));
            }
        }
        Some(())
    }

    fn find_order(&mut self, list: Id, task: Task) -> Option<()> {
        let (node, item) = (&self.sketch[list], &self.sketch[self.sketch.item(list)?]);
        let (pairs, is_number) = (neighbours(node), item.kind == Kind::Integer);
        let is_graph = matches!(node.form, Form::Graph(_));
        (pairs > 0 && !is_graph && item.kind != Kind::Choice).then_some(())?;
        let is_settled = node.order.is_some()
            || self.sketch.depth(list) > 0 && matches!(task, Task::Unknown)
            || matches!(node.form, Form::BinaryTree(_));
        if !is_settled && task.suggests(SORTED, is_number && pairs > 5) {
            let mut orders = ["sorted", "non-increasing"].into_iter();
            orders.find(|order| self.change(|it| it[list].order = Some(order)).is_ok());
        }
        task.suggests(DISTINCT, is_number && pairs > 7).then_some(())?;
        self.change(|sketch| sketch[list].is_distinct = true).ok()
    }
}
