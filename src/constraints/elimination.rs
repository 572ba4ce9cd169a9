//! Takes the vertices out of a graph one at a time, and joins the neighbours of each to one another.
//!
//! A vertex's neighbours at that moment part it, and all that was taken out around it, from the rest
//! of the graph. So an order in which they stay few is a narrow tree decomposition. The two greedy
//! orders here are known as minimum degree and minimum fill-in.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::{
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result, Work},
};

/// What a link takes in the sets of neighbours, at each of its ends.
const BYTES_PER_ARC: u64 = 24;
/// The rank of a vertex with too many neighbours.
const NEVER: (usize, usize) = (usize::MAX, 0);

/// Which vertex goes next.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Prefer {
    FewestNeighbours,
    /// This is slower, and gives narrower orders.
    FewestNewLinks,
}

pub(crate) struct Elimination<'a> {
    prefer: Prefer,
    most_neighbours: usize,
    links: Vec<BTreeSet<Vertex>>,
    ranks: Vec<(usize, usize)>,
    by_rank: BTreeSet<((usize, usize), Vertex)>,
    arcs: usize,
    /// The pairs of vertices that have been looked at.
    pub work: u64,
    budget: &'a Budget,
}

impl<'a> Elimination<'a> {
    /// Only the first so many `vertices` take part.
    pub fn new(
        moves: &Adjacency,
        vertices: usize,
        prefer: Prefer,
        most_neighbours: usize,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut elimination = Self {
            prefer,
            most_neighbours,
            links: Vec::new(),
            ranks: vec![NEVER; vertices],
            by_rank: BTreeSet::new(),
            arcs: moves.arc_count() + 4 * vertices,
            work: 0,
            budget,
        };
        elimination.afford()?;
        let around = |vertex| moves.of(vertex).iter().copied().filter(|&next| (next as usize) < vertices).collect();
        elimination.links = (0..vertices as Vertex).map(around).collect();
        for vertex in 0..vertices {
            budget.poll(vertex)?;
            elimination.rank_afresh(vertex as Vertex);
        }
        Ok(elimination)
    }

    pub fn remaining(&self) -> usize {
        self.by_rank.len()
    }

    /// Takes out the next vertex, and gives it with its neighbours. `None` if all that remain have too many.
    pub fn take(&mut self) -> Result<Option<(Vertex, BTreeSet<Vertex>)>> {
        self.budget.check()?;
        let work_before = self.work;
        let Some(&(rank, vertex)) = self.by_rank.first().filter(|&&(rank, _)| rank != NEVER) else { return Ok(None) };
        self.by_rank.remove(&(rank, vertex));
        let around = std::mem::take(&mut self.links[vertex as usize]);
        let mut changed = around.iter().copied().collect_vec();
        for &neighbour in &around {
            self.links[neighbour as usize].remove(&vertex);
            self.arcs -= 1;
        }
        for [&a, &b] in around.iter().array_combinations() {
            if self.links[a as usize].insert(b) {
                self.links[b as usize].insert(a);
                self.arcs += 2;
                if self.prefer == Prefer::FewestNewLinks {
                    changed.extend(self.links[a as usize].intersection(&self.links[b as usize]));
                }
            }
        }
        changed.into_iter().sorted_unstable().dedup().for_each(|other| self.rank_afresh(other));
        self.budget.note(Work::Look, self.work - work_before);
        self.afford()?;
        Ok(Some((vertex, around)))
    }

    fn rank_afresh(&mut self, vertex: Vertex) {
        let around = &self.links[vertex as usize];
        let rank = match self.prefer {
            _ if around.len() > self.most_neighbours => NEVER,
            Prefer::FewestNeighbours => (0, around.len()),
            Prefer::FewestNewLinks => {
                self.work += (around.len() * around.len() / 2) as u64;
                let pairs = around.iter().array_combinations();
                (pairs.filter(|[a, b]| !self.links[**a as usize].contains(b)).count(), around.len())
            }
        };
        self.by_rank.remove(&(std::mem::replace(&mut self.ranks[vertex as usize], rank), vertex));
        self.by_rank.insert((rank, vertex));
    }

    fn afford(&self) -> Result<()> {
        self.budget.afford(BYTES_PER_ARC * self.arcs as u64, "ordering the cells")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(edges: &[(Vertex, Vertex)], prefer: Prefer, most_neighbours: usize) -> Vec<Vertex> {
        let (moves, budget) = (Adjacency::from_edges(7, edges.iter().copied()), Budget::unlimited());
        let mut elimination = Elimination::new(&moves, 7, prefer, most_neighbours, &budget).unwrap();
        std::iter::from_fn(|| elimination.take().unwrap()).map(|(vertex, _)| vertex).collect()
    }

    /// A ring through 0, 1, 2 and 3, and a complete graph on 3, 4, 5 and 6.
    const EDGES: [(Vertex, Vertex); 10] =
        [(0, 1), (1, 2), (2, 3), (0, 3), (3, 4), (3, 5), (3, 6), (4, 5), (4, 6), (5, 6)];

    #[test]
    fn each_preference_has_its_order() {
        assert_eq!(order(&EDGES, Prefer::FewestNeighbours, 9), [0, 1, 2, 3, 4, 5, 6]);
        assert_eq!(order(&EDGES, Prefer::FewestNewLinks, 9), [4, 5, 6, 0, 1, 2, 3]);
    }

    #[test]
    fn a_core_with_too_many_neighbours_stays() {
        assert_eq!(order(&EDGES, Prefer::FewestNeighbours, 2), [0, 1, 2]);
    }
}
