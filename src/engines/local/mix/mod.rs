//! The `mix` engine: changes a tour a few moves at a time, so that it wanders among all the tours.
//!
//! Take a move out of the tour, put in another at the cell that is left short, take one out at the
//! far end of that, and so on back to the first cell. After such an *alternating cycle* each cell has
//! two moves again. Through the hub it moves an end of an open tour, which is known as backbite.
//!
//! The result may be several loops. A closed tour of a wazir nearly always falls apart so. Further
//! alternating cycles, from the shortest loop, then try to join them again. With a symmetry, each
//! cycle comes with its images. A directed graph has a change of its own, in `one_way`.
//!
//! A change and its undoing are proposed about equally often, so in the long run all tours that can
//! be reached are about equally likely. Nothing promises that all can be, or says how long that takes.

mod one_way;
mod order;
mod ring;
mod splice;

use fastrand::Rng;
use itertools::Itertools;

use self::{one_way::OneWay, order::Order, ring::Ring, splice::Splice};
use crate::{
    constraints::{Circuit, Cover, Graph, Kind, NONE, Violations},
    problem::{Site, Vertex},
    runtime::{Attempt, Budget, Engine, Result, Work, answered},
};

/// An alternating cycle takes out at most this many moves. Longer ones seldom close.
const LONGEST_CYCLE: usize = 6;
/// How many more alternating cycles are tried, if the first has cut the tour into loops.
const JOINING_TRIES: usize = 8;
const BYTES_PER_VERTEX: u64 = 40;

/// In [`Mixer::repair`], the chance to accept each unit of added violation begins at `HOT` in `CERTAIN`, and falls to 0.
const HOT: u64 = 200;
const CERTAIN: u64 = 1000;

type Edge = (Vertex, Vertex);

/// Edges of the problem's circuit, so an end of an open tour shows as an edge to the hub.
#[derive(Default)]
pub(crate) struct Change {
    pub going: Vec<Edge>,
    pub coming: Vec<Edge>,
}

/// A tour, and a proposal to change it.
pub(crate) struct Mixer {
    graph: Graph,
    circuit: Circuit,
    fixed: Cover,
    /// The image of each vertex. It is empty without a symmetry.
    image: Vec<Vertex>,
    one_way: Option<OneWay>,
    order: Option<Order>,
    violations: Option<Violations>,
    cycle: Cover,
    ring: Ring,
    change: Change,
    splice: Splice,
    /// Proposals begin beside each vertex in turn, which keeps a large board's work in the cache.
    turn: Vertex,
}

impl Mixer {
    /// Hardly any small change keeps equal sums of steps, and none changes which cells are visited.
    pub const TAKES: &[Kind] = &[
        Kind::FixedMoves,
        Kind::BannedMoves,
        Kind::Arcs,
        Kind::Symmetry,
        Kind::Order,
        Kind::Conflicts,
        Kind::Sums,
        Kind::Steps,
    ];

    /// `circuit` is the problem's own. The tour may break conflicts and sums, until it is [repaired](Self::repair).
    pub fn new(graph: &Graph, circuit: &Circuit, tour: &[Site], budget: &Budget) -> Result<Attempt<Self>> {
        if circuit.len() < if graph.has(Kind::Arcs) { 3 } else { 4 } {
            return Ok(Attempt::Declined("the mix engine needs more cells".into()));
        }
        answered!(graph.constraints.suit(Engine::Mix, Self::TAKES));
        budget.afford(BYTES_PER_VERTEX * circuit.len() as u64, "mixing a tour")?;
        let mut fixed = Cover::empty(circuit.len());
        circuit.fixed().iter().for_each(|&(a, b)| fixed.link(a, b));
        let (vertices, mut violations) = (circuit.vertices_of(graph, tour), Violations::if_needed(graph, budget)?);
        if let Some(violations) = &mut violations {
            vertices.iter().circular_tuple_windows().for_each(|(&from, &to)| violations.set_move(from, to, true));
        }
        Ok(Attempt::Answered(Self {
            graph: graph.clone(),
            circuit: circuit.clone(),
            fixed,
            image: graph
                .constraints
                .symmetry
                .map_or_else(Vec::new, |symmetry| circuit.with_its_hub(graph.images(symmetry))),
            one_way: OneWay::of(graph, circuit),
            order: Order::of(graph, circuit),
            violations,
            cycle: circuit.cycle(graph, tour),
            ring: Ring::new(vertices),
            change: Change::default(),
            splice: Splice::default(),
            turn: 0,
        }))
    }

    pub fn tour(&self) -> Vec<Site> {
        if self.one_way.is_none() {
            return self.circuit.tour(&self.graph, &self.cycle);
        }
        // Where arcs lead both ways round, only the ring knows the direction.
        let (size, hub) = (self.ring.len(), self.circuit.hub);
        let first = if hub == NONE { self.ring.place(0) } else { self.ring.place(hub) + 1 };
        let mut order = self.graph.sites((first..).take(self.graph.len()).map(|place| self.ring.at(place % size)));
        self.graph.problem.rotate_to_anchor(&mut order);
        order
    }

    /// Makes that many proposals, and applies all that succeed. Returns how many moves were replaced.
    pub fn mix(&mut self, proposals: u64, random: &mut Rng, budget: &Budget) -> Result<u64> {
        let mut replaced = 0;
        for turn in 0..proposals {
            budget.poll(turn as usize)?;
            if let Some(change) = self.propose(random) {
                replaced += change.going.len() as u64;
                self.apply();
            }
        }
        Ok(replaced)
    }

    /// Anneals away what the tour breaks of the conflicts and the sums, in up to so many proposals. True if it
    /// then obeys them all.
    pub fn repair(&mut self, proposals: u64, random: &mut Rng, budget: &Budget) -> Result<bool> {
        const PROPOSALS_PER_CHECK: u64 = 1024;
        let is_whole = |mixer: &Self| mixer.violations.as_ref().is_none_or(|violations| violations.amount() == 0);
        for turn in 0..proposals {
            if is_whole(self) {
                break;
            }
            if turn % PROPOSALS_PER_CHECK == 0 {
                budget.note(Work::Proposal, PROPOSALS_PER_CHECK);
                budget.check()?;
            }
            self.propose_with(HOT - HOT * (turn + 1) / proposals, random);
            self.apply();
        }
        Ok(is_whole(self))
    }

    /// One try at a change that leaves a tour which obeys the constraints. The tour stays as it is.
    pub fn propose(&mut self, random: &mut Rng) -> Option<&Change> {
        self.propose_with(0, random)
    }

    /// Each unit that the change adds to the violations is accepted by that `chance`.
    #[inline]
    fn propose_with(&mut self, chance: u64, random: &mut Rng) -> Option<&Change> {
        self.change.truncate(0);
        self.turn = if self.turn as usize + 1 == self.circuit.len() { 0 } else { self.turn + 1 };
        let origin = self.any_neighbour(self.turn, random);
        let is_one_loop = match &mut self.one_way {
            Some(one_way) => one_way.propose(origin, &self.ring, &mut self.splice, &mut self.change, random),
            // Far more cycles begin at the hub than would end there to undo a change that joins loops.
            None => {
                self.add_cycle(origin, random)
                    && self.splice.follow(&self.ring, &self.change)
                    && (self.splice.loop_count() == 1 || (origin != self.circuit.hub && self.join_loops(random)))
            }
        };
        let is_sound = is_one_loop
            && self
                .order
                .as_ref()
                .is_none_or(|order| order.is_kept(|vertex| self.splice.new_place(self.ring.place(vertex))))
            && (0..self.added_violations()).all(|_| chance > 0 && random.u64(..CERTAIN) < chance);
        if !is_sound {
            self.change.truncate(0);
        }
        is_sound.then_some(&self.change)
    }

    fn added_violations(&mut self) -> i128 {
        let (Some(violations), Change { going, coming }) = (&mut self.violations, &self.change) else { return 0 };
        let before = violations.amount();
        violations.trade(going, coming);
        let after = violations.amount();
        violations.trade(coming, going);
        after - before
    }

    /// Makes the change that was proposed last, if there is one.
    pub fn apply(&mut self) {
        if !self.change.going.is_empty() {
            self.cycle.trade(&self.change.going, &self.change.coming);
            self.violations.iter_mut().for_each(|violations| violations.trade(&self.change.going, &self.change.coming));
            self.ring.rearrange(self.splice.route());
            self.change.truncate(0);
        }
    }

    /// Adds alternating cycles that each leave fewer loops. True once there is only one.
    fn join_loops(&mut self, random: &mut Rng) -> bool {
        for _ in 0..JOINING_TRIES {
            let (loops, size) = (self.splice.loop_count(), self.change.going.len());
            if loops == 1 {
                break;
            }
            let origin = self.ring.at(self.splice.place_on_shortest_loop(random));
            if !self.add_cycle(origin, random) {
                self.change.truncate(size);
            } else if !self.splice.follow(&self.ring, &self.change) || self.splice.loop_count() >= loops {
                self.change.truncate(size);
                self.splice.follow(&self.ring, &self.change);
            }
        }
        self.splice.loop_count() == 1
    }

    /// Adds a random alternating cycle to the change, with its images. If that fails, it leaves a part of one.
    fn add_cycle(&mut self, origin: Vertex, random: &mut Rng) -> bool {
        let size = self.change.going.len();
        self.walk(origin, random).is_some() && self.add_images(size)
    }

    fn walk(&mut self, origin: Vertex, random: &mut Rng) -> Option<()> {
        let first = self.take_out(origin, random)?;
        let mut short = first;
        for _ in 1..LONGEST_CYCLE {
            let next = self.unlinked_neighbour(short, random);
            self.put_in(next, short)?;
            short = self.take_out(next, random)?;
            if self.circuit.moves.joins(short, origin) && random.u8(..8) > 0 && self.put_in(origin, short).is_some() {
                // The undoing walks the same way back, and so has its choices at `short` in place of `first`.
                // Metropolis and Hastings' rule makes up for that.
                let choices = |vertex| self.circuit.moves.degree(vertex) - 2;
                return (random.usize(..choices(short)) < choices(first)).then_some(());
            }
        }
        None
    }

    fn any_neighbour(&self, vertex: Vertex, random: &mut Rng) -> Vertex {
        let around = self.circuit.moves.of(vertex);
        around[random.usize(..around.len())]
    }

    /// A neighbour that the tour does not join to the vertex, if there is one.
    fn unlinked_neighbour(&self, vertex: Vertex, random: &mut Rng) -> Vertex {
        loop {
            let next = self.any_neighbour(vertex, random);
            if !self.cycle.is_linked(vertex, next) || self.circuit.moves.degree(vertex) == 2 {
                return next;
            }
        }
    }

    /// Takes out one of a vertex's moves, and returns its other end.
    fn take_out(&mut self, vertex: Vertex, random: &mut Rng) -> Option<Vertex> {
        let next = self.cycle.links(vertex).nth(usize::from(random.bool()))?;
        let is_free = !self.fixed.is_linked(vertex, next) && !has(&self.change.going, (vertex, next));
        is_free.then(|| self.change.going.push((vertex, next))).map(|()| next)
    }

    fn put_in(&mut self, from: Vertex, to: Vertex) -> Option<()> {
        let is_new = !self.cycle.is_linked(from, to) && !has(&self.change.coming, (from, to));
        is_new.then(|| self.change.coming.push((from, to)))
    }

    /// Adds the images of the edges from an index on. False if the circuit forbids one.
    fn add_images(&mut self, from: usize) -> bool {
        let Change { going, coming } = &mut self.change;
        !with_images(&self.image, going, from).iter().any(|&(a, b)| self.fixed.is_linked(a, b))
            && with_images(&self.image, coming, from).iter().all(|&(a, b)| self.circuit.moves.joins(a, b))
    }
}

impl Change {
    fn truncate(&mut self, size: usize) {
        self.going.truncate(size);
        self.coming.truncate(size);
    }
}

/// Adds the missing images of the edges from an index on, and returns those.
fn with_images<'e>(image: &[Vertex], edges: &'e mut Vec<Edge>, from: usize) -> &'e [Edge] {
    let (size, mut next) = (edges.len(), from);
    while let Some(&(a, b)) = edges.get(next).filter(|_| !image.is_empty()) {
        let edge = (image[a as usize], image[b as usize]);
        if !has(edges, edge) {
            edges.push(edge);
        }
        next += 1;
    }
    &edges[size..]
}

fn has(edges: &[Edge], (a, b): Edge) -> bool {
    edges.iter().any(|&edge| edge == (a, b) || edge == (b, a))
}
