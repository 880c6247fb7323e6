//! Random numbers that a seed fixes on every machine: PCG, and integer arithmetic only.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct Random(Pcg64Mcg);

/// The seed of one of many streams that descend from `seed`.
pub fn seed_of(seed: u64, index: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed)
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// One of `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// Both ends are included.
    pub fn between(&mut self, low: i128, high: i128) -> i128 {
        let count = (high - low + 1) as u128;
        if count < 1 << 32 {
            return low + self.below(count as usize) as i128;
        }
        let wide = u128::from(self.0.next_u64()) << 64 | u128::from(self.0.next_u64());
        low + (wide % count) as i128
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// How the values of one list lean. Evenly spread values almost never repeat, tie or touch a
/// bound, and those are where the bugs are.
#[derive(Clone, Copy)]
pub struct Bias {
    /// Where in the range the values gather, in 256ths. `None` is as near zero as it goes.
    centre: Option<i128>,
    /// How far from there they stray.
    reach: i128,
    /// Of 32 values, how many sit on the centre, and how many on a boundary.
    on_centre: usize,
    on_boundary: usize,
}

impl Bias {
    pub const NONE: Self =
        Self { centre: None, reach: i128::MAX / 4, on_centre: 0, on_boundary: 0 };

    /// The smallest inputs keep to small numbers, which are easier to read.
    pub fn draw(random: &mut Random, size: usize) -> Self {
        if size <= 1 {
            return Self { reach: 3, ..Self::NONE };
        }
        let (anywhere, far, size) = (random.between(0, 256), Self::NONE.reach, size as i128);
        let any_magnitude = 1 << random.below(63);
        Self {
            centre: random.pick(&[None, None, None, Some(0), Some(256), Some(anywhere)]),
            reach: random.pick(&[1, 2, size, 10 * size, any_magnitude, far, far, far]),
            on_centre: random.pick(&[0, 0, 0, 0, 16, 22, 26, 29]),
            on_boundary: random.pick(&[0, 0, 2, 8]),
        }
    }

    pub fn value(self, random: &mut Random, low: i128, high: i128) -> i128 {
        let centre = match self.centre {
            None => 0.clamp(low, high),
            Some(part) => {
                low + ((high - low) >> 8) * part + ((((high - low) & 255) * part + 128) >> 8)
            }
        };
        match random.below(32) {
            roll if roll < self.on_centre => centre,
            roll if roll < self.on_centre + self.on_boundary => {
                random.pick(&[low, low, low + 1, high, high, high - 1, 0, -1]).clamp(low, high)
            }
            _ => random.between(low.max(centre - self.reach), high.min(centre + self.reach)),
        }
    }
}
