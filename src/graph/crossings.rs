//! Which moves cross. The geometry is asked once, so that a search need only look a move up.

use super::Graph;
use crate::problem::{Adjacency, Budget, Result, Vertex};

const BYTES_PER_EDGE: u64 = 64;
const BYTES_PER_PAIR: u64 = 32;

pub(crate) struct Crossings {
    /// Sorted, each with its lower end first.
    pub edges: Vec<(Vertex, Vertex)>,
    /// The indices of each two edges that cross.
    pub pairs: Vec<[u32; 2]>,
}

/// The crossings arranged by edge. An edge is known by its index in `edges`.
pub(crate) struct CrossingTable {
    pub edges: Vec<(Vertex, Vertex)>,
    /// For each edge, those that cross it.
    pub rivals: Adjacency,
}

impl CrossingTable {
    pub fn new(Crossings { edges, pairs }: Crossings, budget: &Budget) -> Result<Self> {
        // One sort of all pairs could not be interrupted.
        let mut partners = vec![Vec::new(); edges.len()];
        for (turn, &[one, other]) in pairs.iter().enumerate() {
            budget.poll(turn)?;
            partners[one as usize].push(other);
            partners[other as usize].push(one);
        }
        let mut rivals = Adjacency::with_capacity(edges.len(), 2 * pairs.len());
        for (edge, mut partners) in partners.into_iter().enumerate() {
            budget.poll(edge)?;
            partners.sort_unstable();
            rivals.push_vertex(partners);
        }
        Ok(Self { edges, rivals })
    }

    /// The index of the edge between two vertices. An edge to the hub has none, and crosses nothing.
    #[inline]
    pub fn index(&self, (a, b): (Vertex, Vertex)) -> Option<usize> {
        self.edges.binary_search(&(a.min(b), a.max(b))).ok()
    }

    /// Whether an edge crosses any of those that are used.
    #[inline]
    pub fn crosses_any(&self, edge: usize, is_used: impl Fn(usize) -> bool) -> bool {
        self.rivals.of(edge as Vertex).iter().any(|&rival| is_used(rival as usize))
    }
}

impl Graph {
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

    pub fn crossing_table(&self, budget: &Budget) -> Result<CrossingTable> {
        CrossingTable::new(self.crossings(budget)?, budget)
    }
}
