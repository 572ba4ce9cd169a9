//! The `merge` engine: cover the cells by cycles, merge them, and repair what is stuck by SAT.
//!
//! A cover is quick to find, and nearly all its cycles merge by trading a few links. Whatever keeps one
//! stuck is mostly local, so SAT need only solve a small `window` around it.

use fastrand::Rng;

use super::{
    merger::Merger,
    two_factor,
    wander::wander,
    window::{SolveWindow, Window},
};
use crate::{
    constraints::{Circuit, Cover},
    runtime::{Budget, Result},
};

/// The vertices in the first window around a stuck cycle.
const FIRST_WINDOW: usize = 32;

/// Fewer tries at wandering than this would be wasted, so a large cover goes straight to its windows.
const FEWEST_TRIES: usize = 100;

/// How long the cover may wander, and how many vertices the windows that fail may add up to.
#[derive(Clone, Copy)]
pub(crate) enum Patience {
    /// Enough for the odd failure on a board where most windows succeed.
    Brief,
    /// Twice the whole. Past that, solving the whole is cheaper.
    Full,
}

impl Patience {
    /// How many tries in a row may fail to lower the number of cycles. Each takes a pass over the whole cover.
    fn tries_to_wander(self, circuit: &Circuit) -> usize {
        let (most_tries, vertices_passed) = match self {
            Self::Brief => (300, 500_000),
            Self::Full => (4000, 10_000_000),
        };
        (vertices_passed / circuit.len()).min(most_tries).min(circuit.moves.arc_count() * 2)
    }
}

/// Improves `cover` as far as it can. True if it ends as a single cycle.
pub(crate) fn into_one_cycle(
    circuit: &Circuit,
    cover: &mut Cover,
    patience: Patience,
    seed: u64,
    solve: SolveWindow,
    budget: &Budget,
) -> Result<bool> {
    let mut random = Rng::with_seed(seed);
    if !two_factor::complete(circuit, cover, budget)? {
        return Ok(false);
    }
    let mut merger = Merger::new(circuit, std::mem::replace(cover, Cover::empty(0)));
    budget.monitor.add("cycles in the cover", merger.cycle_count());
    merger.merge_all(budget)?;
    for member in merger.short_cycles() {
        budget.check()?;
        if merger.is_short(member) {
            merger.try_long_trades(member);
        }
    }
    budget.monitor.add("stuck cycles", merger.cycle_count() - 1);
    let tries = patience.tries_to_wander(circuit);
    if merger.cycle_count() > 1 && tries >= FEWEST_TRIES {
        merger = Merger::new(circuit, wander(circuit, merger.cover, tries, &mut random, budget)?);
    }
    let stuck = merger.cycle_count() - 1;

    // A failed window proves nothing, so the next is wider and lies elsewhere on the cycle.
    let (mut size, mut is_selective) = (FIRST_WINDOW, true);
    let mut patience = match patience {
        Patience::Brief => 8 * FIRST_WINDOW + circuit.len() / 32,
        Patience::Full => 2 * circuit.len(),
    };
    while merger.cycle_count() > 1 && size <= patience.min(circuit.len() / 2) {
        for member in merger.short_cycles() {
            if size <= patience && merger.is_short(member) {
                let window = Window::around(&merger, member, size, is_selective, &mut random);
                if !window.map_or(Ok(false), |window| window.rewire(&mut merger, solve, budget))? {
                    patience -= size;
                }
            }
            budget.monitor.set_progress(
                "merging cycles",
                (stuck + 1 - merger.cycle_count()) as u64,
                Some(stuck as u64),
            );
        }
        merger.merge_all(budget)?;
        (size, is_selective) = (size + size / 2, !is_selective);
    }
    let is_whole = merger.cycle_count() == 1;
    *cover = merger.cover;
    Ok(is_whole)
}
