//! The engines that seek the best tour. Each raises the value of a [`Standing`], tightens its bound, or both.
//!
//! | File | Goal | Gives |
//! |---|---|---|
//! | `sweep` | Any | Tours and bounds, which meet if the board is narrow enough |
//! | `anneal` | Turns and crossings | Tours |
//! | `bounds` | Longest | Weights |
//! | `trim` | Longest | Nearly full tours of a board of any size |
//! | `first`, `detours` | Longest | A first path, and longer ones from it, under any rules |
//! | `regions` | Longest | The optimum on up to 64 cells, above all if uncrossed |
//! | `paths` | Longest | The optimum of a small problem, under any rules |
//!
//! An effort is in nominal nanoseconds: each engine counts its own work, at a fixed rate.

pub(crate) mod anneal;
pub(crate) mod bounds;
pub(crate) mod detours;
pub(crate) mod first;
mod pairs;
mod paths;
mod regions;
mod standing;
pub(crate) mod sweep;
pub(crate) mod trim;

pub(crate) use pairs::Pairs;
pub(crate) use paths::Paths;
pub(crate) use regions::Regions;
pub(crate) use standing::Standing;
