//! Tracks how far a changing set of moves is from obeying the banned moves, the conflicts and the sums.
//!
//! Backtracking and each local search add and remove moves one at a time. They all ask this one tracker,
//! so none of them knows what a sum is made of.

use std::sync::Arc;

use super::{Edge, Fact, Graph, Kind, Linear, NONE, Pairs, Role, Weighing};
use crate::{
    check,
    problem::Vertex,
    runtime::{Budget, Result},
};

const BYTES_PER_SWITCH: u64 = 32;
const BYTES_PER_TERM: u64 = 64;

/// Something that is on or off: an edge, in a directed graph an edge taken downwards, an end, or a skip.
/// They are numbered in that order.
type Switch = u32;

/// A term of a sum, as one of its switches sees it.
#[derive(Clone, Copy)]
struct Term {
    /// The other switch of a pair, or [`NONE`].
    partner: Switch,
    sum: u32,
    weight: i64,
}

/// It begins with no move used, and with no cell an end or skipped.
pub(crate) struct Violations {
    pub pairs: Arc<Pairs>,
    sums: Arc<[Linear]>,
    first_end: Switch,
    is_on: Vec<bool>,
    /// For each switch, how many bans and used moves bar it.
    bars: Vec<u32>,
    /// By switch. It is empty without sums.
    terms: Vec<Vec<Term>>,
    totals: Vec<i64>,
    clashes: i64,
    /// How far the totals are outside their limits, all together.
    excess: i128,
}

impl Violations {
    /// The kinds of constraint that it tracks.
    pub const KINDS: &[Kind] = &[Kind::BannedMoves, Kind::Conflicts, Kind::Sums];

    /// `None` if the graph has none of those kinds.
    pub fn if_needed(graph: &Graph, budget: &Budget) -> Result<Option<Self>> {
        graph.constraints.has_any(Self::KINDS).then(|| Self::new(Pairs::of(graph, budget)?.into(), budget)).transpose()
    }

    pub fn new(pairs: Arc<Pairs>, budget: &Budget) -> Result<Self> {
        let sums = pairs.graph.sums.clone();
        Self::of_sums(pairs, sums, budget)
    }

    /// A tracker whose only [total](Self::total) is that of these weights, without their constant.
    pub fn weighing(pairs: Arc<Pairs>, weighing: &Weighing, budget: &Budget) -> Result<Self> {
        let terms = weighing.terms.iter().map(|&(fact, weight)| (fact.mapped(|site| pairs.graph.vertex(site)), weight));
        let sum = Linear { terms: terms.collect(), least: i64::MIN / 2, most: i64::MAX / 2 };
        Self::of_sums(pairs, [sum].into(), budget)
    }

    fn of_sums(pairs: Arc<Pairs>, sums: Arc<[Linear]>, budget: &Budget) -> Result<Self> {
        let graph = pairs.graph.clone();
        let first_end = pairs.ends.len() * (1 + usize::from(graph.arcs().is_some()));
        let (switches, terms) = (first_end + 2 * graph.len(), sums.iter().map(|sum| sum.terms.len()).sum::<usize>());
        budget
            .afford(BYTES_PER_SWITCH * switches as u64 + BYTES_PER_TERM * terms as u64, "tracking the requirements")?;
        let mut tracker = Self {
            pairs,
            sums: sums.clone(),
            first_end: first_end as Switch,
            is_on: vec![false; switches],
            bars: vec![0; switches],
            terms: vec![Vec::new(); if terms > 0 { switches } else { 0 }],
            totals: vec![0; sums.len()],
            clashes: 0,
            excess: sums.iter().map(|sum| i128::from(sum.excess(0))).sum(),
        };
        for (a, b) in graph.banned_edges() {
            let switch = tracker.switch(a, b);
            tracker.bars[switch as usize] += 1;
        }
        for (sum, linear) in (0..).zip(sums.iter()) {
            budget.check()?;
            for &(fact, weight) in &linear.terms {
                let (one, other) = tracker.switches_of(fact);
                for (switch, partner) in [(one, other), (other, one)].into_iter().filter(|&(switch, _)| switch != NONE)
                {
                    tracker.terms[switch as usize].push(Term { partner, sum, weight });
                }
            }
        }
        Ok(tracker)
    }

    fn switches_of(&self, fact: Fact) -> (Switch, Switch) {
        match fact {
            Fact::At(cell, Role::Skipped) => (self.skip(cell), NONE),
            Fact::At(cell, Role::End) => (self.first_end + cell, NONE),
            Fact::At(cell, Role::Wedge(a, b)) => (self.switch(a, cell), self.switch(cell, b)),
            Fact::Move((a, b)) => (self.switch(a, b), NONE),
            Fact::Pair((a, b), (c, d)) => (self.switch(a, b), self.switch(c, d)),
        }
    }

    /// The switch of a move. A move to or from the hub is an end.
    #[inline]
    fn switch(&self, from: Vertex, to: Vertex) -> Switch {
        match self.pairs.edge(from, to) {
            Some(edge) if from > to && self.pairs.graph.arcs().is_some() => edge + self.pairs.ends.len() as Switch,
            Some(edge) => edge,
            None => self.first_end + from.min(to),
        }
    }

    fn skip(&self, cell: Vertex) -> Switch {
        self.first_end + self.pairs.graph.len() as Switch + cell
    }

    /// Notes that a move is gained or lost. Either vertex may be the hub.
    #[inline]
    pub fn set_move(&mut self, from: Vertex, to: Vertex, is_used: bool) {
        self.set(self.switch(from, to), is_used);
    }

    pub fn set_end(&mut self, cell: Vertex, is_end: bool) {
        self.set(self.first_end + cell, is_end);
    }

    pub fn set_skipped(&mut self, cell: Vertex, is_skipped: bool) {
        self.set(self.skip(cell), is_skipped);
    }

    /// Replaces some moves by others.
    pub fn trade(&mut self, old: &[(Vertex, Vertex)], new: &[(Vertex, Vertex)]) {
        old.iter().for_each(|&(from, to)| self.set_move(from, to, false));
        new.iter().for_each(|&(from, to)| self.set_move(from, to, true));
    }

    #[inline]
    fn set(&mut self, switch: Switch, is_on: bool) {
        if std::mem::replace(&mut self.is_on[switch as usize], is_on) == is_on {
            return;
        }
        let sign = if is_on { 1 } else { -1 };
        self.clashes += i64::from(sign) * i64::from(self.bars[switch as usize]);
        if (switch as usize) < self.pairs.ends.len() {
            for &rival in self.pairs.barred.of(switch) {
                self.bars[rival as usize] = self.bars[rival as usize].wrapping_add_signed(sign);
            }
        }
        for &Term { partner, sum, weight } in self.terms.get(switch as usize).into_iter().flatten() {
            if partner == NONE || self.is_on[partner as usize] {
                let (linear, total) = (&self.sums[sum as usize], &mut self.totals[sum as usize]);
                self.excess -= i128::from(linear.excess(*total));
                *total += i64::from(sign) * weight;
                self.excess += i128::from(linear.excess(*total));
            }
        }
    }

    /// Whether no ban and no used move bars an edge. The graph's arcs already leave out those that are banned.
    #[inline]
    pub fn allows(&self, edge: Edge) -> bool {
        self.bars[edge as usize] == 0 || self.pairs.graph.arcs().is_some()
    }

    /// Whether a banned move is used, or two that are in conflict. No further move mends that.
    pub fn has_a_clash(&self) -> bool {
        self.clashes > 0
    }

    /// The weights so far of one of the graph's sums.
    pub fn total(&self, sum: usize) -> i64 {
        self.totals[sum]
    }

    /// The clashes, and how far each sum is off. It is 0 just if all is obeyed.
    pub fn amount(&self) -> i128 {
        i128::from(self.clashes) + self.excess
    }
}

impl Graph {
    /// The cells that are a tour by themselves. A circuit has no cycle for those, and they have only one direction.
    pub fn lone_tours(&self, budget: &Budget) -> Result<Vec<Vertex>> {
        let (problem, constraints) = (&self.problem, &self.constraints);
        let cells = match *self.required().take(2).collect::<Vec<_>>() {
            _ if problem.is_closed() => 0..0,
            [] => self.moves.vertices(),
            [only] => only..only + 1,
            _ => 0..0,
        };
        if cells.len() <= 1 || constraints.has(Kind::StepSums) {
            return Ok(cells.filter(|&cell| check::tour(problem, &[self.site(cell)]).is_ok()).collect());
        }
        // The checker would add up every sum anew for each cell.
        let Some(mut violations) = Violations::if_needed(self, budget)? else { return Ok(cells.collect()) };
        cells.clone().for_each(|cell| violations.set_skipped(cell, true));
        let mut amount_with = |cell, is_visited: bool| {
            violations.set_skipped(cell, !is_visited);
            violations.set_end(cell, is_visited);
            violations.amount()
        };
        Ok(cells.filter(|&cell| [true, false].map(|is_visited| amount_with(cell, is_visited))[0] == 0).collect())
    }
}
