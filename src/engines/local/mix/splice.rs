//! Works out the loops that a change would leave, without walking the tour.
//!
//! The moves that go cut the tour into segments, and the moves that come join the ends of those. So only
//! the order of the cuts on the tour matters.

use std::ops::Range;

use fastrand::Rng;

use super::{
    Change,
    ring::{Ring, Segment},
};
use crate::problem::Vertex;

const LOOSE: usize = usize::MAX;

#[derive(Default)]
pub(super) struct Splice {
    /// By place. Segment i begins at cut i, and has the ends 2i and 2i + 1.
    cuts: Vec<Cut>,
    /// The end that each end is joined to.
    mates: Vec<usize>,
    /// The segments, loop after loop.
    route: Vec<Segment>,
    /// Each loop's number of vertices, and its part of the route.
    loops: Vec<(u32, Range<usize>)>,
    size: u32,
}

struct Cut {
    /// The place of `after`.
    place: u32,
    before: Vertex,
    after: Vertex,
}

impl Splice {
    /// False if the change does not leave two moves at each vertex.
    pub fn follow(&mut self, ring: &Ring, change: &Change) -> bool {
        self.size = ring.len();
        self.cuts.clear();
        self.cuts.extend(change.going.iter().map(|&(a, b)| {
            let (before, after) = if ring.leads(a, b) { (a, b) } else { (b, a) };
            Cut { place: ring.place(after), before, after }
        }));
        self.cuts.sort_unstable_by_key(|cut| cut.place);
        self.mates.clear();
        self.mates.resize(2 * self.cuts.len(), LOOSE);
        for &(from, to) in &change.coming {
            // A segment of one vertex has it at both ends. This choice keeps the direction of one-way moves.
            let leaving = self.loose_last(from).or_else(|| self.loose_first(from));
            let arriving = self.loose_first(to).or_else(|| self.loose_last(to));
            let Some((leaving, arriving)) = leaving.zip(arriving) else { return false };
            (self.mates[leaving], self.mates[arriving]) = (arriving, leaving);
        }
        let is_balanced = change.going.len() == change.coming.len();
        if is_balanced {
            self.trace_loops();
        }
        is_balanced
    }

    fn loose_first(&self, vertex: Vertex) -> Option<usize> {
        let segment = self.cuts.iter().position(|cut| cut.after == vertex)?;
        Some(2 * segment).filter(|&end| self.mates[end] == LOOSE)
    }

    fn loose_last(&self, vertex: Vertex) -> Option<usize> {
        let next = self.cuts.iter().position(|cut| cut.before == vertex)?;
        Some(2 * if next == 0 { self.cuts.len() } else { next } - 1).filter(|&end| self.mates[end] == LOOSE)
    }

    /// Uses up the mates.
    fn trace_loops(&mut self) {
        self.route.clear();
        self.loops.clear();
        for origin in 0..self.cuts.len() {
            let (start, mut end, mut vertices) = (self.route.len(), 2 * origin, 0);
            while self.mates[end] != LOOSE {
                let first = self.cuts[end / 2].place;
                let next = self.cuts.get(end / 2 + 1).map_or(self.cuts[0].place + self.size, |cut| cut.place);
                self.route.push(Segment { first, length: next - first, is_reversed: end % 2 == 1 });
                vertices += next - first;
                self.mates[end] = LOOSE;
                end = std::mem::replace(&mut self.mates[end ^ 1], LOOSE);
            }
            self.loops.extend((vertices > 0).then_some((vertices, start..self.route.len())));
        }
    }

    pub fn loop_count(&self) -> usize {
        self.loops.len()
    }

    pub fn route(&self) -> &[Segment] {
        &self.route
    }

    pub fn place_on_shortest_loop(&self, random: &mut Rng) -> u32 {
        let Some((vertices, segments)) = self.loops.iter().min_by_key(|(vertices, _)| vertices) else { return 0 };
        let mut offset = random.u32(..vertices);
        for segment in &self.route[segments.clone()] {
            if offset < segment.length {
                return (segment.first + offset) % self.size;
            }
            offset -= segment.length;
        }
        0
    }

    /// Where the vertex at a place would be after the change.
    pub fn new_place(&self, place: u32) -> u32 {
        let mut passed = 0;
        for segment in &self.route {
            let offset = if place < segment.first { place + self.size } else { place } - segment.first;
            if offset < segment.length {
                return passed + if segment.is_reversed { segment.length - 1 - offset } else { offset };
            }
            passed += segment.length;
        }
        passed
    }
}
