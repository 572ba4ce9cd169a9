//! Disjoint sets of vertices, as a union-find forest with path halving.

use crate::problem::Vertex;

pub(crate) struct UnionFind {
    parents: Vec<Vertex>,
}

impl UnionFind {
    /// Each vertex in a set of its own.
    pub fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices as Vertex).collect() }
    }

    /// The vertex that names a vertex's set until the next merge.
    #[inline]
    pub fn leader(&mut self, mut vertex: Vertex) -> Vertex {
        while self.parents[vertex as usize] != vertex {
            self.parents[vertex as usize] = self.parents[self.parents[vertex as usize] as usize];
            vertex = self.parents[vertex as usize];
        }
        vertex
    }

    /// Puts the set of `a` into that of `b`. False if they were one already.
    #[inline]
    pub fn merge(&mut self, a: Vertex, b: Vertex) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.parents[a as usize] = b;
        a != b
    }

    /// The vertices that each vertex leads, in order.
    pub fn members(&mut self) -> Vec<Vec<Vertex>> {
        let mut members = vec![Vec::new(); self.parents.len()];
        (0..self.parents.len() as Vertex).for_each(|vertex| members[self.leader(vertex) as usize].push(vertex));
        members
    }
}
