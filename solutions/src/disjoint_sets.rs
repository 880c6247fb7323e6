//! Union-find, by size and with path halving: amortised O(α(n)) for each operation.

/// A partition of `0..count`. Each set is a tree, known by its root.
pub struct DisjointSets {
    /// A root is its own parent.
    parent: Vec<usize>,
    /// Of each root's set.
    size: Vec<usize>,
}

impl DisjointSets {
    /// `count` sets of one member each.
    pub fn new(count: usize) -> Self {
        Self { parent: (0..count).collect(), size: vec![1; count] }
    }

    /// Merges the sets of two members, and tells whether they were apart.
    ///
    /// # Panics
    /// If a member is not below the count.
    pub fn join(&mut self, first: usize, second: usize) -> bool {
        let (mut small, mut large) = (self.root(first), self.root(second));
        if small == large {
            return false;
        }
        // Hanging the smaller tree under the larger keeps every tree shallow.
        if self.size[small] > self.size[large] {
            (small, large) = (large, small);
        }
        self.parent[small] = large;
        self.size[large] += self.size[small];
        true
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.parent[member] != member {
            // Skipping to the grandparent halves the path for the next search.
            self.parent[member] = self.parent[self.parent[member]];
            member = self.parent[member];
        }
        member
    }
}
