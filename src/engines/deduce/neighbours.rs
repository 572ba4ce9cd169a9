//! The easy rules for numbers: one beside a placed number has only one free cell that is a move from
//! its placed neighbours, or is the only one that a link can lead to.

use itertools::Itertools;

use super::{Board, Deduction};
use crate::{
    problem::Vertex,
    runtime::{Budget, Result},
};

#[derive(Clone)]
pub(crate) struct Neighbours<'s> {
    board: &'s Board,
    /// By step.
    cells: Vec<Option<Vertex>>,
    /// By cell.
    is_taken: Vec<bool>,
    missing: usize,
}

impl<'s> Neighbours<'s> {
    pub fn new(board: &'s Board) -> Self {
        Self { board, cells: vec![None; board.steps], is_taken: vec![false; board.onward.len()], missing: board.steps }
    }

    pub(super) fn cell_of(&self, step: usize) -> Option<Vertex> {
        self.cells[step]
    }

    pub(super) fn is_free(&self, cell: Vertex) -> bool {
        !self.is_taken[cell as usize]
    }

    pub(super) fn place(&mut self, cell: Vertex, step: usize) {
        self.missing -= usize::from(self.cells[step].replace(cell).is_none());
        self.is_taken[cell as usize] = true;
    }

    /// The one free cell that is a move from the placed neighbours of a step.
    pub(super) fn only_cell(&self, step: usize) -> Option<Vertex> {
        let board = self.board;
        let [before, after] = [board.before(step), board.after(step)].map(|step| self.cells[step?]);
        let around = before.map(|cell| board.onward.of(cell)).or_else(|| Some(board.back().of(after?)))?;
        let fits = |&cell: &Vertex| self.is_free(cell) && after.is_none_or(|after| board.onward.joins(cell, after));
        around.iter().copied().filter(fits).exactly_one().ok()
    }

    /// A free cell that is linked to a placed neighbour of the step, whose other side is settled. With it
    /// comes that neighbour.
    pub(super) fn linked_cell(&self, step: usize) -> Option<(Vertex, usize)> {
        self.board.links.as_ref()?;
        [Board::before, Board::after].into_iter().find_map(|next| {
            let neighbour = next(self.board, step)?;
            let &cell = self.board.linked(self.cells[neighbour]?).iter().find(|&&cell| self.is_free(cell))?;
            next(self.board, neighbour).is_none_or(|beyond| self.cells[beyond].is_some()).then_some((cell, neighbour))
        })
    }
}

impl Deduction for Neighbours<'_> {
    fn show(&mut self, step: usize) {
        self.place(self.board.tour[step], step);
    }

    fn solves(&mut self, budget: &Budget) -> Result<bool> {
        loop {
            budget.check()?;
            let (missing, steps) = (self.missing, 0..self.board.steps);
            for step in steps.clone().chain(steps.rev()) {
                if self.cells[step].is_none()
                    && let Some(cell) = self.only_cell(step).or_else(|| Some(self.linked_cell(step)?.0))
                {
                    self.place(cell, step);
                }
            }
            if self.missing == 0 || self.missing == missing {
                return Ok(self.missing == 0);
            }
        }
    }
}
