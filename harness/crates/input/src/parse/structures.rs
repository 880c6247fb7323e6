//! Parses binary trees, linked lists, calls on a class, and lists written as columns.

use super::Parser;
use super::lexer::Parsed;
use super::names::Names;
use crate::expression::{Operator, Range};
use base::literal::Value;

use crate::layout::{Conversion, TreeForm};
use crate::order::ItemOrder;
use crate::shape::{Field, List, Shape};

/// More than any tree has nodes, so that every tree can be given by its nodes' depths.
pub const DEEPEST: i128 = 1 << 40;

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
            list.distinct = list.distinct || list.order == ItemOrder::Any;
            list.order = ItemOrder::Ascending;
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
        Ok(self.names.converted(inner, outer, Conversion::LevelOrder(form)))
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
        Ok(self.names.converted(inner, outer, Conversion::Calls))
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
    pub fn converted(&mut self, inner: Field, outer: Field, conversion: Conversion) -> Field {
        self.field(Shape::Converted { inner: inner.into(), outer: outer.into(), conversion })
    }

    /// A list that is only ever read and written, so its items' bounds do not matter.
    pub fn numbers(&mut self, length: Range) -> Field {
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
        let outer = self.field(outer);
        let name = rows.name.clone();
        Ok(Field { name, ..self.converted(rows, outer, Conversion::Columns) })
    }
}
