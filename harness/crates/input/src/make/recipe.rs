//! Which input a search tries when: mostly tiny ones at random, and the worst cases on purpose.

use super::hints::Kind;
use super::pattern::Pattern::{self, *};
use crate::Declaration;
use crate::random::{self, seed_of};

#[derive(Clone, Copy, Debug)]
pub enum Size {
    /// Each length is at most this far above its least.
    UpTo(usize),
    /// Each length is as near this as it may be, and values are evenly spread: for timing.
    Near(usize),
}

/// All that decides an input.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(super) seed: u64,
    pub size: Size,
    /// How far a number outside a list may be from its least.
    pub(super) most: Option<usize>,
    /// With one, each part follows a pattern and the sizes are as large as they may be.
    pub(super) theme: Option<u64>,
    /// The slots that follow another theme.
    changes: Vec<(usize, u64)>,
}

/// How the sizes share what they are allowed.
#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    /// As few tests as can use it all, and square grids.
    Huge,
    /// As many tests as there can be, all alike.
    Many,
    /// One huge test and many tiny ones.
    Uneven,
    /// One side of a grid as long as it can be, and few edges in a graph.
    Tall,
    Wide,
}

/// The patterns for numbers, letters, grids, trees and kinds of query. The likeliest come first.
const THEMES: [([Pattern; 5], Split); 18] = [
    ([Random, Random, Sparse, Random, Random], Split::Huge),
    ([High, Low, Low, High, Random], Split::Huge),
    ([Rising, Rising, Snake(false), Low, Rising], Split::Huge),
    ([Low, High, High, High, Alternating], Split::Huge),
    ([Random, Random, Random, Random, Random], Split::Many),
    ([Falling, LowButLast, Snake(true), Hub, Falling], Split::Huge),
    ([CppTable, Alternating, Checkered, Caterpillar, Random], Split::Huge),
    ([PythonDict, ThueMorse, Random, Broom, Random], Split::Huge),
    ([NearHigh, Few, Rising, High, High], Split::Tall),
    ([Alternating, Cycle, Falling, Low, Low], Split::Uneven),
    ([PythonSet, Sparse, NearHigh, Middle, Random], Split::Huge),
    ([Middle, Falling, Low, Spider, Random], Split::Wide),
    ([Peak, Peak, Alternating, Low, Rising], Split::Tall),
    ([Few, Middle, Few, Broom, Alternating], Split::Huge),
    ([Around(31), Bounds, Bounds, NearHigh, Random], Split::Huge),
    ([Around(53), Random, Middle, Caterpillar, Random], Split::Huge),
    ([Bounds, Low, Peak, High, Random], Split::Many),
    ([Cycle, Rising, Cycle, Middle, Random], Split::Huge),
];

impl Recipe {
    pub fn new(seed: u64, size: Size) -> Self {
        Self { seed, size, most: None, theme: None, changes: Vec::new() }
    }

    /// The first themes are the table's rows. In the later ones, each slot has a row of its own.
    pub(super) fn row(&self, slot: usize) -> Option<usize> {
        let changed = self.changes.iter().rfind(|(changed, _)| *changed == slot);
        let theme = changed.map(|&(_, theme)| theme).or(self.theme)?;
        let rows = THEMES.len() as u64;
        Some(if theme < rows { theme } else { seed_of(theme, slot as u64) % rows } as usize)
    }

    pub(super) fn pattern(&self, slot: usize, kind: Kind) -> Option<Pattern> {
        self.row(slot).map(|row| THEMES[row].0[kind as usize])
    }

    pub(super) fn split(&self, slot: usize) -> Option<Split> {
        self.row(slot).map(|row| THEMES[row].1)
    }

    pub(super) fn any_tree(random: &mut random::Random) -> Pattern {
        random.pick(&THEMES).0[Kind::Parent as usize]
    }

    pub fn resized(&self, size: usize) -> Self {
        Self { size: Size::UpTo(size), ..self.clone() }
    }
}

impl Declaration {
    /// Input number `index` of a search, with sizes at most `most` above their least.
    pub fn recipe(&self, seed: u64, index: u64, most: Option<usize>) -> Recipe {
        let largest = self.largest_size().unwrap_or(2).min(most.unwrap_or(usize::MAX)).max(2);
        let (seed, mut random) = (seed_of(seed, index), random::Random::new(index));
        let theme =
            |turn: u64| Some(if turn < THEMES.len() as u64 { turn } else { seed | 1 << 32 });
        // Above any size s with odds of 1 in (s / 4)², which keeps grids cheap on average.
        let small = ((16 << 20) / (1 + random.below(1 << 20))).isqrt().min(1 + index as usize / 4);
        let (size, theme) = match Self::large_turn(index) {
            Some(turn) => (largest, theme(turn)),
            // A brute force shows itself here, at a small part of what the largest would cost.
            None if index == 21 => ((largest / 16).max(8), theme(0)),
            None if index % 32 == 29 && (index < 2048 || index % 1024 == 29) => {
                // Between 16 and 4,096 values or so, however many lists deep they are.
                let bits = 4 + (index / 32 % 9) as u32;
                (
                    (1 << bits.div_ceil(self.hints.depth.max(1))).max(8),
                    theme(index + 99).filter(|_| random.one_in(2)),
                )
            }
            None if index % 8 == 7 && (index < 512 || index % 32 == 7) => {
                (small.max(4), theme(index / 8))
            }
            None => (small, None),
        };
        Recipe {
            most,
            theme,
            ..Recipe::new(
                seed,
                Size::UpTo(size.min(largest.max(8)).min(most.unwrap_or(usize::MAX))),
            )
        }
    }

    /// Which of a search's largest inputs an index is. They come ever more rarely, so that a fast
    /// solution gets many, and a slow one still has time for small inputs.
    pub fn large_turn(index: u64) -> Option<u64> {
        let index_of = |turn: u64| 32 + 2 * turn + turn.pow(3) / 16;
        let guess = (16.0 * index.checked_sub(32)? as f64).cbrt().min(2e6) as u64;
        (guess.saturating_sub(4)..=guess + 1).find(|&turn| index_of(turn) == index)
    }

    /// A recipe with the pattern of one or two parts changed.
    pub fn varied(&self, recipe: &Recipe, seed: u64) -> Recipe {
        let (mut random, mut recipe) = (random::Random::new(seed), recipe.clone());
        recipe.theme.get_or_insert(0);
        let slots = (0..self.slots.len()).filter(|&slot| self.hints.of[slot].varies);
        let slots: Vec<usize> = slots.collect();
        for _ in (0..=random.below(2)).filter(|_| !slots.is_empty()) {
            recipe.changes.push((random.pick(&slots), random.below(THEMES.len()) as u64));
        }
        recipe.resized(self.largest_size().unwrap_or(2).min(recipe.most.unwrap_or(usize::MAX)))
    }
}
