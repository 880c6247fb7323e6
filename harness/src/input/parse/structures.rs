//! Parses graphs, binary trees, linked lists and calls on a class, and the ways to spell them.

use super::Parser;
use super::lexer::Parsed;
use super::names::Names;
use crate::base::literal::Value;
use crate::input::expression::{Expression, Operator, Range};
use crate::input::graph::{Graph, Reach};
use crate::input::layout::{Spelling, TreeForm};
use crate::input::order::Order;
use crate::input::shape::{Field, List, Rule, Shape};

/// As many as there can be nodes, so that any tree can be told by its nodes' depths.
const DEEPEST: i128 = 1 << 40;

impl Parser<'_> {
    pub fn structure(&mut self) -> Parsed<Option<Field>> {
        let forms = [("complete", TreeForm::Complete), ("full", TreeForm::Full)];
        let form = forms.into_iter().find(|(word, _)| self.keyword(word)).map(|(_, form)| form);
        if self.keyword("binary") {
            self.binary_tree(form.unwrap_or(TreeForm::Any)).map(Some)
        } else if form.is_some() {
            self.text.unexpected("`binary tree` (a complete graph is one `with n*(n-1)/2 edges`)")
        } else if self.keyword("linked list") {
            self.nodes("linked list").map(Some)
        } else if self.keyword("class") {
            self.calls().map(Some)
        } else {
            self.graph()
        }
    }

    fn nodes(&mut self, noun: &str) -> Parsed<Field> {
        let nodes = if self.text.eat("of") { Some(self.number_or_collection()?) } else { None };
        nodes.filter(|nodes| matches!(nodes.shape, Shape::List(_))).ok_or_else(|| {
            format!("expected a count and the values, as in `{noun} of 0..100 nodes of 1..9`")
        })
    }

    /// A row of two lists from left to right: the nodes' values, and their depths, which give the shape.
    fn binary_tree(&mut self, form: TreeForm) -> Parsed<Field> {
        let is_search_tree = self.text.eat("search");
        self.text.expect("tree")?;
        let mut values = self.nodes("binary tree")?;
        if let (true, Shape::List(list)) = (is_search_tree, &mut values.shape) {
            (list.distinct, list.order) =
                (list.distinct || list.order == Order::Any, Order::Ascending);
        }
        let count = self.names.read(values.slot);
        if form == TreeForm::Full {
            let parity = count.clone().binary(Operator::Remainder, 2);
            self.require(values.slot, parity.binary(Operator::Equal, 1), "full");
        }
        let (slot, depths) = self.list(Range::exactly(count), |parser| {
            Ok(parser.names.field(Shape::integer(Range::new(0, DEEPEST))))
        })?;
        let depths = self.names.finish(slot, Shape::List(depths));
        let inner = self.names.field(Shape::row(vec![values, depths]));
        let outer = self.names.numbers(Range::new(0, DEEPEST));
        Ok(self.names.spelled(inner, outer, Spelling::LevelOrder(form)))
    }

    /// `class Cache(1..9) then 1..99 calls of get(0..9) or put(0..9, 0..9)`
    fn calls(&mut self) -> Parsed<Field> {
        if !self.names.lists.is_empty() || self.text.brackets > 0 {
            return Err("a class and its calls need a line of their own".into());
        }
        let mark = self.names.mark();
        let constructor = self.open_call()?;
        self.text.expect("then")?;
        let count = self.range()?;
        if !self.text.eat_phrase("calls of") {
            return self
                .text
                .unexpected("`calls of`, as in `1..100 calls of get(0..9) or size()`,");
        }
        let (slot, calls) = self.list(count, |parser| parser.choices(Self::call))?;
        let calls = self.names.finish(slot, Shape::List(calls));
        self.names.close_since(mark);
        let inner = self.names.field(Shape::row(vec![constructor, calls]));
        let lists = ["calls", "arguments"].map(|name| Field {
            name: name.into(),
            ..self.names.field(Shape::Exactly(Value::Null))
        });
        let outer = self.names.field(Shape::row(lists.into()));
        Ok(self.names.spelled(inner, outer, Spelling::Calls))
    }

    /// A row that starts with the method's name.
    fn open_call(&mut self) -> Parsed<Field> {
        self.text.go_deeper()?;
        let Some(name) = self.text.name() else {
            return self.text.unexpected("a call, such as `get(0..9)`,");
        };
        let name = self.names.field(Shape::Exactly(Value::Text(name.into())));
        self.row(vec![name]).map(|row| self.names.field(row))
    }

    fn call(&mut self) -> Parsed<Field> {
        let mark = self.names.mark();
        self.open_call().inspect(|_| self.names.close_since(mark))
    }

    fn graph(&mut self) -> Parsed<Option<Field>> {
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
            _ if strongly => Reach::Everywhere,
            Some(root) if directed || noun == "tree" => Reach::Root(root),
            Some(_) => {
                return Err(
                    "write `connected graph`, or `directed graph .. reachable from 1`".into()
                );
            }
            None if rooted && noun != "tree" => {
                return Err("name the root, as in `reachable from 1`".into());
            }
            None if rooted => Reach::SomeRoot,
            None => Reach::Unknown,
        };
        if noun == "forest" && directed {
            return Err("a forest has no directions; list each vertex's parent with `for`".into());
        }
        let graph = Graph {
            vertices,
            directed: directed || reach != Reach::Unknown,
            connected: connected || noun == "tree" || reach != Reach::Unknown,
            acyclic: acyclic || noun == "forest",
            bipartite,
            simple: noun != "multigraph",
            reach,
        };
        self.spelled_graph(slot, edges, graph, noun == "tree").map(Some)
    }

    fn root(&mut self) -> Parsed<Option<Expression>> {
        let is_named = self.text.eat_phrase("rooted at") || self.text.eat_phrase("reachable from");
        is_named.then(|| self.sum()).transpose()
    }

    fn edge(&mut self, vertices: &Range) -> Parsed<Field> {
        let (mark, mut parts) = (self.names.mark(), Vec::new());
        parts.extend([(); 2].map(|()| self.names.field(Shape::integer(vertices.clone()))));
        parts.extend(self.text.eat("weighted").then(|| self.shape()).transpose()?);
        for (name, part) in ["from", "to", "weight"].into_iter().zip(&mut parts) {
            self.names.declare(name, part, self.names.mark());
        }
        self.names.close_since(mark);
        Ok(self.names.field(Shape::row(parts)))
    }

    fn spelled_graph(
        &mut self,
        slot: usize,
        edges: List,
        mut graph: Graph,
        is_tree: bool,
    ) -> Parsed<Field> {
        let (count, weight) = (graph.vertices.count(0), edges.item.shape.parts().get(2).cloned());
        let form = ["parents", "matrix", "lists"]
            .into_iter()
            .find(|it| self.text.eat_phrase(&format!("as {it}")));
        let mark = (form.is_some() && self.text.eat("with")).then(|| self.sum()).transpose()?;
        let mark =
            mark.map(|it| it.constant().ok_or("expected a number after `with`")).transpose()?;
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
                let first = Reach::Root(graph.vertices.low.clone());
                graph.reach = match graph.reach {
                    Reach::Root(_) if mark.is_none() && graph.reach != first => {
                        return Err(
                            "say what stands for the root's parent, as in `as parents with -1`"
                                .into(),
                        );
                    }
                    Reach::Root(_) => graph.reach,
                    _ if mark.is_none() => first,
                    _ => Reach::SomeRoot,
                };
                graph.directed = true;
                Some((
                    List::of(graph.vertices.count(-i128::from(mark.is_none())), neighbour),
                    Spelling::Parents(mark),
                ))
            }
            Some(_) if !graph.simple => {
                return Err("a `multigraph` can only be written as its edges".into());
            }
            Some("matrix") => {
                let is_positive = |it: &Field| {
                    it.shape.is_word()
                        && it.shape.range().is_some_and(|it| it.low.constant() > Some(0))
                };
                if weight.as_ref().is_some_and(|weight| !is_positive(weight)) {
                    return Err(
                        "in a matrix 0 is for no edge, so weights must be numbers above 0".into()
                    );
                }
                let row = self.names.numbers(count.clone());
                Some((List::of(count, row), Spelling::Matrix(mark.unwrap_or(0))))
            }
            Some(_) => {
                let row =
                    self.names.field(Shape::List(List::of(Range::new(0, DEEPEST), neighbour)));
                Some((List::of(count, row), Spelling::Neighbours))
            }
            None => None,
        };
        let edges = self.names.finish(
            slot,
            Shape::List(List { rule: Rule::Graph(graph.into()), as_lines: true, ..edges }),
        );
        let Some((outer, spelling)) = outer else { return self.perhaps_as_columns(edges) };
        let outer = self.names.field(Shape::List(outer));
        Ok(self.names.spelled(edges, outer, spelling))
    }

    pub fn perhaps_as_columns(&mut self, list: Field) -> Parsed<Field> {
        if self.text.eat_phrase("as columns") {
            self.names.columns_of(list)
        } else if self.text.sees("as") {
            self.text
                .unexpected("`as columns` or, for a graph, `as parents`, `as matrix` or `as lists`")
        } else {
            Ok(list)
        }
    }
}

impl Names {
    fn spelled(&mut self, inner: Field, outer: Field, spelling: Spelling) -> Field {
        self.field(Shape::Spelled { inner: inner.into(), outer: outer.into(), spelling })
    }

    /// A list that is only ever read and written, so its items' bounds do not matter.
    fn numbers(&mut self, length: Range) -> Field {
        let item = self.field(Shape::integer(Range::new(0, 0)));
        self.field(Shape::List(List::of(length, item)))
    }

    /// A list of rows, written as one list for each of their parts.
    pub fn columns_of(&mut self, rows: Field) -> Parsed<Field> {
        let parts = rows.child(0).map_or(&[][..], |row| row.shape.parts());
        let is_simple = |part: &Field| part.shape.is_word() || matches!(part.shape, Shape::Text(_));
        let Some(length) =
            rows.shape.length().filter(|_| !parts.is_empty() && parts.iter().all(is_simple))
        else {
            return Err(
                "only a list of rows of numbers and strings can be split into columns".into()
            );
        };
        let column = |part: &Field| Field {
            name: part.name.clone(),
            ..self.field(Shape::List(List::of(length.clone(), part.clone())))
        };
        let outer = Shape::row(parts.iter().map(column).collect());
        let (outer, name) = (self.field(outer), rows.name.clone());
        Ok(Field { name, ..self.spelled(rows, outer, Spelling::Columns) })
    }
}
