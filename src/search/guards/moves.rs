//! Guards for the rules that speak of which moves are used.

use super::{Guard, Path};
use crate::{
    graph::{Cover, CrossingTable, Graph, NONE},
    problem::{Adjacency, Budget, Result, Site, Symmetry, Vertex},
};

/// The last cell is a move from the first.
pub(super) struct Closing;

impl Guard for Closing {
    fn enter(&mut self, path: Path) -> bool {
        let beside_first = path.graph.moves.of(path.vertices[0]);
        match path.is_full() {
            true => beside_first.contains(&path.head()),
            false => beside_first.iter().any(|&last| !path.visited[last as usize]),
        }
    }
}

pub(super) struct OneWay;

impl Guard for OneWay {
    fn enter(&mut self, path: Path) -> bool {
        path.graph.problem.arcs().is_none_or(|arcs| path.new_moves().all(|(from, to)| arcs.joins(from, to)))
    }
}

pub(super) struct Links(Adjacency);

impl Links {
    pub fn new(graph: &Graph, links: &[(Site, Site)]) -> Self {
        Self(Adjacency::from_edges(graph.len(), graph.edges(links)))
    }
}

impl Guard for Links {
    /// The cell before the head has had both its moves, and the head can still have its links.
    fn enter(&mut self, path: Path) -> bool {
        let [ref earlier @ .., last, head] = *path.vertices else { return true };
        let closes = path.graph.problem.is_closed();
        let is_used = |other: &Vertex| *other == head || earlier.last() == Some(other);
        let first = Some(path.vertices[0]).filter(|_| closes && path.is_full());
        let is_usable = |&other: &Vertex| !path.visited[other as usize] || other == last || Some(other) == first;
        // The first cell of a closed tour gets its second move at the very end.
        (self.0.of(last).iter().all(is_used) || (closes && earlier.is_empty())) && self.0.of(head).iter().all(is_usable)
    }
}

/// Each move brings its images with it, and no cell may get more than two moves that way.
pub(super) struct Symmetric {
    images: Vec<Vertex>,
    /// The path's moves and their images.
    required: Cover,
    /// The same as a list, and how long that was before each cell of the path.
    added: Vec<(Vertex, Vertex)>,
    lengths: Vec<usize>,
}

impl Symmetric {
    pub fn new(graph: &Graph, symmetry: Symmetry) -> Self {
        Self {
            images: graph.images(symmetry),
            required: Cover::empty(graph.len()),
            added: Vec::new(),
            lengths: Vec::new(),
        }
    }

    fn require_with_images(&mut self, (mut a, mut b): (Vertex, Vertex), path: Path) -> bool {
        // The first cell of an open tour has only one move.
        let end = if path.graph.problem.is_closed() { NONE } else { path.vertices[0] };
        while a != NONE && b != NONE && path.graph.moves.joins(a, b) {
            if self.required.is_linked(a, b) {
                return true;
            }
            if [a, b].into_iter().any(|vertex| self.required.need(vertex) <= usize::from(vertex == end)) {
                return false;
            }
            self.required.link(a, b);
            self.added.push((a, b));
            (a, b) = (self.images[a as usize], self.images[b as usize]);
        }
        false
    }
}

impl Guard for Symmetric {
    fn enter(&mut self, path: Path) -> bool {
        self.lengths.push(self.added.len());
        path.new_moves().all(|edge| self.require_with_images(edge, path))
    }

    fn leave(&mut self, _: Path) {
        let length = self.lengths.pop().unwrap_or(0);
        self.added.drain(length..).for_each(|(a, b)| self.required.unlink(a, b));
    }
}

pub(super) struct Uncrossed {
    table: CrossingTable,
    is_used: Vec<bool>,
}

impl Uncrossed {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self> {
        let table = graph.crossing_table(budget)?;
        Ok(Self { is_used: vec![false; table.edges.len()], table })
    }

    /// Marks the path's new moves, and says whether they cross none that is used.
    fn mark(&mut self, path: Path, is_used: bool) -> bool {
        let mut is_clear = true;
        for edge in path.new_moves().filter_map(|edge| self.table.index(edge)) {
            self.is_used[edge] = is_used;
            is_clear &= !is_used || !self.table.crosses_any(edge, |rival| self.is_used[rival]);
        }
        is_clear
    }
}

impl Guard for Uncrossed {
    fn enter(&mut self, path: Path) -> bool {
        self.mark(path, true)
    }

    fn leave(&mut self, path: Path) {
        self.mark(path, false);
    }
}
