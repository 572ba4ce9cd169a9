//! A cheap route of a given length between two cells, by beam search.
//!
//! This is Viterbi's dynamic programming: for each step and cell, keep the cheapest route that is
//! there at that step. It is not exact, since a route pays for crossing itself, and that depends on
//! its past. Nor need it be: many rough routes mend a walk sooner than a few good ones. So only the
//! routes that are nearly the cheapest of their step go on, and noise varies which those are.

use std::{iter::successors, ops::Range};

use fastrand::Rng;

use super::{
    Cost, Price, VISIT, cost,
    distances::{Distances, TOO_FAR},
    walk::Walk,
};
use crate::{
    constraints::{Graph, NONE},
    problem::Vertex,
    runtime::{Budget, Result, Work},
};

/// A route goes on if it costs at most this much more than the cheapest of its step.
const BEAM: Cost = 5000;
const NOISE: u32 = 3000;
/// The discount on a move of the old route. With it a long route can keep most of its shape.
const OLD_MOVE: Cost = 1500;
/// A route that doubles back on itself would otherwise crowd out those that get somewhere.
const SELF_CROSSING: Cost = 4 * VISIT;
/// Besides its moves, a step of a route takes about as long as this many.
const WORK_PER_STEP: u64 = 8;
/// The budget is checked once in this much work.
const WORK_PER_CHECK: u64 = 1 << 16;

/// Some successive steps of a walk, and the direction in which to route them.
pub(super) struct Trip {
    window: Range<usize>,
    is_backwards: bool,
    /// The cells before and after the steps. `to` is [`NONE`] at a free end of the walk.
    from: Vertex,
    to: Vertex,
}

impl Trip {
    /// A trip towards a free end, or else in the preferred direction.
    pub fn through(walk: &Walk, window: Range<usize>, prefers_backwards: bool) -> Self {
        let (before, after) = (window.start.checked_sub(1).map_or(NONE, |step| walk.cell(step)), walk.cell(window.end));
        let is_backwards = before == NONE || (after != NONE && prefers_backwards);
        let (from, to) = if is_backwards { (after, before) } else { (before, after) };
        Self { window, is_backwards, from, to }
    }

    pub fn steps(&self) -> impl Iterator<Item = usize> {
        let Range { start, end } = self.window;
        (start..end).map(move |step| if self.is_backwards { start + end - 1 - step } else { step })
    }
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
    graph: &'a Graph,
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
    pub fn new(graph: &'a Graph, walk: &Walk, effort: u64, budget: &'a Budget) -> Self {
        Self {
            graph,
            budget,
            distances: Distances::new(graph, |cell| walk.is_pinned(cell)),
            nodes: Vec::new(),
            notes: vec![Note::default(); graph.len()],
            route: Vec::new(),
            searches: 0,
            work: 0,
            noted: 0,
            effort,
        }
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

    /// A route for steps that have had none, unless there is none or the effort is spent.
    pub fn any_route(
        &mut self,
        trip: &Trip,
        walk: &Walk,
        prices: &[Price],
        random: &mut Rng,
    ) -> Result<Option<&[Vertex]>> {
        for beam in [BEAM, Cost::MAX] {
            self.searches += 1;
            if self.search(trip, beam, walk, prices, random)? {
                return Ok(Some(&self.route));
            }
        }
        Ok(None)
    }

    /// A route for steps that are lifted, unless the beam loses all or the effort is spent.
    pub fn cheap_route(
        &mut self,
        trip: &Trip,
        walk: &Walk,
        prices: &[Price],
        random: &mut Rng,
    ) -> Result<Option<&[Vertex]>> {
        self.searches += 1;
        let mut before = trip.from;
        for cell in trip.steps().map(|step| walk.cell(step)) {
            self.notes[before as usize].in_search(self.searches).old_moves[0] = cell;
            self.notes[cell as usize].in_search(self.searches).old_moves[1] = before;
            before = cell;
        }
        Ok(self.search(trip, BEAM, walk, prices, random)?.then_some(&self.route))
    }

    /// Fills `route`, and says whether it has.
    fn search(&mut self, trip: &Trip, beam: Cost, walk: &Walk, prices: &[Price], random: &mut Rng) -> Result<bool> {
        self.nodes.clear();
        self.nodes.push(Node { cell: trip.from, parent: 0, cost: 0, passed: 0 });
        let (mut layer, mut cheapest, mut next_mark) = (0..1, 0, 1u64);
        for moves_left in (1..=trip.window.len()).rev() {
            let most_cost = self.nodes[cheapest].cost.saturating_add(beam);
            layer = self.extend(layer, most_cost, trip.to, moves_left)?;
            for node in &mut self.nodes[layer.clone()] {
                let note = &mut self.notes[node.cell as usize];
                if note.mark == 0 && walk.visits(node.cell) == 0 {
                    (note.mark, next_mark) = (next_mark, next_mark.rotate_left(1));
                }
                node.passed |= note.mark;
                node.cost += cost(walk, prices, node.cell) + Cost::from(random.u32(..NOISE));
            }
            match layer.clone().min_by_key(|&node| self.nodes[node].cost) {
                Some(node) if self.spend(WORK_PER_STEP)? => cheapest = node,
                _ => return Ok(false),
            }
        }
        let backwards = successors(Some(&self.nodes[cheapest]), |node| Some(&self.nodes[node.parent]));
        self.route.clear();
        self.route.extend(backwards.take(trip.window.len()).map(|node| node.cell));
        self.route.reverse();
        Ok(true)
    }

    /// Adds the next layer: the cheapest way from this one to each cell that can still reach the end.
    fn extend(&mut self, layer: Range<usize>, most_cost: Cost, end: Vertex, moves_left: usize) -> Result<Range<usize>> {
        let distance = self.distances.to(end, &mut self.work, self.budget)?;
        let farthest = moves_left.min(usize::from(TOO_FAR - 1)) as u16;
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
