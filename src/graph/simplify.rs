//! Fixes the edges that every tour uses, and drops those that none can.
//!
//! A vertex with two edges left needs both. A vertex with two fixed edges needs no other. An edge
//! that would close a short cycle of fixed edges is useless.

use super::{Circuit, Cover};
use crate::problem::{Adjacency, Budget, Result, Vertex};

impl Circuit {
    /// A circuit with the same cycles. A contradiction is left for an engine to find and answer for.
    pub fn simplified(&self, budget: &Budget) -> Result<Self> {
        let mut rules = Propagation::new(&self.moves);
        let mut consistent = self.fixed().iter().all(|&(a, b)| rules.fix(a, b));
        while consistent && let Some(vertex) = rules.pending.pop() {
            budget.poll(vertex as usize)?;
            consistent = rules.apply_at(vertex);
        }
        if !consistent {
            return Ok(self.clone());
        }
        let mut moves = Adjacency::with_capacity(self.len(), self.moves.arc_count());
        self.moves.vertices().for_each(|vertex| moves.push_vertex(rules.remaining(vertex)));
        let fixed: Vec<_> = moves.edges().filter(|&(a, b)| rules.fixed.is_linked(a, b)).collect();
        Ok(Self::new(moves, fixed, self.hub))
    }
}

struct Propagation<'a> {
    moves: &'a Adjacency,
    is_dropped: Vec<bool>,
    degree: Vec<usize>,
    fixed: Cover,
    /// For each end of a path of fixed edges: the other end, and the vertices on the path.
    path: Vec<(Vertex, usize)>,
    pending: Vec<Vertex>,
}

impl<'a> Propagation<'a> {
    fn new(moves: &'a Adjacency) -> Self {
        Self {
            moves,
            is_dropped: vec![false; moves.arc_count()],
            degree: moves.vertices().map(|vertex| moves.degree(vertex)).collect(),
            fixed: Cover::empty(moves.len()),
            path: moves.vertices().map(|vertex| (vertex, 1)).collect(),
            pending: moves.vertices().collect(),
        }
    }

    fn remaining(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let arcs = self.moves.arcs(vertex).zip(self.moves.of(vertex));
        arcs.filter(|&(arc, _)| !self.is_dropped[arc]).map(|(_, &next)| next)
    }

    /// False at a contradiction.
    fn apply_at(&mut self, vertex: Vertex) -> bool {
        let (degree, need) = (self.degree[vertex as usize], self.fixed.need(vertex));
        if degree < 2 || (degree == 2) == (need == 0) {
            return degree >= 2;
        }
        let open: Vec<_> = self.remaining(vertex).filter(|&next| !self.fixed.is_linked(vertex, next)).collect();
        if need > 0 {
            return open.into_iter().all(|next| self.fix(vertex, next));
        }
        open.into_iter().for_each(|next| self.discard(vertex, next));
        true
    }

    /// False at a contradiction.
    fn fix(&mut self, a: Vertex, b: Vertex) -> bool {
        if self.fixed.need(a) == 0 || self.fixed.need(b) == 0 {
            return false;
        }
        self.fixed.link(a, b);
        self.pending.extend([a, b]);
        let ((far_a, length_a), (far_b, length_b)) = (self.path[a as usize], self.path[b as usize]);
        if far_a == b {
            return length_a == self.moves.len();
        }
        let length = length_a + length_b;
        self.path[far_a as usize] = (far_b, length);
        self.path[far_b as usize] = (far_a, length);
        if 2 < length && length < self.moves.len() {
            self.discard(far_a, far_b);
        }
        true
    }

    fn discard(&mut self, a: Vertex, b: Vertex) {
        for (from, to) in [(a, b), (b, a)] {
            if let Some(arc) = self.moves.arc(from, to).filter(|&arc| !self.is_dropped[arc]) {
                self.is_dropped[arc] = true;
                self.degree[from as usize] -= 1;
                self.pending.push(from);
            }
        }
    }
}
