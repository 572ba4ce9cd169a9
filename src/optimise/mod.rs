//! The engines that seek the best tour. Each raises the value of a [`Standing`], tightens its bound, or both.
//!
//! | File | Goal | Gives |
//! |---|---|---|
//! | `sweep` | Any | Tours and bounds, which meet if the board is narrow enough |
//! | `anneal` | Turns and crossings | Tours |
//! | `bounds` | Longest | Weights |
//! | `trim` | Longest | Nearly full tours of a board of any size |
//! | `first`, `detours` | Longest | A first path, and longer ones from it, under any rules |
//! | `uncrossed` | Longest | The optimum without crossings, on a `bitboard` |
//! | `paths` | Longest | The optimum of a small problem, under any rules |
//!
//! An effort is in nominal nanoseconds: each engine counts its own work, at a fixed rate.

pub(crate) mod anneal;
mod bitboard;
pub(crate) mod bounds;
pub(crate) mod detours;
pub(crate) mod first;
mod pairs;
mod paths;
mod standing;
pub(crate) mod sweep;
pub(crate) mod trim;
mod uncrossed;

use std::sync::Arc;

pub(crate) use pairs::Pairs;
use paths::Paths;
pub(crate) use standing::Standing;
use uncrossed::Uncrossed;

use crate::problem::{Budget, Result};

/// A search through every path that could beat the best so far.
pub(crate) trait PathSearch {
    /// Goes on where it stopped. Once it has tried everything, the standing is settled.
    fn run(&mut self, standing: &mut Standing, effort: u64, budget: &Budget) -> Result<()>;

    /// Whether it is likely to finish before the sweep does.
    fn outruns_the_sweep(&self) -> bool;
}

/// The quickest search that suits the problem.
pub(crate) fn path_search(pairs: Arc<Pairs>, budget: &Budget) -> Result<Box<dyn PathSearch>> {
    if let Some(search) = Uncrossed::<u64>::new(&pairs, budget)? {
        return Ok(Box::new(search));
    }
    if let Some(search) = Uncrossed::<u128>::new(&pairs, budget)? {
        return Ok(Box::new(search));
    }
    Ok(Box::new(Paths::new(pairs, budget)?))
}
