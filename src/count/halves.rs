//! Sweeps one half of a symmetric board, and takes the other half for its image.
//!
//! Let a symmetry swap two halves of the edges, which meet only at the vertices of a *seam*. A cycle is a
//! state of one half together with the image of another state. Their patterns must add up to 2 everywhere,
//! and their pairings must `close` to one cycle. The largest layers of a sweep lie just past the middle, so
//! this saves far more than half. McKay counted the closed tours of the chessboard this way in 1997.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    cost::states,
    line::plain_orders,
    pairing::Pairing,
    plan::{Plan, Planner, in_a_line},
    slots::{Pattern, Slot, digit, ends, one},
};
use crate::{
    graph::{Circuit, Graph},
    problem::{Budget, Result, Vertex},
    reduce::Reduction,
};

/// To close the pairings of the two halves takes about as long as this many stages.
const STAGES_TO_CLOSE: f64 = 4.0;
/// A sweep with more layers near its largest than this is long, and has little to gain.
const MOST_LARGE_LAYERS: f64 = 64.0;
/// A sweep of less cost is over before its symmetries are found.
const LEAST_COST: f64 = 1e6;

/// The frontier between the two halves.
pub(super) struct Seam {
    /// Each slot, with that of its vertex's image.
    pub images: Vec<(Slot, Slot)>,
}

impl Seam {
    /// The pattern whose image has the edges that this one lacks.
    #[inline]
    pub fn partner(&self, pattern: Pattern) -> Pattern {
        self.images.iter().map(|&(slot, image)| (2 - digit(pattern, slot)) * one(image)).sum()
    }

    /// What turns a pairing of that pattern into its image.
    pub fn image<P: Pairing>(&self, pattern: Pattern) -> impl Fn(P) -> P {
        let mut image = [0; u32::BITS as usize];
        self.images.iter().for_each(|&(slot, to)| image[slot as usize] = to);
        move |pairing| {
            let field = |end: Slot| P::field(image[end as usize], image[pairing.mate(end) as usize]);
            ends(pattern).fold(P::from(0), |word, end| word | field(end))
        }
    }
}

impl Plan {
    /// For a count: the plan of one half of the reduction's circuit, if that is cheaper than this plan of it all.
    pub fn or_halved(self, graph: &Graph, reduction: &Reduction, budget: &Budget) -> Result<Self> {
        if !reduction.is_direct() || self.cost < LEAST_COST || self.cost > MOST_LARGE_LAYERS * self.peak() {
            return Ok(self);
        }
        let circuit = reduction.circuit.simplified(budget)?;
        let searched = self.stages().map(|stage| stage.vertex).filter(|&vertex| vertex != circuit.hub).collect_vec();
        let (orders, mut best) = (plain_orders(graph, reduction, circuit.cell_count(), budget)?, self);
        for sites in graph.problem.geometry().images(budget)? {
            let image = circuit.with_its_hub(graph.mapped(&sites));
            for order in orders.iter().filter(|_| swaps_the_edges(&circuit, &image)) {
                let half = first_half(&circuit, &image, order);
                for order in [order, &searched] {
                    let plan =
                        plan(&circuit, &image, order.iter().copied().filter(|cell| half.contains(cell)), budget)?;
                    best = plan.filter(|plan| plan.cost < best.cost).unwrap_or(best);
                }
            }
        }
        Ok(best)
    }
}

/// Whether the map swaps each edge with another, and each fixed edge with a fixed one.
fn swaps_the_edges(circuit: &Circuit, image: &[Vertex]) -> bool {
    circuit.moves.edges().all(|(a, b)| {
        let (c, d) = (image[a as usize], image[b as usize]);
        let is_swapped = (image[c as usize], image[d as usize]) == (a, b) && (c.min(d), c.max(d)) != (a, b);
        is_swapped && circuit.moves.joins(c, d) && circuit.is_fixed(a, b) == circuit.is_fixed(c, d)
    })
}

/// The earliest cells that have no move to the image of any of them.
fn first_half(circuit: &Circuit, image: &[Vertex], order: &[Vertex]) -> BTreeSet<Vertex> {
    let mut half = BTreeSet::new();
    for &cell in order {
        let mut around = circuit.moves.of(cell).iter().chain([&cell]).map(|&near| image[near as usize]);
        if around.all(|opposite| opposite != cell && !half.contains(&opposite)) {
            half.insert(cell);
        }
    }
    half
}

/// Settles the cells of one half, and then decides half of the edges within the seam.
fn plan(
    circuit: &Circuit,
    image: &[Vertex],
    half: impl Iterator<Item = Vertex>,
    budget: &Budget,
) -> Result<Option<Plan>> {
    let half = half.collect_vec();
    let mut seam: BTreeSet<_> = circuit.moves.vertices().collect();
    half.iter().flat_map(|&cell| [cell, image[cell as usize]]).for_each(|cell| _ = seam.remove(&cell));
    let mut planner = Planner::new(circuit, &|_, _| [1, 0], 0);
    if half.is_empty() || planner.take_all(in_a_line(half), budget)?.is_none() {
        return Ok(None);
    }
    Ok(with_the_seam(planner, circuit, image, &seam))
}

fn with_the_seam(mut planner: Planner, circuit: &Circuit, image: &[Vertex], seam: &BTreeSet<Vertex>) -> Option<Plan> {
    let mut decided = BTreeSet::new();
    for &vertex in seam {
        let mut is_new = |next: Vertex| {
            let edges = [(vertex, next), (image[vertex as usize], image[next as usize])];
            edges.map(|(a, b)| decided.insert((a.min(b), a.max(b))))[0]
        };
        // The hub comes last, and takes all its edges in one stage.
        let others =
            circuit.moves.of(vertex).iter().copied().filter(|&next| next != circuit.hub && seam.contains(&next));
        let others = others.filter(|&next| is_new(next)).collect_vec();
        if !others.is_empty() {
            planner.offer(vertex, &others)?;
        }
    }
    let frontier = planner.frontiers.last_mut()?;
    let slots =
        seam.iter().map(|&vertex| Some((frontier.reach(vertex, 0)?, frontier.reach(image[vertex as usize], 0)?)));
    let seam = Some(Seam { images: slots.collect::<Option<_>>()? });
    let (slots, cost) = (frontier.width(), planner.plan.cost + STAGES_TO_CLOSE * states(frontier.weight()));
    Some(Plan { seam, slots, cost, ..planner.plan })
}
