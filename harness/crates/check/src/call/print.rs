//! A linked structure as the site prints it.

use super::Malformed;
use super::heap::{Heap, Pointer};
use base::literal::Value;
use base::signature::Node;
use std::collections::{HashMap, HashSet};
use std::iter::successors;

/// A tree may use a subtree twice, so a small one can print as a huge one.
const MOST_NODES: usize = 4_000_000;
/// The index among a node's links of its `next` pointer, after `left` and `right`.
const NEXT: usize = 2;

pub fn print(heap: &Heap, node: Node, root: usize) -> Result<Value, Malformed> {
    // How many of a node's links lead to its children. The others are `next` or `random` pointers.
    let width = match node {
        Node::Graph => return Ok(graph(heap, root)),
        Node::List | Node::Random => 1,
        Node::Tree | Node::Next => 2,
        Node::Nary | Node::Quad => usize::MAX,
    };
    check_for_cycle(heap, root, width)?;
    let children = |index: usize| heap.nodes[index].links.iter().copied().take(width);
    let mut order = vec![root];
    let mut visited = 0;
    while let Some(&index) = order.get(visited) {
        order.extend(children(index).flatten());
        visited += 1;
        if order.len() > MOST_NODES.max(heap.nodes.len()) {
            return Err(Malformed::TooManyNodes(MOST_NODES));
        }
    }
    let printed = |link: Pointer| match link.map(|index| &heap.nodes[index].values[..]) {
        // The site accepts either value in a node that is no leaf, and prints 1.
        Some([value, is_leaf]) => {
            let bit =
                |flag: &Value| !matches!(flag, Value::Bool(false) | Value::Int(0) | Value::Null);
            let pair = [bit(is_leaf), bit(value) || !bit(is_leaf)];
            Value::List(pair.map(|bit| Value::Int(bit.into())).into())
        }
        Some([value]) => value.clone(),
        _ => Value::Null,
    };
    let descendants = order.iter().flat_map(|&index| {
        let separator = (node == Node::Nary).then_some(None);
        separator.into_iter().chain(children(index))
    });
    let mut links: Vec<Pointer> = match node {
        Node::Random => return random(heap, &order),
        Node::Next => {
            return Ok(Value::List(levels(heap, root)?.into_iter().map(printed).collect()));
        }
        _ => std::iter::once(Some(root)).chain(descendants).collect(),
    };
    while links.pop_if(|link| link.is_none()).is_some() {}
    Ok(Value::List(links.into_iter().map(printed).collect()))
}

/// Follows each node's first `width` links.
fn check_for_cycle(heap: &Heap, root: usize, width: usize) -> Result<(), Malformed> {
    let mut is_on_path = HashMap::from([(root, true)]);
    let mut path = vec![(root, 0)];
    while let Some((index, slot)) = path.pop() {
        let Some(link) = heap.nodes[index].links.get(slot).filter(|_| slot < width) else {
            is_on_path.insert(index, false);
            continue;
        };
        path.push((index, slot + 1));
        match link.map(|next| (next, is_on_path.get(&next))) {
            Some((next, Some(true))) => {
                return Err(Malformed::Cycle(heap.value(index), heap.value(next)));
            }
            Some((next, None)) => {
                is_on_path.insert(next, true);
                path.push((next, 0));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Each level as its `next` pointers give it, and a null after it.
fn levels(heap: &Heap, root: usize) -> Result<Vec<Pointer>, Malformed> {
    let mut level = vec![root];
    let mut links = Vec::new();
    while let Some(&first) = level.first() {
        let mut seen = HashSet::new();
        for index in successors(Some(first), |&index| heap.nodes[index].links[NEXT]) {
            seen.insert(index);
            links.push(Some(index));
            if let Some(next) = heap.nodes[index].links[NEXT].filter(|next| seen.contains(next)) {
                return Err(Malformed::Cycle(heap.value(index), heap.value(next)));
            }
        }
        links.push(None);
        if links.len() > MOST_NODES.max(2 * heap.nodes.len()) {
            return Err(Malformed::TooManyNodes(MOST_NODES));
        }
        level = level
            .iter()
            .flat_map(|&index| &heap.nodes[index].links[..NEXT])
            .flatten()
            .copied()
            .collect();
    }
    Ok(links)
}

/// Each node of a list as its value and the index that its `random` pointer leads to.
fn random(heap: &Heap, order: &[usize]) -> Result<Value, Malformed> {
    let places: HashMap<usize, i128> = order.iter().copied().zip(0..).collect();
    let pair = |&index: &usize| {
        let place = match heap.nodes[index].links[1].map(|target| places.get(&target)) {
            Some(Some(&place)) => Value::Int(place),
            Some(None) => return Err(Malformed::StrayPointer(heap.value(index))),
            None => Value::Null,
        };
        Ok(Value::List(vec![heap.value(index), place]))
    };
    order.iter().map(pair).collect::<Result<_, _>>().map(Value::List)
}

/// The neighbours of each node, in the order of the nodes' values.
fn graph(heap: &Heap, root: usize) -> Value {
    let mut order = vec![root];
    let mut seen = HashSet::from([root]);
    let mut visited = 0;
    while let Some(&index) = order.get(visited) {
        order.extend(heap.nodes[index].links.iter().flatten().filter(|&&next| seen.insert(next)));
        visited += 1;
    }
    order.sort_by_key(|&index| heap.value(index));
    let value = |link: &Pointer| link.map_or(Value::Null, |index| heap.value(index));
    let row = |&index: &usize| Value::List(heap.nodes[index].links.iter().map(value).collect());
    Value::List(order.iter().map(row).collect())
}
