//! Forbids short cycles wholesale, by eliminating vertices (after Rankooh and Rintanen).
//!
//! Lazy cuts forbid cycles one by one, and some graphs have exponentially many. Here a vertex with
//! few neighbours is taken out, and a new variable for each pair of its neighbours says "the tour
//! links these two through vertices that are gone". Two such links between one pair would be a
//! cycle that misses the vertices that remain. On a narrow graph nearly all vertices go, and the
//! solver can then learn about whole families of covers at once.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Formula, moves::MoveVariables};
use crate::{
    constraints::{Elimination, Prefer},
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result},
};

/// The vertices to take out, each time one with the fewest neighbours.
pub(super) struct Contraction {
    order: Vec<Vertex>,
    /// How many pairs of neighbours they have, which is the number of new variables.
    pub pairs: usize,
    /// Whether every cycle that misses a vertex is forbidden.
    pub is_complete: bool,
}

impl Contraction {
    /// Stops at a vertex with more than `most_neighbours`, or once there are `most_pairs`.
    pub fn plan(moves: &Adjacency, most_neighbours: usize, most_pairs: usize, budget: &Budget) -> Result<Self> {
        let mut elimination = Elimination::new(moves, moves.len(), Prefer::FewestNeighbours, most_neighbours, budget)?;
        let (mut order, mut pairs) = (Vec::new(), 0);
        // The cycle through the last three vertices is the tour.
        while elimination.remaining() > 3
            && pairs < most_pairs
            && let Some((vertex, around)) = elimination.take()?
        {
            order.push(vertex);
            pairs += around.len() * around.len().saturating_sub(1) / 2;
        }
        Ok(Self { is_complete: order.len() + 3 >= moves.len(), order, pairs })
    }

    pub fn forbid_short_cycles(&self, is_used: &MoveVariables, formula: &mut Formula, budget: &Budget) -> Result<()> {
        // Each vertex's neighbours, with the variable that says that the tour links them.
        let mut links: Vec<BTreeMap<_, _>> =
            is_used.moves.vertices().map(|vertex| is_used.edges_at(vertex).collect()).collect();
        for &vertex in &self.order {
            budget.check()?;
            let around = std::mem::take(&mut links[vertex as usize]);
            for &neighbour in around.keys() {
                links[neighbour as usize].remove(&vertex);
            }
            for [(&a, &to_a), (&b, &to_b)] in around.iter().array_combinations() {
                let is_linked = formula.new_variable();
                formula.add([-to_a, -to_b, is_linked]);
                links[b as usize].insert(a, is_linked);
                if let Some(was_linked) = links[a as usize].insert(b, is_linked) {
                    formula.add([-was_linked, is_linked]);
                    formula.add([-was_linked, -to_a, -to_b]);
                }
            }
        }
        Ok(())
    }
}
