//! What every case shows, for whatever no statement has settled.
//!
//! Each guess narrows the draft, so a wrong one costs inputs that should have been tried. The draft
//! therefore lists the names that such a guess has shaped.

use super::bounds::Side;
use super::print::in_quotes;
use super::sketch::{Form, Id, Kind, Node, ROOT, Sketch, texts};
use super::term::Sign::{self, AtMost, Equal, Less, Unequal};
use super::term::Term::{self, Number, Size};
use super::values::width;
use super::{Drafter, Task};
use std::collections::BTreeSet;

/// How many pairs of neighbours a list has in all the cases.
pub(super) fn neighbours(node: &Node) -> usize {
    node.seen.iter().map(|it| it.items().len().saturating_sub(1)).sum()
}

impl Sketch {
    fn is_open(&self, id: Id) -> bool {
        self.stated(id, Side::High).is_none()
            && self[id].choices.is_empty()
            && self[id].pool.is_none()
    }

    /// Whether the node's own values are known without the cases, whatever is inside it.
    fn is_fully_stated(&self, id: Id) -> bool {
        let node = &self[id];
        let has_bounds = self.exact(id).is_some()
            || self.stated(id, Side::Low).is_some() && self.stated(id, Side::High).is_some();
        let is_listed = self.outwards(id).any(|it| self[it].pool.is_some());
        match node.kind {
            _ if is_listed || !node.choices.is_empty() => true,
            Kind::Integer | Kind::Float | Kind::List => has_bounds,
            Kind::Text => has_bounds && !node.letters.is_empty(),
            Kind::Bool | Kind::Row | Kind::Choice => true,
        }
    }

    /// The sizes that could bound a node: lengths, and the numbers that count something.
    fn sizes_for(&self, id: Id) -> Vec<Id> {
        let top = self.outwards(id).last();
        let is_near = |it: Id| self.sees(id, it) || self[it].parent == ROOT && Some(it) != top;
        let mut sizes = self.all(|it| it.kind == Kind::Integer || it.has_length());
        sizes.retain(|&it| is_near(it) && !(self[it].has_length() && self.exact(it).is_some()));
        sizes.sort_by_key(|&it| (self[it].has_length(), it));
        sizes
    }

    fn is_count(&self, id: Id) -> bool {
        let counts = |(own, other): (&Term, &Term)| {
            own.ids().contains(&id) && other.size().is_some_and(|it| self[it].has_length())
        };
        let mut equalities = self.relations.iter().filter(|it| it.1 == Equal);
        self[id].has_length() || equalities.any(|it| it.sides().into_iter().any(counts))
    }

    fn is_guessed(&self, id: Id) -> bool {
        self[id].kind == Kind::Integer && self.stated(id, Side::Low).is_none()
    }
}

impl Drafter<'_> {
    /// Returns the declared names that owe anything to the cases.
    pub fn follow_cases(&mut self, task: Task) -> Vec<String> {
        let stated = self.sketch.clone();
        self.find_habits(task);
        let is_stated = |id: Id| {
            stated[ROOT].parts.contains(&id)
                && stated.within(id).into_iter().all(|it| stated.is_fully_stated(it))
                && stated.part(id) == self.sketch.part(id)
        };
        let guessed = self.sketch[ROOT].parts.iter().filter(|&&id| !is_stated(id));
        guessed.map(|&id| self.sketch[id].name.clone()).collect()
    }

    fn find_habits(&mut self, task: Task) {
        let steps = [
            Self::find_row,
            Self::find_words,
            Self::find_length,
            Self::find_grid,
            Self::find_permutation,
            Self::find_ceiling,
            Self::find_pairs,
        ];
        for step in steps {
            self.sketch.all(|_| true).into_iter().for_each(|id| _ = step(self, id));
        }
        for list in self.sketch.all(|it| it.kind == Kind::List) {
            self.find_structure(list, task);
        }
    }

    fn holds(&mut self, left: Term, sign: Sign, right: Term) -> bool {
        self.change(|sketch| sketch.relate(left, sign, right)).is_ok()
    }

    /// Inner lists of two or three values, unless the cases are all squares.
    fn find_row(&mut self, id: Id) -> Option<()> {
        let (sketch, item) = (&self.sketch, self.sketch.item(id)?);
        let count = width(&sketch[item].seen).filter(|count| (2..=3).contains(count))?;
        let is_fixed =
            sketch.is_open(item) || sketch.exact(item).and_then(Term::constant).is_some();
        let is_open = sketch.item(item).is_some_and(|it| sketch.is_open(it));
        (is_fixed && is_open && width(&sketch[id].seen) != Some(count)).then_some(())?;
        self.attempt(|sketch| sketch.split(item)).ok()
    }

    /// A length that is another size in every case, or one less.
    fn find_length(&mut self, id: Id) -> Option<()> {
        let sketch = &self.sketch;
        let (least, most) = sketch[id].span().filter(|(_, most)| *most > 1)?;
        (sketch[id].has_length() && sketch.is_open(id)).then_some(())?;
        let gaps = if sketch[id].kind == Kind::List && least < most { 0..2 } else { 0..1 };
        let fits = |&(size, gap): &(Id, i128)| {
            sketch[size].span().is_none_or(|it| it == (least + gap, most + gap))
                && (!sketch[size].has_length() || size < id && least < most)
        };
        let sizes = gaps.flat_map(|gap| sketch.sizes_for(id).into_iter().map(move |it| (it, gap)));
        let sizes: Vec<_> = sizes.filter(fits).collect();
        sizes
            .into_iter()
            .find(|&(size, gap)| self.holds(Size(id), Equal, Size(size).plus(-gap)))
            .map(drop)
    }

    /// Rows that are all as long as each other, and perhaps as many as they are long.
    fn find_grid(&mut self, id: Id) -> Option<()> {
        let (sketch, row) = (&self.sketch, self.sketch.item(id)?);
        let (low, high) = sketch.range(row);
        let least = if sketch[row].kind == Kind::List { 2 } else { 4 };
        let is_free = sketch[row].has_length() && sketch[row].choices.is_empty() && low != high;
        (is_free && sketch.depth(id) == 0 && neighbours(&sketch[id]) >= least).then_some(())?;
        let is_open = sketch.is_open(id) && sketch.is_open(row);
        let mut share = |ids: &[Id]| {
            let shared = self.change(|sketch| {
                let size = sketch.add_implied(&sketch.fresh_name("nmw"));
                ids.iter().for_each(|&it| sketch.relate(Size(it), Equal, Size(size)));
            });
            shared.is_ok()
        };
        (is_open && share(&[id, row]) || share(&[row])).then_some(())
    }

    fn find_permutation(&mut self, id: Id) -> Option<()> {
        let (sketch, item) = (&self.sketch, self.sketch.item(id)?);
        let (first, _) = sketch[item].span().filter(|it| (0..=1).contains(&it.0))?;
        (sketch.is_guessed(item) && sketch.is_open(item) && neighbours(&sketch[id]) > 3)
            .then_some(())?;
        let permuted = self.attempt(|sketch| {
            let size = sketch.exact(id).cloned();
            let size = size.unwrap_or_else(|| Size(sketch.add_implied(&sketch.fresh_name("nmw"))));
            sketch.relate(Size(id), Equal, size.clone());
            sketch.relate(Size(item), AtMost, size.plus(first - 1));
            sketch[id].is_distinct = true;
            Some(())
        });
        permuted.ok()
    }

    /// An index or a vertex reaches the size that bounds it. Any other number only stays below.
    fn find_ceiling(&mut self, id: Id) -> Option<()> {
        let (sketch, parent) = (&self.sketch, self.sketch[id].parent);
        let (least, most) =
            sketch[id].span().filter(|(least, most)| (-1..*most).contains(least))?;
        (sketch[id].kind == Kind::Integer && sketch.is_open(id) && !sketch.is_count(id))
            .then_some(())?;
        let ends = sketch.ends(sketch[parent].parent).filter(|ends| ends.contains(&id));
        let firsts = ends.into_iter().flatten().filter_map(|end| Some(sketch[end].span()?.0));
        let has_zero = firsts.fold(least, i128::min) <= 0;
        // The number of vertices counts no list, but it comes first.
        let is_vertices = |it: Id| {
            ends.is_some()
                && sketch[sketch[it].parent].parts[0] == it
                && sketch[it].parent != parent
        };
        let mut sizes = sketch.sizes_for(id);
        sizes.retain(|&it| {
            (sketch.is_count(it) || is_vertices(it))
                && sketch[it].span().is_none_or(|it| most <= it.1)
        });
        let signs = &[Less, AtMost][usize::from(!has_zero)..];
        let size = sizes
            .into_iter()
            .find(|&size| signs.iter().any(|&it| self.holds(Size(id), it, Size(size))))?;
        let is_reached =
            self.sketch[size].span().is_none_or(|it| it.1 <= most + i128::from(has_zero));
        (is_reached || ends.is_some() || self.holds(Size(id), AtMost, Number(most))).then_some(())
    }

    /// Strings that recur, or that have a format, are safe only as they are.
    fn find_words(&mut self, id: Id) -> Option<()> {
        let node = &self.sketch[id];
        (node.kind == Kind::Text && node.letters.is_empty() && node.choices.is_empty())
            .then_some(())?;
        let words: BTreeSet<&str> = texts(&node.seen).collect();
        let letters: BTreeSet<char> = words.iter().flat_map(|it| it.chars()).collect();
        let has_format = letters.len() > 5
            && letters.iter().any(|it| it.is_alphanumeric())
            && letters.iter().any(|it| !it.is_alphanumeric() && !".#".contains(*it));
        let recurs = words.len() * 2 <= node.seen.len() && letters.len() > words.len() + 2;
        let is_tied = self.sketch.across(id, Equal).any(|it| it.constant().is_none());
        (!is_tied && words.len() <= 24 && (has_format || recurs && self.sketch.is_open(id)))
            .then_some(())?;
        let choices = words.into_iter().map(in_quotes).collect::<Option<_>>()?;
        self.change(|sketch| sketch[id].choices = choices).ok()
    }

    /// The two ends of a range or of an edge.
    fn find_pairs(&mut self, id: Id) -> Option<()> {
        let (sketch, row) = (&self.sketch, &self.sketch[id]);
        (row.kind == Kind::Row && row.seen.len() > 2 && row.form == Form::Plain).then_some(())?;
        let free =
            row.parts.iter().copied().filter(|&it| sketch.is_guessed(it) && !sketch.is_count(it));
        let [left, right] = *free.collect::<Vec<_>>().first_chunk()?;
        let (one, other) = (sketch[left].span()?, sketch[right].span()?);
        let are_indices = !sketch.is_open(left) && sketch.range(left).1 == sketch.range(right).1;
        (are_indices || one.1 >= other.0 && other.1 >= one.0).then_some(())?;
        let signs = &[Less, AtMost, Unequal][..2 + usize::from(are_indices)];
        let sign = signs.iter().find(|&&it| self.holds(Size(left), it, Size(right)));
        let ends = &[left, right][..if matches!(sign, Some(Less | AtMost)) { 1 } else { 2 }];
        let first = one.0.min(other.0);
        (are_indices && ends.iter().all(|&end| self.holds(Number(first), AtMost, Size(end))))
            .then_some(())
    }
}
