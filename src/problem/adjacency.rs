//! A graph as sorted neighbour lists in one array. It is undirected, unless it is made from arcs.

use std::ops::Range;

use crate::runtime::{Budget, Result};

/// A vertex's number, from 0.
pub(crate) type Vertex = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Adjacency {
    starts: Vec<usize>,
    neighbours: Vec<Vertex>,
}

impl Adjacency {
    /// An empty graph with room for that many vertices and arcs (two to an edge).
    pub fn with_capacity(vertices: usize, arcs: usize) -> Self {
        let mut starts = Vec::with_capacity(vertices + 1);
        starts.push(0);
        Self { starts, neighbours: Vec::with_capacity(arcs) }
    }

    /// Repeated edges count once, and loops not at all.
    pub fn from_edges(vertices: usize, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> Self {
        Self::from_arcs(vertices, edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]))
    }

    /// For many edges, of which none is a loop or comes twice. Unlike one large sort, it heeds the limits as it goes.
    pub fn from_distinct_edges(vertices: usize, edges: &[[Vertex; 2]], budget: &Budget) -> Result<Self> {
        let mut starts = vec![0; vertices + 1];
        edges.iter().flatten().for_each(|&end| starts[end as usize] += 1);
        (1..=vertices).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut neighbours = vec![0; 2 * edges.len()];
        for (turn, (from, to)) in edges.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).enumerate() {
            budget.poll(turn)?;
            starts[from as usize] -= 1;
            neighbours[starts[from as usize]] = to;
        }
        for vertex in 0..vertices {
            budget.poll(vertex)?;
            neighbours[starts[vertex]..starts[vertex + 1]].sort_unstable();
        }
        Ok(Self { starts, neighbours })
    }

    /// A directed graph, in which a vertex's neighbours are those that it leads to.
    pub fn from_arcs(vertices: usize, arcs: impl IntoIterator<Item = (Vertex, Vertex)>) -> Self {
        let mut arcs: Vec<_> = arcs.into_iter().filter(|(a, b)| a != b).collect();
        arcs.sort_unstable();
        arcs.dedup();
        let mut graph = Self::with_capacity(vertices, arcs.len());
        let mut rest = &arcs[..];
        for vertex in 0..vertices as Vertex {
            let own = rest.iter().take_while(|arc| arc.0 == vertex).count();
            graph.push_vertex(rest[..own].iter().map(|arc| arc.1));
            rest = &rest[own..];
        }
        graph
    }

    /// The directed graph with each arc turned round.
    pub fn reversed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        self.neighbours.iter().for_each(|&to| starts[to as usize] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut neighbours = vec![0; self.arc_count()];
        for from in self.vertices().rev() {
            for &to in self.of(from) {
                starts[to as usize] -= 1;
                neighbours[starts[to as usize]] = from;
            }
        }
        Self { starts, neighbours }
    }

    /// Adds the next vertex. The caller keeps the lists sorted and symmetric.
    pub fn push_vertex(&mut self, neighbours: impl IntoIterator<Item = Vertex>) {
        self.neighbours.extend(neighbours);
        self.starts.push(self.neighbours.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn vertices(&self) -> Range<Vertex> {
        0..self.len() as Vertex
    }

    pub fn arc_count(&self) -> usize {
        self.neighbours.len()
    }

    /// The numbers of the arcs that leave a vertex, in the order of its neighbours.
    #[inline]
    pub fn arcs(&self, vertex: Vertex) -> Range<usize> {
        self.starts[vertex as usize]..self.starts[vertex as usize + 1]
    }

    #[inline]
    pub fn arc(&self, from: Vertex, to: Vertex) -> Option<usize> {
        Some(self.starts[from as usize] + self.of(from).binary_search(&to).ok()?)
    }

    #[inline]
    pub fn of(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours[self.arcs(vertex)]
    }

    #[inline]
    pub fn degree(&self, vertex: Vertex) -> usize {
        self.arcs(vertex).len()
    }

    #[inline]
    pub fn joins(&self, a: Vertex, b: Vertex) -> bool {
        self.arc(a, b).is_some()
    }

    /// Each edge once, with its lower end first, in order.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        self.vertices().flat_map(|a| self.of(a).iter().filter(move |&&b| a < b).map(move |&b| (a, b)))
    }
}
