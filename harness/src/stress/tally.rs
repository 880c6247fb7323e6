//! The counts of a search.

use super::slowest::Timings;
use crate::rule::Ruling;

/// What became of the inputs that nobody failed on.
#[derive(Default)]
pub struct Tally {
    pub tried: u64,
    /// Skipped for a condition of the declaration, and why one could not be made at all.
    pub unmet: u64,
    pub unmade: Option<String>,
    /// Skipped because the reference rejected them.
    pub rejected: u64,
    /// Tried without the reference, being too much for it.
    pub uncompared: u64,
    /// With an answer unlike the reference's that may be right too, and the first such ruling.
    pub unjudged: u64,
    pub doubt: Option<Ruling>,
    pub(super) timings: Timings,
}

impl Tally {
    pub(super) fn add(&mut self, other: Self) {
        self.tried += other.tried;
        self.unmet += other.unmet;
        self.rejected += other.rejected;
        self.uncompared += other.uncompared;
        self.unjudged += other.unjudged;
        self.unmade = self.unmade.take().or(other.unmade);
        self.doubt = self.doubt.take().or(other.doubt);
        self.timings.add(other.timings);
    }
}
