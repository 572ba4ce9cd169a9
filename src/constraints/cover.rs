//! A partial tour: each vertex with up to two chosen edges, so disjoint paths and cycles.
//!
//! Links have no direction, so joining two cycles never reverses one.

use std::iter;

use itertools::Itertools;

use super::NONE;
use crate::problem::{Vertex, ordered};

#[derive(Clone)]
pub(crate) struct Cover {
    /// A vertex with one link has it first.
    links: Vec<[Vertex; 2]>,
}

impl Cover {
    pub const BYTES_PER_VERTEX: u64 = 8;

    pub fn empty(vertices: usize) -> Self {
        Self { links: vec![[NONE; 2]; vertices] }
    }

    /// A cover with one cycle. A tour of a single cell and the hub make a cycle of two, which is one link.
    pub fn of_cycle(vertices: usize, cycle: &[Vertex]) -> Self {
        let (mut cover, links) = (Self::empty(vertices), if cycle.len() > 2 { cycle.len() } else { cycle.len() - 1 });
        (0..links).for_each(|index| cover.link(cycle[index], cycle[(index + 1) % cycle.len()]));
        cover
    }

    /// Makes room for that many vertices, so that a huge cover can grow between looks at the clock.
    pub fn grow(&mut self, vertices: usize) {
        self.links.resize(vertices, [NONE; 2]);
    }

    pub fn with_capacity(vertices: usize) -> Self {
        Self { links: Vec::with_capacity(vertices) }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn links(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        self.links[vertex as usize].into_iter().filter(|&link| link != NONE)
    }

    /// How many more links the vertex needs.
    #[inline]
    pub fn need(&self, vertex: Vertex) -> usize {
        let [first, second] = self.links[vertex as usize];
        usize::from(first == NONE) + usize::from(second == NONE)
    }

    #[inline]
    pub fn is_linked(&self, a: Vertex, b: Vertex) -> bool {
        self.links[a as usize].contains(&b)
    }

    #[inline]
    pub fn link(&mut self, a: Vertex, b: Vertex) {
        for (from, to) in [(a, b), (b, a)] {
            let links = &mut self.links[from as usize];
            debug_assert!(links[1] == NONE && links[0] != to);
            links[usize::from(links[0] != NONE)] = to;
        }
    }

    pub fn unlink(&mut self, a: Vertex, b: Vertex) {
        debug_assert!(self.is_linked(a, b));
        for (from, to) in [(a, b), (b, a)] {
            self.links[from as usize] = [self.beyond(to, from), NONE];
        }
    }

    /// Replaces some links by others.
    pub fn trade(&mut self, old: &[(Vertex, Vertex)], new: &[(Vertex, Vertex)]) {
        old.iter().for_each(|&(a, b)| self.unlink(a, b));
        new.iter().for_each(|&(a, b)| self.link(a, b));
    }

    /// Swaps the links and the other edges of an alternating walk. False if it uses an edge twice, which changes nothing.
    pub fn flip(&mut self, walk: impl IntoIterator<Item = (Vertex, Vertex)>) -> bool {
        let edges = walk.into_iter().map(ordered).sorted_unstable().collect_vec();
        if edges.iter().tuple_windows().any(|(edge, next)| edge == next) {
            return false;
        }
        let (old, new): (Vec<_>, Vec<_>) = edges.into_iter().partition(|&(a, b)| self.is_linked(a, b));
        self.trade(&old, &new);
        true
    }

    /// Where a walk goes after it came from `from` to `via`; [`NONE`] at the end of a path.
    #[inline]
    pub fn beyond(&self, from: Vertex, via: Vertex) -> Vertex {
        let [first, second] = self.links[via as usize];
        // One of the two is `from`, which cancels out.
        first ^ second ^ from
    }

    /// The vertices of a cycle, or of a path from one of its ends.
    pub fn walk(&self, origin: Vertex) -> impl Iterator<Item = Vertex> {
        let (mut from, mut here) = (self.links[origin as usize][1], origin);
        iter::from_fn(move || {
            let vertex = Some(here).filter(|&here| here != NONE)?;
            let next = self.beyond(from, vertex);
            (from, here) = (vertex, if next == origin { NONE } else { next });
            Some(vertex)
        })
    }

    /// The cycles of a cover in which every vertex has two links or none.
    pub fn cycles(&self) -> Vec<Vec<Vertex>> {
        let mut seen = vec![false; self.len()];
        let mut cycles = Vec::new();
        for origin in 0..self.len() {
            if !seen[origin] && self.need(origin as Vertex) < 2 {
                cycles.push(self.walk(origin as Vertex).inspect(|&vertex| seen[vertex as usize] = true).collect());
            }
        }
        cycles
    }
}
