//! Gives the moves of the edge encoding a direction, for arcs and for waypoints.
//!
//! Each used move goes one way, and each cell has a move in and a move out. Waypoints cut the tour
//! into *legs*. A variable says which leg a cell is on, and a used move keeps to one leg until it
//! reaches the next waypoint.

use itertools::Itertools;

use super::{Formula, Lit, cardinality::exactly_one, moves::MoveVariables};
use crate::{
    constraints::{Circuit, Graph, NONE},
    problem::Vertex,
    runtime::{AtMostOne, Budget, Result},
};

pub(super) struct Directions<'a> {
    graph: &'a Graph,
    circuit: &'a Circuit,
    is_used: &'a MoveVariables<'a>,
    /// For each arc of the circuit: the tour takes it.
    takes: Vec<Lit>,
}

/// An edge as one of its vertices sees it, with its variables.
pub(super) struct Exit {
    pub to: Vertex,
    /// The tour uses the edge, either way.
    is_used: Lit,
    /// The tour goes to the neighbour.
    pub out: Lit,
    /// The tour comes from the neighbour.
    back: Lit,
}

impl<'a> Directions<'a> {
    pub fn new(
        graph: &'a Graph,
        circuit: &'a Circuit,
        is_used: &'a MoveVariables<'a>,
        is_lone: Option<Lit>,
        formula: &mut Formula,
    ) -> Self {
        let directions = Self { graph, circuit, is_used, takes: formula.new_variables(circuit.moves.arc_count()) };
        for from in circuit.moves.vertices() {
            for Exit { is_used, out, back, .. } in directions.around(from).filter(|exit| from < exit.to) {
                formula.add([-is_used, out, back]);
                formula.add([-out, is_used]);
                formula.add([-back, is_used]);
                formula.add([-out, -back]);
            }
            let unless = is_used.visits.skips(from).into_iter().chain(is_lone);
            formula.add(directions.around(from).map(|exit| exit.out).chain(unless.clone()));
            formula.add(directions.around(from).map(|exit| exit.back).chain(unless));
        }
        for (from, to) in directions.given_arcs() {
            formula.add(directions.between(from, to).into_iter().chain(is_lone));
        }
        directions
    }

    /// The arcs that pins make the tour take.
    fn given_arcs(&self) -> Vec<(Vertex, Vertex)> {
        let (graph, hub) = (self.graph, self.circuit.hub);
        let start = graph.problem.pinned_at(0).map(|site| (hub, graph.vertex(site)));
        let ends = start.into_iter().chain(graph.last().map(|end| (end, hub))).filter(|_| hub != NONE);
        ends.chain(graph.edges(&graph.constraints.played)).collect()
    }

    pub fn between(&self, from: Vertex, to: Vertex) -> Option<Lit> {
        self.circuit.moves.arc(from, to).map(|arc| self.takes[arc])
    }

    pub fn around(&self, from: Vertex) -> impl Iterator<Item = Exit> {
        self.is_used.edges_at(from).filter_map(move |(to, is_used)| {
            Some(Exit { to, is_used, out: self.between(from, to)?, back: self.between(to, from)? })
        })
    }

    pub fn add_arcs(&self, formula: &mut Formula) {
        for from in self.graph.moves.vertices() {
            self.around(from)
                .filter(|exit| !self.graph.may_go(from, exit.to))
                .for_each(|exit| formula.add([-exit.out]));
        }
    }

    pub fn add_order(&self, formula: &mut Formula, budget: &Budget) -> Result<()> {
        let (problem, moves) = (&self.graph.problem, &self.circuit.moves);
        // Legs give only a cyclic order, which cannot see a start or an end among the inner waypoints.
        let waypoints @ &[first, .., last] = &self.graph.constraints.order[..] else { return Ok(()) };
        let given_end = problem.pinned_at(0).map(|start| (start, first)).or(problem.last().map(|end| (end, last)));
        if problem.is_closed() && given_end.is_some_and(|(end, waypoint)| end != waypoint) {
            formula.add([]);
        }
        // Leg i begins at stop i. The hub is the stop at which an open tour begins and ends.
        let hub = Some(self.circuit.hub).filter(|&hub| hub != NONE);
        let stops = hub.into_iter().chain(waypoints.iter().map(|&site| self.graph.vertex(site))).collect_vec();
        Formula::afford((stops.len() * (3 * moves.arc_count() + 7 * moves.len())) as u64, budget)?;
        let mut stop_at = vec![None; moves.len()];
        stops.iter().enumerate().for_each(|(index, &stop)| stop_at[stop as usize] = Some(index));
        let is_on_leg = stop_at
            .iter()
            .map(|stop| formula.new_variables(if stop.is_some() { 0 } else { stops.len() }))
            .collect_vec();
        for from in moves.vertices() {
            budget.poll(from as usize)?;
            if stop_at[from as usize].is_none() {
                exactly_one(formula, &is_on_leg[from as usize], AtMostOne::Product);
            }
            for Exit { to, is_used, out, back } in self.around(from) {
                let legs = &is_on_leg[to as usize];
                match (stop_at[from as usize], stop_at[to as usize]) {
                    (None, None) => is_on_leg[from as usize]
                        .iter()
                        .zip(legs)
                        .for_each(|(&here, &there)| formula.add([-is_used, -here, there])),
                    (Some(stop), None) => {
                        formula.add([-out, legs[stop]]);
                        formula.add([-back, legs[(stop + stops.len() - 1) % stops.len()]]);
                    }
                    (Some(stop), Some(next)) if next != (stop + 1) % stops.len() => formula.add([-out]),
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
