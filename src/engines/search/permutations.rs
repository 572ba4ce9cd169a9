//! The `permutations` engine: try every ordering of the cells. It is the plainest reference.
//!
//! The checker judges each ordering, so this engine takes every constraint. Where cells are optional,
//! a tour is the beginning of the one ordering that has the other cells after it in their own order.

use itertools::Itertools;

use crate::{
    check,
    problem::{Problem, Site},
    runtime::{Budget, Error, Limit, Result},
};

const MOST_CELLS: usize = 12;

pub(crate) struct Orderings {
    problem: Problem,
    sites: Vec<Site>,
    is_move: Vec<Vec<bool>>,
    /// The ordering to try next, as indices of the sites. It is empty after the last.
    order: Vec<usize>,
    /// How many of its cells to try next.
    length: usize,
}

impl Orderings {
    pub fn new(problem: &Problem) -> Result<Self> {
        let cells = problem.cell_count();
        if cells > MOST_CELLS {
            let detail =
                format!("the permutations engine takes up to {MOST_CELLS} cells, and this problem has {cells}");
            return Err(Error::gave_up(Limit::Size, detail));
        }
        let sites = problem.sites().collect_vec();
        let is_move = sites.iter().map(|&from| sites.iter().map(|&to| problem.is_move(from, to)).collect()).collect();
        let length = if problem.has_optional_cells() { 1 } else { cells };
        Ok(Self { problem: problem.clone(), sites, is_move, order: (0..cells).collect(), length })
    }

    /// The next tour, or `None` when there are no more. Each comes in one numbering only.
    pub fn next_tour(&mut self, budget: &Budget) -> Result<Option<Vec<Site>>> {
        let mut turn = 0;
        while !self.order.is_empty() {
            turn += 1;
            budget.poll(turn)?;
            let tour = self.as_tour();
            if self.length < self.order.len() {
                self.length += 1;
            } else if !next_permutation(&mut self.order) {
                self.order.clear();
            } else if self.problem.has_optional_cells() {
                self.length =
                    self.order.windows(2).rposition(|pair| pair[0] > pair[1]).map_or(1, |descent| descent + 1);
            }
            if tour.is_some() {
                return Ok(tour);
            }
        }
        Ok(None)
    }

    #[inline]
    fn as_tour(&self) -> Option<Vec<Site>> {
        // The end of the ordering changes most often, so a fault shows soonest there.
        let order = &self.order[..self.length];
        let is_path = order.windows(2).rev().all(|pair| self.is_move[pair[0]][pair[1]]);
        let tour = is_path.then(|| order.iter().map(|&index| self.sites[index]).collect_vec())?;
        (check::tour(&self.problem, &tour).is_ok() && self.problem.normal_numbering(&tour) == tour).then_some(tour)
    }
}

/// Steps to the next ordering in dictionary order, in place: 12 cells have 479 million.
fn next_permutation(order: &mut [usize]) -> bool {
    let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = order.iter().rposition(|&index| index > order[pivot]).unwrap_or(pivot);
    order.swap(pivot, larger);
    order[pivot + 1..].reverse();
    true
}
