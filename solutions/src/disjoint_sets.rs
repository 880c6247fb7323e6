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

    /// A set for each tree, given every member's parent. A root is its own.
    pub fn from_forest(mut parent: Vec<u32>) -> Self {
        // One pass in order flattens most trees, far more cheaply than searches at random would.
        for member in 0..parent.len() {
            parent[member] = (0..4).fold(member as u32, |at, _| parent[at as usize]);
        }
        Self { rank: vec![0; parent.len()], parent }
    }

    /// Merges the sets of two members, and tells whether they were apart.
    ///
    /// # Panics
    /// If a member is not below the count.
    #[inline]
    pub fn join(&mut self, first: u32, second: u32) -> bool {
        let (first, second) = (self.root(first), self.root(second));
        // Joining a set to itself changes nothing, so there is no branch to mispredict.
        let (were_apart, first_is_lower) = (first != second, self.rank[first] < self.rank[second]);
        let small = std::hint::select_unpredictable(first_is_lower, first, second);
        let large = first ^ second ^ small;
        self.parent[small] = large as u32;
        self.rank[large] = self.rank[large].max(self.rank[small] + u8::from(were_apart));
        were_apart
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
