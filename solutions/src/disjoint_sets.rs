//! Union-find, by rank and with path halving: amortised O(α(n)) for each operation.

/// A partition of `0..count`.
pub struct DisjointSets {
    parent: Vec<u32>,
    rank: Vec<u8>,
}

impl DisjointSets {
    /// `count` sets of one member each.
    pub fn new(count: u32) -> Self {
        Self { parent: (0..count).collect(), rank: vec![0; count as usize] }
    }

    /// Merges the sets of two members, and tells whether they were apart.
    ///
    /// # Panics
    /// If a member is not below the count.
    #[inline]
    pub fn join(&mut self, first: u32, second: u32) -> bool {
        let (first, second) = (self.root(first), self.root(second));
        if first == second {
            return false;
        }
        let (small, large) =
            if self.rank[first] < self.rank[second] { (first, second) } else { (second, first) };
        self.parent[small] = large as u32;
        self.rank[large] = self.rank[large].max(self.rank[small] + 1);
        true
    }

    #[inline]
    fn root(&mut self, member: u32) -> usize {
        // Most members are this near their root, and two blind steps beat a mispredicted branch.
        let mut at = self.parent[self.parent[member as usize] as usize] as usize;
        while self.parent[at] as usize != at {
            self.parent[at] = self.parent[self.parent[at] as usize];
            at = self.parent[at] as usize;
        }
        self.parent[member as usize] = at as u32;
        at
    }
}
