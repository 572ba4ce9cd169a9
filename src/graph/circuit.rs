//! A problem as a search for a Hamiltonian cycle.
//!
//! Open tours, given ends and forced moves all take this one form, so an engine for cycles serves them all.

use std::sync::Arc;

use itertools::Itertools;

use super::{Cover, Graph, NONE};
use crate::problem::{Adjacency, Rule, Site, Vertex};

/// A graph, and the edges that a cycle through all its vertices must use.
///
/// An open tour closes through one extra vertex, the hub, which comes last. The hub's edges to
/// given ends are fixed, and while an end is free the hub is joined to every cell.
#[derive(Clone, PartialEq)]
pub(crate) struct Circuit {
    pub moves: Arc<Adjacency>,
    /// Sorted, each with its lower end first. No vertex has more than two.
    fixed: Vec<(Vertex, Vertex)>,
    /// [`NONE`] for a closed tour.
    pub hub: Vertex,
}

impl Circuit {
    pub fn new(
        moves: impl Into<Arc<Adjacency>>,
        fixed: impl IntoIterator<Item = (Vertex, Vertex)>,
        hub: Vertex,
    ) -> Self {
        let moves = moves.into();
        let fixed = fixed.into_iter().map(|(a, b)| (a.min(b), a.max(b))).sorted().dedup().collect_vec();
        let overloaded = fixed.iter().flat_map(|&(a, b)| [a, b]).sorted().tuple_windows().any(|(a, _, c)| a == c);
        if overloaded || !fixed.iter().all(|&(a, b)| moves.joins(a, b)) {
            // No cycle can use these edges. A graph with no edges has no cycle either.
            return Self { moves: Adjacency::from_edges(moves.len(), []).into(), fixed: Vec::new(), hub };
        }
        Self { moves, fixed, hub }
    }

    /// Whether the circuit of a problem says all that the rule does.
    pub fn states(rule: &Rule) -> bool {
        match rule {
            Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Links(_) => true,
            Rule::Clues(_) | Rule::OneWay(_) | Rule::Via(_) | Rule::Symmetry(_) | Rule::Magic(_) | Rule::Uncrossed => {
                false
            }
        }
    }

    /// The circuit of a problem with at least two cells. The rules that it cannot state are left out.
    pub fn of(graph: &Graph) -> Self {
        let mut fixed = graph.forced_edges();
        if graph.problem.is_closed() {
            return Self::new(graph.moves.clone(), fixed, NONE);
        }
        let (hub, ends) = (graph.len() as Vertex, graph.fixed_ends());
        let may_end = |vertex: &Vertex| ends.len() < 2 || ends.contains(vertex);
        let mut moves = Adjacency::with_capacity(graph.len() + 1, graph.moves.arc_count() + 2 * graph.len());
        for vertex in graph.moves.vertices() {
            moves.push_vertex(graph.moves.of(vertex).iter().copied().chain(may_end(&vertex).then_some(hub)));
        }
        moves.push_vertex(graph.moves.vertices().filter(may_end));
        fixed.extend(ends.iter().map(|&end| (end, hub)));
        Self::new(moves, fixed, hub)
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// The vertices other than the hub.
    pub fn cell_count(&self) -> usize {
        self.len() - usize::from(self.hub != NONE)
    }

    /// Extends a map of the cells to the hub, which is its own image.
    pub fn with_its_hub(&self, mut image: Vec<Vertex>) -> Vec<Vertex> {
        image.extend((self.hub != NONE).then_some(self.hub));
        image
    }

    pub fn fixed(&self) -> &[(Vertex, Vertex)] {
        &self.fixed
    }

    #[inline]
    pub fn is_fixed(&self, a: Vertex, b: Vertex) -> bool {
        self.fixed.binary_search(&(a.min(b), a.max(b))).is_ok()
    }

    /// The vertices of a tour of `graph` in its order, and then the hub if there is one.
    pub fn vertices_of(&self, graph: &Graph, tour: &[Site]) -> Vec<Vertex> {
        tour.iter().map(|&site| graph.vertex(site)).chain((self.hub != NONE).then_some(self.hub)).collect()
    }

    /// The cycle that stands for a tour of `graph`.
    pub fn cycle(&self, graph: &Graph, tour: &[Site]) -> Cover {
        let mut cycle = Cover::empty(self.len());
        self.vertices_of(graph, tour).into_iter().circular_tuple_windows().for_each(|(a, b)| cycle.link(a, b));
        cycle
    }

    /// The tour that a single cycle through this circuit of `graph` stands for.
    pub fn tour(&self, graph: &Graph, cycle: &Cover) -> Vec<Site> {
        let from = if self.hub == NONE { 0 } else { self.hub };
        let mut order = graph.sites(cycle.walk(from).filter(|&vertex| vertex != self.hub));
        graph.problem.orient(&mut order);
        order
    }
}
