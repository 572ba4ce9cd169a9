//! Solves a puzzle as a person would, by rules and without search. Which rules it takes is its difficulty.
//!
//! Each solver knows a tour, and is shown some of its steps. Its rules are sound, so if they fill the
//! board, the puzzle has no other solution. And what they have found stays true when more is shown, so
//! a solver never starts again.
//!
//! Where cells are optional, the rules place only the numbers up to the last that is shown, and never
//! reason that a cell must have one of those.

mod candidates;
mod lines;
mod neighbours;

use std::sync::Arc;

pub(crate) use candidates::Candidates;
pub(crate) use lines::Lines;
pub(crate) use neighbours::Neighbours;

use crate::{
    constraints::{Graph, Kind},
    problem::{Adjacency, Site, Vertex},
    runtime::{Budget, Result},
};

/// Steps that are shown together or not at all.
pub(crate) type Group = Vec<usize>;

/// A tour, and the moves that it was chosen from.
pub(crate) struct Solution {
    /// The cell of each step.
    cells: Vec<Vertex>,
    /// Whether the tour must visit every cell.
    is_full: bool,
    onward: Arc<Adjacency>,
    /// The cells that lead to each cell, if those are others than it leads to.
    back: Option<Adjacency>,
}

impl Solution {
    pub fn new(graph: &Graph, tour: &[Site]) -> Self {
        let arcs = graph.arcs();
        let turned = |arcs: &Adjacency| {
            let all = arcs.vertices().flat_map(|from| arcs.of(from).iter().map(move |&to| (to, from)));
            Adjacency::from_arcs(arcs.len(), all)
        };
        Self {
            cells: tour.iter().map(|&site| graph.vertex(site)).collect(),
            is_full: !graph.has(Kind::Skips),
            onward: arcs.map_or_else(|| graph.moves.clone(), |arcs| arcs.clone().into()),
            back: arcs.map(turned),
        }
    }

    fn back(&self) -> &Adjacency {
        self.back.as_ref().unwrap_or(&self.onward)
    }
}

pub(crate) trait Deduction: Clone {
    fn show(&mut self, step: usize);

    /// Applies the rules until none is left to apply. True if the puzzle is then solved.
    fn solves(&mut self, budget: &Budget) -> Result<bool>;

    #[must_use]
    fn shown(mut self, groups: &[Group]) -> Self {
        groups.iter().flatten().for_each(|&step| self.show(step));
        self
    }

    /// Of some groups that together solve the puzzle, those that are left if each in turn goes where it can.
    ///
    /// This is Junker's QuickXplain. All the tests of one half share the work of showing the other half.
    fn needed(mut self, groups: &[Group], budget: &Budget) -> Result<Vec<Group>> {
        if self.solves(budget)? {
            return Ok(Vec::new());
        }
        if groups.len() <= 1 {
            return Ok(groups.to_vec());
        }
        let (first, second) = groups.split_at(groups.len() / 2);
        let mut needed = self.clone().shown(second).needed(first, budget)?;
        needed.extend(self.shown(&needed).needed(second, budget)?);
        Ok(needed)
    }
}
