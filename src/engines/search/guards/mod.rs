//! The constraints, as tests on a growing path. A guard may let a doomed path go on, but never stops one
//! that could become a tour, and accepts a path as a tour only if it obeys.

mod linear;
mod moves;
mod skips;
mod step_sums;

use self::{linear::Linear, skips::Skips};
use crate::{
    constraints::{Graph, Kind, NONE},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// The kinds for whose guards the search must go forwards, and not from the tour's end.
pub(super) const DIRECTED: &[Kind] = &[Kind::Arcs, Kind::Order, Kind::StepSums, Kind::Skips];

/// A path that has just grown, or is about to shrink, by its last vertex.
#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    pub graph: &'a Graph,
    pub vertices: &'a [Vertex],
    pub visited: &'a [bool],
    /// Whether the guards have passed this path before, so that they need only take note of it.
    pub is_known: bool,
}

impl Path<'_> {
    fn head(&self) -> Vertex {
        self.vertices[self.vertices.len() - 1]
    }

    fn move_to_head(&self) -> Option<(Vertex, Vertex)> {
        self.vertices.last_chunk().map(|&[from, to]| (from, to))
    }

    /// The move that would close the tour, if the head is its last cell.
    fn closing_move(&self) -> Option<(Vertex, Vertex)> {
        self.graph.problem.is_closed().then(|| (self.head(), self.vertices[0]))
    }
}

/// The bounds keep a list of tours as free to move between threads as its problem is.
trait Guard: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe {
    /// Whether the path can still obey. [`leave`](Self::leave) follows, whatever this says.
    fn enter(&mut self, path: Path) -> bool;

    fn leave(&mut self, _path: Path) {}

    /// Whether a path that has passed [`enter`](Self::enter) obeys if it ends here.
    fn accepts(&mut self, _path: Path) -> bool {
        true
    }

    /// The logarithm of the chance that the path comes to obey, up to a term that depends only on its length.
    fn promise(&self, _path: Path) -> f64 {
        0.0
    }
}

/// The guards for all constraints but the pins, for which the search itself heads.
pub(super) struct Guards {
    plain: Vec<Box<dyn Guard>>,
    linear: Option<Linear>,
    /// It comes last, since it looks ahead along the moves that `linear` leaves open.
    skips: Option<Skips>,
    /// For each vertex of the path, how many plain guards have been told of it.
    told: Vec<usize>,
}

impl Guards {
    /// `must_close` is for a closed tour that is searched as an open one. `None` if there is nothing to guard.
    pub fn of(graph: &Graph, must_close: bool, budget: &Budget) -> Result<Option<Self>> {
        let (constraints, mut plain) = (&graph.constraints, Vec::<Box<dyn Guard>>::new());
        let mut add_if = |is_needed: bool, guard: &dyn Fn() -> Result<Box<dyn Guard>>| {
            if is_needed { guard().map(|guard| plain.push(guard)) } else { Ok(()) }
        };
        add_if(must_close, &|| Ok(Box::new(moves::Closing)))?;
        add_if(graph.has(Kind::FixedMoves), &|| Ok(Box::new(moves::Fixed::new(graph))))?;
        add_if(graph.has(Kind::Arcs), &|| Ok(Box::new(moves::OneWay)))?;
        add_if(graph.has(Kind::Order), &|| Ok(Box::new(Order::new(graph))))?;
        add_if(graph.has(Kind::StepSums), &|| match graph.has(Kind::Skips) {
            true => Ok(Box::new(step_sums::AtTheEnd)),
            false => Ok(Box::new(step_sums::StepSums::new(graph, budget)?)),
        })?;
        plain.extend(constraints.symmetry.map(|symmetry| Box::new(moves::Symmetric::new(graph, symmetry)) as _));
        let (linear, skips) = (Linear::of(graph, budget)?, Skips::of(graph, budget)?);
        let is_needed = !plain.is_empty() || linear.is_some() || skips.is_some();
        Ok(is_needed.then_some(Self { plain, linear, skips, told: Vec::new() }))
    }

    /// Passes only tours of at least that many cells from now on.
    pub fn set_shortest(&mut self, cells: usize) {
        self.skips.iter_mut().for_each(|skips| skips.shortest = cells);
    }

    /// The moves that have been looked at ahead of the path.
    pub fn moves_seen(&self) -> u64 {
        self.skips.as_ref().map_or(0, |skips| skips.moves_seen)
    }

    pub fn enter(&mut self, path: Path) -> bool {
        let failed = self.plain.iter_mut().position(|guard| !guard.enter(path));
        self.told.push(failed.map_or(self.plain.len(), |index| index + 1));
        let is_alive = self.linear.as_mut().is_none_or(|linear| linear.enter(path)) && failed.is_none();
        let violations = self.linear.as_ref().map(|linear| &linear.violations);
        self.skips.as_mut().map_or(is_alive, |skips| skips.enter(path, is_alive, violations))
    }

    pub fn leave(&mut self, path: Path) {
        self.plain[..self.told.pop().unwrap_or(0)].iter_mut().for_each(|guard| guard.leave(path));
        self.linear.iter_mut().for_each(|linear| linear.leave(path));
        self.skips.iter_mut().for_each(|skips| skips.leave(path));
    }

    pub fn promise(&self, path: Path) -> f64 {
        self.plain.iter().map(|guard| guard.promise(path)).sum()
    }

    pub fn accept(&mut self, path: Path) -> bool {
        self.skips.as_ref().is_none_or(|skips| skips.accepts(path))
            && self.plain.iter_mut().all(|guard| guard.accepts(path))
            && self.linear.as_mut().is_none_or(|linear| linear.accepts(path))
    }
}

struct Order {
    /// For each waypoint but the first, the one before it.
    comes_after: Vec<Vertex>,
}

impl Order {
    fn new(graph: &Graph) -> Self {
        let (mut order, mut comes_after) = (graph.order(), vec![NONE; graph.len()]);
        // A waypoint that is pinned at the end comes last anyway, and the search may begin there.
        order.pop_if(|&mut last| Some(last) == graph.last());
        order.windows(2).for_each(|pair| comes_after[pair[1] as usize] = pair[0]);
        Self { comes_after }
    }
}

impl Guard for Order {
    fn enter(&mut self, path: Path) -> bool {
        let earlier = self.comes_after[path.head() as usize];
        earlier == NONE || path.visited[earlier as usize]
    }
}
