//! What the graph readers share: the limits on a graph's size, and the way from its edges to a builder.

use crate::{
    problem::{Layout, Problem, ProblemBuilder, Site},
    runtime::{Budget, Result, refuse},
};

/// A few bytes of DOT or graph6 can stand for a great many edges.
const MOST_EDGES: usize = 100_000_000;
/// An edge is held by the reader, by the builder, and twice over by the problem.
const BYTES_PER_EDGE: usize = 56;
const BYTES_PER_NAME: usize = 160;

/// Refuses a graph that is too large, before it is built.
pub(super) fn afford(names: usize, edges: usize, budget: &Budget) -> Result<()> {
    if edges > MOST_EDGES {
        refuse!("the graph is too large: the limit is {MOST_EDGES} edges");
    }
    Layout::of_vertices(names.max(1)).check_size()?;
    budget.afford(names as u64 * BYTES_PER_NAME as u64 + edges as u64 * BYTES_PER_EDGE as u64, "reading the graph")
}

/// A builder for edges between sites.
pub(super) fn builder(
    vertices: usize,
    edges: impl IntoIterator<Item = (Site, Site)>,
    is_directed: bool,
) -> ProblemBuilder {
    let edges = edges.into_iter().map(|(a, b)| (a as usize + 1, b as usize + 1));
    if is_directed { Problem::digraph(vertices, edges) } else { Problem::graph(vertices, edges) }
}
