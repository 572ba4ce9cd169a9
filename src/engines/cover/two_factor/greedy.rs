//! Places most links of a cover in one pass.
//!
//! Each vertex takes its neighbours with the fewest options, and a vertex that has no options to
//! spare is served first, because that choice cannot be wrong (Karp and Sipser).

use fastrand::Rng;

use crate::{
    constraints::{Circuit, Cover},
    problem::Vertex,
    runtime::{Budget, Result},
};

pub(super) struct Greedy<'a> {
    circuit: &'a Circuit,
    cover: Cover,
    /// A vertex's neighbours that need a link and have none to it.
    options: Vec<u32>,
    /// The other end of the path that ends at a vertex.
    far_end: Vec<Vertex>,
    urgent: Vec<Vertex>,
    /// How many options a neighbour may seem to have, beyond those that it has.
    blur: usize,
}

impl<'a> Greedy<'a> {
    pub fn new(circuit: &'a Circuit, blur: usize) -> Self {
        let moves = &circuit.moves;
        let options =
            |vertex| (moves.degree(vertex) - usize::from(moves.of(vertex).last() == Some(&circuit.hub))) as u32;
        Self {
            circuit,
            cover: Cover::empty(circuit.len()),
            options: moves.vertices().map(options).collect(),
            far_end: moves.vertices().collect(),
            urgent: moves.vertices().filter(|&vertex| options(vertex) <= 2).collect(),
            blur,
        }
    }

    pub fn run(mut self, random: &mut Rng, budget: &Budget) -> Result<Cover> {
        self.circuit.fixed().iter().for_each(|&(a, b)| self.link(a, b));
        for next in self.circuit.moves.vertices() {
            self.urgent.insert(0, next);
            while let Some(vertex) = self.urgent.pop() {
                budget.poll(vertex as usize)?;
                if let Some(partner) = self.best_partner(vertex, random) {
                    self.urgent.push(vertex);
                    self.link(vertex, partner);
                }
            }
        }
        Ok(self.cover)
    }

    /// Closing a cycle comes last, because every cycle must be merged later.
    fn best_partner(&self, vertex: Vertex, random: &mut Rng) -> Option<Vertex> {
        if vertex == self.circuit.hub || self.cover.need(vertex) == 0 {
            return None;
        }
        let is_open = |&other: &Vertex| {
            other != self.circuit.hub && self.cover.need(other) > 0 && !self.cover.is_linked(vertex, other)
        };
        let noise = random.u32(..) | 1;
        let cost = |&other: &Vertex| {
            let spare = (self.options[other as usize] as usize).saturating_sub(self.cover.need(other));
            let (lot, closes) = (other.wrapping_mul(noise), other == self.far_end[vertex as usize]);
            (spare > 0, closes, spare + ((u64::from(lot) * (self.blur as u64 + 1)) >> 32) as usize, lot)
        };
        self.circuit.moves.of(vertex).iter().copied().filter(is_open).min_by_key(cost)
    }

    fn link(&mut self, a: Vertex, b: Vertex) {
        self.cover.link(a, b);
        let (far_a, far_b) = (self.far_end[a as usize], self.far_end[b as usize]);
        self.far_end[far_a as usize] = far_b;
        self.far_end[far_b as usize] = far_a;
        let hub = self.circuit.hub;
        for (vertex, partner) in [(a, b), (b, a)].into_iter().filter(|&(vertex, _)| vertex != hub) {
            self.options[partner as usize] = self.options[partner as usize].saturating_sub(1);
            if self.cover.need(vertex) > 0 {
                continue;
            }
            for &other in self.circuit.moves.of(vertex).iter().filter(|&&other| !self.cover.is_linked(vertex, other)) {
                self.options[other as usize] = self.options[other as usize].saturating_sub(1);
                if (1..=self.cover.need(other)).contains(&(self.options[other as usize] as usize)) {
                    self.urgent.push(other);
                }
            }
        }
    }
}
