//! The guard for a tour that may skip cells, and so may end anywhere.
//!
//! A path can gain only cells that its head still reaches, in alternating colours, and at most one dead end.
//! It stops if that leaves out a required cell, or is too little to make it as long as is asked.
//!
//! The search meets a tour once for each way to number it. This guard accepts just one of those.

use super::Path;
use crate::{
    constraints::{Graph, Kind, Violations},
    problem::Vertex,
    runtime::{Budget, Result},
};

pub(super) struct Skips {
    /// The fewest cells that a tour must have.
    pub shortest: usize,
    pub moves_seen: u64,
    /// The required cells that are not on the path.
    missing: usize,
    last: Option<Vertex>,
    /// Whether a cycle may be numbered from any cell, and so is numbered from its least.
    begins_at_its_least: bool,
    colours: Option<Vec<bool>>,
    /// The cells that the last look ahead reached.
    reached: Vec<Vertex>,
    is_reached: Vec<bool>,
}

impl Skips {
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Option<Self>> {
        if !graph.has(Kind::Skips) {
            return Ok(None);
        }
        Ok(Some(Self {
            shortest: 1,
            moves_seen: 0,
            missing: graph.required().count(),
            last: graph.last(),
            begins_at_its_least: graph.problem.is_cyclic() && graph.problem.anchor().is_none(),
            colours: graph.colouring(budget)?.colours().map(<[bool]>::to_vec),
            reached: Vec::new(),
            is_reached: vec![false; graph.len()],
        }))
    }

    /// `is_alive` says whether the other guards have passed the path.
    pub fn enter(&mut self, path: Path, is_alive: bool, violations: Option<&Violations>) -> bool {
        self.missing -= usize::from(!path.graph.is_optional(path.head()));
        let length = path.vertices.len();
        is_alive
            && self.may_visit(path.head(), path)
            && (self.may_stop(path)
                || self.most_gain(path, violations).is_some_and(|gain| length + gain >= self.shortest))
    }

    pub fn leave(&mut self, path: Path) {
        self.missing += usize::from(!path.graph.is_optional(path.head()));
    }

    pub fn accepts(&self, path: Path) -> bool {
        let (problem, length) = (&path.graph.problem, path.vertices.len());
        let anchor = problem.anchor().map_or(0, |pin| pin.step.min(length - 1));
        let (one_way, other_way) = match problem.is_cyclic() {
            true => (path.vertices[(anchor + 1) % length], path.vertices[(anchor + length - 1) % length]),
            false => (path.vertices[0], path.head()),
        };
        self.may_stop(path) && (!problem.is_reversible() || one_way <= other_way)
    }

    fn may_visit(&self, cell: Vertex, path: Path) -> bool {
        !self.begins_at_its_least || path.vertices[0] <= cell
    }

    fn may_stop(&self, path: Path) -> bool {
        self.missing == 0
            && path.vertices.len() >= self.shortest
            && path.closing_move().is_none_or(|(from, to)| path.graph.moves.joins(from, to))
    }

    /// The most cells that the path can gain, unless going on cannot reach all that it must.
    fn most_gain(&mut self, path: Path, violations: Option<&Violations>) -> Option<usize> {
        let (graph, first, head) = (path.graph, path.vertices[0], path.head());
        let is_closed = graph.problem.is_closed();
        let is_open = |a, b| violations.is_none_or(|all| all.pairs.edge(a, b).is_some_and(|edge| all.allows(edge)));
        let (mut by_colour, mut dead_ends, mut required, mut closes) = ([0, 0], 0, 0, !is_closed);
        self.reached.clear();
        self.reached.push(head);
        let mut done = 0;
        while let Some(&vertex) = self.reached.get(done) {
            let mut exits = 0;
            for &next in graph.moves.of(vertex) {
                let is_home = is_closed && next == first;
                let is_free = !path.visited[next as usize] && self.may_visit(next, path);
                if !(is_free || is_home || next == head) || !is_open(vertex, next) {
                    continue;
                }
                exits += 1;
                closes |= is_home && done > 0 && graph.may_go(vertex, next);
                if is_free && !self.is_reached[next as usize] && Some(vertex) != self.last && graph.may_go(vertex, next)
                {
                    self.is_reached[next as usize] = true;
                    self.reached.push(next);
                }
            }
            if done > 0 {
                required += usize::from(!graph.is_optional(vertex));
                let is_like_head = |colours: &Vec<bool>| colours[vertex as usize] == colours[head as usize];
                let colour = usize::from(self.colours.as_ref().is_some_and(is_like_head));
                if exits < 2 { dead_ends = usize::from(!is_closed) } else { by_colour[colour] += 1 }
            }
            self.moves_seen += graph.moves.degree(vertex) as u64;
            done += 1;
        }
        self.reached.iter().for_each(|&vertex| self.is_reached[vertex as usize] = false);
        let [unlike, like]: [usize; 2] = by_colour;
        let passed = if self.colours.is_some() { (2 * unlike).min(2 * like + 1) } else { unlike };
        (closes && required == self.missing).then_some(passed + dead_ends)
    }
}
