//! The medium rules for numbers: a cell can hold k only if cells a move away can hold k − 1 and k + 1, and
//! a number with one cell, or a cell with one number, is placed.
//!
//! A cell's candidates are a row of bits, one for each step. The first rule then takes the union of the
//! neighbours' rows and shifts it by one, which treats 64 steps at once on any graph.

use std::{collections::VecDeque, iter::successors};

use itertools::Itertools;

use super::{Deduction, Solution};
use crate::{
    problem::{Adjacency, Vertex},
    runtime::{Attempt, Budget, Result},
};

const BITS: usize = u64::BITS as usize;

#[derive(Clone)]
pub(crate) struct Candidates<'s> {
    solution: &'s Solution,
    /// The words in a row.
    words: usize,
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
    pub fn new(solution: &'s Solution, budget: &Budget) -> Result<Self> {
        let (cells, steps) = (solution.onward.len(), solution.cells.len());
        let words = steps.div_ceil(BITS);
        // Halving a list of clues holds a copy at each level.
        budget.afford(Self::bytes(cells) * (u64::from(cells.ilog2()) + 3), "the candidates of each cell")?;
        Ok(Self {
            solution,
            words,
            rows: (0..words).map(|word| all_steps(steps, word)).collect_vec().repeat(cells),
            pending: (0..cells as Vertex).collect(),
            is_pending: vec![true; cells],
            is_placed: vec![false; cells],
            is_used: vec![solution.is_full; cells],
            placed_steps: vec![0; words],
        })
    }

    fn bytes(cells: usize) -> u64 {
        cells as u64 * (8 * cells.div_ceil(BITS) as u64 + 8)
    }

    fn row(&self, cell: Vertex) -> &[u64] {
        &self.rows[cell as usize * self.words..][..self.words]
    }

    fn steps(&self, cell: Vertex) -> impl Iterator<Item = usize> {
        let bits =
            |word: u64| successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1))).take_while(|&rest| rest != 0);
        let steps = move |(index, &word)| bits(word).map(move |rest| index * BITS + rest.trailing_zeros() as usize);
        self.row(cell).iter().enumerate().flat_map(steps)
    }

    fn has(&self, cell: Vertex, step: usize) -> bool {
        self.row(cell)[step / BITS] >> (step % BITS) & 1 == 1
    }

    fn open_cells(&self) -> impl Iterator<Item = Vertex> {
        self.is_placed.iter().positions(|is_placed| !is_placed).map(|cell| cell as Vertex)
    }

    /// Keeps of each word of a cell's row what `kept` has for that word. True if the row has shrunk.
    #[inline]
    fn keep(&mut self, cell: Vertex, kept: impl Fn(&Self, usize) -> u64) -> bool {
        let mut has_shrunk = false;
        for (word, at) in (cell as usize * self.words..).take(self.words).enumerate() {
            if self.rows[at] != 0 {
                let kept = self.rows[at] & kept(self, word);
                has_shrunk |= std::mem::replace(&mut self.rows[at], kept) != kept;
            }
        }
        if has_shrunk {
            let Solution { onward, back, .. } = self.solution;
            for &next in onward.of(cell).iter().chain(back.as_ref().map_or(&[][..], |back| back.of(cell))) {
                if !std::mem::replace(&mut self.is_pending[next as usize], true) {
                    self.pending.push_back(next);
                }
            }
        }
        has_shrunk
    }

    fn put(&mut self, cell: Vertex, step: usize) {
        self.is_used[cell as usize] = true;
        self.keep(cell, |_, word| only(step, word));
    }

    fn rule_out(&mut self, cell: Vertex, step: usize) {
        self.keep(cell, |_, word| !only(step, word));
    }

    /// The steps in one word that the cells around this one leave possible.
    #[inline]
    fn supported(&self, cell: Vertex, word: usize) -> u64 {
        let (Solution { cells, onward, back, .. }, own) = (self.solution, self.row(cell)[word]);
        let union = |moves: &Adjacency, word: usize| {
            moves.of(cell).iter().fold(0, |union, &next| union | self.rows[next as usize * self.words + word])
        };
        let later = union(onward, word);
        let earlier = back.as_ref().map_or(later, |back| union(back, word));
        let from_below = if word > 0 && own & 1 == 1 { union(self.solution.back(), word - 1) >> (BITS - 1) } else { 0 };
        let from_above =
            if word + 1 < self.words && own >> (BITS - 1) == 1 { union(onward, word + 1) << (BITS - 1) } else { 0 };
        (earlier << 1 | from_below | only(0, word)) & (later >> 1 | from_above | only(cells.len() - 1, word))
    }

    /// Applies the rules until none is left to apply. False at a contradiction.
    fn settle(&mut self, budget: &Budget) -> Result<bool> {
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
        let (cells, steps) = (self.is_placed.len(), self.solution.cells.len());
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

    /// Whether a tour that `obeys` the rules has one of these steps elsewhere than the solution has it, by a search
    /// that applies the rules after each guess. The tour must visit every cell.
    pub fn has_rival(
        mut self,
        steps: &[usize],
        most_guesses: usize,
        obeys: impl Fn(Vec<Vertex>) -> bool,
        budget: &Budget,
    ) -> Result<Attempt<bool>> {
        let (cells, mut waiting) = (&self.solution.cells, Vec::new());
        for &step in steps {
            let mut elsewhere = self.clone();
            elsewhere.rule_out(cells[step], step);
            waiting.push(elsewhere);
            self.show(step);
        }
        for _ in 0..most_guesses {
            let Some(mut case) = waiting.pop() else { return Ok(Attempt::Answered(false)) };
            if !case.settle(budget)? {
                continue;
            }
            if let Some((cell, step)) = case.best_guess() {
                budget.afford(
                    Self::bytes(cells.len()) * (waiting.len() as u64 + 3),
                    "the search for a second solution",
                )?;
                let mut guessed = case.clone();
                guessed.put(cell, step);
                case.rule_out(cell, step);
                waiting.extend([case, guessed]);
            } else if obeys((0..cells.len() as Vertex).sorted_by_key(|&cell| case.steps(cell).next()).collect()) {
                return Ok(Attempt::Answered(true));
            }
        }
        Ok(Attempt::Spent("the search for a second solution reached its work bound".into()))
    }

    /// A way to place the step or the cell that has the fewest. A rival is mostly like the solution, so that
    /// comes first.
    fn best_guess(&self) -> Option<(Vertex, usize)> {
        let cells = &self.solution.cells;
        let mut ways = vec![0; cells.len()];
        let counted = |cell| (self.steps(cell).inspect(|&step| ways[step] += 1).count(), cell);
        let (fewest, cell) = self.open_cells().map(counted).min()?;
        match (0..cells.len()).filter(|&step| (1..=fewest).contains(&ways[step])).min_by_key(|&step| ways[step]) {
            Some(step) => Some((
                self.open_cells().filter(|&cell| self.has(cell, step)).find_or_first(|&cell| cell == cells[step])?,
                step,
            )),
            None => Some((cell, self.steps(cell).find_or_first(|&step| cells[step] == cell)?)),
        }
    }
}

impl Deduction for Candidates<'_> {
    fn show(&mut self, step: usize) {
        self.put(self.solution.cells[step], step);
    }

    fn solves(&mut self, budget: &Budget) -> Result<bool> {
        Ok(self.settle(budget)?
            && self.is_placed.iter().filter(|&&is_placed| is_placed).count() == self.solution.cells.len())
    }
}

/// One word of the row that has only this step.
#[inline]
fn only(step: usize, word: usize) -> u64 {
    u64::from(step / BITS == word) << (step % BITS)
}

/// One word of the row that has every step.
fn all_steps(steps: usize, word: usize) -> u64 {
    u64::MAX >> ((word + 1) * BITS).saturating_sub(steps)
}
