//! Waypoints as a cyclic order of some vertices of a circuit, which a cycle may follow either way round.
//!
//! A cycle has no beginning and no direction. The hub and the given steps supply those, so they join the waypoints.

use itertools::Itertools;

use super::split;
use crate::{
    constraints::{Graph, Kind},
    problem::Vertex,
};

/// See [`Reduction::ring`](super::Reduction::ring).
pub(super) fn of(graph: &Graph) -> Option<Vec<Vertex>> {
    if !graph.has(Kind::Order) {
        return Some(Vec::new());
    }
    let (pins, waypoints) = (graph.pins(), graph.order());
    let played = pins.iter().enumerate().take_while(|&(index, pin)| pin.0 == index).count();
    let given = pins.iter().map(|pin| pin.1).chain(graph.last()).dedup().collect_vec();
    let (head, tail) = given.split_at(played);
    let pinned = given.iter().sorted_unstable().collect_vec();
    let free = waypoints.iter().filter(|waypoint| pinned.binary_search(waypoint).is_err());
    let mut all = head.iter().chain(free.clone()).chain(tail);
    if !waypoints.iter().all(|waypoint| all.contains(waypoint)) || !pinned.iter().all_unique() {
        return None;
    }
    // The moves along a run of given steps are fixed, so its two ends stand for all of it.
    let ends = |run: &[Vertex]| run.first().into_iter().chain(run.last()).copied().dedup().collect_vec();
    let hub = (graph.problem.free_end_count() > 0).then_some(graph.len() as Vertex);
    let ring = ends(head).into_iter().chain(free.copied()).chain(ends(tail)).chain(hub).collect_vec();
    let ring = if graph.has(Kind::Arcs) { split::ring(&ring) } else { ring };
    // Three vertices have only one cyclic order.
    Some(if ring.len() > 3 { ring } else { Vec::new() })
}
