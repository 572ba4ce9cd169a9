//! The `sat-step` engine.

use super::{Effort, Session};
use crate::{
    cnf::StepEncoding,
    graph::Graph,
    problem::{Budget, Options, Result, Site},
};

/// A tour, or `None` if the CNF has no model.
pub(crate) fn solve(graph: &Graph, effort: Effort, options: &Options, budget: &Budget) -> Result<Option<Vec<Site>>> {
    Ok(numberings(graph, 1, effort, options, budget)?.pop())
}

/// Up to `most` numberings, each ruled out by a clause before the next is sought.
///
/// The two directions of a tour are two numberings. A closed tour without pins begins at the
/// first cell.
pub(crate) fn numberings(
    graph: &Graph,
    most: usize,
    effort: Effort,
    options: &Options,
    budget: &Budget,
) -> Result<Vec<Vec<Site>>> {
    let encoding = budget.monitor.time("encoding", || StepEncoding::new(graph, options.at_most_one, budget))?;
    let mut session =
        Session::start(&encoding.formula, &encoding.first_guesses(options.seed), effort, options, budget)?;
    let mut found = Vec::new();
    while found.len() < most
        && let Some(model) = session.solve()?
    {
        let order = encoding.decode(&model).map_err(|error| error.blame("sat-step"))?;
        session.add(&encoding.excluding(&order))?;
        found.push(order);
    }
    Ok(found)
}
