//! Parses graphs, and the ways to write them.

use super::Parser;
use super::lexer::Parsed;
use super::structures::DEEPEST;
use crate::expression::{Expression, Range};
use crate::graph::{Graph, Reachability};
use crate::layout::Conversion;
use crate::shape::{Field, List, ListRule, Shape};

impl Parser<'_> {
    pub fn graph(&mut self) -> Parsed<Option<Field>> {
        let words = [
            "connected",
            "directed",
            "acyclic",
            "bipartite",
            "rooted",
            "strongly",
            "simple",
            "undirected",
        ];
        let mut found = [false; 8];
        while let Some(index) = words.iter().position(|word| self.keyword(word)) {
            found[index] = true;
        }
        let [connected, directed, acyclic, bipartite, rooted, strongly, ..] = found;
        let nouns = ["tree", "forest", "graph", "multigraph"];
        let is_noun = |noun: &&str| self.text.eat_phrase(&format!("{noun} on"));
        let Some(noun) = nouns.into_iter().find(is_noun) else {
            return match nouns.into_iter().any(|noun| self.keyword(noun)) {
                true => self.text.unexpected("`on` and the vertices, as in `on 1..n`,"),
                false if found.contains(&true) => self.text.unexpected("`graph` or `tree`"),
                false => Ok(None),
            };
        };
        let vertices = self.range()?;
        if vertices.exact().is_some() {
            return Err(format!("a {noun} needs the range of its vertices, such as `on 1..n`"));
        }
        let mut root = self.root()?;
        let count = match noun {
            "tree" => vertices.count(-1),
            "forest" if !self.text.sees("with") => Range::new(0, vertices.count(-1).high),
            _ if !self.text.eat("with") => return self.text.unexpected("`with m edges`"),
            _ => self.range().and_then(|count| self.text.expect("edges").map(|()| count))?,
        };
        root = root.or(self.root()?);
        let (slot, edges) = self.list(count, |parser| parser.edge(&vertices))?;
        let reach = match root.or(self.root()?) {
            _ if strongly => Reachability::Everywhere,
            Some(root) if directed || noun == "tree" => Reachability::Root(root),
            Some(_) => {
                return Err(
                    "write `connected graph`, or `directed graph .. reachable from 1`".into()
                );
            }
            None if rooted && noun != "tree" => {
                return Err("name the root, as in `reachable from 1`".into());
            }
            None if rooted => Reachability::SomeRoot,
            None => Reachability::Unknown,
        };
        if noun == "forest" && directed {
            return Err("a forest has no directions; list each vertex's parent with `for`".into());
        }
        let graph = Graph {
            vertices,
            directed: directed || reach != Reachability::Unknown,
            connected: connected || noun == "tree" || reach != Reachability::Unknown,
            acyclic: acyclic || noun == "forest",
            bipartite,
            simple: noun != "multigraph",
            reach,
        };
        self.written_graph(slot, edges, graph, noun == "tree").map(Some)
    }

    fn root(&mut self) -> Parsed<Option<Expression>> {
        let is_named = self.text.eat_phrase("rooted at") || self.text.eat_phrase("reachable from");
        is_named.then(|| self.sum()).transpose()
    }

    fn edge(&mut self, vertices: &Range) -> Parsed<Field> {
        let mark = self.names.mark();
        let mut parts = Vec::new();
        parts.extend([(); 2].map(|()| self.names.field(Shape::integer(vertices.clone()))));
        parts.extend(self.text.eat("weighted").then(|| self.shape()).transpose()?);
        for (name, part) in ["from", "to", "weight"].into_iter().zip(&mut parts) {
            self.names.declare(name, part, self.names.mark());
        }
        self.names.close_since(mark);
        Ok(self.names.field(Shape::row(parts)))
    }

    fn written_graph(
        &mut self,
        slot: usize,
        edges: List,
        mut graph: Graph,
        is_tree: bool,
    ) -> Parsed<Field> {
        let count = graph.vertices.count(0);
        let weight = edges.item.shape.parts().get(2).cloned();
        let form = ["parents", "matrix", "lists"]
            .into_iter()
            .find(|form| self.text.eat_phrase(&format!("as {form}")));
        let mark = (form.is_some() && self.text.eat("with")).then(|| self.sum()).transpose()?;
        let mark =
            mark.map(|mark| mark.constant().ok_or("expected a number after `with`")).transpose()?;
        let vertex = self.names.field(Shape::integer(graph.vertices.clone()));
        let neighbour = match weight.clone() {
            Some(weight) => self.names.field(Shape::row(vec![vertex, weight])),
            None => vertex,
        };
        let outer = match form {
            Some("parents") if !is_tree => {
                return Err("only a `tree` can be written `as parents`".into());
            }
            Some("parents") if mark.is_some() && weight.is_some() => {
                return Err("a root has no weight, so write `as parents` alone".into());
            }
            Some("parents") => {
                root_for_parents(&mut graph, mark.is_some())?;
                let length = graph.vertices.count(-i128::from(mark.is_none()));
                Some((List::of(length, neighbour), Conversion::Parents(mark)))
            }
            Some(_) if !graph.simple => {
                return Err("a `multigraph` can only be written as its edges".into());
            }
            Some("matrix") if weight.as_ref().is_some_and(|weight| !is_positive(weight)) => {
                return Err(
                    "in a matrix 0 is for no edge, so weights must be numbers above 0".into()
                );
            }
            Some("matrix") => {
                let row = self.names.numbers(count.clone());
                Some((List::of(count, row), Conversion::Matrix(mark.unwrap_or(0))))
            }
            Some(_) => {
                let row =
                    self.names.field(Shape::List(List::of(Range::new(0, DEEPEST), neighbour)));
                Some((List::of(count, row), Conversion::Neighbours))
            }
            None => None,
        };
        let edges = self.names.finish(
            slot,
            Shape::List(List { rule: ListRule::Graph(graph.into()), as_lines: true, ..edges }),
        );
        let Some((outer, conversion)) = outer else { return self.perhaps_as_columns(edges) };
        let outer = self.names.field(Shape::List(outer));
        Ok(self.names.converted(edges, outer, conversion))
    }
}

/// Without a mark for the root's parent, the root is left out and has to be the first vertex.
fn root_for_parents(graph: &mut Graph, has_mark: bool) -> Parsed<()> {
    let first = Reachability::Root(graph.vertices.low.clone());
    match graph.reach {
        Reachability::Root(_) if !has_mark && graph.reach != first => {
            return Err("say what stands for the root's parent, as in `as parents with -1`".into());
        }
        Reachability::Root(_) => {}
        _ => graph.reach = if has_mark { Reachability::SomeRoot } else { first },
    }
    graph.directed = true;
    Ok(())
}

fn is_positive(field: &Field) -> bool {
    field.shape.is_word() && field.shape.range().is_some_and(|range| range.low.constant() > Some(0))
}
