//! The rules for waypoints, one move at a time and in words.
//!
//! A player does not cross out every move that cannot be. So those are ruled out in silence, and one gets a step of
//! its own only when a line is about to rest on it. That a cell with two lines takes no more is never said.

use itertools::Itertools;

use super::{
    lines::Lines,
    position::{Fact, Fault, Position, Told, claim, name},
};
use crate::{
    answer::Technique,
    constraints::Graph,
    problem::Vertex,
    runtime::{Budget, Result, listed},
};

#[derive(Clone)]
pub(super) struct Drawing<'s> {
    lines: Lines<'s>,
}

/// Why a move between two cells that both need one is ruled out.
struct Bar {
    technique: Technique,
    /// They follow "would".
    words: String,
    waypoints: Vec<Vertex>,
}

impl<'s> Drawing<'s> {
    pub fn new(mut lines: Lines<'s>) -> Self {
        lines.number_waypoints();
        let mut drawing = Self { lines };
        drawing.rule_out_silently(drawing.cells());
        drawing
    }

    fn cells(&self) -> std::ops::Range<Vertex> {
        self.lines.circuit.moves.vertices()
    }

    fn rule_out_silently(&mut self, changed: impl IntoIterator<Item = Vertex>) {
        let moves = &mut self.lines.moves;
        for cell in changed {
            if moves.needs_no_other(cell) {
                moves.undecided(cell).collect_vec().into_iter().for_each(|next| moves.discard(cell, next));
            }
        }
        // Each line was allowed when it was drawn, so none has its waypoints out of order.
        self.lines.rule_out_wrong_orders();
    }

    /// The moves of a cell that a loop or the order of the waypoints rules out.
    fn bars(&self, cell: Vertex, graph: &Graph) -> Vec<(Vertex, Bar)> {
        let (Lines { circuit, moves, number, .. }, drawn) = (&self.lines, &self.lines.moves.fixed);
        let is_barred = |&next: &Vertex| {
            drawn.need(next) > 0 && !drawn.is_linked(cell, next) && !moves.undecided(cell).contains(&next)
        };
        let bar = |next: Vertex| {
            if drawn.need(cell) == 1 && drawn.walk(cell).last() == Some(next) {
                let is_path = drawn.walk(cell).contains(&circuit.hub);
                let words = if is_path { "finish the path before it has every cell" } else { "close a loop" };
                return Some((next, Bar { technique: Technique::Loop, words: words.into(), waypoints: Vec::new() }));
            }
            let nearest = self.lines.nearest_waypoints()?;
            let [a, b] = [cell, next].map(|end| nearest[end as usize]);
            (!self.lines.may_follow(a, b)).then_some(())?;
            let waypoint = |which| self.cells().find(|&cell| number[cell as usize] == which);
            let waypoints = vec![waypoint(a.min(b))?, waypoint(a.max(b))?];
            let words = format!("lead from {} straight to {}", label(graph, waypoints[0]), label(graph, waypoints[1]));
            Some((next, Bar { technique: Technique::Order, words, waypoints }))
        };
        circuit.moves.of(cell).iter().copied().filter(is_barred).filter_map(bar).collect()
    }

    /// The step that draws a move of a cell with none to spare.
    fn only_way(&self, cell: Vertex, graph: &Graph) -> Option<Told> {
        let (ways, here) = (self.lines.moves.undecided(cell).collect_vec(), name(graph, cell));
        let reasoning = match ways[..] {
            [one, other] => {
                let [one, other] = [one, other].map(|way| name(graph, way));
                format!("{here} needs a way in and a way out, and has only {one} and {other} left")
            }
            _ if self.lines.moves.fixed.links(cell).contains(&self.lines.circuit.hub) => {
                let role = if cell == self.lines.board.tour[0] { "starts" } else { "ends" };
                format!("the path {role} at {here}, which has no other way left")
            }
            _ => format!("the line at {here} has no other way to go on"),
        };
        let fact = drawn(cell, *ways.first()?);
        let text = format!("{}: {reasoning}.", claim(graph, fact));
        Some(Told { fact, technique: Technique::OnlyWay, text, grounds: vec![cell] })
    }
}

/// A waypoint as the puzzle shows it. An end counts as one, even if it has no number.
fn label(graph: &Graph, cell: Vertex) -> String {
    match graph.problem.waypoints().iter().position(|&site| site == graph.site(cell)) {
        Some(place) => (place + 1).to_string(),
        None => name(graph, cell).to_string(),
    }
}

fn drawn(a: Vertex, b: Vertex) -> Fact {
    Fact::Drawn(a.min(b), a.max(b))
}

fn ruled_out(a: Vertex, b: Vertex) -> Fact {
    Fact::RuledOut(a.min(b), a.max(b))
}

impl Position for Drawing<'_> {
    fn enter(&mut self, fact: Fact, _: &Budget) -> Result<()> {
        match fact {
            Fact::Drawn(a, b) => {
                self.lines.moves.fix(a, b);
                self.rule_out_silently([a, b]);
            }
            Fact::RuledOut(a, b) => self.lines.moves.discard(a, b),
            Fact::Number(..) => {}
        }
        Ok(())
    }

    fn allows(&self, fact: Fact) -> bool {
        matches!(fact, Fact::Drawn(a, b) | Fact::RuledOut(a, b) if self.lines.moves.undecided(a).contains(&b))
    }

    fn forced(&self) -> Vec<Fact> {
        let moves = &self.lines.moves;
        let tight = self.cells().filter(|&cell| moves.needs_all(cell));
        tight.flat_map(|cell| moves.undecided(cell).map(move |next| drawn(cell, next))).collect()
    }

    fn simplest(
        &self,
        last: Option<Fact>,
        told: &dyn Fn(Fact) -> bool,
        graph: &Graph,
        _: &Budget,
    ) -> Result<Vec<Told>> {
        let untold = |cell| {
            let bars = self.bars(cell, graph).into_iter().map(|(next, bar)| (ruled_out(cell, next), bar));
            bars.filter(|&(fact, _)| !told(fact)).collect_vec()
        };
        // How far the player's eye must go from the last step.
        let distance = |cell: Vertex| match last {
            Some(Fact::Drawn(a, b) | Fact::RuledOut(a, b)) if a == cell || b == cell => 0,
            Some(Fact::Drawn(a, b)) if [a, b].iter().any(|&end| graph.moves.joins(end, cell)) => 1,
            _ => 2,
        };
        let tight = self.cells().filter(|&cell| self.lines.moves.needs_all(cell)).map(|cell| (cell, untold(cell)));
        let Some((cell, bars)) = tight.min_by_key(|(cell, bars)| (bars.len(), distance(*cell))) else {
            return Ok(Vec::new());
        };
        let tell = |(fact, Bar { technique, words, waypoints })| Told {
            fact,
            technique,
            text: format!("{}: it would {words}.", claim(graph, fact)),
            grounds: waypoints,
        };
        Ok(bars.into_iter().map(tell).chain(self.only_way(cell, graph)).collect())
    }

    fn has_fault(&self) -> bool {
        self.cells().any(|cell| self.lines.moves.is_dead_end(cell))
    }

    fn fault(&self, graph: &Graph) -> Option<Fault> {
        let cell = self.cells().find(|&cell| self.lines.moves.is_dead_end(cell))?;
        let bars = self.bars(cell, graph).into_iter();
        let bars = bars.map(|(next, bar)| format!("going to {} would {}", name(graph, next), bar.words)).collect_vec();
        let since = if bars.is_empty() { String::new() } else { format!(" ({})", listed(&bars, "and")) };
        Some(Fault { words: format!("{} a dead end{since}", name(graph, cell)), cells: vec![cell] })
    }

    fn choices(&self, _: usize) -> Vec<Vec<Fact>> {
        self.lines.undecided(|_| true).map(|(a, b)| vec![drawn(a, b), ruled_out(a, b)]).collect()
    }

    fn missing(&self) -> Vec<Fact> {
        let tour = &self.lines.board.tour;
        let used = tour.iter().circular_tuple_windows().take(tour.len() - usize::from(!self.lines.board.wraps));
        let used = used.map(|(&a, &b)| drawn(a, b)).sorted().collect_vec();
        let truth = |(a, b)| if used.binary_search(&drawn(a, b)).is_ok() { drawn(a, b) } else { ruled_out(a, b) };
        self.lines.undecided(|_| true).map(truth).collect()
    }

    fn freedom(&self) -> usize {
        self.lines.undecided(|_| true).count()
    }
}
