//! Fixes the edges that every tour uses, and drops those that none can.
//!
//! A vertex with two edges left needs both. A vertex with two fixed edges needs no other. An edge
//! that would close a short cycle of fixed edges is useless.

use std::sync::Arc;

use super::{Circuit, cover::Cover};
use crate::{
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result},
};

impl Circuit {
    /// A circuit with the same cycles. A contradiction is left for an engine to find and answer for.
    pub fn simplified(&self, budget: &Budget) -> Result<Self> {
        // A vertex that may be skipped need not take the two edges that it has left.
        let propagation = if self.has_skips() { None } else { Propagation::of(self, budget)? };
        let Some(propagation) = propagation else { return Ok(self.clone()) };
        let mut moves = Adjacency::with_capacity(self.len(), self.moves.arc_count());
        self.moves.vertices().for_each(|vertex| moves.push_vertex(propagation.remaining(vertex)));
        let fixed: Vec<_> = moves.edges().filter(|&(a, b)| propagation.fixed.is_linked(a, b)).collect();
        Ok(Self::new(moves, fixed, self.hub))
    }
}

/// The edges that are fixed or dropped so far. A search can add to them, and take that back.
#[derive(Clone)]
pub(crate) struct Propagation {
    moves: Arc<Adjacency>,
    is_dropped: Vec<bool>,
    degree: Vec<u32>,
    pub fixed: Cover,
    /// For each end of a path of fixed edges: the other end, and the vertices on the path.
    path: Vec<(Vertex, u32)>,
    /// An end of the longest of those paths.
    longest: Vertex,
    /// The vertices at which a rule may apply.
    pending: Vec<Vertex>,
    /// Both ends of each dropped edge, each with the place of the other among its neighbours.
    dropped: Vec<[(Vertex, u32); 2]>,
    /// How often an edge has been dropped, as a measure of the work.
    pub drops: u64,
    /// Both ends of each fixed edge, each with the path that ended there before.
    joins: Vec<[(Vertex, (Vertex, u32)); 2]>,
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    dropped: usize,
    joins: usize,
    longest: Vertex,
}

impl Propagation {
    /// All that follows from the circuit's fixed edges, or `None` if that is a contradiction.
    pub fn of(circuit: &Circuit, budget: &Budget) -> Result<Option<Self>> {
        let Some(mut propagation) = Self::begun(circuit) else { return Ok(None) };
        Ok(propagation.follow_up(budget)?.then_some(propagation))
    }

    /// The circuit's fixed edges, before they are followed up. `None` if they close a short cycle.
    pub fn begun(circuit: &Circuit) -> Option<Self> {
        let moves = &circuit.moves;
        let mut propagation = Self {
            moves: moves.clone(),
            is_dropped: vec![false; moves.arc_count()],
            degree: moves.vertices().map(|vertex| moves.degree(vertex) as u32).collect(),
            fixed: Cover::empty(moves.len()),
            path: moves.vertices().map(|vertex| (vertex, 1)).collect(),
            longest: 0,
            pending: moves.vertices().collect(),
            dropped: Vec::new(),
            drops: 0,
            joins: Vec::new(),
        };
        circuit.fixed().iter().all(|&(a, b)| propagation.fix(a, b)).then_some(propagation)
    }

    /// Applies the rules until none is left to apply. False at a contradiction.
    pub fn follow_up(&mut self, budget: &Budget) -> Result<bool> {
        for turn in 0.. {
            budget.poll(turn)?;
            match self.pending.pop() {
                Some(vertex) if !self.apply_at(vertex) => return Ok(false),
                Some(_) => {}
                None => break,
            }
        }
        Ok(true)
    }

    pub fn degree(&self, vertex: Vertex) -> u32 {
        self.degree[vertex as usize]
    }

    /// The lower end of the longest path of fixed edges.
    pub fn end_of_longest_path(&self) -> Vertex {
        self.longest.min(self.path[self.longest as usize].0)
    }

    fn remaining(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let arcs = self.moves.arcs(vertex).zip(self.moves.of(vertex));
        arcs.filter(|&(arc, _)| !self.is_dropped[arc]).map(|(_, &next)| next)
    }

    /// The neighbours whose edge is neither fixed nor dropped.
    pub fn undecided(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.remaining(vertex).filter(move |&next| !self.fixed.is_linked(vertex, next))
    }

    #[inline]
    pub fn is_dead_end(&self, vertex: Vertex) -> bool {
        self.degree(vertex) < 2
    }

    /// Whether a vertex has undecided edges, and none to spare.
    #[inline]
    pub fn needs_all(&self, vertex: Vertex) -> bool {
        self.degree(vertex) == 2 && self.fixed.need(vertex) > 0
    }

    /// Whether a vertex has undecided edges, and no use for them.
    #[inline]
    pub fn needs_no_other(&self, vertex: Vertex) -> bool {
        self.degree(vertex) > 2 && self.fixed.need(vertex) == 0
    }

    /// Fixes or drops all of a vertex's undecided edges, if it has no choice. False at a contradiction.
    fn apply_at(&mut self, vertex: Vertex) -> bool {
        if self.is_dead_end(vertex) {
            return false;
        }
        let (needs_all, needs_no_other) = (self.needs_all(vertex), self.needs_no_other(vertex));
        if !needs_all && !needs_no_other {
            return true;
        }
        for (index, arc) in self.moves.arcs(vertex).enumerate() {
            let next = self.moves.of(vertex)[index];
            if self.is_dropped[arc] || self.fixed.is_linked(vertex, next) {
                continue;
            }
            if needs_no_other {
                self.drop_at(vertex, index);
            } else if !self.fix(vertex, next) {
                return false;
            }
        }
        true
    }

    /// False at a contradiction.
    pub fn fix(&mut self, a: Vertex, b: Vertex) -> bool {
        if self.fixed.need(a) == 0 || self.fixed.need(b) == 0 {
            return false;
        }
        let ((far_a, length_a), (far_b, length_b)) = (self.path[a as usize], self.path[b as usize]);
        self.fixed.link(a, b);
        self.joins.push([(a, (far_a, length_a)), (b, (far_b, length_b))]);
        for end in [a, b] {
            if self.fixed.need(end) == 0 && self.degree(end) > 2 {
                self.pending.push(end);
            }
        }
        if far_a == b {
            return length_a as usize == self.moves.len();
        }
        let length = length_a + length_b;
        if length > self.path[self.longest as usize].1 {
            self.longest = far_a;
        }
        self.path[far_a as usize] = (far_b, length);
        self.path[far_b as usize] = (far_a, length);
        if 2 < length && (length as usize) < self.moves.len() {
            self.discard(far_a, far_b);
        }
        true
    }

    pub fn discard(&mut self, a: Vertex, b: Vertex) {
        if let Ok(index) = self.moves.of(a).binary_search(&b)
            && !self.is_dropped[self.moves.arcs(a).start + index]
        {
            self.drop_at(a, index);
        }
    }

    /// Drops the edge to a vertex's neighbour with that index.
    #[inline]
    fn drop_at(&mut self, a: Vertex, index: usize) {
        let b = self.moves.of(a)[index];
        let ends = [(a, index as u32), (b, self.moves.of(b).partition_point(|&other| other < a) as u32)];
        for (end, index) in ends {
            self.is_dropped[self.moves.arcs(end).start + index as usize] = true;
            self.degree[end as usize] -= 1;
            if self.degree(end) < 2 || (self.degree(end) == 2 && self.fixed.need(end) > 0) {
                self.pending.push(end);
            }
        }
        self.dropped.push(ends);
        self.drops += 1;
    }

    /// Call it only after `follow_up`, since going back forgets the pending vertices.
    pub fn mark(&self) -> Mark {
        Mark { dropped: self.dropped.len(), joins: self.joins.len(), longest: self.longest }
    }

    pub fn go_back(&mut self, mark: Mark) {
        self.pending.clear();
        self.longest = mark.longest;
        for (end, index) in self.dropped.drain(mark.dropped..).flatten() {
            self.is_dropped[self.moves.arcs(end).start + index as usize] = false;
            self.degree[end as usize] += 1;
        }
        for ends in self.joins.drain(mark.joins..).rev() {
            self.fixed.unlink(ends[0].0, ends[1].0);
            for (end, (far, length)) in ends {
                self.path[far as usize] = (end, length);
            }
        }
    }
}
