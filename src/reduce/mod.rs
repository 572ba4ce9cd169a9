//! A problem as plain circuits, and the way back from a cycle to a tour.
//!
//! The engines that know only circuits serve every rule that can be said by changing the graph.
//! The checker then tests the tour on the problem as it was stated.

mod fold;
mod narrow;
mod split;

use std::sync::Arc;

use fold::Fold;
use itertools::Itertools;

use crate::{
    graph::{Circuit, Cover, CrossingTable, Graph},
    problem::{Attempt, Budget, Engine, Result, Rule, Site, Vertex, answered},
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

impl Reduction {
    /// Circuits that share out the problem's tours between them, made from its own `circuit`.
    ///
    /// `engine` is the one that asks. The merge engine needs only some of the tours, so it may get a `narrow` circuit.
    pub fn of(graph: &Graph, mut circuit: Circuit, engine: Engine, budget: &Budget) -> Result<Attempt<Vec<Self>>> {
        let problem = &graph.problem;
        answered!(Attempt::if_honoured(problem, engine, |rule| match rule {
            Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Links(_) => true,
            Rule::OneWay(_) | Rule::Uncrossed => true,
            // A cycle of a folded board may stand for many tours, and branching would list one of them.
            Rule::Symmetry(_) => engine != Engine::Branch,
            Rule::Via(_) => engine == Engine::Merge && problem.arcs().is_none(),
            Rule::Clues(_) | Rule::Magic(_) => false,
        }));
        let too_small = || Ok(Attempt::Declined(format!("the {engine} engine needs more cells").into()));
        if graph.len() == 1 {
            return too_small();
        }
        if problem.rules().contains(&Rule::Uncrossed) {
            let crossings = graph.crossings(budget)?;
            // Where no two moves cross, the rule says nothing and every engine honours it.
            if !crossings.pairs.is_empty() {
                answered!(
                    Attempt::if_honoured(problem, engine, |rule| *rule != Rule::Uncrossed || engine == Engine::Merge)
                );
                circuit = narrow::without_crossings(&circuit, &CrossingTable::new(crossings, budget)?);
            }
        }
        if !problem.waypoints().is_empty() {
            let narrowed = narrow::through_waypoints(&circuit, graph, budget)?;
            circuit = answered!(Attempt::or_spent(narrowed, "the merge engine found no way between two waypoints"));
        }
        for rule in problem.rules() {
            match rule {
                Rule::OneWay(_) if graph.len() < 3 => return too_small(),
                Rule::OneWay(arcs) => {
                    let circuit = split::circuit(problem, arcs, budget)?;
                    return Ok(Attempt::Answered(vec![Self { circuit, way_back: WayBack::Unsplit }]));
                }
                Rule::Symmetry(_) if graph.len() < FEWEST_CELLS => return too_small(),
                Rule::Symmetry(symmetry) => {
                    let images = graph.images(*symmetry);
                    if !graph.moves.vertices().eq(images.iter().copied()) {
                        return Self::folded(&circuit, images, budget);
                    }
                }
                // The circuit states these, or has been narrowed for them.
                Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Links(_) => {}
                Rule::Via(_) | Rule::Uncrossed => {}
                // These were declined above.
                Rule::Clues(_) | Rule::Magic(_) => {}
            }
        }
        Ok(Attempt::Answered(vec![Self { circuit, way_back: WayBack::Direct }]))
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

    /// The tour that a cycle stands for, if it stands for one.
    pub fn tour(&self, graph: &Graph, cycle: &Cover) -> Option<Vec<Site>> {
        let order = match &self.way_back {
            WayBack::Direct => self.circuit.tour(graph, cycle),
            WayBack::Unsplit => split::tour(&graph.problem, cycle),
            WayBack::Unfold(fold) => fold.tour(graph, cycle, None)?,
        };
        // `through_waypoints` skips the waypoints that have a pin, so their order is checked here.
        (graph.problem.waypoints().is_empty() || graph.problem.goes_the_right_way(&order)).then_some(order)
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
            WayBack::Unsplit if !tour.is_empty() => split::cycle(&graph.problem, tour),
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
