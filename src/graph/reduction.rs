//! A problem as plain circuits, and the way back from a cycle to a tour.

use super::{Circuit, Cover, Graph};
use crate::problem::{Attempt, Budget, Engine, Result, Site, answered};

/// A circuit whose cycles stand for some of a problem's tours.
#[derive(Clone)]
pub(crate) struct Reduction {
    pub circuit: Circuit,
}

impl Reduction {
    /// Circuits that share out the problem's tours between them. `engine` is who asks.
    pub fn of(graph: &Graph, engine: Engine, budget: &Budget) -> Result<Attempt<Vec<Self>>> {
        budget.check()?;
        answered!(Attempt::if_honoured(&graph.problem, engine, Circuit::states));
        if graph.len() == 1 {
            return Ok(Attempt::Declined(format!("the {engine} engine needs more cells").into()));
        }
        Ok(Attempt::Answered(vec![Self { circuit: Circuit::of(graph) }]))
    }

    /// The tour that a cycle stands for, if it stands for one.
    pub fn tour(&self, graph: &Graph, cycle: &Cover) -> Option<Vec<Site>> {
        Some(self.circuit.tour(graph, cycle))
    }
}
