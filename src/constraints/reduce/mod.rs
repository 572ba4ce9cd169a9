//! A problem as plain circuits, and the way back from a cycle to a tour.
//!
//! The engines that know only circuits serve every rule that can be said by changing the graph.
//! The checker then tests the tour on the problem as it was stated.

mod fold;
pub(crate) mod narrow;
mod ring;
mod split;

use std::sync::Arc;

use fold::Fold;
use itertools::Itertools;
pub(super) use split::directed;

use super::{
    Graph, NONE,
    circuit::Circuit,
    cover::Cover,
    kind::Kind,
    linear::{Fact, SideConstraints},
    pairs::{Edge, Pairs},
};
use crate::{
    problem::{Move, Site, Vertex, ordered},
    runtime::{Attempt, Budget, Result},
};

/// With fewer cells, a folded board may have under three vertices, which is no graph for a cycle.
const FEWEST_CELLS: usize = 9;

/// A circuit whose cycles stand for some of a problem's tours.
#[derive(Clone)]
pub(crate) struct Reduction {
    pub circuit: Circuit,
    way_back: WayBack,
}

#[derive(Clone)]
enum WayBack {
    /// The circuit is the problem's own.
    Direct,
    /// Each vertex of a directed graph was split in three.
    Unsplit,
    Unfold(Arc<Fold>),
}

/// How many sets of real moves an edge stands for: those that are straight, and those that are twisted.
pub(crate) type Ways = [u8; 2];

/// An edge of a circuit, with its lower vertex first, and one of its [`Ways`]. The straight ones have the first numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Route {
    pub ends: Move,
    pub way: u8,
}

impl Reduction {
    /// The kinds of constraint that reductions state.
    pub const KINDS: &[Kind] = &[Kind::FixedMoves, Kind::BannedMoves, Kind::Arcs, Kind::Symmetry];

    /// Circuits that share out the problem's tours between them, made from its own `circuit`.
    ///
    /// They state the arcs and the symmetry too. The caller answers for every other constraint.
    pub fn of(graph: &Graph, circuit: Circuit, budget: &Budget) -> Result<Attempt<Vec<Self>>> {
        if graph.len() < if graph.has(Kind::Arcs) { 3 } else { 2 } {
            return Ok(Attempt::Declined("this engine needs more cells".into()));
        }
        if let Some(arcs) = graph.arcs() {
            let circuit = split::circuit(graph, arcs, &circuit, budget)?;
            return Ok(Attempt::Answered(vec![Self { circuit, way_back: WayBack::Unsplit }]));
        }
        match graph.constraints.symmetry.map(|symmetry| graph.images(symmetry)) {
            Some(images) if !graph.moves.vertices().eq(images.iter().copied()) => {
                Self::folded(&circuit, images, budget)
            }
            _ => Ok(Attempt::Answered(vec![Self { circuit, way_back: WayBack::Direct }])),
        }
    }

    /// Circuits that share out the cycles which a symmetry maps to themselves. It must swap the cells in
    /// twos, or move every cell round in fours.
    pub fn folded(circuit: &Circuit, images: Vec<Vertex>, budget: &Budget) -> Result<Attempt<Vec<Self>>> {
        if circuit.cell_count() < FEWEST_CELLS {
            return Ok(Attempt::Declined("the board is too small to fold".into()));
        }
        let folded = |(circuit, fold)| Self { circuit, way_back: WayBack::Unfold(Arc::new(fold)) };
        Ok(Attempt::Answered(Fold::all(circuit, images, budget)?.into_iter().map(folded).collect()))
    }

    pub fn has_side_constraints(&self, graph: &Graph) -> bool {
        graph.constraints.has_any(&[Kind::Sums, Kind::Conflicts]) || (self.circuit.has_skips() && !self.is_direct())
    }

    /// The sums and conflicts, on [restated](Self::restated) facts.
    pub fn side_constraints(&self, graph: &Graph, budget: &Budget) -> Result<SideConstraints> {
        let mut side = SideConstraints { sums: graph.sums.to_vec(), conflicts: Vec::new() };
        if graph.has(Kind::Conflicts) {
            let pairs = Pairs::numbering(graph, budget)?;
            let moves = |pair: [Edge; 2]| pair.map(|edge| pairs.ends[edge as usize]);
            side.conflicts = pairs.conflicts(budget)?.into_iter().map(moves).collect();
        }
        Ok(if matches!(self.way_back, WayBack::Unsplit) { split::side_constraints(graph, side) } else { side })
    }

    /// The vertices that a cycle must pass in this cyclic order, for a reduction that is not folded. There are none
    /// if every cycle obeys the waypoints, and it is `None` if those contradict the given steps.
    pub fn ring(&self, graph: &Graph) -> Option<Vec<Vertex>> {
        ring::of(graph)
    }

    /// The facts of which one holds just when this fact of the graph does. For a directed graph they are on the split
    /// circuit, and otherwise still on the graph.
    pub fn restated(&self, graph: &Graph, fact: Fact) -> Vec<Fact> {
        if matches!(self.way_back, WayBack::Unsplit) { split::restated(graph, fact) } else { vec![fact] }
    }

    /// The hub as those facts know it. A move to it makes a cell an end.
    pub fn hub(&self) -> Vertex {
        if let WayBack::Unfold(fold) = &self.way_back { fold.hub() } else { self.circuit.hub }
    }

    /// What a cycle takes when its tour has a move of those facts. `None` if no cycle stands for such a tour.
    pub fn route(&self, (a, b): Move) -> Option<Route> {
        match &self.way_back {
            _ if a.max(b) == NONE => None,
            WayBack::Unfold(fold) => fold.route(a, b),
            WayBack::Direct | WayBack::Unsplit => Some(Route { ends: ordered((a, b)), way: 0 }),
        }
    }

    /// The tour that a cycle stands for, if it stands for one.
    pub fn tour(&self, graph: &Graph, cycle: &Cover) -> Option<Vec<Site>> {
        let order = match &self.way_back {
            WayBack::Direct => self.circuit.tour(graph, cycle),
            WayBack::Unsplit => split::tour(graph, cycle),
            WayBack::Unfold(fold) => fold.tour(graph, cycle, None)?,
        };
        // `through_waypoints` skips the waypoints that have a pin, so their order is checked here.
        (!graph.has(Kind::Order) || graph.problem.goes_the_right_way(&order)).then_some(order)
    }

    /// One of the tours that a cycle stands for, each with the same chance.
    pub fn random_tour(&self, graph: &Graph, cycle: &Cover, random: &mut fastrand::Rng) -> Option<Vec<Site>> {
        match &self.way_back {
            WayBack::Direct | WayBack::Unsplit => self.tour(graph, cycle),
            WayBack::Unfold(fold) => fold.tour(graph, cycle, Some(random)),
        }
    }

    /// The cycle that stands for a tour, as a guide for a search. It is empty for a folded board.
    pub fn guide(&self, graph: &Graph, tour: &[Site]) -> Cover {
        match &self.way_back {
            WayBack::Direct if !tour.is_empty() => self.circuit.cycle(graph, tour),
            WayBack::Unsplit if !tour.is_empty() => split::cycle(graph, tour),
            _ => Cover::empty(self.circuit.len()),
        }
    }

    /// The circuit's first so many vertices, by the least key of the cells that each stands for.
    /// A helper vertex stands for none, and comes last.
    pub fn sorted_by(&self, graph: &Graph, vertices: usize, key: impl Fn(Vertex) -> u32) -> Vec<Vertex> {
        let key = |cell: Vertex| if (cell as usize) < graph.len() { key(cell) } else { u32::MAX };
        let least_key = |&vertex: &Vertex| match &self.way_back {
            WayBack::Direct => key(vertex),
            WayBack::Unsplit => key(split::whole(vertex)),
            WayBack::Unfold(fold) => fold.orbit(vertex).map(key).min().unwrap_or(u32::MAX),
        };
        (0..vertices as Vertex).sorted_by_cached_key(least_key).collect()
    }

    pub fn ways(&self, a: Vertex, b: Vertex) -> Ways {
        match &self.way_back {
            WayBack::Direct | WayBack::Unsplit => [1, 0],
            WayBack::Unfold(fold) => fold.ways(a, b),
        }
    }

    /// Whether the circuit's vertices are the cells themselves, and perhaps a hub.
    pub fn is_direct(&self) -> bool {
        matches!(self.way_back, WayBack::Direct)
    }

    /// Whether a cycle stands for a tour only with an odd number of twisted edges.
    pub fn must_twist(&self) -> bool {
        matches!(&self.way_back, WayBack::Unfold(fold) if fold.slides)
    }
}
