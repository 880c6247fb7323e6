//! Chooses one number: a size, a value, or an index among letters or choices.

use super::hints::{Kind, Role};
use super::pattern::{Bias, Pattern};
use super::recipe::Split;
use super::{Maker, Setback, Size};
use crate::expression::Range;
use crate::mend;

impl Maker<'_> {
    /// A number or a length that meets the conditions on it.
    pub(super) fn number(
        &mut self,
        slot: usize,
        mut low: i128,
        mut high: i128,
        bias: Option<Bias>,
    ) -> Option<i128> {
        let hint = &self.hints.of[slot];
        if !hint.caps.is_empty() {
            high = self.ceiling(slot, low, high, false);
        }
        if let (Some(most), true) = (self.recipe.most, hint.is_single) {
            let (least, reach) = (0.clamp(low, high), most as i128 + self.slack());
            (low, high) = (low.max(least - reach), high.min(least + reach));
        }
        let is_timed = matches!(self.size, Size::Near(_));
        let wish = match hint.role {
            _ if low == high => low,
            Role::Size if !self.hints.is_all_numbers || is_timed => self.size(slot, low, high),
            Role::Bound
                if self.recipe.theme.is_some()
                    && self.recipe.pattern(slot, Kind::Number) == Some(Pattern::High) =>
            {
                high
            }
            Role::Bound if is_timed => high,
            Role::Bound if self.recipe.theme.is_some() || self.random.one_in(2) => {
                self.size(slot, low, high)
            }
            _ if hint.climbs && self.place.count > 3 => {
                let step = (hint.top - hint.floor) / self.place.count as i128;
                let own = hint.floor
                    + step * self.place.at as i128
                    + self.random.between(0, (step - 1).max(0));
                self.random.pick(&[own, own, low]).clamp(low, high)
            }
            _ => self.lean(slot, low, high, bias),
        };
        if self.scope.slots[slot].conditions.is_empty() {
            return Some(wish);
        }
        mend::nearest(slot, wish, (low, high), &mut self.scope, &mut self.work)
            .or_else(|| self.broke(slot))
    }

    pub(super) fn length(&mut self, slot: usize, range: &Range) -> Option<usize> {
        let Some((low, high)) = range.lengths(&self.scope) else {
            return self.fail(Setback::Empty);
        };
        let is_fixed = low == high && self.scope.slots[slot].conditions.is_empty();
        let length = if is_fixed {
            low
        } else {
            self.number(slot, low as i128, high as i128, None)? as usize
        };
        self.spend(length).map(|()| length)
    }

    /// One of `0..count`.
    pub(super) fn index(&mut self, slot: usize, count: usize, bias: Option<Bias>) -> Option<usize> {
        match count {
            0 => self.fail(Setback::Empty),
            _ => Some(self.lean(slot, 0, count as i128 - 1, bias) as usize),
        }
    }

    /// The theme's pattern for a slot, unless following it has failed.
    pub(super) fn pattern(&mut self, slot: usize) -> Option<Pattern> {
        let (known, hint) =
            (self.patterns.get_mut(slot).filter(|_| self.strain < 3)?, &self.hints.of[slot]);
        if known.is_none() {
            *known = self.recipe.pattern(slot, hint.kind).map(|pattern| match pattern {
                Pattern::Low if hint.is_left_end => Pattern::High,
                Pattern::High if hint.is_left_end => Pattern::Low,
                Pattern::NearHigh if hint.is_left_end => Pattern::Few,
                pattern => pattern,
            });
        }
        *known
    }

    pub(super) fn lean(&mut self, slot: usize, low: i128, high: i128, bias: Option<Bias>) -> i128 {
        if let Some(pattern) = self.pattern(slot) {
            return pattern.value(&mut self.random, low, high, self.place);
        }
        let bias = bias.unwrap_or_else(|| match self.size {
            Size::UpTo(2..)
                if self.random.below(4) < 1 + 2 * usize::from(self.hints.is_all_numbers) =>
            {
                Bias::SCATTERED
            }
            _ => self.bias(),
        });
        bias.within(low, high).value(&mut self.random)
    }

    /// Small sizes may be impossible, as with ten edges that need five vertices.
    fn slack(&self) -> i128 {
        i128::from(self.strain / 20).pow(3)
    }

    fn size(&mut self, slot: usize, low: i128, high: i128) -> i128 {
        let (least, hint) = (0.clamp(low, high), &self.hints.of[slot]);
        // After failures, some sizes give way so that the others can be large.
        let gives_way = self.strain > 2 && self.random.one_in(2);
        let shift = if gives_way { self.random.below(self.strain.min(30) as usize) } else { 0 };
        let size = match self.size {
            Size::Near(size) => {
                return (hint.enough.unwrap_or(size as i128).min(size as i128) >> shift)
                    .clamp(low, high);
            }
            Size::UpTo(size) => size,
        };
        let reach = (size as i128 >> shift) + self.slack();
        let (bottom, top) = (low.max(least - reach), high.min(least + reach));
        match (self.recipe.split(slot), hint.enough) {
            (Some(Split::Huge | Split::Tall | Split::Wide), Some(enough)) => {
                enough.clamp(bottom, top)
            }
            (Some(Split::Wide), _) if hint.is_factor => bottom,
            (Some(Split::Tall), _) if hint.counts_edges && low > 1 => bottom,
            (Some(Split::Huge | Split::Many | Split::Uneven), _) if hint.is_factor => {
                self.ceiling(slot, bottom, top, true)
            }
            (Some(_), _) => top,
            (None, _) => match self.random.below(8) {
                _ if gives_way => top,
                0 if size < 64 => bottom,
                0..=3 if size >= 64 => top,
                1 | 2 => top,
                _ => self.random.between(bottom, top),
            },
        }
    }
}
