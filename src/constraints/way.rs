//! Finds a shortest way between two vertices, by breadth-first search.

use std::collections::{HashMap, VecDeque};

use crate::{
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result},
};

/// A shortest way with both its ends, if the allowed steps make one. Its time depends only on how far it looks.
pub(crate) fn shortest_way(
    moves: &Adjacency,
    (from, to): (Vertex, Vertex),
    may_step: impl Fn(Vertex, Vertex) -> bool,
    budget: &Budget,
) -> Result<Option<Vec<Vertex>>> {
    budget.check()?;
    let (mut came_from, mut queue) = (HashMap::from([(from, None)]), VecDeque::from([from]));
    while let Some(vertex) = queue.pop_front() {
        budget.poll(vertex as usize)?;
        for &next in moves.of(vertex).iter().filter(|&&next| may_step(vertex, next)) {
            if next == to {
                let back = std::iter::successors(Some(vertex), |vertex| came_from[vertex]);
                let mut way: Vec<_> = [to].into_iter().chain(back).collect();
                way.reverse();
                return Ok(Some(way));
            }
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some(vertex)
            });
        }
    }
    Ok(None)
}
