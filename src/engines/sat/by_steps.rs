//! The `sat-step` engine: each model of the step encoding is a tour, so one call of the solver finds one.

use super::{
    Effort, Session,
    cnf::{Choices, StepEncoding},
};
use crate::{
    constraints::Graph,
    problem::Site,
    runtime::{Attempt, Budget, Engine, Options, Result, answered},
};

/// Shows `wants_more` each tour but the `known`, and rules it out by clauses before seeking the next.
pub(crate) fn enumerate(
    graph: &Graph,
    known: &[Vec<Site>],
    effort: Effort,
    options: &Options,
    budget: &Budget,
    mut wants_more: impl FnMut(&[Site]) -> bool,
) -> Result<Attempt<()>> {
    let encoding = budget
        .monitor
        .time("encoding", || StepEncoding::new(graph, options.at_most_one, Choices::default(), budget))?;
    let mut session =
        Session::start(&encoding.formula, &encoding.first_guesses(options.seed), effort, options, budget)?;
    known.iter().try_for_each(|order| session.add(&encoding.excluding(order)))?;
    while let Some(model) = answered!(session.solve()?) {
        let order = encoding.decode(&model).map_err(|error| error.blame(Engine::SatStep))?;
        if !wants_more(&order) {
            break;
        }
        session.add(&encoding.excluding(&order))?;
    }
    Ok(Attempt::Answered(()))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::{check, problem::Problem, runtime::AtMostOne};

    #[test]
    fn the_models_of_3x4_are_its_eight_tours() {
        let (problem, budget) = (Problem::board(3, 4).build().unwrap(), Budget::unlimited());
        let graph = Graph::compile(&problem, &budget).unwrap();
        for style in [AtMostOne::Pairwise, AtMostOne::Sequential, AtMostOne::Product] {
            let mut orders = Vec::new();
            enumerate(&graph, &[], Effort::UNBOUNDED, &Options::default().at_most_one(style), &budget, |order| {
                orders.push(problem.normal_numbering(order));
                true
            })
            .unwrap()
            .answer()
            .unwrap();
            assert!(orders.iter().all(|order| check::tour(&problem, order).is_ok()));
            assert_eq!((orders.len(), orders.iter().unique().count()), (8, 8));
        }
    }
}
