//! Guards for the constraints that speak of which moves are used.

use super::{Guard, Path};
use crate::{
    constraints::{Cover, Graph, NONE},
    problem::{Adjacency, Symmetry, Vertex},
};

/// The last cell is a move from the first.
pub(super) struct Closing;

impl Guard for Closing {
    fn enter(&mut self, path: Path) -> bool {
        path.graph.moves.of(path.vertices[0]).iter().any(|&last| last == path.head() || !path.visited[last as usize])
    }

    fn accepts(&mut self, path: Path) -> bool {
        path.vertices.len() > 2 && path.graph.moves.joins(path.head(), path.vertices[0])
    }
}

pub(super) struct OneWay;

impl Guard for OneWay {
    fn enter(&mut self, path: Path) -> bool {
        path.move_to_head().is_none_or(|(from, to)| path.graph.may_go(from, to))
    }

    fn accepts(&mut self, path: Path) -> bool {
        path.closing_move().is_none_or(|(from, to)| path.graph.may_go(from, to))
    }
}

/// The fixed edges, among the cells and the hub.
pub(super) struct Fixed(Adjacency);

impl Fixed {
    pub fn new(graph: &Graph) -> Self {
        Self(Adjacency::from_edges(graph.len() + 1, graph.edges(&graph.constraints.fixed)))
    }

    /// Whether the cell at an index has its fixed edges, if the path ends at its head.
    fn has_them(&self, index: usize, path: Path) -> bool {
        let hub = path.graph.len() as Vertex;
        let (before_first, after_last) = path.closing_move().unwrap_or((hub, hub));
        let before = path.vertices[..index].last().unwrap_or(&before_first);
        let after = path.vertices.get(index + 1).unwrap_or(&after_last);
        self.0.of(path.vertices[index]).iter().all(|other| other == before || other == after)
    }
}

impl Guard for Fixed {
    /// The cell before the head has had both its moves, and the head can still have its fixed ones.
    fn enter(&mut self, path: Path) -> bool {
        let [ref earlier @ .., last, head] = *path.vertices else { return true };
        let first = path.closing_move().map(|(_, first)| first);
        let is_usable =
            |&other: &Vertex| path.visited.get(other as usize) != Some(&true) || other == last || Some(other) == first;
        // The first cell of a closed tour gets its second move at the very end.
        (first == Some(last) || self.has_them(earlier.len(), path)) && self.0.of(head).iter().all(is_usable)
    }

    fn accepts(&mut self, path: Path) -> bool {
        self.has_them(0, path) && self.has_them(path.vertices.len() - 1, path)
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
        path.move_to_head().is_none_or(|edge| self.require_with_images(edge, path))
    }

    fn leave(&mut self, _: Path) {
        let length = self.lengths.pop().unwrap_or(0);
        self.added.drain(length..).for_each(|(a, b)| self.required.unlink(a, b));
    }

    /// Every move that is required is on the tour.
    fn accepts(&mut self, path: Path) -> bool {
        let closing = path.closing_move();
        self.added.len() <= path.vertices.len() - usize::from(closing.is_none()) && {
            self.lengths.push(self.added.len());
            let closes = closing.is_none_or(|edge| self.require_with_images(edge, path));
            let is_whole = closes && self.added.len() == path.vertices.len() - usize::from(closing.is_none());
            self.leave(path);
            is_whole
        }
    }
}
