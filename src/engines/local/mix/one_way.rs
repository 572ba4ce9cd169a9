//! The change that mixes a tour of a directed graph.
//!
//! A vertex gives up its successor, which takes another predecessor, whose old successor does the same, and so on
//! until the first vertex is taken. That is an alternating cycle which reverses no stretch of the tour, though it
//! may put an arc in the place of its opposite. If several loops are left, more such cycles follow, each from the
//! shortest loop.
//!
//! Any two tours differ by such cycles. So every tour can be reached, as long as one change may replace all arcs.

use fastrand::Rng;

use super::{Change, ring::Ring, splice::Splice};
use crate::{
    constraints::{Circuit, Graph},
    problem::{Adjacency, Vertex},
};

/// A change may take this many steps at first. One time in [`ODDS_OF_MORE`] that is doubled, again and again.
const FIRST_STEPS: usize = 8;
const ODDS_OF_MORE: u8 = 3;
/// The cost of a change grows faster than its steps, so they stop here.
const MOST_STEPS: usize = 256;

pub(super) struct OneWay {
    /// For each vertex, those that may come before it.
    before: Adjacency,
    circuit: Circuit,
    steps_left: usize,
}

impl OneWay {
    pub fn of(graph: &Graph, circuit: &Circuit) -> Option<Self> {
        graph.arcs()?;
        let mut before = Adjacency::with_capacity(circuit.len(), circuit.moves.arc_count());
        for to in circuit.moves.vertices() {
            before.push_vertex(circuit.moves.of(to).iter().copied().filter(|&from| graph.may_go(from, to)));
        }
        Some(Self { before, circuit: circuit.clone(), steps_left: 0 })
    }

    /// Fills an empty change, and lets `splice` follow it. False if that leaves no single loop, or the same one.
    pub fn propose(
        &mut self,
        mut origin: Vertex,
        ring: &Ring,
        splice: &mut Splice,
        change: &mut Change,
        random: &mut Rng,
    ) -> bool {
        self.steps_left = FIRST_STEPS;
        while self.steps_left < MOST_STEPS.min(2 * self.before.len()) && random.u8(..ODDS_OF_MORE) == 0 {
            self.steps_left *= 2;
        }
        while self.add_cycle(origin, ring, change, random).is_some()
            && !change.going.is_empty()
            && splice.follow(ring, change)
        {
            if splice.loop_count() == 1 {
                return true;
            }
            origin = ring.at(splice.place_on_shortest_loop(random));
        }
        false
    }

    fn add_cycle(&mut self, origin: Vertex, ring: &Ring, change: &mut Change, random: &mut Rng) -> Option<()> {
        let first = self.successor(origin, ring, change)?;
        let (mut from, mut short) = (origin, first);
        // A vertex does not go back to the predecessor that has just left it.
        let choices = |vertex| self.before.degree(vertex) - 1;
        loop {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let others = self.before.of(short);
            let drawn = others[random.choice(0..choices(short))?];
            from = if drawn == from { others[choices(short)] } else { drawn };
            let next = self.successor(from, ring, change).filter(|_| from != origin)?;
            redirect(change, (from, next), short);
            short = next;
            if short != first && self.before.joins(short, origin) && random.u8(..4) > 0 {
                redirect(change, (origin, first), short);
                // The undoing walks the same way back, and so has its choices at `short` in place of `first`.
                // Metropolis and Hastings' rule makes up for that.
                return (random.choice(0..choices(short))? < choices(first)).then_some(());
            }
        }
    }

    /// A vertex's successor after the change so far, unless the arc to it is fixed.
    fn successor(&self, vertex: Vertex, ring: &Ring, change: &Change) -> Option<Vertex> {
        if let Some(&(_, next)) = change.coming.iter().find(|arc| arc.0 == vertex) {
            return Some(next);
        }
        Some(ring.at((ring.place(vertex) + 1) % ring.len())).filter(|&next| !self.circuit.is_fixed(vertex, next))
    }
}

/// Makes an arc lead elsewhere. The two lists of the change have the arcs of a vertex at the same index.
fn redirect(Change { going, coming }: &mut Change, (from, old): (Vertex, Vertex), new: Vertex) {
    match going.iter().position(|arc| arc.0 == from) {
        Some(index) if going[index].1 == new => {
            going.swap_remove(index);
            coming.swap_remove(index);
        }
        Some(index) => coming[index].1 = new,
        None if old == new => {}
        None => {
            going.push((from, old));
            coming.push((from, new));
        }
    }
}
