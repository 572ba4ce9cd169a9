//! Puts the edges in order for the second sweep, and gives their vertices slots.
//!
//! The vertices arrive one at a time, each with its edges to those before it.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::{
    constraints::Circuit,
    problem::Vertex,
    runtime::{Attempt, Budget, Result},
};

/// The mates of so many slots fill 128 bits.
pub(super) const MOST_SLOTS: usize = 25;

/// One end of an edge.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub slot: usize,
    /// How many of its vertex's edges come before this one, and how many after.
    pub earlier: u64,
    pub later: u64,
    pub is_optional: bool,
}

/// The ends of each edge, and whether it is fixed.
type Edges = Vec<([End; 2], bool)>;

/// The edges in the narrowest of some orders: a greedy one, and by each of the `ranks` from the highest down.
pub(super) fn edges(circuit: &Circuit, ranks: Vec<Vec<u32>>, budget: &Budget) -> Result<Attempt<Edges>> {
    let by_rank = |ranks: Vec<u32>| circuit.moves.vertices().sorted_by_key(|&at| ranks[at as usize]).rev().collect();
    let (greedy, mut best) = (greedy(circuit, budget)?, None);
    for vertices in ranks.into_iter().map(by_rank).chain([greedy]) {
        budget.check()?;
        best = best.into_iter().chain(in_order(circuit, &vertices)).min_by_key(|&(cost, _)| cost);
    }
    Ok(best.map_or(Attempt::Declined("the problem is too wide for the second sweep".into()), |(_, edges)| {
        Attempt::Answered(edges)
    }))
}

/// The edges, after a measure of their cost. `None` if they need too many slots.
fn in_order(circuit: &Circuit, vertices: &[Vertex]) -> Option<(u128, Edges)> {
    let (mut place, mut seen) = (vec![usize::MAX; circuit.len()], vec![0; circuit.len()]);
    // The hub has an edge to any cell, so it comes first and stays.
    let (hub, cells): (Vec<Vertex>, Vec<Vertex>) = vertices.iter().partition(|&&vertex| vertex == circuit.hub);
    let (mut slots, mut edges, mut cost) = ([None; MOST_SLOTS], Edges::new(), 0);
    for (index, vertex) in hub.into_iter().chain(cells).enumerate() {
        place[vertex as usize] = index;
        let before = circuit.moves.of(vertex).iter().filter(|&&other| place[other as usize] < index);
        for &other in before.sorted_by_key(|&&other| place[other as usize]) {
            let mut end = |at: Vertex| {
                let slot = slots.iter().position(|&held| held == Some(at));
                let slot = slot.or_else(|| slots.iter().position(Option::is_none))?;
                (slots[slot], seen[at as usize]) = (Some(at), seen[at as usize] + 1);
                let (earlier, later) = (seen[at as usize] - 1, circuit.moves.degree(at) as u64 - seen[at as usize]);
                Some(End { slot, earlier, later, is_optional: circuit.is_optional(at) })
            };
            let ends = [end(other)?, end(vertex)?];
            ends.iter().filter(|end| end.later == 0).for_each(|end| slots[end.slot] = None);
            cost += 3u128.pow(slots.iter().flatten().count() as u32);
            edges.push((ends, circuit.is_fixed(other, vertex)));
        }
    }
    // No cycle passes through a required vertex without edges, and no edge would say so.
    let is_stranded = |vertex| seen[vertex as usize] == 0 && !circuit.is_optional(vertex);
    Some(if circuit.moves.vertices().any(is_stranded) { (0, Edges::new()) } else { (cost, edges) })
}

/// Always takes the vertex that leaves the fewest others waiting for a neighbour. Once those are too many for any
/// sweep, the rest follow by number.
fn greedy(circuit: &Circuit, budget: &Budget) -> Result<Vec<Vertex>> {
    let around = |vertex| circuit.moves.of(vertex).iter().copied().filter(|&next| next != circuit.hub);
    let mut lacking = circuit.moves.vertices().map(|vertex| around(vertex).count()).collect_vec();
    let (mut order, mut is_taken, mut open) = (Vec::new(), vec![false; circuit.len()], BTreeSet::new());
    let mut starts = circuit.moves.vertices().sorted_by_key(|&vertex| lacking[vertex as usize]);
    while open.len() <= MOST_SLOTS {
        budget.poll(order.len())?;
        let growth = |&vertex: &Vertex| {
            let finished = around(vertex).filter(|&next| is_taken[next as usize] && lacking[next as usize] == 1);
            (i64::from(lacking[vertex as usize] > 0) - finished.count() as i64, lacking[vertex as usize])
        };
        let near = open.iter().flat_map(|&vertex| around(vertex)).filter(|&next| !is_taken[next as usize]);
        let is_a_start = |&vertex: &Vertex| !is_taken[vertex as usize] && vertex != circuit.hub;
        let Some(vertex) = near.min_by_key(growth).or_else(|| starts.find(is_a_start)) else { break };
        around(vertex).for_each(|next| lacking[next as usize] -= 1);
        is_taken[vertex as usize] = true;
        order.push(vertex);
        open.insert(vertex);
        open.retain(|&vertex| lacking[vertex as usize] > 0);
    }
    order.extend(circuit.moves.vertices().filter(|&vertex| !is_taken[vertex as usize]));
    Ok(order)
}
