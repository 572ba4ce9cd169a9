//! A cell for each step, where a cell may have several steps or none.
//!
//! A closed walk is numbered from its first pin, which comes again one step past the last. So in
//! either kind of walk, the steps between two pins are a plain range.

use std::ops::Range;

use fastrand::Rng;
use itertools::Itertools;

use super::below;
use crate::{
    constraints::{Graph, NONE},
    problem::Vertex,
};

#[derive(Clone)]
pub(super) struct Walk {
    /// By step. A lifted step remembers its cell.
    cells: Vec<Vertex>,
    is_pin: Vec<bool>,
    /// The problem's number for step 0.
    first_step: usize,
    /// By cell, the steps that are placed on it.
    steps: Vec<Vec<usize>>,
    /// Every flaw is among these, so that finding the flaws takes no pass over the board.
    suspects: Vec<Vertex>,
    is_suspect: Vec<bool>,
}

impl Walk {
    /// A walk with only its pins placed, unless it has none or is too short to close.
    pub fn of_pins(graph: &Graph) -> Option<Self> {
        let (pins, is_closed) = (graph.anchored_pins(0), graph.problem.is_closed());
        let &(first_pin, origin) = pins.first().filter(|_| !is_closed || graph.len() > 2)?;
        let length = graph.len() + usize::from(is_closed);
        let mut walk = Self {
            cells: vec![origin; length],
            is_pin: vec![false; length],
            first_step: if is_closed { first_pin } else { 0 },
            steps: vec![Vec::new(); graph.len()],
            suspects: graph.moves.vertices().collect(),
            is_suspect: vec![true; graph.len()],
        };
        walk.is_pin[length - 1] = is_closed;
        for (step, cell) in pins {
            walk.is_pin[step - walk.first_step] = true;
            walk.place(step - walk.first_step, cell);
        }
        // Routing never looks at the move between two successive pins.
        let is_legal = |step: usize| {
            !(walk.is_pin[step - 1] && walk.is_pin[step]) || graph.moves.joins(walk.cells[step - 1], walk.cells[step])
        };
        (1..length).all(is_legal).then_some(walk)
    }

    /// The cell of a step, or [`NONE`] past the end.
    #[inline]
    pub fn cell(&self, step: usize) -> Vertex {
        self.cells.get(step).copied().unwrap_or(NONE)
    }

    pub fn steps_at(&self, cell: Vertex) -> &[usize] {
        &self.steps[cell as usize]
    }

    #[inline]
    pub fn visits(&self, cell: Vertex) -> usize {
        self.steps[cell as usize].len()
    }

    pub fn is_pinned(&self, cell: Vertex) -> bool {
        self.steps_at(cell).iter().any(|&step| self.is_pin[step])
    }

    pub fn lift(&mut self, step: usize) {
        let cell = self.cells[step];
        self.steps[cell as usize].retain(|&other| other != step);
        self.suspect(cell);
    }

    /// Places a step that is lifted, or has never been placed.
    pub fn place(&mut self, step: usize, cell: Vertex) {
        self.cells[step] = cell;
        self.steps[cell as usize].push(step);
        self.suspect(cell);
    }

    fn suspect(&mut self, cell: Vertex) {
        if !std::mem::replace(&mut self.is_suspect[cell as usize], true) {
            self.suspects.push(cell);
        }
    }

    /// Fills `flaws` with the cells that are missed or repeated.
    pub fn list_flaws(&mut self, flaws: &mut Vec<Vertex>) {
        self.suspects.retain(|&cell| {
            self.is_suspect[cell as usize] = self.steps[cell as usize].len() != 1;
            self.is_suspect[cell as usize]
        });
        flaws.clone_from(&self.suspects);
    }

    /// The runs of steps that are not pins.
    pub fn gaps(&self) -> Vec<Range<usize>> {
        let pins = || self.is_pin.iter().positions(|&is_pin| is_pin);
        let starts = [0].into_iter().chain(pins().map(|pin| pin + 1));
        starts
            .zip(pins().chain([self.cells.len()]))
            .map(|(start, end)| start..end)
            .filter(|gap| !gap.is_empty())
            .collect()
    }

    /// Up to `length` steps of one gap, which include the step or, if that is a pin, adjoin it.
    pub fn window_around(&self, step: usize, length: usize, random: &mut Rng) -> Range<usize> {
        let is_free = |step: usize| self.is_pin.get(step) == Some(&false);
        let free_before = |step: usize, most| (0..step).rev().take(most).take_while(|&step| is_free(step)).count();
        let middle = step + usize::from(self.is_pin[step] && random.bool());
        let start = middle - free_before(middle, below(length, random));
        let end = start + (start..start + length).take_while(|&step| is_free(step)).count();
        start - free_before(start, length - (end - start))..end
    }

    /// The cells as the problem numbers them.
    pub fn order(&self) -> Vec<Vertex> {
        let mut order = self.cells[..self.steps.len()].to_vec();
        order.rotate_right(self.first_step);
        order
    }
}
