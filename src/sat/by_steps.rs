//! The `sat-step` engine.

use super::{Effort, Session};
use crate::{
    cnf::StepEncoding,
    graph::Graph,
    problem::{Budget, Options, Result, Site},
};

/// A tour, or `None` if the CNF has no model.
pub(crate) fn solve(graph: &Graph, effort: Effort, options: &Options, budget: &Budget) -> Result<Option<Vec<Site>>> {
    let mut found = None;
    enumerate(graph, &[], effort, options, budget, |order| {
        found = Some(order.to_vec());
        false
    })?;
    Ok(found)
}

/// Shows `wants_more` each numbering but the `known`, and rules it out by a clause before seeking the next.
///
/// The two directions of a tour are two numberings. A closed tour without pins begins at the
/// first cell.
pub(crate) fn enumerate(
    graph: &Graph,
    known: &[Vec<Site>],
    effort: Effort,
    options: &Options,
    budget: &Budget,
    mut wants_more: impl FnMut(&[Site]) -> bool,
) -> Result<()> {
    let encoding = budget.monitor.time("encoding", || StepEncoding::new(graph, options.at_most_one, budget))?;
    let mut session =
        Session::start(&encoding.formula, &encoding.first_guesses(options.seed), effort, options, budget)?;
    known.iter().try_for_each(|order| session.add(&encoding.excluding(order)))?;
    while let Some(model) = session.solve()? {
        let order = encoding.decode(&model).map_err(|error| error.blame("sat-step"))?;
        if !wants_more(&order) {
            break;
        }
        session.add(&encoding.excluding(&order))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::{
        check,
        problem::{AtMostOne, Problem},
    };

    #[test]
    fn the_models_of_3x4_are_its_sixteen_directed_tours() {
        let (problem, budget) = (Problem::board(3, 4).build().unwrap(), Budget::unlimited());
        let graph = Graph::compile(&problem, &budget).unwrap();
        for style in [AtMostOne::Pairwise, AtMostOne::Sequential, AtMostOne::Product] {
            let mut orders = Vec::new();
            enumerate(&graph, &[], Effort::UNBOUNDED, &Options::default().at_most_one(style), &budget, |order| {
                orders.push(order.to_vec());
                true
            })
            .unwrap();
            assert!(orders.iter().all(|order| check::tour(&problem, order).is_ok()));
            assert_eq!((orders.len(), orders.iter().unique().count()), (16, 16));
        }
    }
}
