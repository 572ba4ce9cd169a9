//! The engines that seek the best tour. Each raises the value of an [`Incumbent`], tightens its bound, or both.
//!
//! | File | Goal | Gives |
//! |---|---|---|
//! | `sweep` | Longest, turns, crossings | Tours and bounds, which meet if the board is narrow enough |
//! | `anneal` | Any sum but the length | Tours, whose loss it follows on `scales` |
//! | `bounds` | Longest | Weights |
//! | `lengthen` | Longest | Longer paths from a first one, under any constraints |
//! | `uncrossed` | Longest | The optimum without crossings, on a `bitboard` |
//!
//! Branch and cut, in `lp`, serves every goal, but each of these is far quicker on some problems.
//!
//! An effort is in nominal nanoseconds: each engine counts its own work, at a fixed rate.

pub(crate) mod anneal;
mod bitboard;
pub(crate) mod bounds;
mod incumbent;
pub(crate) mod lengthen;
mod scales;
pub(crate) mod sweep;
mod uncrossed;

pub(crate) use incumbent::{Incumbent, obeying};
pub(crate) use scales::Scales;
use uncrossed::Uncrossed;

use super::search::Backtracker;
use crate::{
    constraints::Pairs,
    runtime::{Budget, Engine, Result},
};

/// A search through every path that could beat the best so far.
pub(crate) trait PathSearch {
    /// Goes on where it stopped. Once it has tried everything, the incumbent is settled.
    fn run(&mut self, incumbent: &mut Incumbent, effort: u64, budget: &Budget) -> Result<()>;

    /// Whether it is likely to finish before the sweep does.
    fn outruns_the_sweep(&self) -> bool;
}

/// The quickest search that suits the problem.
pub(crate) fn path_search(pairs: &Pairs, budget: &Budget) -> Result<Box<dyn PathSearch>> {
    if let Some(search) = Uncrossed::<u64>::new(pairs, budget)? {
        return Ok(Box::new(search));
    }
    if let Some(search) = Uncrossed::<u128>::new(pairs, budget)? {
        return Ok(Box::new(search));
    }
    Ok(Box::new(Backtracker::new(pairs.graph.clone(), 0, budget)?))
}

/// Branch and bound, under any constraints: backtracking passes over each path that cannot become the longest.
impl PathSearch for Backtracker {
    fn run(&mut self, incumbent: &mut Incumbent, effort: u64, budget: &Budget) -> Result<()> {
        const NODES_AT_ONCE: u64 = 16;
        let end = self.time().saturating_add(effort);
        while self.time() < end && !incumbent.is_settled() {
            self.set_shortest(incumbent.length() + 1);
            match self.next_tour(self.nodes() + NODES_AT_ONCE, budget)?.answer() {
                Some(Some(sites)) => incumbent.offer(sites, Engine::Backtrack)?,
                Some(None) => return incumbent.exhausted(Engine::Backtrack),
                None => {}
            }
        }
        Ok(())
    }

    fn outruns_the_sweep(&self) -> bool {
        false
    }
}
