//! The `permutations` engine: try every ordering of the cells. It is the plainest reference.
//!
//! The checker judges each ordering, so this engine honours every rule.

use itertools::Itertools;

use crate::{
    check,
    problem::{Budget, Error, Limit, Problem, Result, Site},
};

const MOST_CELLS: usize = 12;

/// A tour, or `None` if no ordering is one.
pub(crate) fn solve(problem: &Problem, budget: &Budget) -> Result<Option<Vec<Site>>> {
    let cells = problem.cell_count();
    if cells > MOST_CELLS {
        let detail = format!("the permutations engine takes up to {MOST_CELLS} cells, and this problem has {cells}");
        return Err(Error::gave_up(Limit::Size, detail));
    }
    let sites = problem.sites().collect_vec();
    let is_move =
        sites.iter().map(|&from| sites.iter().map(|&to| problem.is_move(from, to)).collect_vec()).collect_vec();
    let mut order = (0..cells).collect_vec();
    for turn in 0.. {
        budget.poll(turn)?;
        // The end of the ordering changes most often, so a fault shows soonest there.
        if order.windows(2).rev().all(|pair| is_move[pair[0]][pair[1]]) {
            let tour = order.iter().map(|&index| sites[index]).collect_vec();
            if check::tour(problem, &tour).is_ok() {
                return Ok(Some(tour));
            }
        }
        if !next_permutation(&mut order) {
            break;
        }
    }
    Ok(None)
}

/// Steps to the next ordering in dictionary order, in place: 12 cells have 479 million.
fn next_permutation(order: &mut [usize]) -> bool {
    let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = order.iter().rposition(|&index| index > order[pivot]).unwrap_or(pivot);
    order.swap(pivot, larger);
    order[pivot + 1..].reverse();
    true
}
