//! A problem as a search for a Hamiltonian cycle.
//!
//! Open tours, given ends and forced moves all take this one form, so an engine for cycles serves them all.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Graph, Kind, NONE, cover::Cover};
use crate::{
    check,
    problem::{Adjacency, Site, Vertex, ordered, undirected},
};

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
    /// The vertices that a cycle may skip. It is empty if there are none. Only an engine that takes
    /// [`Kind::Skips`] looks at it.
    pub optional: Arc<FixedBitSet>,
}

impl Circuit {
    /// The kinds of constraint that a circuit states, so that every engine for cycles takes them.
    pub const KINDS: &[Kind] = &[Kind::FixedMoves, Kind::BannedMoves];

    pub fn new(
        moves: impl Into<Arc<Adjacency>>,
        fixed: impl IntoIterator<Item = (Vertex, Vertex)>,
        hub: Vertex,
    ) -> Self {
        let moves = moves.into();
        let fixed = undirected(fixed);
        let overloaded = fixed.iter().flat_map(|&(a, b)| [a, b]).sorted().tuple_windows().any(|(a, _, c)| a == c);
        if overloaded || !fixed.iter().all(|&(a, b)| moves.joins(a, b)) {
            // No cycle can use these edges. A graph with no edges has no cycle either.
            return Self {
                moves: Adjacency::from_edges(moves.len(), []).into(),
                fixed: Vec::new(),
                hub,
                optional: Arc::default(),
            };
        }
        Self { moves, fixed, hub, optional: Arc::default() }
    }

    /// The circuit of a problem with at least two cells. The constraints that it cannot state are left out.
    pub fn of(graph: &Graph) -> Self {
        let (mut fixed, banned, ends) = (graph.fixed_edges(), graph.banned_edges(), graph.fixed_ends());
        let hub = if graph.problem.is_closed() { NONE } else { graph.len() as Vertex };
        let is_banned = |a: Vertex, b: Vertex| {
            let has = |edge| banned.binary_search(&edge).is_ok();
            match graph.arcs().filter(|_| a.max(b) != hub) {
                Some(arcs) => (has((a, b)) || has((b, a))) && !arcs.joins(a, b) && !arcs.joins(b, a),
                None => has(ordered((a, b))),
            }
        };
        let may_end = |vertex: &Vertex| hub != NONE && (ends.len() < 2 || ends.contains(vertex));
        let mut moves = graph.moves.clone();
        if hub != NONE || !banned.is_empty() {
            let mut all = Adjacency::with_capacity(graph.len() + 1, moves.arc_count() + 2 * graph.len());
            for vertex in moves.vertices() {
                let around = moves.of(vertex).iter().copied().chain(may_end(&vertex).then_some(hub));
                all.push_vertex(around.filter(|&next| banned.is_empty() || !is_banned(vertex, next)));
            }
            if hub != NONE {
                all.push_vertex(moves.vertices().filter(may_end).filter(|&end| !is_banned(end, hub)));
            }
            moves = all.into();
        }
        fixed.extend(ends.iter().map(|&end| (end, hub)));
        Self { optional: graph.optional.clone(), ..Self::new(moves, fixed, hub) }
    }

    pub fn has_skips(&self) -> bool {
        !self.optional.is_empty()
    }

    #[inline]
    pub fn is_optional(&self, vertex: Vertex) -> bool {
        self.optional.contains(vertex as usize)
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
        self.fixed.binary_search(&ordered((a, b))).is_ok()
    }

    /// Two colours that every edge changes unless it is fixed, if there are such colours and no vertex may be skipped.
    /// A directed graph with its vertices split has them: the entrances and the exits.
    pub fn colours(&self) -> Option<Vec<bool>> {
        let (mut colours, mut stack) = (vec![None; self.len()], Vec::new());
        for root in self.moves.vertices() {
            stack.extend(colours[root as usize].is_none().then_some((root, false)));
            while let Some((vertex, colour)) = stack.pop() {
                match colours[vertex as usize].replace(colour) {
                    Some(earlier) if earlier != colour => return None,
                    Some(_) => {}
                    None => {
                        let free = self.moves.of(vertex).iter().filter(|&&next| !self.is_fixed(vertex, next));
                        stack.extend(free.map(|&next| (next, !colour)));
                    }
                }
            }
        }
        colours.into_iter().collect::<Option<_>>().filter(|_| !self.has_skips())
    }

    /// The vertices of a tour of `graph` in its order, and then the hub if there is one.
    pub fn vertices_of(&self, graph: &Graph, tour: &[Site]) -> Vec<Vertex> {
        tour.iter().map(|&site| graph.vertex(site)).chain((self.hub != NONE).then_some(self.hub)).collect()
    }

    /// The cycle that stands for a tour of `graph`.
    pub fn cycle(&self, graph: &Graph, tour: &[Site]) -> Cover {
        Cover::of_cycle(self.len(), &self.vertices_of(graph, tour))
    }

    /// The tour that a single cycle through this circuit of `graph` stands for.
    pub fn tour(&self, graph: &Graph, cycle: &Cover) -> Vec<Site> {
        let first = || self.moves.vertices().find(|&vertex| cycle.need(vertex) < 2).unwrap_or(0);
        let from = if self.hub == NONE { first() } else { self.hub };
        let mut order = graph.sites(cycle.walk(from).filter(|&vertex| vertex != self.hub));
        graph.problem.orient(&mut order);
        // Where arcs lead both ways round, a requirement on one of them may decide the direction.
        let may_decide = graph.has(Kind::Arcs) && graph.constraints.has_any(&[Kind::BannedMoves, Kind::Sums]);
        if may_decide && check::tour(&graph.problem, &order).is_err() {
            order = graph.problem.reversed(&order);
        }
        order
    }
}
