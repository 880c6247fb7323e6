//! Turns relations into an order of declaration, a range for each size, and conditions for the rest.

use super::sketch::{Id, ROOT, Sketch, ValueKind};
use super::term::{Relation, Sign, Term};

#[derive(Clone, Copy, PartialEq)]
pub enum BoundSide {
    Low,
    High,
}

impl Sketch {
    /// Puts each declared name after those that bound it.
    pub fn sort(&mut self) {
        let top = |id: Id| self.outwards(id).last().unwrap_or(id);
        let mut follows = Vec::new();
        for Relation(left, sign, right) in &self.relations {
            let lateness = |id: Id| match sign {
                Sign::Less | Sign::AtMost => {
                    (self.depth(id), false, Id::from(left.size() == Some(id)))
                }
                _ => (self.depth(id), self[id].has_length(), id),
            };
            let (later, earlier) = match (left.size(), right.size()) {
                (Some(one), Some(other)) if lateness(one) < lateness(other) => (other, left),
                (Some(one), _) => (one, right),
                (None, Some(other)) => (other, left),
                (None, None) => continue,
            };
            let needed =
                earlier.ids().into_iter().filter(|&other| self.depth(other) <= self.depth(later));
            follows.extend(needed.map(|other| (*sign != Sign::Equal, top(later), top(other))));
        }
        let drawn = self.within(ROOT).into_iter().filter_map(|id| Some((id, self[id].pool?)));
        follows.extend(drawn.map(|(id, pool)| (false, top(id), top(pool))));
        follows.sort();
        let mut rest = self[ROOT].parts.clone();
        rest.sort_by_key(|&id| (!self[id].is_implied, id));
        self[ROOT].parts.clear();
        while !rest.is_empty() {
            // In a circle, an equality counts for more than a bound.
            let is_free = |id: Id, minds_bounds: bool| {
                follows.iter().all(|&(is_bound, later, earlier)| {
                    later != id
                        || earlier == id
                        || !rest.contains(&earlier)
                        || is_bound && !minds_bounds
                })
            };
            let free = |minds_bounds| rest.iter().position(|&id| is_free(id, minds_bounds));
            let next = free(true).or_else(|| free(false)).unwrap_or(0);
            self[ROOT].parts.push(rest.remove(next));
        }
    }

    /// Whether `id` has one value, already known, where `from` is declared.
    pub fn sees(&self, from: Id, id: Id) -> bool {
        let row = &self[self[id].parent];
        let place = |id: Id| row.parts.iter().position(|&part| part == id);
        let is_edge = self.is_edge(self[id].parent);
        row.kind == ValueKind::Row && !is_edge && self.outwards(from).find_map(place) > place(id)
    }

    fn can_use(&self, id: Id, term: &Term) -> bool {
        term.needs(self).into_iter().all(|needed| self.sees(id, needed))
    }

    /// What stands across from a size in the relations of one sign.
    pub fn across(&self, id: Id, sign: Sign) -> impl Iterator<Item = &Term> {
        let sides = self
            .relations
            .iter()
            .filter(move |relation| relation.1 == sign)
            .flat_map(Relation::sides);
        sides.filter(move |(own, _)| own.size() == Some(id)).map(|(_, other)| other)
    }

    pub fn exact(&self, id: Id) -> Option<&Term> {
        let exact = self.across(id, Sign::Equal).find(|term| self.can_use(id, term))?;
        exact
            .size()
            .filter(|&same| self[same].has_length())
            .and_then(|same| self.exact(same))
            .or(Some(exact))
    }

    /// The values that a number must not have.
    pub fn exceptions(&self, id: Id) -> impl Iterator<Item = &Term> {
        let is_integer = self[id].kind == ValueKind::Integer && self[id].choices.is_empty();
        self.across(id, Sign::Unequal).filter(move |term| is_integer && self.can_use(id, term))
    }

    /// A bound that cannot be named here passes on its own: `k <= n <= 9` keeps `k` below 10.
    pub fn stated(&self, id: Id, side: BoundSide) -> Option<Term> {
        let mut bounds = Vec::<Term>::new();
        let mut reached = vec![(id, 0)];
        let mut next = 0;
        while let Some(&(through, gap)) = reached.get(next) {
            next += 1;
            for relation in self.relations.iter().filter(|relation| relation.1 != Sign::Unequal) {
                let [up, down] = relation.sides();
                let sides = if side == BoundSide::High { [up, down] } else { [down, up] };
                let sides = &sides[..if relation.1 == Sign::Equal { 2 } else { 1 }];
                for (_, other) in sides.iter().filter(|(own, _)| own.size() == Some(through)) {
                    let is_strict = relation.1 == Sign::Less && self[id].kind != ValueKind::Float;
                    let gap = gap + i128::from(is_strict);
                    if self.can_use(id, other) {
                        bounds.push((*other).clone().plus(if side == BoundSide::High {
                            -gap
                        } else {
                            gap
                        }));
                    } else if let Some(other) = other.size()
                        && (relation.1 == Sign::Equal || self.depth(other) <= self.depth(id))
                        && reached.iter().all(|(known, _)| *known != other)
                    {
                        reached.push((other, gap));
                    }
                }
            }
        }
        let function = if side == BoundSide::Low { "max" } else { "min" };
        let bounds = bounds.into_iter().flat_map(|bound| match bound {
            Term::Call(name, terms) if name == function => terms,
            other => vec![other],
        });
        let (fixed, varying): (Vec<_>, Vec<_>) =
            bounds.partition(|bound| bound.constant().is_some());
        let tightest = match side {
            BoundSide::Low => fixed.into_iter().max_by_key(Term::constant),
            BoundSide::High => fixed.into_iter().min_by_key(Term::constant),
        };
        let mut bounds: Vec<Term> = tightest.into_iter().collect();
        let mut varying: Vec<_> = varying.into_iter().map(Term::split).collect();
        varying.sort_by_key(
            |(_, more)| if side == BoundSide::Low { more.saturating_neg() } else { *more },
        );
        for (at, (base, more)) in varying.iter().enumerate() {
            let is_tightest = varying[..at].iter().all(|(other, _)| other != base);
            bounds.extend(is_tightest.then(|| base.clone().plus(*more)));
        }
        match bounds.len() {
            0 | 1 => bounds.pop(),
            _ => Some(Term::Call(function, bounds)),
        }
    }

    /// An end that nothing states is the furthest that the cases go.
    pub fn range(&self, id: Id) -> (Term, Term) {
        if let Some(exact) = self.exact(id) {
            return (exact.clone(), exact.clone());
        }
        let (low, high) = (self.stated(id, BoundSide::Low), self.stated(id, BoundSide::High));
        let spans = self
            .relations
            .iter()
            .filter(|relation| relation.1 == Sign::Equal)
            .flat_map(Relation::sides);
        let mut spans =
            spans.filter(|(own, _)| own.ids().contains(&id)).filter_map(|(own, other)| {
                let (least, most) = self[other.size()?].span()?;
                Some(if own.size().is_some() { (least, most) } else { (least.min(1), most + 1) })
            });
        let known = low.iter().chain(&high).find_map(Term::constant).unwrap_or(1);
        let (least, most) = self[id].span().or_else(|| spans.next()).unwrap_or((known, known));
        (low.unwrap_or(Term::Number(least)), high.unwrap_or(Term::Number(most)))
    }

    /// The relations that no range or exception keeps to.
    pub fn conditions(&self) -> impl Iterator<Item = &Relation> {
        self.relations.iter().filter(|relation| {
            !relation.sides().into_iter().any(|(own, other)| {
                own.size().is_some_and(|id| self.keeps_to(id, relation.1, other))
            })
        })
    }

    fn keeps_to(&self, id: Id, sign: Sign, other: &Term) -> bool {
        let row = self[id].parent;
        if sign == Sign::Unequal {
            return match self.is_edge(row) {
                true => other.size().is_some_and(|other| self[other].parent == row),
                false => self.exceptions(id).any(|exception| exception == other),
            };
        }
        match self.exact(id) {
            Some(exact)
                if exact == other
                    || other.size().and_then(|size| self.exact(size)) == Some(exact) =>
            {
                true
            }
            Some(Term::Size(same)) => self.keeps_to(*same, sign, other),
            Some(exact) => exact.constant().is_some() && other.constant().is_some(),
            None if self[id].pool.is_some() || !self[id].choices.is_empty() => {
                other.constant().is_some()
            }
            None => self.can_use(id, other),
        }
    }
}
