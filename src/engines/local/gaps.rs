//! Gap repair, the constructive side of the theorems of Ore and of Bondy and Chvátal.
//!
//! Take the cells in any order, and call two neighbours in it that are no move apart a gap. For a
//! gap a, b, find neighbours c, d with moves from a to c and from b to d. Reversing the stretch
//! from b to c closes the gap and opens none. If a and b together have as many moves as there are
//! cells, such a pair exists, and on a dense graph it is a step or two away.

use itertools::Itertools;

use crate::{
    problem::{Problem, Site},
    runtime::{Budget, Result},
};

/// Stands before and after an open tour, and is a move from every cell.
const ANYWHERE: Site = Site::MAX;
/// A gap that cannot be closed waits, since closing others may help it. But each costs a whole scan, and
/// many mean that the graph is not dense enough.
const MOST_WAITING: usize = 32;

/// Turns an order that meets the pins into a tour, unless some gap cannot be closed.
pub(super) fn repair(problem: &Problem, mut order: Vec<Site>, budget: &Budget) -> Result<Option<Vec<Site>>> {
    if problem.is_closed() && order.len() < 3 {
        return Ok(None);
    }
    let lead = usize::from(!problem.is_closed());
    order.push(if problem.is_closed() { order[0] } else { ANYWHERE });
    order.splice(..0, (0..lead).map(|_| ANYWHERE));
    let pinned = problem.pins().iter().map(|pin| pin.step + lead);
    let anchors = [0].into_iter().chain(pinned).chain([order.len() - 1]);
    for (first, last) in anchors.tuple_windows() {
        if !close_gaps(problem, &mut order[first..=last], budget)? {
            return Ok(None);
        }
    }
    order.pop();
    order.drain(..lead);
    Ok(Some(order))
}

/// Closes the gaps of a stretch whose first and last cells stay in place.
fn close_gaps(problem: &Problem, order: &mut [Site], budget: &Budget) -> Result<bool> {
    let joins = |a, b| a == ANYWHERE || b == ANYWHERE || problem.is_move(a, b);
    let pairs = order.len() - 1;
    let mut gaps_before = usize::MAX;
    loop {
        let mut gaps = 0;
        for gap in 0..pairs {
            budget.poll(gap)?;
            let (a, b) = (order[gap], order[gap + 1]);
            if joins(a, b) {
                continue;
            }
            budget.check()?;
            let mut nearest_first = (gap + 1..pairs).interleave((0..gap).rev());
            match nearest_first.find(|&other| joins(a, order[other]) && joins(b, order[other + 1])) {
                Some(other) => order[gap.min(other) + 1..=gap.max(other)].reverse(),
                None if gaps == MOST_WAITING => return Ok(false),
                None => gaps += 1,
            }
        }
        if gaps == 0 || gaps >= gaps_before {
            return Ok(gaps == 0);
        }
        gaps_before = gaps;
    }
}
