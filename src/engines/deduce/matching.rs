//! Gives each cell a step of its own among its candidates, with no regard to moves.
//!
//! If that cannot be done, some cells have fewer steps between them than they need (Hall's theorem). If it can, a
//! candidate is of use only if it lies on a cycle of exchanges, which is Régin's filter for "all different". SAT takes
//! exponential time to count like this, and a mistyped clue mostly leaves too many cells for too few numbers.

use itertools::Itertools;

use super::candidates::{BITS, Candidates, ones, only};
use crate::{constraints::NONE, problem::Vertex};

#[derive(Clone)]
pub(super) struct Matching {
    /// By step, or [`NONE`].
    cell_of: Vec<Vertex>,
}

/// Cells, and the steps that they can hold, which are one fewer.
pub(super) struct Shortage {
    pub cells: Vec<Vertex>,
    pub steps: Vec<usize>,
}

impl Matching {
    pub fn new(steps: usize) -> Self {
        Self { cell_of: vec![NONE; steps] }
    }

    /// Mends the matching after candidates have gone. The tour must visit every cell.
    pub fn mend(&mut self, candidates: &Candidates) -> Result<(), Shortage> {
        let mut step_of = vec![None; self.cell_of.len()];
        for (step, cell) in self.cell_of.iter_mut().enumerate().filter(|(_, cell)| **cell != NONE) {
            if candidates.has(*cell, step) {
                step_of[*cell as usize] = Some(step);
            } else {
                *cell = NONE;
            }
        }
        let mut wanted_by = vec![NONE; self.cell_of.len()];
        for first in step_of.iter().positions(Option::is_none).collect_vec() {
            let (mut seen, mut cells, mut next) = (vec![0; candidates.words], vec![first as Vertex], 0);
            let mut free = 'search: loop {
                let Some(&cell) = cells.get(next) else {
                    return Err(Shortage { cells, steps: ones(seen.into_iter()).collect() });
                };
                for (word, (seen, row)) in seen.iter_mut().zip(candidates.row(cell)).enumerate() {
                    for step in ones([row & !*seen].into_iter()).map(|bit| word * BITS + bit) {
                        wanted_by[step] = cell;
                        match self.cell_of[step] {
                            NONE => break 'search Some(step),
                            holder => cells.push(holder),
                        }
                    }
                    *seen |= row;
                }
                next += 1;
            };
            while let Some(step) = free {
                self.cell_of[step] = wanted_by[step];
                free = step_of[wanted_by[step] as usize].replace(step);
            }
        }
        Ok(())
    }

    /// Takes away the candidates that no such matching has, and says whether there were any. It must be mended.
    pub fn filter(&self, candidates: &mut Candidates) -> bool {
        let (mut left, mut has_shrunk) = (vec![0; candidates.words], false);
        for (step, _) in self.cell_of.iter().enumerate().filter(|&(_, &cell)| !candidates.is_placed(cell)) {
            left[step / BITS] |= only(step, step / BITS);
        }
        while let Some(first) = { ones(left.iter().copied()).next() } {
            let part = self.exchangeable(first, &left, candidates);
            for step in ones(part.iter().copied()) {
                has_shrunk |= candidates.keep(self.cell_of[step], |_, word| part[word]);
            }
            left.iter_mut().zip(part).for_each(|(left, part)| *left &= !part);
        }
        has_shrunk
    }

    /// The strongly connected part of a step, where a step leads to each candidate of its cell.
    fn exchangeable(&self, first: usize, among: &[u64], candidates: &Candidates) -> Vec<u64> {
        let mut part = (0..among.len()).map(|word| only(first, word)).collect_vec();
        let (mut seen, mut reached, mut next) = (part.clone(), vec![first], 0);
        while let Some(&step) = reached.get(next) {
            for (word, row) in candidates.row(self.cell_of[step]).iter().enumerate() {
                let new = row & among[word] & !seen[word];
                seen[word] |= new;
                reached.extend(ones([new].into_iter()).map(|bit| word * BITS + bit));
            }
            next += 1;
        }
        reached.swap_remove(0);
        loop {
            let before = reached.len();
            reached.retain(|&step| {
                let leads_back =
                    candidates.row(self.cell_of[step]).iter().zip(&part).any(|(row, part)| row & part != 0);
                part[step / BITS] |= if leads_back { only(step, step / BITS) } else { 0 };
                !leads_back
            });
            if reached.len() == before {
                return part;
            }
        }
    }
}
