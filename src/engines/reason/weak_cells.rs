//! Cells with too few moves, and several cells that all depend on one.

use itertools::Itertools;

use super::argument;
use crate::{answer::Reason, constraints::Graph};

/// The two ends of an open tour excuse two faults, so a few together are enough.
const MOST_FAULTS: usize = 8;

pub(super) fn find(graph: &Graph) -> Option<Reason> {
    let (moves, ends) = (&graph.moves, graph.fixed_ends());
    let need = |vertex| 2 - usize::from(ends.contains(&vertex));
    let is_required = argument::requiredness(graph);
    let needs_all = |&vertex: &_| moves.degree(vertex) <= need(vertex) && is_required(vertex);
    let starved = moves.vertices().filter(needs_all).filter(|&vertex| moves.degree(vertex) < need(vertex));
    let starved = starved.map(|vertex| vec![vertex]);
    let relied_on =
        moves.vertices().filter(needs_all).flat_map(|vertex| moves.of(vertex).iter().copied()).sorted_unstable();
    let overloaded = relied_on.dedup_with_count().filter(|&(dependants, vertex)| dependants > need(vertex));
    let dependants = overloaded.map(|(_, vertex)| moves.of(vertex).iter().copied().filter(needs_all).collect());

    let mut together = Vec::new();
    starved.chain(dependants).take(MOST_FAULTS).find_map(|fault| {
        together.extend(&fault);
        argument::shortage(graph, &fault).or_else(|| argument::shortage(graph, &together))
    })
}
