//! A single cell that holds too many parts together (Hopcroft and Tarjan's low points).

use super::argument::{self, joinable};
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
    /// The parts that its removal is known to leave.
    parts: u32,
}

/// The graph must be connected.
pub(super) fn find(graph: &Graph, budget: &Budget) -> Result<Option<Reason>> {
    let ends = graph.fixed_ends();
    let mut depth = vec![0u32; graph.len()];
    depth[0] = 1;
    let mut path = vec![Visit { vertex: 0, next_neighbour: 0, low: 1, parts: 0 }];
    'descend: while let Some(mut visit) = path.pop() {
        budget.poll(visit.vertex as usize)?;
        let own_depth = depth[visit.vertex as usize];
        for &next in &graph.moves.of(visit.vertex)[visit.next_neighbour as usize..] {
            visit.next_neighbour += 1;
            if depth[next as usize] == 0 {
                depth[next as usize] = own_depth + 1;
                path.extend([visit, Visit { vertex: next, next_neighbour: 0, low: own_depth, parts: 1 }]);
                continue 'descend;
            }
            visit.low = visit.low.min(depth[next as usize]);
        }
        if visit.parts as usize > joinable(&graph.problem, 1, usize::from(ends.contains(&visit.vertex))) {
            return argument::cut(graph, [visit.vertex], budget).map(Some);
        }
        if let Some(parent) = path.last_mut() {
            parent.low = parent.low.min(visit.low);
            parent.parts += u32::from(visit.low + 1 >= own_depth);
        }
    }
    Ok(None)
}
