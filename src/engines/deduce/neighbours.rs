//! The easy rule for numbers: one beside a placed number has only one free cell that is a move from
//! its placed neighbours.

use itertools::Itertools;

use super::{Deduction, Solution};
use crate::runtime::{Budget, Result};

#[derive(Clone)]
pub(crate) struct Neighbours<'s> {
    solution: &'s Solution,
    /// By step.
    is_placed: Vec<bool>,
    /// By cell.
    is_taken: Vec<bool>,
    missing: usize,
}

impl<'s> Neighbours<'s> {
    pub fn new(solution: &'s Solution) -> Self {
        let missing = solution.cells.len();
        Self { solution, is_placed: vec![false; missing], is_taken: vec![false; solution.onward.len()], missing }
    }

    /// The one cell can only be the solution's.
    fn has_one_cell(&self, step: usize) -> bool {
        let Solution { cells, onward, .. } = self.solution;
        let placed = |step: usize| cells.get(step).copied().filter(|_| self.is_placed[step]);
        let (before, after) = (step.checked_sub(1).and_then(placed), placed(step + 1));
        let around = before.map(|cell| onward.of(cell)).or_else(|| Some(self.solution.back().of(after?)));
        let fits = |&&cell: &&_| !self.is_taken[cell as usize] && after.is_none_or(|after| onward.joins(cell, after));
        around.is_some_and(|around| around.iter().filter(fits).exactly_one().is_ok())
    }
}

impl Deduction for Neighbours<'_> {
    fn show(&mut self, step: usize) {
        self.missing -= usize::from(!std::mem::replace(&mut self.is_placed[step], true));
        self.is_taken[self.solution.cells[step] as usize] = true;
    }

    fn solves(&mut self, budget: &Budget) -> Result<bool> {
        loop {
            budget.check()?;
            let (missing, steps) = (self.missing, 0..self.is_placed.len());
            for step in steps.clone().chain(steps.rev()) {
                if !self.is_placed[step] && self.has_one_cell(step) {
                    self.show(step);
                }
            }
            if self.missing == 0 || self.missing == missing {
                return Ok(self.missing == 0);
            }
        }
    }
}
