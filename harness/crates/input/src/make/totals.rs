//! Limits that several numbers share, such as `n*m <= 10^6` and `sum(n) <= 2e5`. Chance would
//! hardly ever keep to them at the largest sizes, so each number is held to what is left.

use super::hints::{Hints, Role};
use super::recipe::Split;
use super::{MOST_VALUES, Maker};
use crate::expression::{Expression, Operator, farthest};
use crate::scope::{FoldKind, Scope, Slot};
use crate::shape::{Field, Shape};
use crate::value::letter_symbol;

/// A limit on the sum of a cost over a list's items.
#[derive(Debug)]
pub struct Total {
    cost: Expression,
    /// The slots in the cost.
    slots: Vec<usize>,
    limit: Expression,
    /// The lists that it runs over, outermost first, each with the least that an item costs.
    lists: Vec<(usize, i128)>,
}

/// A limit on a growing expression, as one of the numbers in it sees it.
#[derive(Clone, Debug)]
pub struct Cap {
    cost: Expression,
    /// What is left of the total with this index, or else an expression.
    limit: Result<usize, Expression>,
    /// The numbers in it that are chosen after this one.
    later: Vec<usize>,
}

fn is_growing(cost: &Expression) -> bool {
    let shrinks = |part: &Expression| match part {
        Expression::Binary(Operator::Add | Operator::Multiply | Operator::Power, ..)
        | Expression::Slot(_) => None,
        Expression::Constant(number) if *number >= 0 => None,
        _ => Some(()),
    };
    cost.find(shrinks).is_empty()
}

impl Hints {
    pub(super) fn add_caps(
        &mut self,
        cost: &Expression,
        limit: Result<usize, &Expression>,
        slots: &[Slot],
    ) {
        let (used, is_product) =
            (cost.slots(), matches!(cost, Expression::Binary(Operator::Multiply, ..)));
        // With a negative factor, more is less.
        if !is_growing(cost)
            || !matches!(cost, Expression::Slot(_)) && used.iter().any(|&it| self.of[it].floor < 0)
        {
            return;
        }
        for &slot in &used {
            let later: Vec<usize> =
                used.iter().copied().filter(|&it| slots[it].turn > slots[slot].turn).collect();
            self.of[slot].is_factor |= is_product && !later.is_empty();
            self.of[slot].caps.push(Cap {
                cost: cost.clone(),
                limit: limit.map_err(Clone::clone),
                later,
            });
        }
    }

    pub(super) fn find_limits(
        &mut self,
        field: &Field,
        all: &[&Field],
        slots: &[Slot],
        scopes: &[Scope; 2],
    ) {
        let (slot, mut enough) = (&slots[field.slot], None);
        for condition in &slot.conditions {
            let Expression::Binary(
                operator @ (Operator::Less | Operator::AtMost | Operator::Equal),
                left,
                right,
            ) = &condition.test
            else {
                continue;
            };
            let limit = (**right)
                .clone()
                .binary(Operator::Subtract, i128::from(*operator == Operator::Less));
            let is_earlier = |it: &usize| slots[slots[*it].host].turn < slot.turn;
            let sum = slot
                .folds
                .iter()
                .find(|fold| **left == Expression::Slot(fold.slot) && fold.kind == FoldKind::Sum);
            match sum.map(|fold| &fold.terms[0]) {
                _ if !limit.slots().iter().all(is_earlier) => {}
                Some(Expression::Binary(Operator::Equal, each, letter))
                    if *operator == Operator::Equal =>
                {
                    let host =
                        each.columns().first().map_or(field.slot, |column| slots[column.leaf].host);
                    let common = &mut self.of[host].common;
                    if common.len() > 1 {
                        common.retain(|&it| Some(letter_symbol(it)) != letter.constant());
                    }
                }
                Some(term) if term.columns().iter().all(|column| column.owner == field.slot) => {
                    enough = self
                        .add_total(field, term, limit, all, slots, scopes)
                        .into_iter()
                        .chain(enough)
                        .max();
                }
                None if condition.is_early && limit.constant().is_some() => {
                    self.add_caps(left, Err(&limit), slots)
                }
                _ => {}
            }
        }
        if let Shape::List(list) = &field.shape {
            let each = self.most_values(&list.item);
            let fitting = (MOST_VALUES as i128 / each).max(1);
            let is_tests = list.item.shape.parts().iter().any(|part| self.of[part.slot].is_single);
            let enough =
                enough.or(Some(fitting).filter(|&it| is_tests && it < self.of[field.slot].top));
            self.of[counter(field)].enough = self.of[counter(field)].enough.max(enough);
        }
    }

    /// Tells how many of the list's items can use it all, if they are large by nature.
    fn add_total(
        &mut self,
        list: &Field,
        term: &Expression,
        limit: Expression,
        all: &[&Field],
        slots: &[Slot],
        [floors, tops]: &[Scope; 2],
    ) -> Option<i128> {
        let cost = Some(term.for_one(&mut |column, _| column.leaf)).filter(is_growing)?;
        let leaves: Vec<usize> = term.columns().iter().map(|column| column.leaf).collect();
        let (id, leaf) = (self.totals.len(), &slots[leaves[0]]);
        leaves
            .iter()
            .all(|&it| slots[it].host == it && slots[it].lists == leaf.lists)
            .then_some(())?;
        let (mut least, mut most) = (cost.evaluate(floors)?, cost.evaluate(tops)?);
        least = if leaf.choice.is_some() { least.min(0) } else { least };
        let mut lists = Vec::new();
        for &slot in leaf.lists.get(slots[list.slot].lists.len()..)?.iter().rev() {
            lists.insert(0, (slot, least));
            self.of[slot].totals.push(id);
            let (counter, is_inner) =
                (counter(all.iter().find(|it| it.slot == slot)?), slot != list.slot);
            if least > 0 && (!is_inner || slots[counter].lists.contains(&list.slot)) {
                let limit = if is_inner { Ok(id) } else { Err(&limit) };
                self.add_caps(
                    &Expression::Slot(counter).binary(Operator::Multiply, least),
                    limit,
                    slots,
                );
            }
            if is_inner {
                (least, most) = (
                    least.saturating_mul(self.of[slot].floor),
                    most.saturating_mul(self.of[slot].top),
                );
            }
        }
        self.add_caps(&cost, Ok(id), slots);
        let is_size =
            leaves.iter().any(|&it| self.of[it].role == Role::Size || self.of[it].is_single);
        let enough =
            limit.evaluate(tops).filter(|_| is_size).map(|limit| (limit - 1) / most.max(1) + 1);
        self.totals.push(Total { cost, slots: leaves, limit, lists });
        enough
    }

    fn most_values(&self, field: &Field) -> i128 {
        let inside = field
            .children()
            .iter()
            .fold(1, |sum: i128, it| sum.saturating_add(self.most_values(it)));
        if field.shape.length().is_some() {
            (inside - 1).max(1).saturating_mul(self.of[field.slot].top.max(1))
        } else {
            inside
        }
    }
}

/// The slot at which a list's length is chosen.
fn counter(list: &Field) -> usize {
    match list.shape.length().and_then(|length| length.exact()) {
        Some(Expression::Slot(slot)) => *slot,
        _ => list.slot,
    }
}

impl Maker<'_> {
    /// The most that a number can be and leave room for those after it, or for them to be as large.
    pub(super) fn ceiling(
        &mut self,
        slot: usize,
        low: i128,
        mut high: i128,
        as_large: bool,
    ) -> i128 {
        let hints = self.hints;
        for cap in &hints.of[slot].caps {
            let limit = cap
                .limit
                .as_ref()
                .map_or_else(|it| it.evaluate(&self.scope), |&total| self.allowed[total]);
            high = farthest(low, high, |number| {
                self.scope.numbers[slot] = Some(number);
                for (later, hint) in cap.later.iter().map(|&it| (it, &hints.of[it])) {
                    self.scope.numbers[later] = Some(if as_large {
                        number.min(hint.top).max(hint.floor)
                    } else {
                        hint.floor
                    });
                }
                limit.is_none_or(|limit| {
                    cap.cost.evaluate(&self.scope).is_some_and(|cost| cost <= limit)
                })
            });
        }
        high
    }

    /// What a list has of each of its totals, as it starts.
    pub(super) fn open_totals(&self, list: usize) -> Vec<Option<i128>> {
        let open = |&id: &usize| match &self.hints.totals[id] {
            total if total.lists[0].0 == list => total.limit.evaluate(&self.scope),
            _ => self.allowed[id],
        };
        self.hints.of[list].totals.iter().map(open).collect()
    }

    /// Makes one of the `left` items that remain, within its share of what remains.
    pub(super) fn within_totals<T>(
        &mut self,
        list: usize,
        rests: &mut [Option<i128>],
        left: i128,
        split: Split,
        make: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let (hints, mut shares) = (self.hints, Vec::new());
        let totals = hints.of[list].totals.iter().map(|&id| (id, &hints.totals[id]));
        for ((id, total), rest) in totals.clone().zip(&*rests) {
            let least = total.lists.iter().find(|it| it.0 == list).map_or(0, |it| it.1);
            self.allowed[id] = rest.map(|rest| match split {
                Split::Many => rest.div_euclid(left),
                _ => rest.saturating_sub(least.saturating_mul(left - 1)),
            });
            shares.push(self.allowed[id]);
            total.slots.iter().for_each(|&slot| self.scope.numbers[slot] = None);
        }
        let item = make(self)?;
        for (((id, total), rest), share) in totals.zip(rests).zip(shares) {
            let used = match total.lists.last() {
                Some(&(last, _)) if last == list => total.cost.evaluate(&self.scope),
                _ => {
                    share.zip(self.allowed[id]).map(|(share, unused)| share.saturating_sub(unused))
                }
            };
            *rest = rest.map(|rest| rest.saturating_sub(used.unwrap_or(0)));
            self.allowed[id] = *rest;
        }
        Some(item)
    }
}
