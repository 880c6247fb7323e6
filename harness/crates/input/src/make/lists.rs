//! Makes lists and strings.

use super::hints::Kind;
use super::pattern::{Bias, Pattern, Place};
use super::recipe::Split;
use super::{Maker, Setback, Size};
use crate::expression::Expression;
use crate::layout::starts_with;
use crate::order::{self, Order};
use crate::scope::{Column, FoldKind};
use crate::shape::{Field, List, Rule, Text};
use crate::{validate, value};
use base::literal::Value;
use std::collections::HashSet;

impl Maker<'_> {
    pub(super) fn text(&mut self, slot: usize, text: &Text, bias: Option<Bias>) -> Option<String> {
        let (count, bias) = (self.length(slot, &text.length)?, bias.unwrap_or_else(|| self.bias()));
        let letters =
            if text.distinct { &text.alphabet.letters } else { &self.hints.of[slot].common };
        let (last, row) = (letters.len() as i128 - 1, self.place.at);
        // In a list of words that all followed one pattern, they would all be the same.
        let is_word =
            self.hints.of[text.letter].kind == Kind::Letter && self.place.count > 1 && count < 32;
        let pattern = self.pattern(text.letter).filter(|it| {
            !is_word
                || matches!(it, Pattern::Low | Pattern::Few | Pattern::Sparse | Pattern::Random)
        });
        let source = if self.recipe.theme.is_some() { Bias::NONE } else { bias }.within(0, last);
        let ranks = (0..count).map(|at| match pattern {
            Some(pattern) => pattern.value(&mut self.random, 0, last, Place { at, count, row }),
            None => source.value(&mut self.random),
        });
        if !text.distinct && text.order == Order::Any {
            let mut chosen = String::with_capacity(count);
            ranks.for_each(|rank| chosen.push(letters[rank as usize]));
            return Some(chosen);
        }
        let mut ranks: Vec<i128> = ranks.collect();
        if text.distinct {
            order::spread(&mut ranks, self.random.places(count), 0, last)
                .or_else(|| self.fail(Setback::Empty))?;
        }
        let mut chosen: Vec<char> = ranks.into_iter().map(|rank| letters[rank as usize]).collect();
        text.order.arrange_letters(&mut chosen, &text.alphabet.letters);
        (!text.distinct
            || text.order != Order::Palindromic && text.order != Order::Balanced
            || chosen.iter().collect::<HashSet<_>>().len() == count)
            .then(|| chosen.into_iter().collect())
    }

    pub(super) fn list(
        &mut self,
        field: &Field,
        list: &List,
        bias: Option<Bias>,
    ) -> Option<Vec<Value>> {
        let (count, bias) =
            (self.length(field.slot, &list.length)?, bias.unwrap_or_else(|| self.bias()));
        let (outer, strain, size) = (self.place, self.strain, self.size);
        self.place = Place { at: 0, count, row: outer.at };
        let is_free = self.hints.of[field.slot].totals.is_empty() && list.end.is_empty();
        let items = match (&list.rule, self.scope.shared_bounds(list).filter(|_| is_free)) {
            (Rule::Graph(graph), _) => self.graph(field.slot, list, graph, bias),
            (Rule::Drawn { pool, in_order }, _) => self.drawn(*pool, *in_order),
            (_, Some(bounds)) => self.numbers(list, bounds, bias),
            (_, None) => self.items(field.slot, list, bias),
        };
        (self.place, self.strain, self.size) = (outer, strain, size);
        let mut items = items?;
        let is_tied = list.index.is_some()
            || !self.scope.slots[field.slot].memories.is_empty()
            || !matches!(list.rule, Rule::None);
        match list.order {
            Order::Any if !is_tied && self.scope.slots[field.slot].conditions.is_empty() => {
                self.sometimes_sort(&mut items)
            }
            order => order.arrange_items(&mut items),
        }
        // Putting items in order can undo what ties them to their places.
        if is_tied && (list.order != Order::Any || list.distinct)
            || list.order == Order::Palindromic
            || matches!(list.rule, Rule::Graph(_)) && !self.is_sure(list)
        {
            let whole = Value::List(items);
            let is_legal = validate::has_legal_parts(field, &whole, &mut self.scope);
            return if is_legal {
                Some(value::into_items(whole))
            } else {
                self.fail(Setback::Empty)
            };
        }
        Some(items)
    }

    /// The common case, and the quick one: numbers within the same bounds.
    fn numbers(
        &mut self,
        list: &List,
        (low, high, decimals): (i128, i128, u32),
        bias: Bias,
    ) -> Option<Vec<Value>> {
        let (place, pattern) = (self.place, self.pattern(list.item.slot));
        let source = bias.within(low, high);
        let numbers = (0..place.count).map(|at| match pattern {
            Some(pattern) => pattern.value(&mut self.random, low, high, Place { at, ..place }),
            None => source.value(&mut self.random),
        });
        if !list.distinct {
            return Some(numbers.map(|units| value::from_units(units, decimals)).collect());
        }
        let mut numbers: Vec<i128> = numbers.collect();
        let mut ties = self.random.places(place.count);
        match pattern {
            Some(Pattern::Rising | Pattern::Low | Pattern::Peak) => {
                ties = (0..place.count).collect()
            }
            Some(Pattern::Falling | Pattern::High) => ties = (0..place.count).rev().collect(),
            _ => {}
        }
        order::spread(&mut numbers, ties, low, high).or_else(|| self.fail(Setback::Empty))?;
        Some(numbers.into_iter().map(|units| value::from_units(units, decimals)).collect())
    }

    fn items(&mut self, slot: usize, list: &List, bias: Bias) -> Option<Vec<Value>> {
        let (count, strain, mut totals) = (self.place.count, self.strain, self.open_totals(slot));
        let split = match self.recipe.split(slot) {
            Some(Split::Uneven) => Split::Uneven,
            None if self.random.one_in(2) && matches!(self.size, Size::UpTo(_)) => Split::Uneven,
            _ => Split::Many,
        };
        let folds =
            self.scope.slots[slot].folds.iter().filter(|fold| fold.kind == FoldKind::Repeats);
        let key = |terms: &[Expression]| {
            terms.iter().map(|term| term.for_one(&mut |column, _| column.leaf)).collect()
        };
        let mut keys: Vec<(Vec<Expression>, HashSet<_>)> =
            folds.map(|fold| (key(&fold.terms), HashSet::new())).collect();
        let (mut items, mut seen, mut failures) = (Vec::with_capacity(count), HashSet::new(), 0);
        let mut rests = totals.clone();
        self.scope.begin_item(slot, list, &[]);
        while items.len() < count {
            let (left, room) = (count - items.len(), self.room);
            rests.copy_from_slice(&totals);
            let share = if totals.is_empty() { room / left } else { room };
            (self.place.at, self.room) = (items.len(), share);
            let bias = Some(if self.strain == strain { bias } else { Bias::NONE });
            let item = match rests.is_empty() {
                true => self.field(&list.item, bias),
                false => self.within_totals(slot, &mut rests, left as i128, split, |it| {
                    it.field(&list.item, bias)
                }),
            };
            let scope = &self.scope;
            let mut is_new = |item: &Value| {
                let mut keys = keys.iter_mut().map(|(terms, seen)| {
                    (terms.iter().map(|it| it.evaluate(scope)).collect::<Vec<_>>(), seen)
                });
                // A grid's row has no one key; its cells are made distinct once it is whole.
                keys.all(|(key, seen)| key.contains(&None) || seen.insert(key))
                    && (!list.distinct || seen.insert(item.clone()))
            };
            let is_too_large = item.is_none() && matches!(self.setback, Setback::Room);
            if let Some(item) = item.filter(|item| !starts_with(item, &list.end) && is_new(item)) {
                items.push(item);
                (self.room, self.strain) = (room - (share - self.room), strain);
                std::mem::swap(&mut totals, &mut rests);
                if items.len() < count {
                    self.scope.begin_item(slot, list, &items);
                }
                continue;
            }
            (self.room, failures) = (room, failures + 1);
            self.spend(0)?;
            if is_too_large {
                self.reduce(2).then_some(())?;
            } else {
                self.strain = (self.strain + 1).max(3);
                (failures < 100 + 20 * items.len()).then_some(())?;
            }
        }
        Some(items)
    }

    fn drawn(&mut self, pool: Column, in_order: bool) -> Option<Vec<Value>> {
        let items = &self.scope.pool(pool).items;
        let mut places = self.random.places(items.len());
        places.drain(..items.len().checked_sub(self.place.count)?);
        if in_order || self.random.one_in(4) {
            places.sort_unstable();
        }
        let drawn: Vec<Value> = places.into_iter().map(|at| items[at].clone()).collect();
        self.spend(drawn.iter().map(|item| value::count(item) - 1).sum()).map(|()| drawn)
    }

    /// Order is the worst case of many an algorithm, and chance never produces it.
    fn sometimes_sort(&mut self, items: &mut [Value]) {
        let is_flat = items.first().is_some_and(Value::is_number);
        if matches!(self.size, Size::UpTo(_))
            && self.recipe.theme.is_none()
            && is_flat
            && self.random.one_in(8)
        {
            self.random.pick(&[Order::Ascending, Order::Descending]).arrange_items(items);
        }
    }
}
