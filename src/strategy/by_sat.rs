//! Finds tours one after another by SAT, in either encoding.

use super::job::Job;
use crate::{
    graph::{Circuit, Cover},
    problem::{Attempt, Encoding, Engine, Result, Site, answered},
    sat::{Effort, Rounds, by_steps},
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
    let (graph, options, budget) = (job.graph()?, &job.options, &job.budget);
    if encoding == Encoding::Step {
        return by_steps::enumerate(&graph, known, effort, options, budget, wants_more);
    }
    if graph.len() == 1 && !job.problem.is_closed() {
        // The tour of one cell uses no move, so there is nothing to encode.
        if known.is_empty() {
            wants_more(&graph.sites([0]));
        }
        return Ok(Attempt::Answered(()));
    }
    let circuit = Circuit::of(&graph).simplified(budget)?;
    let guess = known.last().map_or_else(|| Cover::empty(circuit.len()), |order| circuit.cycle(&graph, order));
    let mut rounds = Rounds::start(&circuit, &guess, effort, options, budget)?;
    known.iter().try_for_each(|order| rounds.exclude(&circuit.cycle(&graph, order)))?;
    while let Some(cycle) = answered!(rounds.next_cycle()?).filter(|cycle| wants_more(&circuit.tour(&graph, cycle))) {
        rounds.exclude(&cycle)?;
    }
    Ok(Attempt::Answered(()))
}
