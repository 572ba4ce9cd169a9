//! The thresholds that shape a CNF. A proof folder records them, so they can be tuned freely.
//!
//! Each only chooses between ways to say the same thing, or leaves out clauses. So a refutation
//! holds whatever values its folder names.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choices {
    /// Up to this many literals, "exactly one" is said without helper variables.
    pub few_for_one: usize,
    /// The same for "exactly two".
    pub few_for_two: usize,
    /// Above this many moves a cell, cells are seldom stranded, so the step encoding has no variables for moves.
    pub crowded: u64,
    /// It has none either if one cell in this many has a clue, since a cell then has few steps to try.
    pub cells_a_clue: usize,
    /// Whether a puzzle's used moves also pass steps on. Folders that do not say were made without that.
    #[serde(default)]
    pub moves_pass_steps: bool,
    /// A cut with more edges than this says only that one is used. To say two takes quadratically many literals.
    pub narrow_cut: usize,
    /// Contraction skips a vertex with more neighbours than this, since each pair of them adds clauses.
    pub most_contracted_neighbours: usize,
    /// It stops after this many pairs, which keeps a large graph's clauses to tens of megabytes.
    pub most_contracted_pairs: usize,
}

/// The best values that are known.
impl Default for Choices {
    fn default() -> Self {
        Self { moves_pass_steps: true, ..Self::OF_VERSION_1 }
    }
}

impl Choices {
    /// Proof folders of version 1 record no choices, and were all made with these.
    pub const OF_VERSION_1: Self = Self {
        few_for_one: 5,
        few_for_two: 9,
        crowded: 16,
        cells_a_clue: 4,
        moves_pass_steps: false,
        narrow_cut: 12,
        most_contracted_neighbours: 16,
        most_contracted_pairs: 200_000,
    };

    /// Whether encoding with these values terminates, and stays near its estimated size.
    pub fn are_sane(&self) -> bool {
        (2..=16).contains(&self.few_for_one)
            && (2..=32).contains(&self.few_for_two)
            && self.cells_a_clue <= 1000
            && self.narrow_cut <= 64
            && self.most_contracted_neighbours <= 64
            && self.most_contracted_pairs <= 2_000_000
    }
}
