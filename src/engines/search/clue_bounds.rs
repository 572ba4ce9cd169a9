//! What the pins tell a search that extends a path: where it must be, and by when.
//!
//! A path must stay near enough to the next pin to reach it at its step. And a cell that lies too far from
//! all later pins must be visited before this one.

use itertools::Itertools;

use crate::{
    constraints::{Graph, NONE},
    problem::Vertex,
    runtime::{Budget, Result},
};

pub(super) struct ClueBounds {
    /// By step. A closed tour's first pin comes again one step past the last.
    pins: Vec<Target>,
    /// For each step, the index of the first pin that is not before it.
    next_pin: Vec<usize>,
    is_pinned: Vec<bool>,
    changes_colour: bool,
}

struct Target {
    step: usize,
    vertex: Vertex,
    distance: Vec<u32>,
    /// The vertices that no later stretch of the path can reach.
    due: Vec<Vertex>,
}

impl ClueBounds {
    pub fn new(graph: &Graph, pins: &[(usize, Vertex)], changes_colour: bool, budget: &Budget) -> Result<Self> {
        budget.afford(4 * pins.len() as u64 * graph.len() as u64, "the table of distances to the clues")?;
        let mut is_pinned = vec![false; graph.len()];
        let mut targets = Vec::new();
        let steps = [0].into_iter().chain(pins.iter().map(|pin| pin.0)).chain([graph.len()]);
        for ((before, step, after), &(_, vertex)) in steps.tuple_windows().zip(pins) {
            let distance = graph.distances(vertex, (step - before).max(after - step), budget)?;
            is_pinned[vertex as usize] = true;
            targets.push(Target { step, vertex, distance, due: Vec::new() });
        }
        let next_pin = (0..=graph.len()).map(|step| pins.partition_point(|pin| pin.0 < step)).collect();
        let mut bounds = Self { pins: targets, next_pin, is_pinned, changes_colour };
        for vertex in graph.moves.vertices() {
            budget.poll(vertex as usize)?;
            if let Some(pin) =
                bounds.deadline(vertex).filter(|_| !bounds.is_pinned[vertex as usize] && !graph.is_optional(vertex))
            {
                bounds.pins[pin].due.push(vertex);
            }
        }
        Ok(bounds)
    }

    /// The last pin on the way to which the path can pass the vertex, unless it can after all pins.
    fn deadline(&self, vertex: Vertex) -> Option<usize> {
        let far = |pin: &Target| pin.distance[vertex as usize] as usize;
        let last = self.pins.last()?;
        if last.step.saturating_add(far(last)) < self.is_pinned.len() {
            return None;
        }
        let passes = |pair: &[Target]| far(&pair[0]).saturating_add(far(&pair[1])) <= pair[1].step - pair[0].step;
        Some(self.pins.windows(2).rposition(passes).map_or(0, |index| index + 1))
    }

    /// Whether each pin can reach the next.
    pub fn is_consistent(&self) -> bool {
        self.pins.iter().all(|pin| self.reaches_next_pin(pin.vertex, pin.step))
    }

    /// Whether the path may take the vertex at that step, having visited what it has.
    #[inline]
    pub fn allows(&self, vertex: Vertex, step: usize, visited: &[bool]) -> bool {
        match self.pins.get(self.next_pin[step]) {
            None => true,
            Some(pin) if pin.step == step => pin.vertex == vertex && pin.due.iter().all(|&due| visited[due as usize]),
            Some(_) => !self.is_pinned[vertex as usize] && self.reaches_next_pin(vertex, step),
        }
    }

    #[inline]
    fn reaches_next_pin(&self, vertex: Vertex, step: usize) -> bool {
        let Some(pin) = self.next_pin.get(step + 1).and_then(|&index| self.pins.get(index)) else { return true };
        let (fewest, moves) = (pin.distance[vertex as usize], pin.step - step);
        fewest != NONE && fewest as usize <= moves && !(self.changes_colour && (moves - fewest as usize) % 2 == 1)
    }
}
