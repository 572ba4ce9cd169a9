//! Variables for the moves that a tour uses, and the constraints that speak only of those.

use super::{Formula, Lit, visits::Visits};
use crate::{
    constraints::{Graph, Kind, NONE, Pairs},
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result},
};

/// A variable for each edge of a graph.
pub(super) struct MoveVariables<'a> {
    pub moves: &'a Adjacency,
    of_arc: Vec<Lit>,
    pub visits: Visits,
}

impl<'a> MoveVariables<'a> {
    pub fn new(moves: &'a Adjacency, formula: &mut Formula) -> Self {
        let mut variables = Self { moves, of_arc: Vec::with_capacity(moves.arc_count()), visits: Visits::default() };
        for from in moves.vertices() {
            for &to in moves.of(from) {
                let known = if to < from { variables.between(to, from) } else { None };
                variables.of_arc.push(known.unwrap_or_else(|| formula.new_variable()));
            }
        }
        variables
    }

    /// Adds that a used move has both its vertices visited.
    pub fn with_visits(self, visits: Visits, formula: &mut Formula) -> Self {
        for (vertex, visits) in self.moves.vertices().filter_map(|vertex| Some((vertex, visits.of(vertex)?))) {
            self.around(vertex).iter().for_each(|is_used| formula.add([-is_used, visits]));
        }
        Self { visits, ..self }
    }

    /// Each edge, with its variable.
    pub fn statements(&self) -> impl Iterator<Item = (Lit, Vertex, Vertex)> {
        self.moves.edges().filter_map(|(a, b)| Some((self.between(a, b)?, a, b)))
    }

    /// The variables of a vertex's edges, in the order of its neighbours.
    pub fn around(&self, vertex: Vertex) -> &[Lit] {
        &self.of_arc[self.moves.arcs(vertex)]
    }

    pub fn between(&self, a: Vertex, b: Vertex) -> Option<Lit> {
        self.moves.arc(a, b).map(|arc| self.of_arc[arc])
    }

    pub fn edges_at(&self, vertex: Vertex) -> impl Iterator<Item = (Vertex, Lit)> {
        self.moves.of(vertex).iter().copied().zip(self.around(vertex).iter().copied())
    }

    /// Adds that the image of each used move is used.
    pub fn add_symmetry(&self, graph: &Graph, formula: &mut Formula) {
        let Some(symmetry) = graph.constraints.symmetry else { return };
        let images = match graph.has(Kind::Skips) {
            true => graph.images(symmetry),
            // Cells that are not symmetric have no full symmetric tour about any centre. Stored proofs take this one.
            false => graph.images_under(&graph.problem.geometry().fitted_turn(symmetry)),
        };
        for (a, b) in graph.moves.edges() {
            let Some(is_used) = self.between(a, b) else { continue };
            let (a, b) = (images[a as usize], images[b as usize]);
            let image = if a == NONE || b == NONE { None } else { self.between(a, b) };
            if image != Some(is_used) {
                formula.add([-is_used].into_iter().chain(image));
            }
        }
    }

    /// Adds that no two used moves are in conflict.
    pub fn add_conflicts(&self, graph: &Graph, formula: &mut Formula, budget: &Budget) -> Result<()> {
        if !graph.has(Kind::Conflicts) {
            return Ok(());
        }
        let pairs = Pairs::numbering(graph, budget)?;
        let conflicts = pairs.conflicts(budget)?;
        formula.afford_more(2 * conflicts.len() as u64, budget)?;
        for pair in conflicts {
            if let [Some(one), Some(other)] =
                pair.map(|edge| pairs.ends[edge as usize]).map(|(a, b)| self.between(a, b))
            {
                formula.add([-one, -other]);
            }
        }
        Ok(())
    }
}
