//! The engines that need no SAT solver.

mod backtrack;
mod branch;
mod clue_bounds;
pub(crate) mod deduce;
pub(crate) mod flow;
mod gaps;
pub(crate) mod greedy;
mod guards;
mod long_trade;
mod merge;
mod mix;
mod permutations;
pub(crate) mod reroute;
mod shortcuts;

pub(crate) use backtrack::Backtracker;
pub(crate) use branch::Brancher;
pub(crate) use merge::Merger;
pub(crate) use mix::Mixer;
pub(crate) use permutations::Orderings;
