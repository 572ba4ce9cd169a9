//! Tries the small sets of cells of a tiny problem as cuts, the smallest first.

use std::iter::successors;

use super::argument::{self, joinable};
use crate::{
    answer::Reason,
    constraints::Graph,
    problem::Vertex,
    runtime::{Budget, Result},
};

pub(super) struct Bound {
    cells: usize,
    sets: usize,
}

pub(super) const BEFORE_SOLVING: Bound = Bound { cells: 20, sets: 8000 };
pub(super) const AFTER_REFUTATION: Bound = Bound { cells: 63, sets: 500_000 };

pub(super) fn find(graph: &Graph, bound: Bound, budget: &Budget) -> Result<Option<Reason>> {
    if graph.len() > bound.cells {
        return Ok(None);
    }
    let as_set = |vertices: &[Vertex]| vertices.iter().fold(0u64, |set, vertex| set | 1 << vertex);
    let neighbours: Vec<u64> = graph.moves.vertices().map(|vertex| as_set(graph.moves.of(vertex))).collect();
    let (all, ends) = ((1u64 << graph.len()) - 1, as_set(&graph.fixed_ends()));
    let required =
        as_set(&graph.problem.required_sites().into_iter().map(|site| graph.vertex(site)).collect::<Vec<_>>());
    // A cut leaves at least as many parts as it has cells, and each of them has a required cell.
    let largest = (graph.len() / 2).min(required.count_ones() as usize);
    let of_size =
        |size| successors(Some((1u64 << size) - 1), |&set| Some(next_of_same_size(set))).take_while(|&set| set <= all);
    for (turn, removed) in (2..=largest).flat_map(of_size).take(bound.sets).enumerate() {
        budget.poll(turn)?;
        let most = joinable(&graph.problem, removed.count_ones() as usize, (removed & ends).count_ones() as usize);
        if parts(all & !removed, required, &neighbours) > most {
            return argument::cut(graph, graph.moves.vertices().filter(|vertex| removed >> vertex & 1 == 1), budget)
                .map(Some);
        }
    }
    Ok(None)
}

/// Gosper's step to the next larger number with as many bits.
fn next_of_same_size(set: u64) -> u64 {
    let carried = set + (set & set.wrapping_neg());
    carried | (set ^ carried) >> set.trailing_zeros() >> 2
}

/// The parts of a set that have a required cell.
fn parts(mut left: u64, required: u64, neighbours: &[u64]) -> usize {
    let mut parts = 0;
    while left & required != 0 {
        parts += 1;
        let mut reached = 1 << (left & required).trailing_zeros();
        while reached & left != 0 {
            let vertex = (reached & left).trailing_zeros();
            left ^= 1 << vertex;
            reached |= neighbours[vertex as usize];
        }
    }
    parts
}
