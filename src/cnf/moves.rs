//! Variables for the moves that a tour uses, and the rules that speak only of those.

use super::{Formula, Lit};
use crate::{
    graph::{Graph, NONE},
    problem::{Adjacency, Budget, Result, Symmetry, Vertex},
};

/// A variable for each edge of a graph.
pub(super) struct MoveVariables<'a> {
    pub moves: &'a Adjacency,
    of_arc: Vec<Lit>,
}

impl<'a> MoveVariables<'a> {
    pub fn new(moves: &'a Adjacency, formula: &mut Formula) -> Self {
        let mut variables = Self { moves, of_arc: Vec::with_capacity(moves.arc_count()) };
        for from in moves.vertices() {
            for &to in moves.of(from) {
                let known = if to < from { variables.between(to, from) } else { None };
                variables.of_arc.push(known.unwrap_or_else(|| formula.new_variable()));
            }
        }
        variables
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
    pub fn add_symmetry(&self, graph: &Graph, symmetry: Symmetry, formula: &mut Formula) {
        // Cells that are not symmetric have no symmetric tour about any centre. Stored proofs show that for this one.
        let images = graph.images_under(&graph.problem.geometry().fitted_turn(symmetry));
        for (a, b) in graph.moves.edges() {
            let Some(is_used) = self.between(a, b) else { continue };
            let (a, b) = (images[a as usize], images[b as usize]);
            let image = if a == NONE || b == NONE { None } else { self.between(a, b) };
            if image != Some(is_used) {
                formula.add([-is_used].into_iter().chain(image));
            }
        }
    }

    /// Adds that no two used moves cross.
    pub fn add_uncrossed(&self, graph: &Graph, formula: &mut Formula, budget: &Budget) -> Result<()> {
        let crossings = graph.crossings(budget)?;
        Formula::afford(2 * crossings.pairs.len() as u64, budget)?;
        for pair in crossings.pairs {
            if let [Some(one), Some(other)] =
                pair.map(|index| crossings.edges[index as usize]).map(|(a, b)| self.between(a, b))
            {
                formula.add([-one, -other]);
            }
        }
        Ok(())
    }
}
