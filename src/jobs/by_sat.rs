//! Finds tours one after another by SAT, in either encoding.

use std::collections::HashSet;

use super::job::Job;
use crate::{
    check,
    constraints::{Cover, Kind},
    engines::{
        cover::two_factor,
        sat::{
            Effort, Rounds, by_steps,
            cnf::{Choices, EdgeEncoding},
        },
    },
    problem::Site,
    runtime::{Attempt, Encoding, Engine, Result, answered},
};

pub(super) fn engine(encoding: Encoding) -> Engine {
    match encoding {
        Encoding::Step => Engine::SatStep,
        Encoding::Edge => Engine::SatEdge,
    }
}

/// As many tours as are `wanted`, other than the `known`. If they are fewer, there are no more.
pub(super) fn tours(
    job: &mut Job,
    encoding: Encoding,
    known: &[Vec<Site>],
    wanted: usize,
    effort: Effort,
) -> Result<Attempt<Vec<Vec<Site>>>> {
    let mut found = Vec::new();
    let ending = visit(job, encoding, known, effort, |order| {
        found.push(order.to_vec());
        found.len() < wanted
    })?;
    Ok(ending.map(|()| found))
}

/// Shows `wants_more` each tour but the `known`, once.
pub(super) fn visit(
    job: &mut Job,
    encoding: Encoding,
    known: &[Vec<Site>],
    effort: Effort,
    mut wants_more: impl FnMut(&[Site]) -> bool,
) -> Result<Attempt<()>> {
    let graph = job.graph()?;
    if encoding == Encoding::Step {
        return by_steps::enumerate(&graph, known, effort, &job.options, &job.budget, wants_more);
    }
    if graph.len() == 1 && !job.problem.is_closed() {
        // The tour of one cell uses no move, so there is nothing to encode.
        if known.is_empty() && check::tour(&job.problem, &graph.sites([0])).is_ok() {
            wants_more(&graph.sites([0]));
        }
        return Ok(Attempt::Answered(()));
    }
    let circuit = job.circuit()?.simplified(&job.budget)?;
    let Job { problem, options, budget, .. } = &*job;
    // The job's cover is of the circuit before it was simplified, and may use edges that are now gone.
    let guess = match known.last() {
        Some(order) => circuit.cycle(&graph, order),
        None if graph.has(Kind::Skips) && options.seed == 0 => Cover::empty(circuit.len()),
        None => two_factor::largest_cover(&circuit, options.seed, budget)?,
    };
    let encode = || EdgeEncoding::new(&circuit, Choices::default(), budget)?.with_constraints(&graph, budget);
    let mut rounds = Rounds::start(budget.monitor.time("encoding", encode)?, &guess, effort, options, budget)?;
    let obeys = |order: &Vec<Site>| check::tour(problem, order).is_ok();
    // In a directed graph, one cycle may be two tours.
    let other_direction = |order: &[Site]| {
        (graph.has(Kind::Arcs) && order.len() > 1)
            .then(|| problem.normal_numbering(&problem.reversed(order)))
            .filter(obeys)
    };
    let known_numberings: HashSet<_> = known.iter().map(|order| problem.normal_numbering(order)).collect();
    for order in known {
        rounds.exclude(&circuit.cycle(&graph, order))?;
        if other_direction(order).is_some_and(|other| !known_numberings.contains(&other) && !wants_more(&other)) {
            return Ok(Attempt::Answered(()));
        }
    }
    while let Some(cycle) = answered!(rounds.next_cycle(|cycle| obeys(&circuit.tour(&graph, cycle)))?) {
        let order = circuit.tour(&graph, &cycle);
        if !wants_more(&order) || other_direction(&order).is_some_and(|other| !wants_more(&other)) {
            break;
        }
        rounds.exclude(&cycle)?;
    }
    Ok(Attempt::Answered(()))
}
