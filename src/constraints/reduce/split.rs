//! A directed graph as an undirected one, by Karp's reduction.
//!
//! Each vertex becomes a path of three: an entrance, a middle and an exit. An arc joins an exit to
//! an entrance. A cycle must pass through each middle, so it takes every arc the same way round.
//! If the vertex is optional, so are its thirds, and sums say that they are skipped together.

use std::{iter::successors, sync::Arc};

use itertools::{Itertools, iproduct};

use crate::{
    constraints::{
        Graph, NONE,
        circuit::Circuit,
        cover::Cover,
        linear::{Fact, Linear, Role, SideConstraints},
    },
    problem::{Adjacency, Move, Site, Vertex},
    runtime::{Budget, Result},
};

/// What the circuit, and the engines' arrays beside it, take for a vertex or an arc of the graph.
const BYTES_PER_VERTEX: u64 = 400;
const BYTES_PER_ARC: u64 = 32;

fn entrance(vertex: Vertex) -> Vertex {
    3 * vertex
}

fn exit(vertex: Vertex) -> Vertex {
    3 * vertex + 2
}

/// The vertex that this is a third of.
pub(super) fn whole(third: Vertex) -> Vertex {
    third / 3
}

/// `whole` is the graph's own circuit. Its hub is split too, and comes last.
pub(super) fn circuit(graph: &Graph, arcs: &Adjacency, whole: &Circuit, budget: &Budget) -> Result<Circuit> {
    budget.afford(BYTES_PER_VERTEX * arcs.len() as u64 + BYTES_PER_ARC * arcs.arc_count() as u64, "the move graph")?;
    let (hub, vertices) = (whole.hub, whole.len());
    let mut all: Vec<_> = arcs.vertices().flat_map(|from| arcs.of(from).iter().map(move |&to| (from, to))).collect();
    if hub != NONE {
        let may_be = |given: Option<Vertex>| {
            whole.moves.of(hub).iter().copied().filter(move |&end| given.is_none_or(|given| given == end))
        };
        let start = graph.problem.pinned_at(0).map(|site| graph.vertex(site));
        all.extend(may_be(start).map(|start| (hub, start)).chain(may_be(graph.last()).map(|end| (end, hub))));
    }
    // A link is fixed as an edge, and the arc against its direction is gone. This takes the one that is left.
    let links =
        graph.edges(&graph.constraints.fixed).into_iter().map(|(a, b)| if arcs.joins(a, b) { (a, b) } else { (b, a) });
    let forced = graph.edges(&graph.constraints.played).into_iter().chain(links);
    let edge = |(from, to)| (exit(from), entrance(to));
    let inner = || {
        (0..vertices as Vertex)
            .flat_map(|vertex| [(entrance(vertex), entrance(vertex) + 1), (entrance(vertex) + 1, exit(vertex))])
    };
    let moves = Adjacency::from_edges(3 * vertices, inner().chain(all.into_iter().map(edge)));
    let inner_of_required = inner().filter(|&(third, _)| !graph.is_optional(self::whole(third)));
    let mut circuit = Circuit::new(moves, inner_of_required.chain(forced.map(edge)), NONE);
    circuit.optional = Arc::new(graph.optional.ones().flat_map(|vertex| 3 * vertex..3 * vertex + 3).collect());
    Ok(circuit)
}

/// The arcs that the split circuit stands for, with those of the hub, and in order those that are fixed.
pub(crate) fn directed(
    graph: &Graph,
    arcs: &Adjacency,
    own: &Circuit,
    budget: &Budget,
) -> Result<(Adjacency, Vec<Move>)> {
    let split = circuit(graph, arcs, own, budget)?;
    let arc = |(a, b): Move| match a == exit(whole(a)) {
        _ if whole(a) == whole(b) => None,
        true => Some((whole(a), whole(b))),
        false => Some((whole(b), whole(a))),
    };
    let fixed = split.fixed().iter().copied().filter_map(arc).sorted_unstable().collect();
    Ok((Adjacency::from_arcs(own.len(), split.moves.edges().filter_map(arc)), fixed))
}

/// A cyclic order of vertices as one of their thirds. Two thirds of the first give it the direction of the arcs.
pub(super) fn ring(vertices: &[Vertex]) -> Vec<Vertex> {
    vertices.first().map(|&first| entrance(first)).into_iter().chain(vertices.iter().copied().map(exit)).collect()
}

/// The edges that a move is, taken one way or the other.
fn both_ways((a, b): Move) -> [Move; 2] {
    [(exit(a), entrance(b)), (exit(b), entrance(a))]
}

fn pairs(one: Move, other: Move) -> impl Iterator<Item = (Move, Move)> {
    iproduct!(both_ways(one), both_ways(other))
}

/// The facts of the split circuit, of which one holds just when this fact of the graph does.
pub(super) fn restated(graph: &Graph, fact: Fact) -> Vec<Fact> {
    match fact {
        Fact::At(cell, Role::Skipped) => vec![Fact::At(entrance(cell), Role::Skipped)],
        Fact::At(cell, Role::End) => both_ways((cell, graph.len() as Vertex)).map(Fact::Move).into(),
        Fact::At(cell, Role::Wedge(a, b)) => pairs((a, cell), (cell, b)).map(|(a, b)| Fact::Pair(a, b)).collect(),
        Fact::Move((from, to)) => vec![Fact::Move((exit(from), entrance(to)))],
        Fact::Pair(one, other) => pairs(one, other).map(|(a, b)| Fact::Pair(a, b)).collect(),
    }
}

/// Restates the graph's sums and conflicts on the split circuit, and adds the sums that its optional vertices need.
pub(super) fn side_constraints(graph: &Graph, side: SideConstraints) -> SideConstraints {
    let skipped = |third| Fact::At(third, Role::Skipped);
    let restated_sum = |sum: &Linear| {
        let terms = sum.terms.iter().flat_map(|&(fact, weight)| iproduct!(restated(graph, fact), [weight]));
        Linear::new(terms.collect(), sum.least, sum.most)
    };
    let mut sums = side.sums.iter().map(restated_sum).collect_vec();
    let optional = || graph.optional.ones().map(|vertex| entrance(vertex as Vertex));
    let alike = |third| Linear::new(vec![(skipped(third), 1), (skipped(third + 1), -1)], 0, 0);
    sums.extend(optional().flat_map(|first| [first, first + 1]).map(alike));
    // Two vertices with an arc each way are a cycle here, but no tour. One of them may be the hub.
    let most_skipped = graph.len() as i64 - 2 - i64::from(graph.problem.is_closed());
    sums.push(Linear::new(optional().map(|first| (skipped(first), 1)).collect(), 0, most_skipped));
    let conflicts = side.conflicts.iter().flat_map(|&[one, other]| pairs(one, other)).map(Into::into).collect();
    SideConstraints { sums, conflicts }
}

/// The edges between the vertices of a tour. Those inside each vertex are fixed anyway.
pub(super) fn cycle(graph: &Graph, tour: &[Site]) -> Cover {
    let mut vertices = tour.iter().map(|&site| graph.vertex(site)).collect_vec();
    vertices.extend((!graph.problem.is_closed()).then_some(tour.len() as Vertex));
    let mut cycle = Cover::empty(3 * vertices.len());
    vertices.into_iter().circular_tuple_windows().for_each(|(from, to)| cycle.link(exit(from), entrance(to)));
    cycle
}

pub(super) fn tour(graph: &Graph, cycle: &Cover) -> Vec<Site> {
    let problem = &graph.problem;
    let next = |vertex: Vertex| whole(cycle.beyond(exit(vertex) - 1, exit(vertex)));
    let hub = graph.len() as Vertex;
    let first_visited = || graph.moves.vertices().find(|&vertex| cycle.need(exit(vertex)) < 2).unwrap_or(0);
    let first = if problem.is_closed() { first_visited() } else { next(hub) };
    let onward = |&vertex: &Vertex| Some(next(vertex)).filter(|&next| next != first && next != hub);
    let mut order = graph.sites(successors(Some(first), onward));
    problem.rotate_to_anchor(&mut order);
    order
}
