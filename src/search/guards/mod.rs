//! The rules, as tests on a growing path. A guard may let a doomed path go on, but never stops one
//! that could become a tour, and passes a full path only if it obeys.

mod moves;
mod sums;

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::{
    graph::{Graph, NONE},
    problem::{Budget, Result, Rule, Vertex},
};

/// A path that has just grown, or is about to shrink, by its last vertex.
#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    pub graph: &'a Graph,
    pub vertices: &'a [Vertex],
    pub visited: &'a [bool],
}

impl Path<'_> {
    fn head(&self) -> Vertex {
        self.vertices[self.vertices.len() - 1]
    }

    fn is_full(&self) -> bool {
        self.vertices.len() == self.graph.len()
    }

    /// The move to the head, and the one that closes the tour if the head is its last cell.
    fn new_moves(&self) -> impl Iterator<Item = (Vertex, Vertex)> + use<> {
        let closing = (self.is_full() && self.graph.problem.is_closed()).then(|| (self.head(), self.vertices[0]));
        self.vertices.last_chunk().map(|&[from, to]| (from, to)).into_iter().chain(closing)
    }
}

/// The bounds keep a list of tours as free to move between threads as its problem is.
pub(super) trait Guard: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Whether the path can still obey the rule. [`leave`](Self::leave) follows, whatever this says.
    fn enter(&mut self, path: Path) -> bool;

    fn leave(&mut self, _path: Path) {}
}

/// Whether the search must go forwards for the rule's guard, and not from the tour's end.
pub(super) fn minds_the_direction(rule: &Rule) -> bool {
    match rule {
        Rule::OneWay(_) | Rule::Via(_) | Rule::Magic(_) => true,
        Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Clues(_) => false,
        Rule::Links(_) | Rule::Symmetry(_) | Rule::Uncrossed => false,
    }
}

/// `must_close` is for a closed tour that is searched as an open one.
pub(super) fn of(graph: &Graph, must_close: bool, budget: &Budget) -> Result<Vec<Box<dyn Guard>>> {
    let mut guards = Vec::from_iter(must_close.then(|| Box::new(moves::Closing) as Box<dyn Guard>));
    for rule in graph.problem.rules() {
        guards.push(match rule {
            // The search itself heads for the pins.
            Rule::Origin(_) | Rule::Ends(_) | Rule::Stretch(_) | Rule::Clues(_) => continue,
            Rule::Links(links) => Box::new(moves::Links::new(graph, links)),
            Rule::OneWay(_) => Box::new(moves::OneWay),
            Rule::Symmetry(symmetry) => Box::new(moves::Symmetric::new(graph, *symmetry)),
            Rule::Uncrossed => Box::new(moves::Uncrossed::new(graph, budget)?),
            Rule::Magic(lines) => Box::new(sums::Sums::new(graph, *lines, budget)?),
            Rule::Via(waypoints) => {
                // A waypoint that is pinned at the end comes last anyway, and the search may begin there.
                let is_end = graph.problem.pinned_at(graph.len() - 1) == waypoints.last().copied();
                let waypoints = &waypoints[..waypoints.len() - usize::from(is_end)];
                let mut comes_after = vec![NONE; graph.len()];
                waypoints
                    .windows(2)
                    .for_each(|pair| comes_after[graph.vertex(pair[1]) as usize] = graph.vertex(pair[0]));
                Box::new(Waypoints { comes_after })
            }
        });
    }
    Ok(guards)
}

struct Waypoints {
    /// For each waypoint but the first, the one before it.
    comes_after: Vec<Vertex>,
}

impl Guard for Waypoints {
    fn enter(&mut self, path: Path) -> bool {
        let earlier = self.comes_after[path.head() as usize];
        earlier == NONE || path.visited[earlier as usize]
    }
}
