//! Small plans for the tests.

use itertools::Itertools;

use super::{
    Plan,
    tree::{self, Action, in_a_line},
};
use crate::{
    constraints::{Circuit, NONE},
    problem::{Adjacency, Vertex},
    runtime::Budget,
};

type Edge = (Vertex, Vertex);

/// The edges of the complete graph.
pub(super) fn complete(vertices: usize) -> Vec<Edge> {
    (0..vertices as Vertex).array_combinations().map(|[a, b]| (a, b)).collect()
}

/// The plan that settles the vertices in the order of their numbers.
pub(super) fn plan(vertices: usize, edges: &[Edge], fixed: &[Edge]) -> Option<Plan> {
    planned(in_a_line(0..vertices as Vertex), &circuit(vertices, edges, fixed))
}

/// The plan that follows a tree decomposition.
pub(super) fn tree(vertices: usize, edges: &[Edge]) -> Plan {
    let circuit = circuit(vertices, edges, &[]);
    planned(tree::actions(&circuit, u64::MAX, &Budget::unlimited()).unwrap().unwrap(), &circuit).unwrap()
}

fn circuit(vertices: usize, edges: &[Edge], fixed: &[Edge]) -> Circuit {
    Circuit::new(Adjacency::from_edges(vertices, edges.iter().copied()), fixed.iter().copied(), NONE)
}

fn planned(actions: Vec<Action>, circuit: &Circuit) -> Option<Plan> {
    Plan::new(actions, circuit, &|_, _| [1, 0], false, &Budget::unlimited()).unwrap()
}
