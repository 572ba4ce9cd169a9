//! Solves a puzzle as a person would, by rules and without search. Which rules it takes is its difficulty.
//!
//! Each solver knows a tour, and is shown some of its steps. Its rules are sound, so if they fill the
//! board, the puzzle has no other solution. And what they have found stays true when more is shown, so
//! a solver never starts again.
//!
//! `generate` asks only whether they fill it. For `explain`, `walk` applies the same rules one at a time and puts each
//! into words: by `numbering` or by `drawing`, and by a `trial` where they run out. `search` adds guesses to them, to
//! find a second solution or to test a conflict.
//!
//! Where cells are optional, the rules place only the numbers up to the last that is shown, know no links, and never
//! reason that a cell must have one of those.

mod candidates;
mod drawing;
mod lines;
mod matching;
mod neighbours;
mod numbering;
mod position;
mod search;
mod trial;
mod walk;

use std::sync::Arc;

pub(crate) use candidates::Candidates;
pub(crate) use lines::Lines;
pub(crate) use neighbours::Neighbours;
pub(crate) use search::Search;
pub(crate) use walk::{falls_to, walk_through};

use crate::{
    constraints::{Graph, Kind},
    problem::{Adjacency, Site, Vertex},
    runtime::{Budget, Result},
};

/// Steps that are shown together or not at all.
pub(crate) type Group = Vec<usize>;

/// What the rules know of a problem, and the tour whose steps they are shown.
#[derive(Clone)]
pub(crate) struct Board {
    /// The cell of each step. It is empty if a tour has yet to be found.
    tour: Vec<Vertex>,
    steps: usize,
    /// Whether the tour must visit every cell.
    is_full: bool,
    /// Whether the first step follows the last.
    wraps: bool,
    onward: Arc<Adjacency>,
    /// The cells that lead to each cell, if those are others than it leads to.
    back: Option<Adjacency>,
    links: Option<Adjacency>,
}

impl Board {
    pub fn new(graph: &Graph, tour: &[Site]) -> Self {
        let (arcs, is_full, links) = (graph.arcs(), !graph.has(Kind::Skips), graph.edges(&graph.problem.links()));
        let turned = |arcs: &Adjacency| {
            let all = arcs.vertices().flat_map(|from| arcs.of(from).iter().map(move |&to| (to, from)));
            Adjacency::from_arcs(arcs.len(), all)
        };
        Self {
            tour: tour.iter().map(|&site| graph.vertex(site)).collect(),
            steps: if tour.is_empty() { graph.len() } else { tour.len() },
            is_full,
            wraps: is_full && graph.problem.is_closed(),
            onward: arcs.map_or_else(|| graph.moves.clone(), |arcs| arcs.clone().into()),
            back: arcs.map(turned),
            links: (is_full && !links.is_empty()).then(|| Adjacency::from_edges(graph.len(), links)),
        }
    }

    fn back(&self) -> &Adjacency {
        self.back.as_ref().unwrap_or(&self.onward)
    }

    /// The cells that a move joins to this one. In a directed graph one may come twice.
    fn around(&self, cell: Vertex) -> impl Iterator<Item = Vertex> {
        self.onward.of(cell).iter().chain(self.back.as_ref().map_or(&[][..], |back| back.of(cell))).copied()
    }

    fn linked(&self, cell: Vertex) -> &[Vertex] {
        self.links.as_ref().map_or(&[], |links| links.of(cell))
    }

    fn before(&self, step: usize) -> Option<usize> {
        step.checked_sub(1).or(self.wraps.then_some(self.steps - 1))
    }

    fn after(&self, step: usize) -> Option<usize> {
        if step + 1 < self.steps { Some(step + 1) } else { self.wraps.then_some(0) }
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
