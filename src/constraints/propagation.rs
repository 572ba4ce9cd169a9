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
    /// The vertices at which a rule may apply.
    pending: Vec<Vertex>,
    dropped: Vec<(Vertex, Vertex)>,
    /// Both ends of each fixed edge, each with the path that ended there before.
    joins: Vec<[(Vertex, (Vertex, u32)); 2]>,
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    dropped: usize,
    joins: usize,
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
            pending: moves.vertices().collect(),
            dropped: Vec::new(),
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
        let open: Vec<_> = self.undecided(vertex).collect();
        if needs_all {
            return open.into_iter().all(|next| self.fix(vertex, next));
        }
        open.into_iter().for_each(|next| self.discard(vertex, next));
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
        self.pending.extend([a, b]);
        if far_a == b {
            return length_a as usize == self.moves.len();
        }
        let length = length_a + length_b;
        self.path[far_a as usize] = (far_b, length);
        self.path[far_b as usize] = (far_a, length);
        if 2 < length && (length as usize) < self.moves.len() {
            self.discard(far_a, far_b);
        }
        true
    }

    pub fn discard(&mut self, a: Vertex, b: Vertex) {
        if self.moves.arc(a, b).is_some_and(|arc| !self.is_dropped[arc]) {
            self.set_dropped(a, b, true);
            self.dropped.push((a, b));
            self.pending.extend([a, b]);
        }
    }

    fn set_dropped(&mut self, a: Vertex, b: Vertex, is_dropped: bool) {
        for (from, to) in [(a, b), (b, a)] {
            if let Some(arc) = self.moves.arc(from, to) {
                self.is_dropped[arc] = is_dropped;
                self.degree[from as usize] = if is_dropped { self.degree(from) - 1 } else { self.degree(from) + 1 };
            }
        }
    }

    /// Call it only after `follow_up`, since going back forgets the pending vertices.
    pub fn mark(&self) -> Mark {
        Mark { dropped: self.dropped.len(), joins: self.joins.len() }
    }

    pub fn go_back(&mut self, mark: Mark) {
        self.pending.clear();
        while self.dropped.len() > mark.dropped
            && let Some((a, b)) = self.dropped.pop()
        {
            self.set_dropped(a, b, false);
        }
        for ends in self.joins.drain(mark.joins..).rev() {
            self.fixed.unlink(ends[0].0, ends[1].0);
            for (end, (far, length)) in ends {
                self.path[far as usize] = (end, length);
            }
        }
    }
}
