//! What the generator can tell from a declaration beforehand: which numbers are sizes, how large
//! they get, and what limits they share.

use super::MOST_VALUES;
use super::totals::{Cap, Total};
use crate::expression::{Expression, Operator};
use crate::layout::Spelling;
use crate::scope::{Memory, Scope, Slot};
use crate::shape::{Field, Shape};

#[derive(Debug, Default)]
pub struct Hints {
    pub of: Vec<Hint>,
    pub totals: Vec<Total>,
    /// The greatest value that a size can take, if any varies.
    pub largest: Option<usize>,
    /// How many lists and strings of varying length lie one inside another.
    pub depth: u32,
    /// There is no list or string, so the magnitude of the numbers is all the size there is.
    pub is_all_numbers: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Hint {
    pub role: Role,
    pub kind: Kind,
    /// The least and the greatest that its number or length can be, as far as can be told.
    pub floor: i128,
    pub top: i128,
    pub varies: bool,
    /// A number that stands alone in the input or in a test, and is no item of a list.
    pub is_single: bool,
    /// A later number starts from it, so it is low when the pair is to be far apart.
    pub is_left_end: bool,
    /// It is multiplied by another size, and their product has a limit.
    pub is_factor: bool,
    pub counts_edges: bool,
    /// It must pass the item before, so it has to leave room for those after.
    pub climbs: bool,
    /// It counts tests, of which so many can hold all that is allowed.
    pub enough: Option<i128>,
    pub caps: Vec<Cap>,
    /// The totals that a list's items add to.
    pub totals: Vec<usize>,
    /// For a string, its letters but for those whose number is fixed, which are put in afterwards.
    pub common: Vec<char>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Value,
    /// The amount of data depends on it.
    Size,
    /// It is the upper bound of a size, or of a list's items.
    Bound,
}

/// Which of a theme's patterns its values follow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Number,
    Letter,
    Cell,
    Parent,
    Choice,
}

impl Hints {
    pub fn new(fields: &[Field], slots: &[Slot]) -> Self {
        let mut hints = Self { of: vec![Hint::default(); slots.len()], ..Self::default() };
        let mut all: Vec<&Field> = fields.iter().flat_map(Field::all).collect();
        all.sort_by_key(|field| slots[field.slot].turn);
        hints.is_all_numbers = fields.iter().all(|field| field.shape.is_word());
        let mut scopes = [0, MOST_VALUES as i128].map(|fold| {
            let mut scope = Scope::new(slots);
            slots
                .iter()
                .flat_map(|slot| &slot.folds)
                .for_each(|it| scope.numbers[it.slot] = Some(fold));
            scope
        });
        for field in fields {
            hints.measure(field, &mut scopes);
            hints.classify(field, None, true, 0);
        }
        hints.find_sizes(&all, slots);
        hints.find_climbers(slots);
        all.iter().for_each(|field| hints.find_limits(field, &all, slots, &scopes));
        let is_size = |field: &&&Field| {
            hints.of[field.slot].role == Role::Size && hints.of[field.slot].varies
        };
        let tops = all.iter().filter(is_size).map(|field| hints.of[field.slot].top);
        hints.largest = tops.max().map(|top| top.clamp(1, usize::MAX as i128 / 16) as usize);
        hints
    }

    /// Walks the fields with every value at its least, and at its greatest.
    fn measure(&mut self, field: &Field, scopes: &mut [Scope; 2]) {
        let hint = &mut self.of[field.slot];
        hint.varies = matches!(field.shape, Shape::Either(_) | Shape::OneOf { .. });
        if let Some(range) = field.shape.range() {
            let either_way = |bound: &Expression| {
                scopes.iter().filter_map(|it| bound.evaluate(it)).collect::<Vec<_>>()
            };
            hint.floor = either_way(&range.low).into_iter().min().unwrap_or(0);
            hint.top = either_way(&range.high).into_iter().max().unwrap_or(hint.floor);
            hint.varies = range.exact().is_none() || field.shape.graph().is_some();
            for (scope, extreme) in scopes.iter_mut().zip([hint.floor, hint.top]) {
                scope.numbers[field.slot] = Some(extreme);
                if let Shape::List(list) = &field.shape
                    && let Some((index, first)) = &list.index
                {
                    scope.numbers[*index] =
                        first.evaluate(scope).map(|first| first + (extreme - 1).max(0));
                }
            }
        }
        field.children().iter().for_each(|child| self.measure(child, scopes));
        if let Shape::Either(choices) = &field.shape {
            let ends = choices.iter().flat_map(|it| [self.of[it.slot].floor, self.of[it.slot].top]);
            let (floor, top) = (ends.clone().min(), ends.max());
            (self.of[field.slot].floor, self.of[field.slot].top) =
                floor.zip(top).unwrap_or_default();
            (scopes[0].numbers[field.slot], scopes[1].numbers[field.slot]) = (floor, top);
        }
    }

    fn classify(
        &mut self,
        field: &Field,
        list: Option<(&Field, bool)>,
        is_single: bool,
        depth: u32,
    ) {
        let hint = &self.of[field.slot];
        let depth = depth + u32::from(field.shape.length().is_some() && hint.floor < hint.top);
        self.depth = self.depth.max(depth);
        let is_in_grid = list.is_some_and(|(_, is_row)| is_row);
        let uses_index = |list: &Field| {
            matches!((&list.shape, field.shape.range()), (Shape::List(list), Some(range))
            if list.index.as_ref().is_some_and(|(index, _)| range.high.slots().contains(index)))
        };
        self.of[field.slot].is_single = is_single;
        self.of[field.slot].kind = match &field.shape {
            _ if field.shape.graph().is_some()
                || list.is_some_and(|(list, _)| uses_index(list)) =>
            {
                Kind::Parent
            }
            _ if is_in_grid && field.shape.is_word() => Kind::Cell,
            Shape::Either(_) => Kind::Choice,
            _ => Kind::Number,
        };
        let is_item =
            list.is_some_and(|(list, _)| list.child(0).is_some_and(|it| it.slot == field.slot));
        let is_row = is_item && field.shape.length().is_some_and(|length| length.exact().is_some());
        match &field.shape {
            Shape::Text(text) => {
                let hint = &mut self.of[text.letter];
                (hint.kind, hint.varies) = (if is_row { Kind::Cell } else { Kind::Letter }, true);
                self.of[field.slot].common = text.alphabet.letters.clone();
            }
            Shape::List(inner) => self.classify(&inner.item, Some((field, is_row)), false, depth),
            Shape::Row { parts, .. } => {
                let is_test = parts.iter().any(|part| {
                    matches!(part.subject().shape, Shape::List(_))
                        || parts.iter().any(|it| part.shows(it.slot))
                });
                parts.iter().for_each(|it| {
                    self.classify(
                        it,
                        list.map(|(list, _)| (list, false)),
                        is_single || is_test,
                        depth,
                    )
                });
            }
            // A matrix is a grid, however few edges it has.
            Shape::Spelled { inner, spelling: Spelling::Matrix(_), .. } => {
                self.classify(inner, list, is_single, depth + 1)
            }
            _ => field.children().iter().for_each(|it| self.classify(it, list, is_single, depth)),
        }
    }

    fn find_climbers(&mut self, slots: &[Slot]) {
        let memories: Vec<_> = slots.iter().flat_map(|slot| &slot.memories).collect();
        for (slot, condition) in slots
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.conditions.iter().map(move |it| (at, it)))
        {
            if let Expression::Binary(Operator::Less | Operator::AtMost, left, _) = &condition.test
                && let Some((_, Memory::Previous(of))) =
                    memories.iter().find(|(it, _)| **left == Expression::Slot(*it))
            {
                [slot, *of].into_iter().for_each(|slot| self.of[slot].climbs = true);
            }
        }
    }

    fn find_sizes(&mut self, all: &[&Field], slots: &[Slot]) {
        for field in all.iter().rev() {
            let Some(range) = field.shape.range() else { continue };
            let mut sizes =
                field.shape.graph().map(|graph| graph.vertices.slots()).unwrap_or_default();
            if field.shape.length().is_some() {
                sizes.extend(range.slots().into_iter().chain([field.slot]));
            } else if self.is_all_numbers && field.shape.is_integer() {
                sizes.push(field.slot);
            }
            // What holds a size up from below is a size too.
            let is_size = self.of[field.slot].role == Role::Size;
            sizes.extend(range.low.slots().into_iter().filter(|_| is_size));
            sizes.into_iter().for_each(|slot| self.of[slot].role = Role::Size);
            let (is_bounded, is_item) =
                (is_size || !self.of[field.slot].is_single, !self.of[field.slot].is_single);
            for slot in range.high.slots() {
                if is_bounded && self.of[slot].role == Role::Value && self.of[slot].is_single {
                    self.of[slot].role = Role::Bound;
                }
            }
            for slot in range
                .low
                .slots()
                .into_iter()
                .filter(|&slot| slots[slot].lists == slots[field.slot].lists)
            {
                self.of[slot].is_left_end |= range.exact().is_none() && (is_item || !is_size);
            }
            if field.shape.graph().is_some() {
                let vertices =
                    field.shape.graph().map(|graph| graph.vertices.slots()).unwrap_or_default();
                let counters = range.exact().map_or(vec![field.slot], Expression::slots);
                counters
                    .into_iter()
                    .filter(|it| !vertices.contains(it))
                    .for_each(|it| self.of[it].counts_edges = true);
            }
            // `m = 1..10^6/n` limits the product as a condition would.
            if let Expression::Binary(Operator::Divide, limit, by) = &range.high
                && is_size
            {
                self.add_caps(
                    &Expression::Slot(field.slot).binary(Operator::Multiply, (**by).clone()),
                    Err(&**limit),
                    slots,
                );
            }
        }
    }
}
