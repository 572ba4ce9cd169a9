//! Chooses an order for a sweep in one line, which decides its cost more than anything else.
//!
//! The number of states grows exponentially with the width of the frontier. The obvious orders are
//! tried first, and if the best of them looks expensive, a beam search spends a small share of that
//! expense on finding a better one.

use std::collections::HashSet;

use itertools::Itertools;

use super::{
    cost::{TOO_WIDE, Weight, states, weight},
    pairing::Pairing,
    slots::MOST_SLOTS,
};
use crate::{
    constraints::{Circuit, Graph, NONE, reduce::Reduction},
    engines::frontier::order,
    problem::Vertex,
    runtime::{Budget, Result, Work},
};

/// The beam search may take this many steps for each state that the sweep is expected to take.
const SEARCH_SHARE: f64 = 0.02;
const MOST_SEARCH_STEPS: f64 = 4e7;
const WIDEST_BEAM: f64 = 2000.0;
/// One frontier that needs the wider word for its pairings slows down the whole sweep.
const WIDE_WORD: f64 = 2.0;
/// Copying the marks of this many cells takes as long as a step of the search.
const CELLS_COPIED_PER_STEP: usize = 256;

/// An order of the cells, and a rough estimate of the states that a sweep in it passes through.
pub(super) struct Line {
    pub cells: Vec<Vertex>,
    pub cost: f64,
}

impl Line {
    /// The best of the obvious orders, found in linear time.
    /// `circuit` is that of the reduction, perhaps simplified.
    pub fn plain(graph: &Graph, reduction: &Reduction, circuit: &Circuit, budget: &Budget) -> Result<Self> {
        let mut best = Self { cells: Vec::new(), cost: f64::INFINITY };
        for cells in plain_orders(graph, reduction, circuit.cell_count(), budget)? {
            best = best.or_cheaper(Self::new(cells, circuit, budget)?);
        }
        Ok(best)
    }

    /// These cells, which need not be all, in this order.
    pub fn new(cells: Vec<Vertex>, circuit: &Circuit, budget: &Budget) -> Result<Self> {
        let mut partial = Partial::new(circuit);
        for (turn, &vertex) in cells.iter().enumerate() {
            budget.poll(turn)?;
            partial.settle(vertex);
            if partial.cost >= TOO_WIDE {
                break;
            }
        }
        Ok(Self { cost: partial.cost, cells })
    }

    /// Searches for a better order, with an effort in proportion to the cost that is at `stake`. Ties are
    /// broken as in this order, so a board and its transpose cost the same.
    pub fn improved(self, circuit: &Circuit, stake: f64, budget: &Budget) -> Result<Self> {
        let (cells, moves) = (self.cells.len(), &circuit.moves);
        let most_moves = self.cells.iter().map(|&cell| moves.degree(cell)).max().unwrap_or(0);
        let candidates = cells.min(MOST_SLOTS * most_moves);
        let steps_per_width = candidates * cells.max(moves.arc_count() / 8) + cells * (cells / CELLS_COPIED_PER_STEP);
        let width = ((stake * SEARCH_SHARE).min(MOST_SEARCH_STEPS) / steps_per_width.max(1) as f64).min(WIDEST_BEAM);
        if width < 1.0 {
            return Ok(self);
        }
        budget.note(Work::Look, width as u64 * steps_per_width as u64);
        Ok(match beam_search(circuit, &self.cells, width as usize, budget)? {
            Some(searched) => self.or_cheaper(searched),
            None => self,
        })
    }

    fn or_cheaper(self, other: Self) -> Self {
        if other.cost < self.cost && (other.cost < TOO_WIDE || self.cells.is_empty()) { other } else { self }
    }
}

/// The obvious orders of the cells, as orders of the reduction's first so many vertices.
pub(super) fn plain_orders(
    graph: &Graph,
    reduction: &Reduction,
    vertices: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Vertex>>> {
    let sorted = |ranks: Vec<u32>| reduction.sorted_by(graph, vertices, |cell| ranks[cell as usize]);
    Ok(order::plain(graph, budget)?.into_iter().map(sorted).collect())
}

/// A sweep that is under way.
#[derive(Clone)]
struct Partial<'a> {
    circuit: &'a Circuit,
    /// For each cell, how many of its neighbours are settled, or [`SETTLED`].
    settled_around: Vec<u16>,
    weight: Weight,
    cost: f64,
    /// The waiting cells with a settled neighbour.
    frontier: Vec<Vertex>,
    /// A hash of the set of settled cells, so that the beam keeps only one order of each set.
    fingerprint: u64,
}

const SETTLED: u16 = u16::MAX;

impl<'a> Partial<'a> {
    fn new(circuit: &'a Circuit) -> Self {
        let settled_around = vec![0; circuit.cell_count()];
        Self { circuit, settled_around, weight: 0, cost: 0.0, frontier: Vec::new(), fingerprint: 0 }
    }

    #[inline]
    fn weight_of(&self, vertex: Vertex, settled: u16) -> Weight {
        weight(
            settled.into(),
            self.circuit.moves.degree(vertex) - usize::from(settled),
            self.circuit.is_optional(vertex),
        )
    }

    fn waiting_neighbours(&self, vertex: Vertex) -> impl Iterator<Item = (Vertex, u16)> {
        let known = |&next: &Vertex| Some((next, *self.settled_around.get(next as usize)?));
        self.circuit.moves.of(vertex).iter().filter_map(known).filter(|&(_, settled)| settled < SETTLED - 1)
    }

    fn weight_after(&self, vertex: Vertex) -> Weight {
        let growth = |(next, settled)| self.weight_of(next, settled + 1) - self.weight_of(next, settled);
        let own = self.weight_of(vertex, self.settled_around[vertex as usize]);
        self.weight + self.waiting_neighbours(vertex).map(growth).sum::<Weight>() - own
    }

    fn settle(&mut self, vertex: Vertex) {
        self.weight = self.weight_after(vertex);
        self.frontier.retain(|&other| other != vertex);
        for (next, settled) in self.waiting_neighbours(vertex).collect_vec() {
            self.settled_around[next as usize] = settled + 1;
            self.frontier.extend((settled == 0).then_some(next));
        }
        self.cost += match self.frontier.len() + usize::from(self.circuit.hub != NONE) {
            width if width > MOST_SLOTS => TOO_WIDE,
            width if width > u64::SLOTS => WIDE_WORD * states(self.weight),
            _ => states(self.weight),
        };
        self.settled_around[vertex as usize] = SETTLED;
    }

    /// The ranks of the cells that are worth settling next: those in or beside the frontier, if there are any.
    fn candidates(&self, rank_of: &[Option<usize>]) -> Vec<usize> {
        let beside = self.frontier.iter().flat_map(|&vertex| self.waiting_neighbours(vertex));
        let fresh = beside.filter(|&(_, settled)| settled == 0).map(|(next, _)| next).sorted_unstable().dedup();
        let near =
            fresh.chain(self.frontier.iter().copied()).filter_map(|vertex| rank_of[vertex as usize]).collect_vec();
        let waiting = self.settled_around.iter().zip(rank_of).filter(|&(&around, _)| around != SETTLED);
        if near.is_empty() { waiting.filter_map(|(_, &rank)| rank).collect() } else { near }
    }
}

/// Extends the `width` cheapest partial orders by a cell, again and again. `None` if all grow too wide.
fn beam_search(circuit: &Circuit, cells: &[Vertex], width: usize, budget: &Budget) -> Result<Option<Line>> {
    // Each place in the beam has a history, two partial sweeps, and its share of the best moves.
    budget.afford((width * (12 * cells.len() + 1024)) as u64, "choosing the order of the sweep")?;
    let mut random = fastrand::Rng::with_seed(0);
    let fingerprints = cells.iter().map(|_| random.u64(..)).collect_vec();
    let mut rank_of = vec![None; circuit.cell_count()];
    cells.iter().enumerate().for_each(|(rank, &vertex)| rank_of[vertex as usize] = Some(rank));
    let (mut beam, mut history) = (vec![Partial::new(circuit)], Vec::new());
    for _ in cells {
        budget.check()?;
        let moves =
            beam.iter().enumerate().filter(|(_, partial)| partial.cost < TOO_WIDE).flat_map(|(parent, partial)| {
                // A wide frontier stays wide for a few stages, so its states count four times. The bits of
                // a positive float sort as the float does.
                let outlook = |vertex| (partial.cost + 4.0 * states(partial.weight_after(vertex))).to_bits();
                partial.candidates(&rank_of).into_iter().map(move |rank| (outlook(cells[rank]), parent, rank))
            });
        let mut seen = HashSet::new();
        let is_new =
            |&(_, parent, rank): &(u64, usize, usize)| seen.insert(beam[parent].fingerprint ^ fingerprints[rank]);
        let best = moves.k_smallest_relaxed(4 * width).filter(is_new).take(width).collect_vec();
        let extend = |&(_, parent, rank): &(u64, usize, usize)| {
            let mut child = beam[parent].clone();
            child.settle(cells[rank]);
            child.fingerprint ^= fingerprints[rank];
            child
        };
        beam = best.iter().map(extend).collect();
        if beam.is_empty() {
            return Ok(None);
        }
        history.push(best.iter().map(|&(_, parent, rank)| (parent as u32, cells[rank])).collect_vec());
    }
    let (mut order, mut at) = (Vec::new(), 0);
    for step in history.iter().rev() {
        let (parent, vertex) = step[at];
        order.push(vertex);
        at = parent as usize;
    }
    order.reverse();
    Ok(Some(Line { cells: order, cost: beam[0].cost }))
}
