//! A single cell that holds too many parts together (Hopcroft and Tarjan's low points).

use super::argument::{self, joinable, requiredness};
use crate::{
    answer::Reason,
    constraints::Graph,
    problem::Vertex,
    runtime::{Budget, Result},
};

/// A vertex on the path of the depth-first search.
struct Visit {
    vertex: Vertex,
    next_neighbour: u32,
    /// The least depth that a move from its subtree reaches.
    low: u32,
    /// The required vertices of its subtree so far.
    below: u32,
    /// The parts of its subtree with a required vertex that its removal is known to leave.
    parts: u32,
    /// The required vertices in those parts.
    parted: u32,
}

/// The required vertices must be connected.
pub(super) fn find(graph: &Graph, budget: &Budget) -> Result<Option<Reason>> {
    let (ends, is_required) = (graph.fixed_ends(), requiredness(graph));
    let required = || graph.moves.vertices().filter(|&vertex| is_required(vertex));
    let (Some(root), all) = (required().next(), required().count() as u32) else { return Ok(None) };
    let begin =
        |vertex, low| Visit { vertex, next_neighbour: 0, low, below: is_required(vertex).into(), parts: 0, parted: 0 };
    let mut depth = vec![0u32; graph.len()];
    depth[root as usize] = 1;
    let mut path = vec![begin(root, 1)];
    'descend: while let Some(mut visit) = path.pop() {
        budget.poll(visit.vertex as usize)?;
        let own_depth = depth[visit.vertex as usize];
        for &next in &graph.moves.of(visit.vertex)[visit.next_neighbour as usize..] {
            visit.next_neighbour += 1;
            if depth[next as usize] == 0 {
                depth[next as usize] = own_depth + 1;
                path.extend([visit, begin(next, own_depth)]);
                continue 'descend;
            }
            visit.low = visit.low.min(depth[next as usize]);
        }
        let has_a_rest = visit.parted + u32::from(is_required(visit.vertex)) < all;
        if visit.parts as usize + usize::from(has_a_rest)
            > joinable(&graph.problem, 1, usize::from(ends.contains(&visit.vertex)))
        {
            return argument::cut(graph, [visit.vertex], budget).map(Some);
        }
        if let Some(parent) = path.last_mut() {
            parent.low = parent.low.min(visit.low);
            parent.below += visit.below;
            if visit.low + 1 >= own_depth && visit.below > 0 {
                parent.parts += 1;
                parent.parted += visit.below;
            }
        }
    }
    Ok(None)
}
