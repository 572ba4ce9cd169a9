//! Small plans for the tests.

use itertools::Itertools;

use super::{Order, Plan};
use crate::{
    graph::{Circuit, NONE},
    problem::{Adjacency, Budget, Vertex},
};

type Edge = (Vertex, Vertex);

/// The edges of the complete graph.
pub(super) fn complete(vertices: usize) -> Vec<Edge> {
    (0..vertices as Vertex).array_combinations().map(|[a, b]| (a, b)).collect()
}

/// The plan that settles the vertices in the order of their numbers.
pub(super) fn plan(vertices: usize, edges: &[Edge], fixed: &[Edge]) -> Option<Plan> {
    let circuit = Circuit::new(Adjacency::from_edges(vertices, edges.iter().copied()), fixed.iter().copied(), NONE);
    let order = Order { cells: (0..vertices as Vertex).collect(), cost: 0.0 };
    Plan::new(order, &circuit, &|_, _| [1, 0], false, &Budget::unlimited()).unwrap()
}
