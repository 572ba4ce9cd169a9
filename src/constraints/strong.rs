//! The strong components of a directed graph, by Kosaraju's two searches.

use super::NONE;
use crate::{
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result},
};

/// The vertices of each component. No arc leads to an earlier component.
pub(crate) struct StrongComponents {
    /// The vertices, component after component.
    pub order: Vec<Vertex>,
    /// The number of each vertex's component, from 0.
    pub of: Vec<u32>,
}

impl StrongComponents {
    pub fn new(arcs: &Adjacency, budget: &Budget) -> Result<Self> {
        let (reversed, mut of, mut order) = (arcs.reversed(), vec![NONE; arcs.len()], Vec::new());
        let mut count = 0;
        for root in finishing_order(arcs, budget)?.into_iter().rev() {
            if of[root as usize] != NONE {
                continue;
            }
            let mut turn = order.len();
            of[root as usize] = count;
            order.push(root);
            while let Some(&vertex) = order.get(turn) {
                budget.poll(turn)?;
                turn += 1;
                for &before in reversed.of(vertex) {
                    if of[before as usize] == NONE {
                        of[before as usize] = count;
                        order.push(before);
                    }
                }
            }
            count += 1;
        }
        Ok(Self { order, of })
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Vertex]> {
        self.order.chunk_by(|&a, &b| self.of[a as usize] == self.of[b as usize])
    }
}

/// The vertices in the order in which a depth-first search is done with them.
fn finishing_order(arcs: &Adjacency, budget: &Budget) -> Result<Vec<Vertex>> {
    let (mut is_seen, mut finished, mut path) = (vec![false; arcs.len()], Vec::new(), Vec::new());
    for root in arcs.vertices() {
        path.extend((!std::mem::replace(&mut is_seen[root as usize], true)).then(|| (root, arcs.of(root).iter())));
        while let Some((vertex, onward)) = path.last_mut() {
            match onward.find(|&&next| !std::mem::replace(&mut is_seen[next as usize], true)) {
                Some(&next) => path.push((next, arcs.of(next).iter())),
                None => {
                    budget.poll(finished.len())?;
                    finished.push(*vertex);
                    path.pop();
                }
            }
        }
    }
    Ok(finished)
}
