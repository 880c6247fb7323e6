//! Stable sorts that share one copy of the algorithm. The standard library compiles its own anew at
//! each call, for a tenth of a second of the first build, which only a hot path is worth.

use std::cmp::Ordering;

pub trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Each key is worked out once.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        make_swaps(self, &swaps);
    }

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        make_swaps(self, &swaps(self.len(), &|a, b| keys[a].cmp(&keys[b])));
    }
}

/// For each place in turn, the place to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An earlier swap has moved the item on.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

fn make_swaps<T>(items: &mut [T], swaps: &[usize]) {
    for (place, &source) in swaps.iter().enumerate() {
        items.swap(place, source);
    }
}

#[test]
fn it_sorts_as_the_standard_library_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in 0..200 {
        let mut items: Vec<(u8, usize)> = (0..count).map(|at| (random.u8(..20), at)).collect();
        let (mut by_key, mut by_comparison) = (items.clone(), items.clone());
        items.sort_by_key(|item| item.0);
        by_key.order_by_key(|item| item.0);
        by_comparison.order_by(|a, b| a.0.cmp(&b.0));
        assert_eq!([&by_key, &by_comparison], [&items; 2]);
    }
}
