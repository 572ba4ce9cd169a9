//! Heuristics and local search. They prove nothing when they fail.

pub(crate) mod detours;
mod gaps;
pub(crate) mod greedy;
mod mix;
pub(crate) mod reroute;
pub(crate) mod short_way;

pub(crate) use mix::Mixer;
