//! Produces each tour once: by backtracking, and by SAT where backtracking is lost in dead ends.

use std::collections::VecDeque;

use super::auto::suits_steps;
use crate::{
    graph::{Circuit, Graph},
    problem::{Budget, Method, Options, Result, Site, unless_stuck},
    sat::{Effort, by_edges, by_steps},
    search::Backtracker,
};

/// Backtracking is lost when this many nodes bring no tour.
const DRY_SPELL: u64 = 2_000_000;
/// SAT must be told every tour so far. To keep memory constant, it helps only with the first ones.
const MOST_REMEMBERED_TOURS: usize = 1000;
const MOST_REMEMBERED_CELLS: usize = 1 << 22;

pub(super) struct Search {
    graph: Graph,
    /// Absent once all tours are found.
    backtracker: Option<Backtracker>,
    /// The first tours, of which the last `found_by_sat` may still turn up in backtracking.
    remembered: Vec<Vec<Site>>,
    most_remembered: usize,
    found_by_sat: usize,
    waiting: VecDeque<(Vec<Site>, Method)>,
}

impl Search {
    /// A search that begins with the tour `guide`.
    pub fn new(graph: Graph, guide: &[Site], seed: u64, budget: &Budget) -> Result<Self> {
        let problem = &graph.problem;
        let sat_can_help =
            !problem.rule_beyond(Circuit::states).is_some() || (suits_steps(problem) && !problem.is_reversible());
        let most_remembered =
            if sat_can_help { MOST_REMEMBERED_TOURS.min(MOST_REMEMBERED_CELLS / graph.len()) } else { 0 };
        let backtracker = Some(Backtracker::guided(graph.clone(), guide, seed, budget)?);
        Ok(Self {
            graph,
            backtracker,

            remembered: Vec::new(),
            most_remembered,
            found_by_sat: 0,
            waiting: VecDeque::new(),
        })
    }

    pub fn next_tour(&mut self, budget: &Budget) -> Result<Option<(Vec<Site>, Method)>> {
        while self.waiting.is_empty()
            && let Some(backtracker) = &mut self.backtracker
        {
            let has_room = self.remembered.len() < self.most_remembered;
            // Once backtracking has been lost, SAT goes on while there is room.
            if self.found_by_sat > 0 && has_room {
                self.ask_sat(budget)?;
                continue;
            }
            let most_nodes = if has_room { backtracker.nodes() + DRY_SPELL } else { u64::MAX };
            match unless_stuck(backtracker.next_tour(most_nodes, budget))? {
                None => self.ask_sat(budget)?,
                Some(None) => self.backtracker = None,
                Some(Some(order)) if self.was_found_by_sat(&order) => {}
                Some(Some(order)) => {
                    self.remembered.extend(has_room.then(|| order.clone()));
                    return Ok(Some((order, Method::Backtrack)));
                }
            }
        }
        Ok(self.waiting.pop_front())
    }

    fn was_found_by_sat(&self, order: &[Site]) -> bool {
        let by_sat = &self.remembered[self.remembered.len() - self.found_by_sat..];
        !by_sat.is_empty() && by_sat.contains(&self.graph.problem.normal_numbering(order))
    }

    /// Each call starts a new solver and asks for as many tours as all calls before it, so the
    /// list stays lazy and the restarts stay few.
    fn ask_sat(&mut self, budget: &Budget) -> Result<()> {
        let Self { graph, remembered, .. } = &*self;
        let wanted = self.found_by_sat.clamp(1, self.most_remembered - remembered.len());
        let mut found = Vec::new();
        let mut wants_more = |order: &[Site]| {
            found.push(graph.problem.normal_numbering(order));
            found.len() < wanted
        };
        let method = if graph.problem.rule_beyond(Circuit::states).is_some() {
            by_steps::enumerate(graph, remembered, Effort::UNBOUNDED, &Options::default(), budget, wants_more)?;
            Method::SatStep
        } else {
            let circuit = Circuit::of(graph).simplified(budget)?;
            let known: Vec<_> = remembered.iter().map(|order| circuit.cycle(graph, order)).collect();
            by_edges::enumerate(&circuit, &known, budget, |cycle| wants_more(&circuit.tour(graph, cycle)))?;
            Method::SatEdge
        };
        if found.len() < wanted {
            self.backtracker = None;
        }
        self.found_by_sat += found.len();
        self.waiting.extend(found.iter().map(|order| (order.clone(), method)));
        self.remembered.extend(found);
        Ok(())
    }
}
