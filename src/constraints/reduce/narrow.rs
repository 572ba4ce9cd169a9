//! Circuits that have only some of a problem's tours, but need no other constraint beside them.
//!
//! They serve the merge engine, whose failure proves nothing anyway.

use std::collections::HashSet;

use itertools::Itertools;

use crate::{
    constraints::{
        Graph,
        circuit::Circuit,
        pairs::{Edge, Pairs},
        way::shortest_way,
    },
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result},
};

/// Keeps the fixed moves, then those with the fewest conflicts, unless they conflict with one that is kept.
pub(crate) fn without_conflicts(circuit: &Circuit, pairs: &Pairs) -> Circuit {
    let rank = |&edge: &Edge| {
        let (a, b) = pairs.ends[edge as usize];
        (!circuit.is_fixed(a, b), pairs.barred.degree(edge))
    };
    let mut is_kept = vec![false; pairs.ends.len()];
    for edge in pairs.barred.vertices().sorted_by_key(rank) {
        is_kept[edge as usize] = !pairs.barred.of(edge).iter().any(|&rival| is_kept[rival as usize]);
    }
    let is_wanted = |&(a, b): &(Vertex, Vertex)| pairs.edge(a, b).is_none_or(|edge| is_kept[edge as usize]);
    let moves = Adjacency::from_edges(circuit.len(), circuit.moves.edges().filter(is_wanted));
    Circuit::new(moves, circuit.fixed().iter().copied(), circuit.hub)
}

/// Fixes a shortest way from each waypoint to the next. The tour then covers the rest of the board
/// before or after them. `None` if a way is blocked.
pub(crate) fn through_waypoints(circuit: &Circuit, graph: &Graph, budget: &Budget) -> Result<Option<Circuit>> {
    let pins = graph.pins();
    let is_free = |waypoint: &Vertex| pins.iter().all(|pin| pin.1 != *waypoint);
    let mut stops = graph.order().into_iter().filter(is_free).collect_vec();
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
