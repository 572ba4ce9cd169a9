//! A directed graph as an undirected one, by Karp's reduction.
//!
//! Each vertex becomes a path of three: an entrance, a middle and an exit. An arc joins an exit to
//! an entrance. A cycle must pass through each middle, so it takes every arc the same way round.

use std::iter::successors;

use itertools::Itertools;

use crate::{
    graph::{Circuit, Cover, NONE},
    problem::{Adjacency, Budget, Problem, Result, Rule, Site, Vertex},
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

/// An open tour closes through one more vertex, which comes last.
pub(super) fn circuit(problem: &Problem, arcs: &Adjacency, budget: &Budget) -> Result<Circuit> {
    budget.afford(BYTES_PER_VERTEX * arcs.len() as u64 + BYTES_PER_ARC * arcs.arc_count() as u64, "the move graph")?;
    let (hub, vertices) = (arcs.len() as Vertex, arcs.len() + usize::from(!problem.is_closed()));
    let mut all: Vec<_> = arcs.vertices().flat_map(|from| arcs.of(from).iter().map(move |&to| (from, to))).collect();
    if !problem.is_closed() {
        let may_be_at = |step| problem.pinned_at(step).map_or(arcs.vertices(), |site| site..site + 1);
        all.extend(may_be_at(0).map(|start| (hub, start)).chain(may_be_at(arcs.len() - 1).map(|end| (end, hub))));
    }
    let mut forced = Vec::new();
    for rule in problem.rules() {
        // Links are stored undirected, and the builder has deleted the reverse arc. This takes the one that is left.
        let turns = |(a, b)| matches!(rule, Rule::Links(_)) && !arcs.joins(a, b);
        forced.extend(rule.forced_moves().into_iter().map(|(a, b)| if turns((a, b)) { (b, a) } else { (a, b) }));
    }
    let edge = |(from, to)| (exit(from), entrance(to));
    let inner = || {
        (0..vertices as Vertex)
            .flat_map(|vertex| [(entrance(vertex), entrance(vertex) + 1), (entrance(vertex) + 1, exit(vertex))])
    };
    let moves = Adjacency::from_edges(3 * vertices, inner().chain(all.into_iter().map(edge)));
    Ok(Circuit::new(moves, inner().chain(forced.into_iter().map(edge)), NONE))
}

/// The edges between the vertices of a tour. Those inside each vertex are fixed anyway.
pub(super) fn cycle(problem: &Problem, tour: &[Site]) -> Cover {
    let mut vertices = tour.to_vec();
    vertices.extend((!problem.is_closed()).then_some(tour.len() as Vertex));
    let mut cycle = Cover::empty(3 * vertices.len());
    vertices.into_iter().circular_tuple_windows().for_each(|(from, to)| cycle.link(exit(from), entrance(to)));
    cycle
}

pub(super) fn tour(problem: &Problem, cycle: &Cover) -> Vec<Site> {
    let next = |vertex: Vertex| whole(cycle.beyond(exit(vertex) - 1, exit(vertex)));
    let first = if problem.is_closed() { 0 } else { next(problem.cell_count() as Vertex) };
    let mut order: Vec<_> = successors(Some(first), |&vertex| Some(next(vertex))).take(problem.cell_count()).collect();
    problem.rotate_to_anchor(&mut order);
    order
}
