//! A symmetric tour as a tour of the folded board.
//!
//! The folded board has a vertex for each *orbit*, which is a cell with its images, and an edge for
//! each move with its images. Two orbits may be joined in several ways: to a cell, and to its image.
//! The symmetry does one of two things to a tour, and each has its own circuit.
//!
//! - It *slides* the tour along itself. The tour is then two or four laps of one cycle of the folded
//!   board, and a lap must not close on the real one. Give each orbit a first cell, and call an edge
//!   *twisted* if it leads from a first cell to an odd image of one. A lap must have an odd number.
//! - It *reverses* the tour. The tour then runs along one path of the folded board and back, and turns
//!   at a cell that is its own image or on a move to a cell's image. One more vertex, the *mirror*, is
//!   joined to all such places, and closes the path to a cycle.
//!
//! The hub of an open tour is its own image, so an open tour can only be reversed.

use std::iter::{repeat_with, successors};

use fastrand::Rng;
use itertools::Itertools;

use super::{Route, Ways};
use crate::{
    constraints::{Graph, NONE, circuit::Circuit, cover::Cover, orbit},
    problem::{Adjacency, Site, Vertex, ordered},
    runtime::{Budget, Result},
};

#[derive(Clone)]
pub(super) struct Fold {
    pub slides: bool,
    /// The circuit before folding.
    whole: Circuit,
    /// The image of each of its vertices.
    image: Vec<Vertex>,
    /// The first vertex of each orbit, or [`NONE`] for the mirror.
    first: Vec<Vertex>,
    /// The orbit of each vertex of the whole.
    orbit_of: Vec<Vertex>,
}

/// One of the ways between two orbits: a move that stands for itself and its images.
#[derive(Clone, Copy)]
struct Way {
    ends: (Vertex, Vertex),
    is_twisted: bool,
}

impl Fold {
    /// A folded circuit for each thing that the symmetry could do to a tour.
    pub fn all(whole: &Circuit, image: Vec<Vertex>, budget: &Budget) -> Result<Vec<(Circuit, Self)>> {
        if image.contains(&NONE) {
            return Ok(Vec::new());
        }
        let image = whole.with_its_hub(image);
        let after = |vertex: Vertex| image[vertex as usize];
        let can_slide = whole.moves.vertices().all(|vertex| after(vertex) != vertex);
        let can_reverse = whole.moves.vertices().all(|vertex| after(after(vertex)) == vertex);
        let kinds = [(true, can_slide), (false, can_reverse)].into_iter().filter(|&(_, can)| can);
        kinds
            .map(|(slides, _)| {
                Self { slides, whole: whole.clone(), image: image.clone(), first: Vec::new(), orbit_of: Vec::new() }
                    .folded(budget)
            })
            .collect()
    }

    fn folded(mut self, budget: &Budget) -> Result<(Circuit, Self)> {
        let whole = &self.whole;
        let is_first = |&vertex: &Vertex| self.images(vertex).all(|image| vertex <= image);
        let mut first = whole.moves.vertices().filter(is_first).collect_vec();
        // The mirror goes just before the hub, which must stay last. A closed tour has no hub, so the
        // mirror serves as one.
        let mirror = if self.slides { NONE } else { (first.len() - usize::from(whole.hub != NONE)) as Vertex };
        if !self.slides {
            first.insert(mirror as usize, NONE);
        }
        self.first = first;
        let mut orbit_of = vec![NONE; whole.len()];
        for orbit in 0..self.first.len() as Vertex {
            self.orbit(orbit).for_each(|vertex| orbit_of[vertex as usize] = orbit);
        }
        let folded = |(a, b): (Vertex, Vertex)| match (orbit_of[a as usize], orbit_of[b as usize]) {
            (a, b) if a == b && !self.slides => (a, mirror),
            ends => ends,
        };
        let in_place = whole.moves.vertices().filter(|&vertex| self.image[vertex as usize] == vertex);
        let at_the_mirror = in_place.map(|vertex| (orbit_of[vertex as usize], mirror)).collect_vec();
        let mut edges = at_the_mirror.clone();
        for &vertex in self.first.iter().filter(|&&vertex| vertex != NONE) {
            budget.poll(vertex as usize)?;
            let around = whole.moves.of(vertex).iter().map(|&next| folded((vertex, next)));
            edges.extend(around.filter(|&(a, b)| b == mirror || (a < b && !self.ways_between(a, b).is_empty())));
        }
        let fixed = whole.fixed().iter().copied().map(folded).chain(at_the_mirror);
        let hub = if self.slides { NONE } else { self.first.len() as Vertex - 1 };
        let circuit = Circuit::new(Adjacency::from_edges(self.first.len(), edges), fixed, hub);
        Ok((circuit, Self { orbit_of, ..self }))
    }

    fn images(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        orbit(&self.image, vertex)
    }

    pub fn orbit(&self, orbit: Vertex) -> impl Iterator<Item = Vertex> {
        Some(self.first[orbit as usize]).filter(|&first| first != NONE).into_iter().flat_map(|first| self.images(first))
    }

    /// A move and its images. Some may come twice.
    fn with_images(&self, ends: (Vertex, Vertex)) -> impl Iterator<Item = (Vertex, Vertex)> {
        successors(Some(ends), |&(a, b)| Some((self.image[a as usize], self.image[b as usize]))).take(4)
    }

    /// The ways that a tour may take between two orbits, of which neither is the mirror.
    fn ways_between(&self, a: Vertex, b: Vertex) -> Vec<Way> {
        let (from, to) = (self.first[a as usize], self.first[b as usize]);
        let targets = match [from, to].map(|vertex| self.image[vertex as usize] == vertex) {
            // Two cells that are their own images cannot be neighbours: they lie opposite on the tour.
            [true, true] => 0,
            [true, false] => 1,
            _ => usize::MAX,
        };
        let way = |(turns, to)| Way { ends: (from, to), is_twisted: self.slides && turns % 2 == 1 };
        let mut ways = self.images(to).take(targets).enumerate().map(way).collect_vec();
        let is_fixed = |way: &Way| self.with_images(way.ends).any(|(a, b)| self.whole.is_fixed(a, b));
        match ways.iter().filter(|way| is_fixed(way)).count() {
            0 => {}
            1 => ways.retain(is_fixed),
            _ => ways.clear(),
        }
        ways.retain(|way| self.with_images(way.ends).all(|(a, b)| self.whole.moves.joins(a, b)));
        ways
    }

    fn is_mirror(&self, orbit: Vertex) -> bool {
        self.first[orbit as usize] == NONE
    }

    pub fn ways(&self, a: Vertex, b: Vertex) -> Ways {
        if self.is_mirror(a) || self.is_mirror(b) {
            return [1, 0];
        }
        let ways = self.ways_between(a, b);
        [false, true].map(|is_twisted| ways.iter().filter(|way| way.is_twisted == is_twisted).count() as u8)
    }

    pub fn hub(&self) -> Vertex {
        self.whole.hub
    }

    /// The edge and the way that stand for a real move, if any do.
    pub fn route(&self, a: Vertex, b: Vertex) -> Option<Route> {
        let (one, other) = (self.orbit_of[a as usize], self.orbit_of[b as usize]);
        let (ends, is_real) = (ordered((one, other)), self.whole.moves.joins(a, b));
        if one == other {
            // The mirror is one of the last two vertices.
            let mirror = self.first.iter().rev().take(2).position(|&first| first == NONE).filter(|_| is_real)?;
            let mirror = (self.first.len() - 1 - mirror) as Vertex;
            return Some(Route { ends: ordered((one, mirror)), way: 0 });
        }
        let mut ways = self.ways_between(ends.0, ends.1).into_iter().sorted_by_key(|way| way.is_twisted);
        let way = ways.position(|way| self.with_images(way.ends).any(|ends| ends == (a, b) || ends == (b, a)))?;
        Some(Route { ends, way: way as u8 })
    }

    /// The tour that a cycle of the folded circuit stands for, unless its lap closes whichever ways it takes.
    /// It may stand for many, and `random` then gives each the same chance.
    pub fn tour(&self, graph: &Graph, cycle: &Cover, random: Option<&mut Rng>) -> Option<Vec<Site>> {
        let ways = |(a, b): (Vertex, Vertex)| match (self.first[a as usize], self.first[b as usize]) {
            (NONE, end) | (end, NONE) => vec![Way { ends: (end, self.image[end as usize]), is_twisted: false }],
            _ => self.ways_between(a, b),
        };
        let edges = cycle.walk(0).collect_vec().into_iter().circular_tuple_windows().collect_vec();
        let closes_early = |taken: &[Way]| self.slides && taken.iter().filter(|way| way.is_twisted).count() % 2 == 0;
        let mut taken = edges.iter().map(|&edge| ways(edge)[0]).collect_vec();
        if closes_early(&taken) {
            let other_way =
                |(&edge, taken): (_, &Way)| ways(edge).into_iter().find(|way| way.is_twisted != taken.is_twisted);
            let (index, way) =
                edges.iter().zip(&taken).map(other_way).enumerate().find_map(|(index, way)| Some((index, way?)))?;
            taken[index] = way;
        }
        if let Some(random) = random {
            // An edge has at most four ways, so if any draw is twisted, at least one in three is.
            let mut draws = repeat_with(|| edges.iter().filter_map(|&edge| random.choice(ways(edge))).collect_vec());
            taken = draws.find(|draw| !closes_early(draw))?;
        }
        let mut unfolded = Cover::empty(self.whole.len());
        for (a, b) in taken.into_iter().flat_map(|way| self.with_images(way.ends)) {
            if a != b && !unfolded.is_linked(a, b) {
                unfolded.link(a, b);
            }
        }
        Some(self.whole.tour(graph, &unfolded))
    }
}
