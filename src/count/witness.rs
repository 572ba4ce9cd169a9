//! Finds one cycle with the sweep: keep every layer, then walk back from the last state.

use super::{
    layer::Layer,
    pairing::{Join, Pairing},
    plan::{Choice, Plan, Stage},
    slots::Pattern,
    step::Sums,
    sweep::Sweep,
};
use crate::{
    graph::Cover,
    host::{Threads, on_threads},
    problem::{Budget, Error, Result},
};

/// A Hamiltonian cycle of the planned circuit, or `None` if it has none.
pub(crate) fn find_cycle(plan: &Plan, threads: usize, budget: &Budget) -> Result<Option<Cover>> {
    on_threads(threads, |threads| {
        if plan.slots <= u64::SLOTS { find::<u64>(plan, threads, budget) } else { find::<u128>(plan, threads, budget) }
    })
}

fn find<P: Pairing>(plan: &Plan, threads: Threads, budget: &Budget) -> Result<Option<Cover>> {
    let mut sweep = Sweep::<P>::new(plan, Sums::Ignored, threads, budget);
    let mut layers = Vec::new();
    while let Some(layer) = sweep.advance()? {
        sweep.kept_bytes += layer.bytes();
        layers.push(layer);
    }
    if sweep.layer.state_count() == 0 {
        return Ok(None);
    }
    let (mut cycle, mut state) = (Cover::empty(plan.stages.len()), (plan.last, P::from(0)));
    for (stage, layer) in plan.stages.iter().zip(layers).rev() {
        budget.check()?;
        let source = stage.choices.iter().find_map(|choice| Some((choice, source(&layer, stage, choice, state)?)));
        let (choice, earlier) = source.ok_or_else(|| Error::Internal("a state of the sweep has no source".into()))?;
        stage.chosen_neighbours(choice).for_each(|neighbour| cycle.link(stage.vertex, neighbour));
        state = earlier;
    }
    Ok(Some(cycle))
}

/// A state of the layer that the choice turns into the given one.
fn source<P: Pairing>(
    layer: &Layer<P>,
    stage: &Stage,
    choice: &Choice,
    (pattern, pairing): (Pattern, P),
) -> Option<(Pattern, P)> {
    let earlier = stage.before(pattern, choice)?;
    let (pairings, _) = layer.states(layer.patterns.binary_search(&earlier).ok()?);
    let join = Join::new(stage, choice, pattern);
    let leads_here =
        |&&candidate: &&P| join.as_ref().map_or(Some(candidate), |join| join.apply(candidate)) == Some(pairing);
    Some((earlier, *pairings.iter().find(leads_here)?))
}
