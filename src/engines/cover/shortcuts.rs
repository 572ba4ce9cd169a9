//! Follows a cycle past the parts that have not changed, without walking them.
//!
//! A trade of a few links must know how the stretches between them join up, and one stretch may
//! hold a million vertices. So the cycles are written down once, in order, and a vertex whose links
//! change later is marked as a *stop*. Between two stops the list is still true. Programs for the
//! travelling salesman keep a tour as such a list of segments while they try out moves.

use std::collections::BTreeSet;

use crate::{
    constraints::{Cover, NONE},
    problem::Vertex,
};

/// A leap costs about as much as writing down this many vertices.
const VERTICES_PER_LEAP: usize = 4;

/// It is empty until the first walk.
#[derive(Default)]
pub(super) struct Shortcuts {
    /// The vertices, cycle after cycle.
    order: Vec<Vertex>,
    /// Each vertex's index in `order`.
    places: Vec<u32>,
    /// The places of the stops, which include the first and the last of each cycle.
    stops: BTreeSet<u32>,
    /// Stops pile up. Once the leaps have cost as much as a new list, it is time for one.
    leaps_left: usize,
}

/// A part of a cycle that runs between two given vertices, and through no other.
#[derive(Debug, PartialEq)]
pub(super) struct Stretch {
    pub last_but_one: Vertex,
    pub last: Vertex,
    pub links: usize,
}

impl Shortcuts {
    /// Every vertex whose links change must be marked.
    pub fn mark(&mut self, vertex: Vertex) {
        self.stops.extend(self.places.get(vertex as usize));
    }

    /// Makes ready to follow stretches that end at these vertices. Every vertex must have two links.
    pub fn prepare(&mut self, cover: &Cover, ends: &[Vertex]) {
        if self.leaps_left == 0 {
            self.write_down(cover);
        }
        ends.iter().for_each(|&end| self.mark(end));
    }

    fn write_down(&mut self, cover: &Cover) {
        *self = Self { leaps_left: cover.len().div_ceil(VERTICES_PER_LEAP), ..Self::default() };
        self.places.resize(cover.len(), NONE);
        self.order.reserve(cover.len());
        for origin in 0..cover.len() {
            if self.places[origin] == NONE {
                for vertex in cover.walk(origin as Vertex) {
                    self.places[vertex as usize] = self.order.len() as u32;
                    self.order.push(vertex);
                }
                self.stops.extend([self.places[origin], self.order.len() as u32 - 1]);
            }
        }
    }

    /// The stretch that begins with the link from `from` to `here`. Its possible ends must be prepared.
    pub fn follow(
        &mut self,
        cover: &Cover,
        (mut from, mut here): (Vertex, Vertex),
        is_end: impl Fn(Vertex) -> bool,
    ) -> Stretch {
        let mut links = 1;
        loop {
            self.leaps_left = self.leaps_left.saturating_sub(1);
            let place = self.places[here as usize];
            let goes_up = self.places[from as usize] < place;
            let stop = if goes_up { self.stops.range(place..).next() } else { self.stops.range(..=place).next_back() };
            if let Some(&stop) = stop.filter(|&&stop| stop != place) {
                let before = if goes_up { stop - 1 } else { stop + 1 };
                (from, here) = (self.order[before as usize], self.order[stop as usize]);
                links += stop.abs_diff(place) as usize;
            }
            if is_end(here) {
                return Stretch { last_but_one: from, last: here, links };
            }
            (from, here, links) = (here, cover.beyond(from, here), links + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use itertools::Itertools;

    use super::*;

    #[test]
    fn leaping_ends_where_walking_does() {
        for seed in 0..50 {
            let mut random = Rng::with_seed(seed);
            let size = random.u32(3..400);
            let (mut cover, mut shortcuts) = (Cover::empty(size as usize), Shortcuts::default());
            (0..size).for_each(|vertex| cover.link(vertex, (vertex + 1) % size));
            for _ in 0..60 {
                let [(a, b), (c, d)] = [(); 2].map(|()| {
                    let vertex = random.u32(..size);
                    (vertex, cover.links(vertex).nth(random.usize(..2)).unwrap())
                });
                if [a, b, c, d].iter().all_unique() && !cover.is_linked(a, c) && !cover.is_linked(b, d) {
                    cover.trade(&[(a, b), (c, d)], &[(a, c), (b, d)]);
                    [a, b, c, d].into_iter().for_each(|vertex| shortcuts.mark(vertex));
                }
                let ends = [random.u32(..size), random.u32(..size)];
                let first = (ends[0], cover.links(ends[0]).nth(random.usize(..2)).unwrap());
                let mut walked = Stretch { last_but_one: first.0, last: first.1, links: 1 };
                while !ends.contains(&walked.last) {
                    let last = cover.beyond(walked.last_but_one, walked.last);
                    walked = Stretch { last_but_one: walked.last, last, links: walked.links + 1 };
                }
                shortcuts.prepare(&cover, &ends);
                assert_eq!(shortcuts.follow(&cover, first, |vertex| ends.contains(&vertex)), walked, "seed {seed}");
            }
        }
    }
}
