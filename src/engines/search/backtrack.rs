//! The `backtrack` engine: extend a path cell by cell, fewest onward moves first.
//!
//! It shares nothing with the encoders, which makes it their cross-check. It yields each tour
//! once, in one direction, and keeps only the current path, so it also lists and counts.
//!
//! Its main pruning is by dead ends. An unvisited cell needs two ways in and out. With one left
//! it must be the last cell, and only one cell can be. The constraints prune by their `guards`.
//! It takes every kind.

use super::{
    clue_bounds::ClueBounds,
    guards::{self, Guards, Path},
};
use crate::{
    constraints::{Colouring, Graph, Kind, NONE},
    problem::{Site, Vertex},
    runtime::{Attempt, Budget, Result, Shard, Work},
};

/// The nodes between two looks at the limits.
const NODES_PER_CHECK: u64 = 1024;

const SPARE_WAYS: u32 = 3;

pub(crate) struct Backtracker {
    graph: Graph,
    bounds: ClueBounds,
    guards: Option<Guards>,
    has_skips: bool,
    /// Present if every move changes colour and every cell is visited.
    colours: Option<Vec<bool>>,
    /// Whether a node may take so long that each must look at the limits.
    looks_far_ahead: bool,
    tie_break: Vec<u32>,
    /// The vertex to try first after each vertex.
    favourite: Vec<Vertex>,
    /// Where a tour and its reverse are one tour: the step that reversal swaps with the last. A vertex
    /// that has had its turn at this step may not be last any more, or a tour would come twice.
    mirror_step: Option<usize>,

    path: Vec<Vertex>,
    frames: Vec<Frame>,
    /// The untried moves of all frames, the next to try last.
    choices: Vec<Vertex>,
    visited: Vec<bool>,
    /// For an unvisited vertex, its neighbours that are unvisited or at the head of the path. An optional
    /// vertex is given [`SPARE_WAYS`] more, so that it never seems to be stranded.
    ways: Vec<u32>,
    may_end: Vec<bool>,
    unvisited_ends: usize,
    nodes: u64,
    share: Option<Share>,
}

/// The paths of one length are dealt out to the shards in turn.
struct Share {
    length: usize,
    /// `None` takes no path, and so only counts them.
    shard: Option<Shard>,
    dealt: u64,
}

struct Frame {
    first_choice: usize,
    /// The vertex that must come last, or [`NONE`].
    dead_end: Vertex,
    /// Whether the guards have been told of this vertex.
    is_guarded: bool,
}

impl Backtracker {
    pub fn new(graph: Graph, seed: u64, budget: &Budget) -> Result<Self> {
        Self::guided(graph, &[], seed, budget)
    }

    /// A search that begins with a known tour, and so finds its first tours at once.
    pub fn guided(graph: Graph, guide: &[Site], seed: u64, budget: &Budget) -> Result<Self> {
        let (problem, cells) = (&graph.problem, graph.len());
        // The search begins at a pin where it can, by rotating or reversing the numbering.
        let (may_reverse, has_skips) = (!graph.constraints.has_any(guards::DIRECTED), graph.has(Kind::Skips));
        let is_cycle = problem.is_cyclic() && !has_skips && (!graph.has(Kind::Order) || problem.has_cyclic_waypoints());
        let (pins, guide) = renumbered(&graph, guide, seed, is_cycle, may_reverse);
        let colouring = graph.colouring(budget)?;
        let bounds = ClueBounds::new(&graph, &pins, colouring.colours().is_some(), budget)?;
        let mut favourite = vec![NONE; cells];
        guide.windows(2).for_each(|pair| favourite[pair[0] as usize] = pair[1]);
        let may_end: Vec<bool> = match pins.last() {
            Some(&(_, origin)) if is_cycle => graph.moves.vertices().map(|v| graph.moves.joins(origin, v)).collect(),
            _ if has_skips && let Some(end) = graph.last() => {
                graph.moves.vertices().map(|vertex| vertex == end).collect()
            }
            Some(&(step, end)) if step == cells - 1 => graph.moves.vertices().map(|vertex| vertex == end).collect(),
            _ => vec![true; cells],
        };
        let mut search = Self {
            bounds,
            has_skips,
            colours: colouring.colours().filter(|_| !has_skips).map(Vec::from),
            looks_far_ahead: has_skips && graph.moves.arc_count() as u64 > 16 * NODES_PER_CHECK,
            guards: Guards::of(&graph, problem.is_closed() && !is_cycle, budget)?,
            tie_break: graph.tie_breaks(seed),
            favourite,
            mirror_step: (problem.is_reversible() && !has_skips).then_some(usize::from(is_cycle)),
            path: Vec::new(),
            frames: Vec::new(),
            choices: Vec::new(),
            visited: vec![false; cells],
            ways: graph
                .moves
                .vertices()
                .map(|vertex| graph.moves.degree(vertex) as u32 + SPARE_WAYS * u32::from(graph.is_optional(vertex)))
                .collect(),
            unvisited_ends: may_end.iter().filter(|&&may| may).count(),
            may_end,
            nodes: 0,
            share: None,
            graph,
        };
        search.choices = search.starts(&colouring);
        search.order_choices(0, guide.first().copied().unwrap_or(NONE));
        Ok(search)
    }

    /// A search for the tours of one shard. It takes the shortest paths of which each shard gets many.
    pub fn of_shard(graph: Graph, shard: Shard, budget: &Budget) -> Result<Self> {
        const PATHS_PER_SHARD: u64 = 256;
        // The first two steps decide which direction of a tour counts, so every shard takes them all.
        let mut length = 3;
        let sharing = |length, shard| {
            Ok(Self { share: Some(Share { length, shard, dealt: 0 }), ..Self::new(graph.clone(), 0, budget)? })
        };
        while shard.of > 1 && length < graph.len() {
            let mut search = sharing(length, None)?;
            search.advance(u64::MAX, budget)?.or_give_up()?;
            if search.share.is_some_and(|share| share.dealt >= PATHS_PER_SHARD * u64::from(shard.of)) {
                break;
            }
            length = graph.len().min(length + 1 + length / 8);
        }
        sharing(length, Some(shard))
    }

    /// Whether the path that the next vertex makes is this search's to follow.
    fn is_ours(&mut self) -> bool {
        let Some(share) = self.share.as_mut().filter(|share| share.length == self.path.len() + 1) else { return true };
        share.dealt += 1;
        share.shard.is_some_and(|shard| share.dealt % u64::from(shard.of) == u64::from(shard.index))
    }

    /// The vertices at which a tour may begin. Its colour takes the even steps.
    fn starts(&self, colouring: &Colouring) -> Vec<Vertex> {
        let cells = self.graph.len();
        let is_too_short = self.graph.problem.is_closed() && cells < 3;
        let is_split = matches!(colouring, Colouring::Disconnected) && !self.has_skips;
        if is_too_short || is_split || self.graph.constraints.contradiction.is_some() || !self.bounds.is_consistent() {
            return Vec::new();
        }
        let mut starts: Vec<_> =
            self.graph.moves.vertices().filter(|&vertex| self.bounds.allows(vertex, 0, &self.visited)).collect();
        if let Some(colours) = colouring.colours().filter(|_| !self.has_skips) {
            let marked = colours.iter().filter(|&&colour| colour).count();
            starts.retain(|&start| cells.div_ceil(2) == if colours[start as usize] { marked } else { cells - marked });
        }
        starts
    }

    /// The search nodes so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nominal time of the search so far.
    pub fn time(&self) -> u64 {
        Work::Node.time(self.nodes) + Work::Glance.time(self.guards.as_ref().map_or(0, Guards::moves_seen))
    }

    /// Passes over the tours with fewer cells than this from now on. It matters only where cells are optional.
    pub fn set_shortest(&mut self, cells: usize) {
        self.guards.iter_mut().for_each(|guards| guards.set_shortest(cells));
    }

    /// The next tour, or `None` when there are no more. Its effort is spent after `most_nodes` in all.
    pub fn next_tour(&mut self, most_nodes: u64, budget: &Budget) -> Result<Attempt<Option<Vec<Site>>>> {
        Ok(self.advance(most_nodes, budget)?.map(|is_found| is_found.then(|| self.tour())))
    }

    /// The tour that [`advance`](Self::advance) has come to.
    pub fn tour(&self) -> Vec<Site> {
        let mut order = self.graph.sites(self.path.iter().copied());
        self.graph.problem.orient(&mut order);
        order
    }

    /// Goes on to the next tour without spelling it out. False when there are no more.
    pub fn advance(&mut self, most_nodes: u64, budget: &Budget) -> Result<Attempt<bool>> {
        loop {
            let first_choice = self.frames.last().map_or(0, |frame| frame.first_choice);
            if self.choices.len() == first_choice {
                if self.path.is_empty() {
                    return Ok(Attempt::Answered(false));
                }
                self.leave();
                continue;
            }
            if self.nodes >= most_nodes {
                return Ok(Attempt::Spent("backtracking reached its work bound".into()));
            }
            self.nodes += 1;
            if self.nodes.is_multiple_of(NODES_PER_CHECK) {
                budget.note(Work::Node, NODES_PER_CHECK);
                // The guard for magic sums looks along every line at every node.
                let cells_in_lines = self.graph.constraints.step_sums.len() * self.graph.len();
                budget.note(Work::Glance, NODES_PER_CHECK * cells_in_lines as u64 / 2);
            }
            if self.nodes.is_multiple_of(NODES_PER_CHECK) || self.path.is_empty() || self.looks_far_ahead {
                budget.check()?;
            }
            if let Some(vertex) = self.choices.pop()
                && self.is_ours()
                && self.enter(vertex, false)
            {
                return Ok(Attempt::Answered(true));
            }
        }
    }

    /// Knuth's estimate of the nodes in the whole search, from random probes. It tends to be low.
    pub fn estimate_nodes(&mut self, probes: usize, budget: &Budget) -> Result<f64> {
        debug_assert!(self.path.is_empty());
        let mirror_step = self.mirror_step.take();
        let mut random = fastrand::Rng::with_seed(0);
        let mut total = 0.0f64;
        for _ in 0..probes {
            budget.check()?;
            let (mut width, mut first_choice) = (1.0, 0);
            while total.is_finite() && self.choices.len() > first_choice {
                width *= (self.choices.len() - first_choice) as f64;
                total += width;
                let vertex = self.choices[random.usize(first_choice..self.choices.len())];
                first_choice = self.choices.len();
                self.enter(vertex, false);
            }
            while !self.path.is_empty() {
                self.leave();
            }
        }
        self.mirror_step = mirror_step;
        Ok(total / probes as f64)
    }

    /// A search whose caller steers it, by [`enter`](Self::enter) and [`leave`](Self::leave). It may meet a tour in both
    /// directions.
    pub(super) fn steered(graph: Graph, seed: u64, budget: &Budget) -> Result<Self> {
        Ok(Self { mirror_step: None, ..Self::new(graph, seed, budget)? })
    }

    /// The vertices that may come next.
    pub(super) fn choices(&self) -> &[Vertex] {
        &self.choices[self.frames.last().map_or(0, |frame| frame.first_choice)..]
    }

    /// The ways in and out of each unvisited vertex.
    pub(super) fn open_ways(&self) -> impl Iterator<Item = u32> {
        self.ways.iter().zip(&self.visited).filter(|&(_, &is_visited)| !is_visited).map(|(&ways, _)| ways)
    }

    /// Whether some unvisited vertex can only come last.
    pub(super) fn has_a_dead_end(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.dead_end != NONE)
    }

    /// The logarithm of the chance that the path comes to obey the constraints, as far as the guards can tell.
    pub(super) fn promise(&self) -> f64 {
        let path = Path { graph: &self.graph, vertices: &self.path, visited: &self.visited, is_known: true };
        self.guards.as_ref().map_or(0.0, |guards| guards.promise(path))
    }

    /// Extends the path and offers the moves from there. True if that completes a tour. `is_known` says that the
    /// longer path has been entered before, and had moves to offer.
    pub(super) fn enter(&mut self, vertex: Vertex, is_known: bool) -> bool {
        self.visited[vertex as usize] = true;
        self.unvisited_ends -= usize::from(self.may_end[vertex as usize]);
        let mut dead_end = self.frames.last().map_or(NONE, |frame| frame.dead_end);
        let mut is_alive = true;
        let mut inspect = |other: Vertex, ways: u32| {
            if ways < 2 && other != dead_end {
                is_alive &= dead_end == NONE && self.may_end[other as usize];
                dead_end = other;
            }
            is_alive &= ways > 0;
        };
        match self.path.last() {
            Some(&head) => {
                for &other in self.graph.moves.of(head).iter().filter(|&&other| !self.visited[other as usize]) {
                    self.ways[other as usize] -= 1;
                    inspect(other, self.ways[other as usize]);
                }
            }
            None => (0..)
                .zip(&self.ways)
                .filter(|&(other, _)| other != vertex)
                .for_each(|(other, &ways)| inspect(other, ways)),
        }
        self.path.push(vertex);
        if is_alive && dead_end != self.frames.last().map_or(NONE, |frame| frame.dead_end) {
            is_alive = self.can_be_last(dead_end);
        }
        self.frames.push(Frame { first_choice: self.choices.len(), dead_end, is_guarded: is_alive });
        let path = Path { graph: &self.graph, vertices: &self.path, visited: &self.visited, is_known };
        if !is_alive || self.guards.as_mut().is_some_and(|guards| !guards.enter(path)) {
            return false;
        }
        let is_full = self.path.len() == self.graph.len();
        let is_tour = (is_full || self.has_skips) && self.may_end[vertex as usize] && self.accepts();
        if !is_full && self.unvisited_ends > 0 {
            self.offer_moves(vertex, dead_end);
        }
        is_tour
    }

    /// Whether the path's first vertex lets a tour end at this one.
    fn can_be_last(&self, vertex: Vertex) -> bool {
        let first = self.path[0];
        match &self.colours {
            _ if self.graph.problem.is_closed() => self.graph.moves.joins(first, vertex),
            Some(colours) => (colours[first as usize] == colours[vertex as usize]) == (colours.len() % 2 == 1),
            None => true,
        }
    }

    fn accepts(&mut self) -> bool {
        // Every shard meets the tours that are too short to be dealt out, so the first takes them.
        let is_ours =
            |share: &Share| share.shard.is_some_and(|shard| shard.index == 0 || self.path.len() >= share.length);
        let path = Path { graph: &self.graph, vertices: &self.path, visited: &self.visited, is_known: false };
        self.share.as_ref().is_none_or(is_ours) && self.guards.as_mut().is_none_or(|guards| guards.accept(path))
    }

    pub(super) fn leave(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        if let Some(guards) = self.guards.as_mut().filter(|_| frame.is_guarded) {
            guards.leave(Path { graph: &self.graph, vertices: &self.path, visited: &self.visited, is_known: false });
        }
        let Some(vertex) = self.path.pop() else { return };
        self.choices.truncate(frame.first_choice);
        if let Some(&head) = self.path.last() {
            for &other in self.graph.moves.of(head) {
                self.ways[other as usize] += u32::from(!self.visited[other as usize]);
            }
        }
        self.visited[vertex as usize] = false;
        if self.mirror_step == Some(self.path.len()) {
            self.may_end[vertex as usize] = false;
        }
        self.unvisited_ends += usize::from(self.may_end[vertex as usize]);
    }

    fn offer_moves(&mut self, head: Vertex, dead_end: Vertex) {
        let first = self.choices.len();
        for &next in self.graph.moves.of(head).iter().filter(|&&next| !self.visited[next as usize]) {
            // Passing by this cell would leave it one way, and it cannot be last.
            let is_urgent = self.ways[next as usize] == 2 && (dead_end != NONE || !self.may_end[next as usize]);
            if is_urgent {
                self.choices.truncate(first);
            }
            if self.bounds.allows(next, self.path.len(), &self.visited) {
                self.choices.push(next);
            }
            if is_urgent {
                return;
            }
        }
        self.order_choices(first, self.favourite[head as usize]);
    }

    fn order_choices(&mut self, first: usize, favourite: Vertex) {
        let priority =
            |&next: &Vertex| (next != favourite, self.ways[next as usize], self.tie_break[next as usize], next);
        self.choices[first..].sort_unstable_by_key(|next| std::cmp::Reverse(priority(next)));
    }
}

/// The pins and the guide, turned or rotated so that the search begins at a pin where it can.
fn renumbered(
    graph: &Graph,
    guide: &[Site],
    seed: u64,
    is_cycle: bool,
    may_reverse: bool,
) -> (Vec<(usize, Vertex)>, Vec<Vertex>) {
    let cells = graph.len();
    let mut guide: Vec<_> = guide.iter().map(|&site| graph.vertex(site)).collect();
    // From one cell, ties are too rare to vary a closed tour. So a seed picks the cell.
    let origin = if seed == 0 { 0 } else { fastrand::Rng::with_seed(seed).u32(..cells as Vertex) };
    let mut pins = graph.anchored_pins(guide.first().copied().unwrap_or(origin));
    if is_cycle {
        let (shift, origin) = pins[0];
        pins = pins.iter().skip(1).map(|&(step, vertex)| (step - shift, vertex)).collect();
        pins.insert(0, (0, origin));
        pins.push((cells, origin));
        let shift = shift.min(guide.len());
        guide.rotate_left(shift);
    } else if may_reverse && graph.problem.pinned_at(0).is_none() && graph.problem.pinned_at(cells - 1).is_some() {
        pins = pins.iter().rev().map(|&(step, vertex)| (cells - 1 - step, vertex)).collect();
        guide.reverse();
    }
    (pins, guide)
}
