//! Circuits that have only some of a problem's tours, but need no rule beside them.
//!
//! They serve the merge engine, whose failure proves nothing anyway.

use std::collections::HashSet;

use itertools::Itertools;

use crate::{
    graph::{Circuit, CrossingTable, Graph, shortest_way},
    problem::{Adjacency, Budget, Result, Vertex},
};

/// Keeps the fixed moves, then those that cross the fewest, unless they cross one that is kept.
pub(super) fn without_crossings(circuit: &Circuit, table: &CrossingTable) -> Circuit {
    let mut order: Vec<_> = (0..table.edges.len()).collect();
    order.sort_by_key(|&edge| {
        let (a, b) = table.edges[edge];
        (!circuit.is_fixed(a, b), table.rivals.degree(edge as Vertex))
    });
    let mut is_kept = vec![false; table.edges.len()];
    for edge in order {
        is_kept[edge] = !table.crosses_any(edge, |rival| is_kept[rival]);
    }
    let is_wanted = |&edge: &(Vertex, Vertex)| table.index(edge).is_none_or(|index| is_kept[index]);
    let moves = Adjacency::from_edges(circuit.len(), circuit.moves.edges().filter(is_wanted));
    Circuit::new(moves, circuit.fixed().iter().copied(), circuit.hub)
}

/// Fixes a shortest way from each waypoint to the next. The tour then covers the rest of the board
/// before or after them. `None` if a way is blocked.
pub(super) fn through_waypoints(circuit: &Circuit, graph: &Graph, budget: &Budget) -> Result<Option<Circuit>> {
    let pins = graph.pins();
    let is_free = |waypoint: &Vertex| pins.iter().all(|pin| pin.1 != *waypoint);
    let mut stops = graph.problem.waypoints().iter().map(|&site| graph.vertex(site)).filter(is_free).collect_vec();
    // Tying the waypoints to a given beginning, or else to a given end, gives them their direction.
    match pins.iter().enumerate().take_while(|(index, pin)| pin.0 == *index).last() {
        Some((_, &(_, last_played))) => stops.insert(0, last_played),
        None => stops.extend(pins.first().map(|pin| pin.1)),
    }
    let mut fixed = circuit.fixed().to_vec();
    let mut taken: HashSet<_> =
        fixed.iter().flat_map(|&(a, b)| [a, b]).chain(stops.iter().copied()).chain([circuit.hub]).collect();
    for (&from, &to) in stops.iter().tuple_windows() {
        let is_free = |_, next| next == to || !taken.contains(&next);
        let Some(way) = shortest_way(&circuit.moves, (from, to), is_free, budget)? else { return Ok(None) };
        fixed.extend(way.iter().copied().tuple_windows::<(_, _)>());
        taken.extend(way);
    }
    Ok(Some(Circuit::new(circuit.moves.clone(), fixed, circuit.hub)))
}
