//! The complete searches that need no SAT solver.

mod backtrack;
mod branch;
mod clue_bounds;
mod guards;
mod permutations;

pub(crate) use backtrack::Backtracker;
pub(crate) use branch::Brancher;
pub(crate) use permutations::Orderings;
