//! Inference from samples: what all the cases share is assumed wherever no statement says more.
//!
//! Each guess narrows the draft, so a wrong one costs inputs that should have been tried. The draft
//! therefore lists the names that such a guess has shaped.

use super::bounds::BoundSide;
use super::print::in_quotes;
use super::sketch::{Id, Notation, ROOT, Sketch, SketchNode, ValueKind, texts};
use super::term::Sign::{self, AtMost, Equal, Less, Unequal};
use super::term::Term::{self, Number, Size};
use super::values::width;
use super::{Drafter, TaskText};
use std::collections::BTreeSet;

/// The most strings that a draft lists as choices.
const MOST_WORDS: usize = 24;

/// How many pairs of neighbours a list has in all the cases.
pub(super) fn neighbours(node: &SketchNode) -> usize {
    node.seen.iter().map(|list| list.items().len().saturating_sub(1)).sum()
}

impl Sketch {
    fn is_open(&self, id: Id) -> bool {
        self.stated(id, BoundSide::High).is_none()
            && self[id].choices.is_empty()
            && self[id].pool.is_none()
    }

    /// Whether the node's own values are known without the cases, whatever is inside it.
    fn is_fully_stated(&self, id: Id) -> bool {
        let node = &self[id];
        let has_bounds = self.exact(id).is_some()
            || self.stated(id, BoundSide::Low).is_some()
                && self.stated(id, BoundSide::High).is_some();
        let is_listed = self.outwards(id).any(|outer| self[outer].pool.is_some());
        match node.kind {
            _ if is_listed || !node.choices.is_empty() => true,
            ValueKind::Integer | ValueKind::Float | ValueKind::List => has_bounds,
            ValueKind::Text => has_bounds && !node.letters.is_empty(),
            ValueKind::Bool | ValueKind::Row | ValueKind::Choice => true,
        }
    }

    /// The sizes that could bound a node: lengths, and the numbers that count something.
    fn sizes_for(&self, id: Id) -> Vec<Id> {
        let top = self.outwards(id).last();
        let is_near =
            |size: Id| self.sees(id, size) || self[size].parent == ROOT && Some(size) != top;
        let mut sizes = self.all(|node| node.kind == ValueKind::Integer || node.has_length());
        sizes.retain(|&size| {
            is_near(size) && !(self[size].has_length() && self.exact(size).is_some())
        });
        sizes.sort_by_key(|&size| (self[size].has_length(), size));
        sizes
    }

    fn is_count(&self, id: Id) -> bool {
        let counts = |(own, other): (&Term, &Term)| {
            own.ids().contains(&id) && other.size().is_some_and(|size| self[size].has_length())
        };
        let mut equalities = self.relations.iter().filter(|relation| relation.1 == Equal);
        self[id].has_length() || equalities.any(|relation| relation.sides().into_iter().any(counts))
    }

    fn is_guessed(&self, id: Id) -> bool {
        self[id].kind == ValueKind::Integer && self.stated(id, BoundSide::Low).is_none()
    }
}

impl Drafter<'_> {
    /// Returns the declared names that owe anything to the cases.
    pub fn infer_from_samples(&mut self, task: TaskText) -> Vec<String> {
        let stated = self.sketch.clone();
        self.infer_all(task);
        let is_stated = |id: Id| {
            stated[ROOT].parts.contains(&id)
                && stated.within(id).into_iter().all(|inner| stated.is_fully_stated(inner))
                && stated.part(id) == self.sketch.part(id)
        };
        let guessed = self.sketch[ROOT].parts.iter().filter(|&&id| !is_stated(id));
        guessed.map(|&id| self.sketch[id].name.clone()).collect()
    }

    fn infer_all(&mut self, task: TaskText) {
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
        for list in self.sketch.all(|node| node.kind == ValueKind::List) {
            self.find_structure(list, task);
        }
    }

    fn holds(&mut self, left: Term, sign: Sign, right: Term) -> bool {
        self.change(|sketch| sketch.relate(left, sign, right)).is_ok()
    }

    /// Inner lists of two or three values, unless the cases are all squares.
    fn find_row(&mut self, id: Id) -> Option<()> {
        let sketch = &self.sketch;
        let item = self.sketch.item(id)?;
        let count = width(&sketch[item].seen).filter(|count| (2..=3).contains(count))?;
        let is_fixed =
            sketch.is_open(item) || sketch.exact(item).and_then(Term::constant).is_some();
        let is_open = sketch.item(item).is_some_and(|cell| sketch.is_open(cell));
        if !(is_fixed && is_open && width(&sketch[id].seen) != Some(count)) {
            return None;
        }
        self.attempt(|sketch| sketch.split(item)).ok()
    }

    /// A length that is another size in every case, or one less.
    fn find_length(&mut self, id: Id) -> Option<()> {
        let sketch = &self.sketch;
        let (least, most) = sketch[id].span().filter(|(_, most)| *most > 1)?;
        if !(sketch[id].has_length() && sketch.is_open(id)) {
            return None;
        }
        let gaps = if sketch[id].kind == ValueKind::List && least < most { 0..2 } else { 0..1 };
        let fits = |&(size, gap): &(Id, i128)| {
            sketch[size].span().is_none_or(|span| span == (least + gap, most + gap))
                && (!sketch[size].has_length() || size < id && least < most)
        };
        let sizes =
            gaps.flat_map(|gap| sketch.sizes_for(id).into_iter().map(move |size| (size, gap)));
        let sizes: Vec<_> = sizes.filter(fits).collect();
        sizes
            .into_iter()
            .find(|&(size, gap)| self.holds(Size(id), Equal, Size(size).plus(-gap)))
            .map(drop)
    }

    /// Rows that are all as long as each other, and perhaps as many as they are long.
    fn find_grid(&mut self, id: Id) -> Option<()> {
        let sketch = &self.sketch;
        let row = self.sketch.item(id)?;
        let (low, high) = sketch.range(row);
        let least = if sketch[row].kind == ValueKind::List { 2 } else { 4 };
        let is_free = sketch[row].has_length() && sketch[row].choices.is_empty() && low != high;
        if !(is_free && sketch.depth(id) == 0 && neighbours(&sketch[id]) >= least) {
            return None;
        }
        let is_open = sketch.is_open(id) && sketch.is_open(row);
        let mut share = |ids: &[Id]| {
            let shared = self.change(|sketch| {
                let size = sketch.add_implied(&sketch.fresh_name("nmw"));
                ids.iter().for_each(|&sized| sketch.relate(Size(sized), Equal, Size(size)));
            });
            shared.is_ok()
        };
        (is_open && share(&[id, row]) || share(&[row])).then_some(())
    }

    fn find_permutation(&mut self, id: Id) -> Option<()> {
        let sketch = &self.sketch;
        let item = self.sketch.item(id)?;
        let (first, _) = sketch[item].span().filter(|span| (0..=1).contains(&span.0))?;
        if !(sketch.is_guessed(item) && sketch.is_open(item) && neighbours(&sketch[id]) > 3) {
            return None;
        }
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
        let sketch = &self.sketch;
        let parent = self.sketch[id].parent;
        let (least, most) =
            sketch[id].span().filter(|(least, most)| (-1..*most).contains(least))?;
        if !(sketch[id].kind == ValueKind::Integer && sketch.is_open(id) && !sketch.is_count(id)) {
            return None;
        }
        let ends = sketch.ends(sketch[parent].parent).filter(|ends| ends.contains(&id));
        let firsts = ends.into_iter().flatten().filter_map(|end| Some(sketch[end].span()?.0));
        let has_zero = firsts.fold(least, i128::min) <= 0;
        // The number of vertices counts no list, but it comes first.
        let is_vertices = |size: Id| {
            ends.is_some()
                && sketch[sketch[size].parent].parts[0] == size
                && sketch[size].parent != parent
        };
        let mut sizes = sketch.sizes_for(id);
        sizes.retain(|&size| {
            (sketch.is_count(size) || is_vertices(size))
                && sketch[size].span().is_none_or(|span| most <= span.1)
        });
        let signs = &[Less, AtMost][usize::from(!has_zero)..];
        let size = sizes
            .into_iter()
            .find(|&size| signs.iter().any(|&sign| self.holds(Size(id), sign, Size(size))))?;
        let is_reached =
            self.sketch[size].span().is_none_or(|span| span.1 <= most + i128::from(has_zero));
        (is_reached || ends.is_some() || self.holds(Size(id), AtMost, Number(most))).then_some(())
    }

    /// Strings that recur, or that have a format, are safe only as they are.
    fn find_words(&mut self, id: Id) -> Option<()> {
        let node = &self.sketch[id];
        if !(node.kind == ValueKind::Text && node.letters.is_empty() && node.choices.is_empty()) {
            return None;
        }
        let words: BTreeSet<&str> = texts(&node.seen).collect();
        let letters: BTreeSet<char> = words.iter().flat_map(|word| word.chars()).collect();
        let has_format = letters.len() > 5
            && letters.iter().any(|letter| letter.is_alphanumeric())
            && letters.iter().any(|letter| !letter.is_alphanumeric() && !".#".contains(*letter));
        let recurs = words.len() * 2 <= node.seen.len() && letters.len() > words.len() + 2;
        let is_tied = self.sketch.across(id, Equal).any(|term| term.constant().is_none());
        if is_tied || words.len() > MOST_WORDS || !(has_format || recurs && self.sketch.is_open(id))
        {
            return None;
        }
        let choices = words.into_iter().map(in_quotes).collect::<Option<_>>()?;
        self.change(|sketch| sketch[id].choices = choices).ok()
    }

    /// The two ends of a range or of an edge.
    fn find_pairs(&mut self, id: Id) -> Option<()> {
        let sketch = &self.sketch;
        let row = &self.sketch[id];
        if !(row.kind == ValueKind::Row && row.seen.len() > 2 && row.form == Notation::Plain) {
            return None;
        }
        let free = row
            .parts
            .iter()
            .copied()
            .filter(|&part| sketch.is_guessed(part) && !sketch.is_count(part));
        let [left, right] = *free.collect::<Vec<_>>().first_chunk()?;
        let (one, other) = (sketch[left].span()?, sketch[right].span()?);
        let are_indices = !sketch.is_open(left) && sketch.range(left).1 == sketch.range(right).1;
        if !(are_indices || one.1 >= other.0 && other.1 >= one.0) {
            return None;
        }
        let signs = &[Less, AtMost, Unequal][..2 + usize::from(are_indices)];
        let sign = signs.iter().find(|&&sign| self.holds(Size(left), sign, Size(right)));
        let ends = &[left, right][..if matches!(sign, Some(Less | AtMost)) { 1 } else { 2 }];
        let first = one.0.min(other.0);
        (are_indices && ends.iter().all(|&end| self.holds(Number(first), AtMost, Size(end))))
            .then_some(())
    }
}
