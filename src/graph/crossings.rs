//! Which moves cross. The geometry is asked once, so that a search need only look a move up.

use super::Graph;
use crate::problem::{Budget, Result, Vertex};

const BYTES_PER_EDGE: u64 = 64;
const BYTES_PER_PAIR: u64 = 32;

pub(crate) struct Crossings {
    pub edges: Vec<(Vertex, Vertex)>,
    pub pairs: Vec<[u32; 2]>,
}

impl Graph {
    /// The edges, and the indices of each two of them that cross.
    pub fn crossings(&self, budget: &Budget) -> Result<Crossings> {
        let (edges, mut pairs) = (self.moves.edges().collect::<Vec<_>>(), Vec::new());
        budget.afford(BYTES_PER_EDGE * edges.len() as u64, "the table of crossing moves")?;
        let moves: Vec<_> = edges.iter().map(|&(a, b)| (self.site(a), self.site(b))).collect();
        self.problem.geometry().for_each_crossing(&moves, |one, other| {
            pairs.push([one as u32, other as u32]);
            budget.poll(pairs.len())?;
            budget.afford(BYTES_PER_PAIR * pairs.len() as u64, "the table of crossing moves")
        })?;
        Ok(Crossings { edges, pairs })
    }
}
