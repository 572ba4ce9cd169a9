//! Follows the loss of a tour while its moves change, far sooner than the checker could count it anew.

use std::sync::Arc;

use itertools::Itertools;

use crate::{
    constraints::{Pairs, Violations, Weighing},
    problem::{Objective, Site, Vertex},
    runtime::{Budget, Result},
};

pub(crate) struct Scales {
    tracker: Violations,
    constant: i64,
    /// A usual weight, by which to measure a change of the loss.
    pub unit: u64,
}

impl Scales {
    pub fn new(objective: &Objective, pairs: Arc<Pairs>, budget: &Budget) -> Result<Self> {
        let weighing = Weighing::of(&objective.as_loss(), &objective.problem, &pairs.graph.constraints, budget)?;
        let mut weights = weighing.terms.iter().map(|term| term.1.unsigned_abs()).collect_vec();
        let middle = weights.len() / 2;
        let unit = if weights.is_empty() { 1 } else { *weights.select_nth_unstable(middle).1 };
        let mut tracker = Violations::weighing(pairs.clone(), &weighing, budget)?;
        pairs.graph.moves.vertices().for_each(|cell| tracker.set_skipped(cell, true));
        Ok(Self { tracker, constant: weighing.constant, unit })
    }

    /// Puts a tour on the empty scales, or takes it off.
    pub fn set(&mut self, tour: &[Site], is_on: bool) {
        let graph = self.tracker.pairs.graph.clone();
        let cells = tour.iter().map(|&site| graph.vertex(site)).collect_vec();
        cells.iter().for_each(|&cell| self.tracker.set_skipped(cell, !is_on));
        let hub = (!graph.problem.is_closed()).then_some(graph.len() as Vertex);
        let round = cells.iter().copied().chain(hub).chain(cells.first().copied());
        round.tuple_windows().for_each(|(from, to)| self.tracker.set_move(from, to, is_on));
    }

    /// Replaces some moves by others. Either vertex of a move may be the hub.
    pub fn trade(&mut self, old: &[(Vertex, Vertex)], new: &[(Vertex, Vertex)]) {
        self.tracker.trade(old, new);
    }

    pub fn loss(&self) -> i64 {
        self.constant + self.tracker.total(0)
    }

    /// The loss of a tour, on empty scales.
    pub fn weigh(&mut self, tour: &[Site]) -> i64 {
        self.set(tour, true);
        let loss = self.loss();
        self.set(tour, false);
        loss
    }
}
