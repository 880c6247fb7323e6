//! Kruskal on the cells, with a counting sort and most useless steps thrown out beforehand.
//!
//! Climbs are below 10000, so counting sorts them in linear time. And the steepest step around a
//! 2 x 2 square closes a cycle of gentler ones, so no minimum spanning tree needs it: on random
//! land that rules out about three in four of the steps that union-find would reject.
//!
//! Takes any rectangle. O(cells + H) time and space, where H is the steepest climb.

use crate::disjoint_sets::DisjointSets;
use crate::grid::Shape;

/// # Panics
/// If two neighbours differ by 65535 or more.
pub fn solution(land: &[Vec<i32>], height: i32) -> i64 {
    let shape = Shape::of(land);
    let mut steps = Steps::of(land, shape);
    steps.drop_steepest_of_each_square(shape);

    let mut connected = DisjointSets::new(steps.right.len() as u32);
    let (order, ends) = steps.by_climb();
    let (mut total, mut start) = (0, 0);
    for (climb, &end) in (0..).zip(&ends) {
        let joins = order[start..end as usize].iter().filter(|&&step| {
            let cell = step >> 1;
            connected.join(cell, cell + if step & 1 == 0 { 1 } else { shape.columns as u32 })
        });
        total += joins.count() as i64 * i64::from(if climb > height { climb } else { 0 });
        start = end as usize;
    }
    total
}

/// In place of a climb, for a step that leaves the land or has been ruled out.
const NO_STEP: u16 = u16::MAX;

/// The climb from each cell, in reading order, to two of its neighbours.
struct Steps {
    right: Vec<u16>,
    down: Vec<u16>,
    steepest: u32,
}

impl Steps {
    fn of(land: &[Vec<i32>], shape: Shape) -> Self {
        let cells = shape.rows * shape.columns;
        let (mut right, mut down) = (vec![NO_STEP; cells], vec![NO_STEP; cells]);
        let mut steepest = 0;
        let mut measure = |climbs: &mut [u16], from: &[i32], to: &[i32]| {
            for ((climb, from), to) in climbs.iter_mut().zip(from).zip(to) {
                steepest = steepest.max(from.abs_diff(*to));
                *climb = from.abs_diff(*to) as u16;
            }
        };
        for (index, row) in land.iter().enumerate() {
            let start = index * shape.columns;
            measure(&mut right[start..], row, row.get(1..).unwrap_or_default());
            measure(&mut down[start..], row, land.get(index + 1).map_or(&[], Vec::as_slice));
        }
        assert!(steepest < u32::from(NO_STEP), "neighbours must differ by less than 65535");
        Self { right, down, steepest }
    }

    /// Ties go to the step that is later in one fixed order (all rightward steps, then all
    /// downward ones), so two squares never each rely on the step that the other drops.
    fn drop_steepest_of_each_square(&mut self, shape: Shape) {
        if shape.rows < 2 || shape.columns < 2 {
            return;
        }
        let squares = self.right.len() - shape.columns - 1;
        // Squares that wrap around the edge have NO_STEP on top and below, and so drop nothing.
        let offsets = [0, shape.columns, 0, 1];
        let [top, bottom] = [0, 1].map(|side| &self.right[offsets[side]..][..squares]);
        let [left, right] = [2, 3].map(|side| &self.down[offsets[side]..][..squares]);
        let steepest_side: Vec<u8> = (top.iter().zip(bottom).zip(left.iter().zip(right)))
            .map(|((top, bottom), (left, right))| match left.max(right) >= top.max(bottom) {
                true => 2 + u8::from(right >= left),
                false => u8::from(bottom >= top),
            })
            .collect();
        for (side, offset) in (0..).zip(offsets) {
            let climbs = if side < 2 { &mut self.right } else { &mut self.down };
            for (climb, &steepest) in climbs[offset..].iter_mut().zip(&steepest_side) {
                *climb = if steepest == side { NO_STEP } else { *climb };
            }
        }
    }

    /// The steps from gentlest to steepest, each as `2 * cell + is_down`, and where the run of
    /// each climb ends.
    fn by_climb(&self) -> (Vec<u32>, Vec<u32>) {
        // Steps that are ruled out share one slot past the end, which spares an unpredictable branch.
        let spare = self.steepest as usize + 1;
        let bucket = |climb: u16| usize::from(climb).min(spare);
        let mut next = vec![0u32; spare + 1];
        self.right.iter().chain(&self.down).for_each(|&climb| next[bucket(climb)] += 1);
        next.iter_mut().fold(0, |start, slot| start + std::mem::replace(slot, start));

        let mut order = vec![0; next[spare] as usize + 1];
        for (cell, (&right, &down)) in (0..).zip(self.right.iter().zip(&self.down)) {
            for (step, climb) in [(2 * cell, right), (2 * cell + 1, down)] {
                let slot = &mut next[bucket(climb)];
                order[*slot as usize] = step;
                *slot += u32::from(climb != NO_STEP);
            }
        }
        (order, next)
    }
}
