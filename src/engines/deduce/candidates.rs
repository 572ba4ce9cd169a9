//! The medium rules for numbers: a cell can hold k only if cells a move away can hold k − 1 and k + 1, and
//! a number with one cell, or a cell with one number, is placed. A cell that is linked to it must be able to
//! hold one of those two.
//!
//! A cell's candidates are a row of bits, one for each step. The first rule then takes the union of the
//! neighbours' rows and shifts it by one, which treats 64 steps at once on any graph.

use std::{collections::VecDeque, iter::successors};

use itertools::Itertools;

use super::{Board, Deduction};
use crate::{
    problem::Vertex,
    runtime::{Budget, Result},
};

pub(super) const BITS: usize = u64::BITS as usize;

#[derive(Clone)]
pub(crate) struct Candidates<'s> {
    pub(super) board: &'s Board,
    /// The words in a row.
    pub(super) words: usize,
    rows: Vec<u64>,
    /// The cells beside one whose row has shrunk.
    pending: VecDeque<Vertex>,
    is_pending: Vec<bool>,
    /// By cell: it has one step, which no other cell has.
    is_placed: Vec<bool>,
    /// By cell: it is known to have one of the steps.
    is_used: Vec<bool>,
    placed_steps: Vec<u64>,
}

impl<'s> Candidates<'s> {
    pub fn new(board: &'s Board, budget: &Budget) -> Result<Self> {
        let (cells, steps) = (board.onward.len(), board.steps);
        let words = steps.div_ceil(BITS);
        // Halving a list of clues holds a copy at each level.
        budget.afford(Self::bytes(cells) * (u64::from(cells.ilog2()) + 3), "the candidates of each cell")?;
        Ok(Self {
            board,
            words,
            rows: (0..words).map(|word| all_steps(steps, word)).collect_vec().repeat(cells),
            pending: (0..cells as Vertex).collect(),
            is_pending: vec![true; cells],
            is_placed: vec![false; cells],
            is_used: vec![board.is_full; cells],
            placed_steps: vec![0; words],
        })
    }

    pub(super) fn bytes(cells: usize) -> u64 {
        cells as u64 * (8 * cells.div_ceil(BITS) as u64 + 8)
    }

    pub(super) fn row(&self, cell: Vertex) -> &[u64] {
        &self.rows[cell as usize * self.words..][..self.words]
    }

    pub(super) fn steps(&self, cell: Vertex) -> impl Iterator<Item = usize> {
        ones(self.row(cell).iter().copied())
    }

    pub(super) fn has(&self, cell: Vertex, step: usize) -> bool {
        self.row(cell)[step / BITS] >> (step % BITS) & 1 == 1
    }

    pub(super) fn is_placed(&self, cell: Vertex) -> bool {
        self.is_placed[cell as usize]
    }

    pub(super) fn open_cells(&self) -> impl Iterator<Item = Vertex> {
        self.is_placed.iter().positions(|is_placed| !is_placed).map(|cell| cell as Vertex)
    }

    /// Keeps of each word of a cell's row what `kept` has for that word. True if the row has shrunk.
    #[inline]
    pub(super) fn keep(&mut self, cell: Vertex, kept: impl Fn(&Self, usize) -> u64) -> bool {
        let mut has_shrunk = false;
        for (word, at) in (cell as usize * self.words..).take(self.words).enumerate() {
            if self.rows[at] != 0 {
                let kept = self.rows[at] & kept(self, word);
                has_shrunk |= std::mem::replace(&mut self.rows[at], kept) != kept;
            }
        }
        if has_shrunk {
            for next in self.board.around(cell) {
                if !std::mem::replace(&mut self.is_pending[next as usize], true) {
                    self.pending.push_back(next);
                }
            }
        }
        has_shrunk
    }

    pub(super) fn put(&mut self, cell: Vertex, step: usize) {
        self.is_used[cell as usize] = true;
        self.keep(cell, |_, word| only(step, word));
    }

    pub(super) fn rule_out(&mut self, cell: Vertex, step: usize) {
        self.keep(cell, |_, word| !only(step, word));
    }

    /// The steps in one word that the cells around this one leave possible.
    #[inline]
    fn supported(&self, cell: Vertex, word: usize) -> u64 {
        let (board, own, last) = (self.board, self.row(cell)[word], self.board.steps - 1);
        let union = |cells: &[Vertex], word: usize| {
            cells.iter().fold(0, |union, &next| union | self.rows[next as usize * self.words + word])
        };
        let is_held = |cells: &[Vertex], step: usize| cells.iter().any(|&other| self.has(other, step));
        // The steps that follow one that these cells can hold, given their union, and those that come before one.
        let following = |cells: &[Vertex], here: u64| {
            let carried = own & 1 == 1
                && if word > 0 { is_held(cells, word * BITS - 1) } else { board.wraps && is_held(cells, last) };
            here << 1 | u64::from(carried)
        };
        let preceding = |cells: &[Vertex], here: u64| {
            let carried = word + 1 < self.words && own >> (BITS - 1) == 1 && is_held(cells, (word + 1) * BITS);
            let wrapped = if board.wraps && is_held(cells, 0) { only(last, word) } else { 0 };
            here >> 1 | u64::from(carried) << (BITS - 1) | wrapped
        };
        let (onward, back) = (board.onward.of(cell), board.back().of(cell));
        let later = union(onward, word);
        let earlier = if board.back.is_some() { union(back, word) } else { later };
        let (first, end) = if board.wraps { (0, 0) } else { (only(0, word), only(last, word)) };
        let by_moves = (following(back, earlier) | first) & (preceding(onward, later) | end);
        board.linked(cell).chunks(1).fold(by_moves, |steps, partner| {
            steps & (following(partner, union(partner, word)) | preceding(partner, union(partner, word)))
        })
    }

    /// Applies the rules until none is left to apply. False at a contradiction.
    pub(super) fn settle(&mut self, budget: &Budget) -> Result<bool> {
        loop {
            budget.check()?;
            let Some(has_shrunk) = self.place_singles() else { return Ok(false) };
            if !has_shrunk && self.pending.is_empty() {
                return Ok(true);
            }
            for turn in 0.. {
                budget.poll(turn)?;
                let Some(cell) = self.pending.pop_front() else { break };
                self.is_pending[cell as usize] = false;
                if self.keep(cell, |this, word| this.supported(cell, word))
                    && self.is_used[cell as usize]
                    && self.row(cell).iter().all(|&word| word == 0)
                {
                    return Ok(false);
                }
            }
        }
    }

    /// Says whether any row has shrunk. `None` at a contradiction.
    fn place_singles(&mut self) -> Option<bool> {
        let (cells, steps) = (self.is_placed.len(), self.board.steps);
        let (mut once, mut twice) = (self.placed_steps.clone(), self.placed_steps.clone());
        for cell in 0..cells as Vertex {
            if self.is_placed[cell as usize] {
                continue;
            }
            if self.is_used[cell as usize]
                && let Ok(step) = self.steps(cell).exactly_one().map_err(drop)
            {
                let bit = only(step, step / BITS);
                if self.placed_steps[step / BITS] & bit != 0 {
                    return None;
                }
                self.placed_steps[step / BITS] |= bit;
                self.is_placed[cell as usize] = true;
            }
            for ((once, twice), row) in once.iter_mut().zip(&mut twice).zip(self.row(cell)) {
                (*once, *twice) = (*once | row, *twice | (*once & row));
            }
        }
        if (0..self.words).any(|word| once[word] != all_steps(steps, word)) {
            return None;
        }
        let mut has_shrunk = false;
        for cell in 0..cells as Vertex {
            if self.is_placed[cell as usize] {
                continue;
            }
            has_shrunk |= match self.row(cell).iter().zip(&twice).map(|(row, twice)| (row & !twice).count_ones()).sum()
            {
                0 => self.keep(cell, |this, word| !this.placed_steps[word]),
                1_u32 => {
                    self.keep(cell, |_, word| !twice[word]) | !std::mem::replace(&mut self.is_used[cell as usize], true)
                }
                _ => return None,
            };
            if self.is_used[cell as usize] {
                self.steps(cell).next()?;
            }
        }
        Some(has_shrunk)
    }

    /// Places a step and takes it from the other cells. Unlike [`put`](Self::put), it leaves nothing to `settle`.
    pub(super) fn place(&mut self, cell: Vertex, step: usize) {
        self.put(cell, step);
        self.is_placed[cell as usize] = true;
        self.placed_steps[step / BITS] |= only(step, step / BITS);
        for other in self.board.onward.vertices() {
            if other != cell && self.has(other, step) {
                self.rule_out(other, step);
            }
        }
    }

    /// Applies the first rule to the free cells, and places nothing.
    pub(super) fn narrow(&mut self, budget: &Budget) -> Result<()> {
        for turn in 0.. {
            budget.poll(turn)?;
            let Some(cell) = self.pending.pop_front() else { break };
            self.is_pending[cell as usize] = false;
            if !self.is_placed[cell as usize] {
                self.keep(cell, |this, word| this.supported(cell, word));
            }
        }
        Ok(())
    }

    /// The steps that some cell can hold, and those that several can.
    fn tally(&self) -> [Vec<u64>; 2] {
        let (mut once, mut twice) = (self.placed_steps.clone(), self.placed_steps.clone());
        for cell in self.open_cells() {
            for ((once, twice), row) in once.iter_mut().zip(&mut twice).zip(self.row(cell)) {
                (*once, *twice) = (*once | row, *twice | (*once & row));
            }
        }
        [once, twice]
    }

    /// A step that no cell can hold.
    pub(super) fn homeless_step(&self) -> Option<usize> {
        let [once, _] = self.tally();
        ones((0..self.words).map(|word| !once[word] & all_steps(self.board.steps, word))).next()
    }

    /// The missing steps that only one cell can hold, each with that cell.
    pub(super) fn steps_with_one_cell(&self) -> Vec<(Vertex, usize)> {
        let [_, twice] = self.tally();
        let own = |cell| ones(self.row(cell).iter().zip(&twice).map(|(row, twice)| row & !twice));
        self.open_cells().flat_map(|cell| own(cell).map(move |step| (cell, step))).collect()
    }

    /// The free cells that need a step and can hold only one, each with that step.
    pub(super) fn cells_with_one_step(&self) -> impl Iterator<Item = (Vertex, usize)> {
        let used = self.open_cells().filter(|&cell| self.is_used[cell as usize]);
        used.filter_map(|cell| Some((cell, self.steps(cell).exactly_one().ok()?)))
    }
}

impl Deduction for Candidates<'_> {
    fn show(&mut self, step: usize) {
        self.put(self.board.tour[step], step);
    }

    fn solves(&mut self, budget: &Budget) -> Result<bool> {
        Ok(self.settle(budget)? && self.is_placed.iter().filter(|&&is_placed| is_placed).count() == self.board.steps)
    }
}

/// One word of the row that has only this step.
#[inline]
pub(super) fn only(step: usize, word: usize) -> u64 {
    u64::from(step / BITS == word) << (step % BITS)
}

/// One word of the row that has every step.
fn all_steps(steps: usize, word: usize) -> u64 {
    u64::MAX >> ((word + 1) * BITS).saturating_sub(steps)
}

/// The steps in a row.
pub(super) fn ones(row: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let bits =
        |word: u64| successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1))).take_while(|&rest| rest != 0);
    row.enumerate()
        .flat_map(move |(index, word)| bits(word).map(move |rest| index * BITS + rest.trailing_zeros() as usize))
}
