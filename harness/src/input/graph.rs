//! Graphs on the vertices `0..n`: which edges are allowed, and drawing them at random.

use super::random::Random;
use super::shape::Graph;
use std::collections::{HashMap, HashSet};

pub type Edge = (usize, usize);

/// A graph being put together edge by edge. Its memory follows the edges, not the vertices.
pub struct Edges<'a> {
    rules: &'a Graph,
    pub list: Vec<Edge>,
    seen: HashSet<Edge>,
    /// Union-find, in which a root has no entry.
    parent: HashMap<usize, usize>,
}

impl<'a> Edges<'a> {
    pub fn new(rules: &'a Graph) -> Self {
        Self { rules, list: Vec::new(), seen: HashSet::new(), parent: HashMap::new() }
    }

    /// The error says what is wrong with the edge.
    pub fn add(&mut self, (from, to): Edge) -> Result<(), &'static str> {
        let key = if self.rules.directed { (from, to) } else { (from.min(to), from.max(to)) };
        if from == to && (self.rules.simple || self.rules.acyclic) {
            return Err("joins a vertex to itself");
        } else if self.rules.simple && !self.seen.insert(key) {
            return Err("repeats an earlier edge");
        }
        self.list.push((from, to));
        Ok(())
    }

    /// Notes that two vertices are connected, and tells whether that is news.
    pub fn join(&mut self, (from, to): Edge) -> bool {
        let (from, to) = (self.root(from), self.root(to));
        from != to && self.parent.insert(from.max(to), from.min(to)).is_none()
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while let Some(&parent) = self.parent.get(&vertex) {
            let next = self.parent.get(&parent).copied().unwrap_or(parent);
            self.parent.insert(vertex, next);
            vertex = next;
        }
        vertex
    }

    pub fn has_cycle(&self) -> bool {
        let mut incoming = HashMap::<usize, usize>::new();
        let mut targets = HashMap::<usize, Vec<usize>>::new();
        for &(from, to) in &self.list {
            *incoming.entry(to).or_default() += 1;
            targets.entry(from).or_default().push(to);
        }
        let mut free: Vec<usize> =
            targets.keys().copied().filter(|it| !incoming.contains_key(it)).collect();
        while let Some(vertex) = free.pop() {
            for target in targets.remove(&vertex).unwrap_or_default() {
                let count = incoming.entry(target).or_default();
                *count -= 1;
                free.extend((*count == 0).then_some(target));
            }
        }
        !targets.is_empty()
    }
}

/// Every pair of different vertices, low ones first, in the directions that the rules allow.
pub fn all_pairs(rules: &Graph, vertices: usize) -> impl Iterator<Item = Edge> + use<> {
    let both_ways = rules.directed && !rules.acyclic;
    let pairs = (0..vertices).flat_map(|to| (0..to).map(move |from| (from, to)));
    pairs.flat_map(move |(from, to)| {
        [(from, to), (to, from)].into_iter().take(1 + usize::from(both_ways))
    })
}

/// `None` if no such graph exists.
pub fn random_edges(
    rules: &Graph,
    vertices: usize,
    count: usize,
    random: &mut Random,
) -> Option<Vec<Edge>> {
    let both_ways = rules.directed && !rules.acyclic;
    let pairs = vertices * (vertices - 1) / if both_ways { 1 } else { 2 };
    let is_bounded = rules.simple || rules.acyclic && pairs == 0;
    if is_bounded && count > pairs || rules.connected && count < vertices - 1 {
        return None;
    }
    let mut edges = Edges::new(rules);
    if rules.connected {
        let form = random.below(6);
        for child in 1..vertices {
            let parent = match form {
                0 => child - 1,
                1 => 0,
                2 => (child - 1) / 2,
                3 => child - 1 - random.below(child.min(3)),
                _ => random.below(child),
            };
            let flip = both_ways && random.one_in(2);
            _ = edges.add(if flip { (child, parent) } else { (parent, child) });
        }
    }
    // In a dense graph, drawing until an unused pair turns up would take too long.
    let is_dense = rules.simple && 2 * count > pairs;
    let mut deck: Vec<Edge> =
        if is_dense { all_pairs(rules, vertices).collect() } else { Vec::new() };
    random.shuffle(&mut deck);
    while edges.list.len() < count {
        let (from, to) =
            deck.pop().unwrap_or_else(|| (random.below(vertices), random.below(vertices)));
        _ = edges.add(if both_ways { (from, to) } else { (from.min(to), from.max(to)) });
    }

    // So far every edge but a two-way graph's runs from low to high, which is too kind.
    let (mut list, mut labels) = (edges.list, (0..vertices).collect::<Vec<_>>());
    if !random.one_in(4) {
        random.shuffle(&mut labels);
        random.shuffle(&mut list);
    }
    let relabel = |(from, to): Edge| match !rules.directed && random.one_in(2) {
        true => (labels[to], labels[from]),
        false => (labels[from], labels[to]),
    };
    Some(list.into_iter().map(relabel).collect())
}
