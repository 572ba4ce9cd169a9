//! A directed graph as an undirected one, by Karp's reduction.
//!
//! Each vertex becomes a path of three: an entrance, a middle and an exit. An arc joins an exit to
//! an entrance. A cycle must pass through each middle, so it takes every arc the same way round.

use std::iter::successors;

use itertools::Itertools;

use crate::{
    constraints::{Graph, NONE, circuit::Circuit, cover::Cover},
    problem::{Adjacency, Site, Vertex},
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
    Ok(Circuit::new(moves, inner().chain(forced.map(edge)), NONE))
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
    let first = if problem.is_closed() { 0 } else { next(problem.cell_count() as Vertex) };
    let mut order = graph.sites(successors(Some(first), |&vertex| Some(next(vertex))).take(graph.len()));
    problem.rotate_to_anchor(&mut order);
    order
}
