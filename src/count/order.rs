//! Chooses the order of the sweep, which decides its cost more than anything else.
//!
//! The number of states grows exponentially with the width of the frontier. A rough model estimates
//! it for any order. The obvious orders are tried first, and if the best of them looks expensive, a
//! beam search spends a small share of that expense on finding a better one.

use std::collections::HashSet;

use itertools::Itertools;

use super::slots::MOST_SLOTS;
use crate::{
    graph::{Circuit, Graph, NONE},
    problem::{Budget, Result, Vertex},
    reduce::Reduction,
};

/// The beam search may take this many steps for each state that the plain sweep is expected to take.
const SEARCH_SHARE: f64 = 0.02;
const MOST_SEARCH_STEPS: f64 = 4e7;
const WIDEST_BEAM: f64 = 2000.0;
/// The cost of a frontier that no pairing can hold.
const TOO_WIDE: f64 = 1e30;

/// An order of the cells, and a rough estimate of the states that a sweep in it passes through.
pub(crate) struct Order {
    pub(super) cells: Vec<Vertex>,
    pub cost: f64,
}

impl Order {
    /// The best of the obvious orders, found in linear time.
    /// `circuit` is that of the reduction, perhaps simplified.
    pub fn plain(graph: &Graph, reduction: &Reduction, circuit: &Circuit, budget: &Budget) -> Result<Self> {
        let model = CostModel { circuit, cells: circuit.len() - usize::from(circuit.hub != NONE) };
        let mut best = Self { cells: Vec::new(), cost: f64::INFINITY };
        for cells in plain_orders(graph, reduction, model.cells, budget)? {
            best = best.or_cheaper(Self { cost: model.cost(&cells, budget)?.min(f64::MAX), cells });
        }
        Ok(best)
    }

    /// Searches for a better order, with an effort in proportion to this one's cost. Ties are broken
    /// as in this order, so a board and its transpose cost the same.
    pub fn improved(self, circuit: &Circuit, budget: &Budget) -> Result<Self> {
        let cells = self.cells.len();
        let steps_a_width = (cells * cells.max(circuit.moves.arc_count() / 8)) as f64;
        let width = ((self.cost * SEARCH_SHARE).min(MOST_SEARCH_STEPS) / steps_a_width).min(WIDEST_BEAM);
        if width < 1.0 {
            return Ok(self);
        }
        let searched = CostModel { circuit, cells }.beam_search(&self.cells, width as usize, budget)?;
        Ok(self.or_cheaper(searched))
    }

    fn or_cheaper(self, other: Self) -> Self {
        if other.cost < self.cost { other } else { self }
    }
}

/// Along each axis of a board, and in a graph by number and outwards from a far vertex.
fn plain_orders(graph: &Graph, reduction: &Reduction, vertices: usize, budget: &Budget) -> Result<Vec<Vec<Vertex>>> {
    let order_by = |key: &dyn Fn(Vertex) -> u32| {
        let least_key =
            |&vertex: &Vertex| reduction.cells(graph, vertex).into_iter().map(key).min().unwrap_or(u32::MAX);
        (0..vertices as Vertex).sorted_by_cached_key(least_key).collect()
    };
    let mut orders = vec![(0..vertices as Vertex).collect()];
    let layout = graph.problem.layout();
    for coordinate in (1..layout.sides().len()).map(|axis| layout.coordinate(axis)) {
        orders.push(order_by(&|cell| coordinate(graph.site(cell))));
    }
    if !layout.is_board() {
        let distance = graph.distances(0, usize::MAX, budget)?;
        let far = distance.iter().position_max().unwrap_or(0);
        let distance = graph.distances(far as Vertex, usize::MAX, budget)?;
        orders.push(order_by(&|cell| distance[cell as usize]));
    }
    Ok(orders)
}

/// Estimates the states of a layer as a product, with one factor for each vertex of the frontier.
struct CostModel<'a> {
    circuit: &'a Circuit,
    cells: usize,
}

/// A sweep that is under way.
#[derive(Clone)]
struct Partial {
    /// For each cell, how many of its neighbours are settled, or [`SETTLED`].
    settled_around: Vec<u16>,
    log_states: f64,
    cost: f64,
    /// The waiting cells with a settled neighbour.
    frontier: usize,
    /// A hash of the set of settled cells, so that the beam keeps only one order of each set.
    fingerprint: u64,
}

const SETTLED: u16 = u16::MAX;

impl CostModel<'_> {
    fn start(&self) -> Partial {
        Partial { settled_around: vec![0; self.cells], log_states: 0.0, cost: 0.0, frontier: 0, fingerprint: 0 }
    }

    /// The logarithm of a vertex's factor. The factor is about 1, 2 or 3: the number of values that
    /// its digit in the pattern can take, given its settled and its waiting neighbours.
    #[inline]
    fn weight(&self, vertex: Vertex, settled: u16) -> f64 {
        let waiting = self.circuit.moves.degree(vertex) - usize::from(settled);
        match (settled, waiting) {
            (0, _) => 0.0,
            (_, 0) => 0.1,
            (1, _) | (_, 1) => 0.7,
            _ => 1.1,
        }
    }

    fn waiting_neighbours(&self, partial: &Partial, vertex: Vertex) -> impl Iterator<Item = (Vertex, u16)> {
        let known = |&next: &Vertex| Some((next, *partial.settled_around.get(next as usize)?));
        self.circuit.moves.of(vertex).iter().filter_map(known).filter(|&(_, settled)| settled < SETTLED - 1)
    }

    fn log_states_after(&self, partial: &Partial, vertex: Vertex) -> f64 {
        let growth = self
            .waiting_neighbours(partial, vertex)
            .map(|(next, settled)| self.weight(next, settled + 1) - self.weight(next, settled));
        partial.log_states + growth.sum::<f64>() - self.weight(vertex, partial.settled_around[vertex as usize])
    }

    fn settle(&self, partial: &mut Partial, vertex: Vertex) {
        partial.log_states = self.log_states_after(partial, vertex);
        partial.cost += partial.log_states.exp();
        partial.frontier -= usize::from(partial.settled_around[vertex as usize] > 0);
        for (next, settled) in self.waiting_neighbours(partial, vertex).collect_vec() {
            partial.settled_around[next as usize] = settled + 1;
            partial.frontier += usize::from(settled == 0);
        }
        if partial.frontier + usize::from(self.circuit.hub != NONE) > MOST_SLOTS {
            partial.cost += TOO_WIDE;
        }
        partial.settled_around[vertex as usize] = SETTLED;
    }

    fn cost(&self, order: &[Vertex], budget: &Budget) -> Result<f64> {
        let mut partial = self.start();
        for (turn, &vertex) in order.iter().enumerate() {
            budget.poll(turn)?;
            self.settle(&mut partial, vertex);
        }
        Ok(partial.cost)
    }

    /// Extends the `width` cheapest partial orders by every cell, again and again.
    fn beam_search(&self, cells: &[Vertex], width: usize, budget: &Budget) -> Result<Order> {
        // Each place in the beam has a history, two partial sweeps, and its share of the best moves.
        budget.afford((width * (12 * cells.len() + 512)) as u64, "choosing the order of the sweep")?;
        let mut random = fastrand::Rng::with_seed(0);
        let fingerprints = cells.iter().map(|_| random.u64(..)).collect_vec();
        let mut beam = vec![self.start()];
        let mut history = Vec::new();
        for _ in cells {
            budget.check()?;
            let moves = beam.iter().enumerate().flat_map(|(parent, partial)| {
                let waiting =
                    cells.iter().enumerate().filter(|&(_, &vertex)| partial.settled_around[vertex as usize] != SETTLED);
                // A wide frontier stays wide for a few stages, so its states count four times. The bits of
                // a positive float sort as the float does.
                let outlook = |vertex| (partial.cost + 4.0 * self.log_states_after(partial, vertex).exp()).to_bits();
                waiting.map(move |(rank, &vertex)| (outlook(vertex), parent, rank))
            });
            let mut seen = HashSet::new();
            let best = moves.k_smallest_relaxed(4 * width);
            let best = best
                .filter(|&(_, parent, rank)| seen.insert(beam[parent].fingerprint ^ fingerprints[rank]))
                .take(width)
                .collect_vec();
            let extend = |&(_, parent, rank): &(u64, usize, usize)| {
                let mut child = beam[parent].clone();
                self.settle(&mut child, cells[rank]);
                child.fingerprint ^= fingerprints[rank];
                child
            };
            beam = best.iter().map(extend).collect();
            history.push(best.iter().map(|&(_, parent, rank)| (parent as u32, cells[rank])).collect_vec());
        }
        let (mut order, mut at) = (Vec::new(), 0);
        for step in history.iter().rev() {
            let (parent, vertex) = step[at];
            order.push(vertex);
            at = parent as usize;
        }
        order.reverse();
        Ok(Order { cells: order, cost: beam[0].cost })
    }
}
