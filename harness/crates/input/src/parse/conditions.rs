//! Parses conditions, and gives each to the field that can best keep to it.

use super::lexer::Parsed;
use super::{Context, Parser};
use crate::expression::{Expression, Operator};
use crate::scope::{Column, Condition, FoldKind, Memory};

/// Each mark, its operator, and whether its sides are swapped. A mark comes before any that it starts with.
const COMPARISONS: [(&str, Operator, bool); 10] = [
    ("<=", Operator::AtMost, false),
    ("≤", Operator::AtMost, false),
    ("<", Operator::Less, false),
    (">=", Operator::AtMost, true),
    ("≥", Operator::AtMost, true),
    (">", Operator::Less, true),
    ("==", Operator::Equal, false),
    ("=", Operator::Equal, false),
    ("!=", Operator::Unequal, false),
    ("≠", Operator::Unequal, false),
];

/// Tells the key `where` from a declared value that is named `where`.
pub fn looks_like_condition(text: &str) -> bool {
    let compares = COMPARISONS.iter().any(|(mark, ..)| text.replace("..=", "").contains(mark));
    (compares || ["distinct(", "prime("].iter().any(|call| text.contains(call)))
        && !text.contains("chars of")
}

impl Parser<'_> {
    /// What follows the `where` of a field, or the key of that name.
    pub fn conditions(&mut self, field: Option<usize>) -> Parsed<()> {
        self.within = field;
        loop {
            let start = self.text;
            let mut tests = self.inside(Context::Condition, Self::conjuncts)?;
            if self.text.sees("or") {
                self.text = start;
                tests = vec![(
                    self.inside(Context::Condition, Self::disjunction)?,
                    self.text.since(start).into(),
                )];
            }
            tests.into_iter().try_for_each(|(test, text)| self.place(test, &text, field))?;
            if self.text.brackets > 0 || !self.text.eat_any(&[",", "where"]) {
                self.within = None;
                return Ok(());
            }
        }
    }

    /// What follows the `if` of a choice, which the next `or` ends.
    pub fn guard(&mut self, choice: usize) -> Parsed<()> {
        let tests = self.inside(Context::Condition, Self::conjuncts)?;
        tests.into_iter().try_for_each(|(test, text)| self.place(test, &text, Some(choice)))
    }

    fn conjuncts(&mut self) -> Parsed<Vec<(Expression, String)>> {
        let mut tests = Vec::new();
        while tests.is_empty() || self.text.eat_any(&["and", "&&"]) {
            let start = self.text;
            let test = self.negation()?;
            tests.push((self.truth(test)?, self.text.since(start).into()));
        }
        Ok(tests)
    }

    /// Refuses a number where a condition is wanted.
    pub fn truth(&self, test: Expression) -> Parsed<Expression> {
        use Operator::{And, AtMost, Equal, Less, Or, Unequal};
        match test {
            Expression::Binary(Less | AtMost | Equal | Unequal | And | Or, ..)
            | Expression::IsPrime(_)
            | Expression::Constant(0 | 1) => Ok(test),
            _ => self.text.unexpected("a comparison, such as `<= 100`,"),
        }
    }

    pub fn disjunction(&mut self) -> Parsed<Expression> {
        self.chain(&[("or", Operator::Or), ("||", Operator::Or)], |parser| {
            parser.chain(&[("and", Operator::And), ("&&", Operator::And)], Self::negation)
        })
    }

    fn negation(&mut self) -> Parsed<Expression> {
        self.text.go_deeper()?;
        if self.keyword("not") {
            return Ok(self.negation()?.binary(Operator::Equal, 0));
        }
        let mut left = self.sum()?;
        let mut chain = None::<Expression>;
        while let Some(&(_, operator, swaps)) =
            COMPARISONS.iter().find(|comparison| self.text.eat(comparison.0))
        {
            let right = self.sum()?;
            // The middle of a chain is copied, so it counts twice towards the limit on parts.
            right.find(Some).iter().try_for_each(|_| self.text.go_deeper())?;
            let link = if swaps {
                right.clone().binary(operator, left)
            } else {
                left.binary(operator, right.clone())
            };
            chain = Some(chain.map_or(link.clone(), |chain| chain.binary(Operator::And, link)));
            left = right;
        }
        Ok(chain.unwrap_or(left))
    }

    /// A condition on each item of a list goes to that item. Any other stays with its field.
    fn place(&mut self, test: Expression, text: &str, field: Option<usize>) -> Parsed<()> {
        if let Expression::Binary(Operator::And, left, right) = test {
            return [left, right].into_iter().try_for_each(|test| self.place(*test, text, field));
        }
        let last =
            self.names.hosts(&test).into_iter().max_by_key(|&host| self.names.slots[host].turn);
        let Some(field) = field.or(last) else { return Err("a condition must use a name".into()) };
        if test.columns().is_empty() {
            self.require(field, test, text);
        } else if let Some(item) = self.item_for(&test, field) {
            let test = test.for_one(&mut |column, back| match self.names.slots[column.leaf]
                .lists
                .last()
            {
                Some(&list) if back > 0 => self.names.memory(list, Memory::Previous(column.leaf)),
                _ => column.leaf,
            });
            self.require(item, test, text);
        } else {
            let breaches = self.names.fold(FoldKind::Sum, vec![test.binary(Operator::Equal, 0)])?;
            self.require(field, breaches.binary(Operator::Equal, 0), text);
        }
        Ok(())
    }

    /// The part of `field` at which all that a test needs of one item is known, if there is one.
    fn item_for(&self, test: &Expression, field: usize) -> Option<usize> {
        let slots = &self.names.slots;
        let columns = test.columns();
        let current = test
            .find(|part| if let Expression::Each(column, 0) = part { Some(*column) } else { None });
        let item = current
            .iter()
            .map(|column| slots[column.leaf].host)
            .max_by_key(|&host| slots[host].turn)?;
        let is_known = |column: &Column| {
            let leaf = &slots[slots[column.leaf].host];
            column.owner == field
                && slots[item].lists.starts_with(&leaf.lists)
                && leaf.choice.is_none_or(|choice| Some(choice) == slots[item].choice)
        };
        let is_late = |host: &usize| slots[*host].turn >= slots[item].turn;
        let late = self.names.hosts(test).into_iter().filter(is_late).count();
        (columns.iter().all(is_known) && late == columns.len()).then_some(item)
    }

    pub fn require(&mut self, field: usize, test: Expression, text: &str) {
        let slots = &self.names.slots;
        let plain_uses = test.slots().into_iter().filter(|&slot| slot == field).count();
        let uses = self.names.hosts(&test).into_iter().filter(|&host| host == field).count();
        let is_previous = |slot: &usize| {
            let mut memories = slots.iter().flat_map(|list| &list.memories);
            memories.any(|(known, memory)| known == slot && matches!(memory, Memory::Previous(_)))
        };
        let guides_number = uses == plain_uses;
        let looks_back = test.slots().iter().any(is_previous);
        self.names.slots[field].conditions.push(Condition {
            test,
            text: text.into(),
            guides_number,
            looks_back,
        });
    }
}
