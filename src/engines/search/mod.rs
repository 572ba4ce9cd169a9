//! The searches that need no SAT solver. All are complete but `beam` and `symmetric`, which seek magic tours.

mod backtrack;
pub(crate) mod beam;
mod branch;
mod clue_bounds;
mod guards;
mod permutations;
pub(crate) mod symmetric;

pub(crate) use backtrack::Backtracker;
pub(crate) use branch::Brancher;
pub(crate) use permutations::Orderings;
