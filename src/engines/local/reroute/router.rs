//! A cheap short route between two cells, by beam search.
//!
//! This is Viterbi's dynamic programming: for each step and cell, keep the cheapest route that is
//! there at that step. It is not exact, since a route pays for crossing itself, and that depends on
//! its past. Nor need it be: many rough routes mend a walk sooner than a few good ones. So only the
//! routes that are nearly the cheapest of their step go on, and noise varies which those are.

use std::{iter::successors, ops::Range};

use fastrand::Rng;
use itertools::Itertools;

use super::{
    Cost,
    distances::Distances,
    prices::{Prices, REPEAT},
    walk::Walk,
};
use crate::{
    constraints::{Graph, NONE},
    problem::Vertex,
    runtime::{Budget, Result, Work},
};

/// A new route may have this many cells more than the old one.
const MOST_GAIN: usize = 2;
const NOISE: u32 = 1000;
/// The discount on a move of the old route. With it a long route can keep most of its shape.
const OLD_MOVE: Cost = 1100;
/// A route that doubles back on itself would otherwise crowd out those that get somewhere.
const SELF_CROSSING: Cost = 5 * REPEAT / 2;
/// Besides its moves, a step of a route takes about as long as this many.
const WORK_PER_STEP: u64 = 8;
/// The budget is checked once in this much work.
const WORK_PER_CHECK: u64 = 1 << 16;

/// The cells before and after a window, and the route that it has had.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub from: Vertex,
    /// [`NONE`] at a free end of the walk.
    pub to: Vertex,
    pub old: &'a [Vertex],
}

/// The last cell of a partial route.
#[derive(Clone, Copy)]
struct Node {
    cell: Vertex,
    parent: usize,
    cost: Cost,
    /// The marks of the route's cells.
    passed: u64,
}

/// What the search for one route notes about a cell.
#[derive(Clone, Copy, Default)]
struct Note {
    /// The number of the search that this note is for.
    search: u64,
    /// Its latest node.
    node: usize,
    /// A bit that stands for the cell. Only cells that the rest of the walk leaves free get one,
    /// so 64 are nearly always enough. After that they are shared, which only makes routes worse.
    mark: u64,
    /// Its neighbours on the old route.
    old_moves: [Vertex; 2],
}

impl Note {
    /// Wipes a note of an earlier search, which saves a pass over the board before each.
    #[inline]
    fn in_search(&mut self, search: u64) -> &mut Self {
        if self.search != search {
            *self = Self { search, node: 0, mark: 0, old_moves: [NONE; 2] };
        }
        self
    }
}

pub(super) struct Router<'a> {
    pub graph: &'a Graph,
    budget: &'a Budget,
    distances: Distances<'a>,
    nodes: Vec<Node>,
    notes: Vec<Note>,
    route: Vec<Vertex>,
    searches: u64,
    work: u64,
    /// The work that the budget knows of.
    noted: u64,
    effort: u64,
}

impl<'a> Router<'a> {
    pub fn new(graph: &'a Graph, walk: &Walk, budget: &'a Budget) -> Self {
        Self {
            graph,
            budget,
            distances: Distances::new(graph, |cell| walk.is_stop(cell)),
            nodes: Vec::new(),
            notes: vec![Note::default(); graph.len()],
            route: Vec::new(),
            searches: 0,
            work: 0,
            noted: 0,
            effort: 0,
        }
    }

    /// The moves that have been looked at.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The effort is spent once the work has passed this.
    pub fn stop_at(&mut self, work: u64) {
        self.effort = work;
    }

    pub fn distances_to(&mut self, end: Vertex) -> Result<&[u16]> {
        self.distances.to(end, &mut self.work, self.budget)
    }

    /// Counts some work, and says whether any effort is left.
    pub fn spend(&mut self, work: u64) -> Result<bool> {
        self.work += work;
        if self.work - self.noted >= WORK_PER_CHECK {
            self.budget.note(Work::Move, self.work - std::mem::replace(&mut self.noted, self.work));
            self.budget.check()?;
            self.budget.afford(2 * size_of_val(&self.nodes[..]) as u64, "the reroute engine")?;
        }
        Ok(self.work <= self.effort)
    }

    /// A route for a window that is lifted, unless the beam loses all or the effort is spent.
    pub fn cheap_route(
        &mut self,
        trip: Trip,
        cost_of_length: impl Fn(usize) -> Cost,
        walk: &Walk,
        prices: &Prices,
        random: &mut Rng,
    ) -> Result<Option<&[Vertex]>> {
        self.searches += 1;
        for (&a, &b) in [&trip.from].into_iter().chain(trip.old).chain([&trip.to]).tuple_windows() {
            if b != NONE {
                self.notes[a as usize].in_search(self.searches).old_moves[0] = b;
                self.notes[b as usize].in_search(self.searches).old_moves[1] = a;
            }
        }
        let is_backwards = trip.to != NONE && random.bool();
        let (from, to) = if is_backwards { (trip.to, trip.from) } else { (trip.from, trip.to) };
        self.nodes.clear();
        self.nodes.push(Node { cell: from, parent: 0, cost: 0, passed: 0 });
        let is_direct = to == NONE || self.graph.moves.joins(from, to);
        let mut best = is_direct.then(|| (cost_of_length(0), 0, 0));
        let (mut layer, mut cheapest, mut next_mark, longest) = (0..1, 0, 1u64, trip.old.len() + MOST_GAIN);
        for length in 1..=longest {
            layer = self.extend(layer, cheapest + prices.beam(), to, longest + 1 - length)?;
            if layer.is_empty() || !self.spend(WORK_PER_STEP)? {
                break;
            }
            let (distance, of_length) = (self.distances.to(to, &mut self.work, self.budget)?, cost_of_length(length));
            cheapest = Cost::MAX;
            for (index, node) in layer.clone().zip(&mut self.nodes[layer.clone()]) {
                let note = &mut self.notes[node.cell as usize];
                if note.mark == 0 && walk.visits(node.cell) == 0 {
                    (note.mark, next_mark) = (next_mark, next_mark.rotate_left(1));
                }
                node.passed |= note.mark;
                node.cost += prices.of_visit(walk, node.cell) + Cost::from(random.u32(..NOISE));
                cheapest = cheapest.min(node.cost);
                if distance[node.cell as usize] <= 1 && best.is_none_or(|(cost, ..)| node.cost + of_length < cost) {
                    best = Some((node.cost + of_length, index, length));
                }
            }
        }
        let Some((_, last, length)) = best else { return Ok(None) };
        let backwards = successors(Some(&self.nodes[last]), |node| Some(&self.nodes[node.parent]));
        self.route.clear();
        self.route.extend(backwards.take(length).map(|node| node.cell));
        if !is_backwards {
            self.route.reverse();
        }
        Ok(Some(&self.route))
    }

    /// Adds the next layer: the cheapest way from this one to each cell that can still reach the end.
    fn extend(&mut self, layer: Range<usize>, most_cost: Cost, end: Vertex, moves_left: usize) -> Result<Range<usize>> {
        let distance = self.distances.to(end, &mut self.work, self.budget)?;
        let farthest = moves_left as u16;
        for parent in layer.clone() {
            let Node { cell: here, cost, passed, .. } = self.nodes[parent];
            if cost > most_cost {
                continue;
            }
            let old_moves = self.notes[here as usize].in_search(self.searches).old_moves;
            self.work += self.graph.moves.degree(here) as u64;
            for &cell in self.graph.moves.of(here).iter().filter(|&&cell| distance[cell as usize] <= farthest) {
                let note = self.notes[cell as usize].in_search(self.searches);
                let cost = cost + SELF_CROSSING * Cost::from(passed & note.mark != 0)
                    - OLD_MOVE * Cost::from(old_moves.contains(&cell));
                let node = Node { cell, parent, cost, passed };
                if note.node < layer.end {
                    note.node = self.nodes.len();
                    self.nodes.push(node);
                } else if cost < self.nodes[note.node].cost {
                    self.nodes[note.node] = node;
                }
            }
        }
        Ok(layer.end..self.nodes.len())
    }
}
