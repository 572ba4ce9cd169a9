//! Finds one cycle with the sweep: keep every layer, then walk back from the last state.

use itertools::iproduct;

use super::{
    junction::{Junction, Meeting},
    layer::Layer,
    pairing::{Join, Pairing},
    plan::Plan,
    slots::Pattern,
    stage::{Choice, Stage},
    step::Wanted,
    sweep::Sweep,
    thin::Ration,
};
use crate::{
    graph::Cover,
    host::{Threads, on_threads},
    problem::{Attempt, Budget, Error, Options, Result, answered},
};

type State<P> = (Pattern, P);

/// A Hamiltonian cycle of the planned circuit, or `None` if it has none. Where the states are more than
/// the `effort`, it follows a sample of them near the cover `guide`, and can only find a cycle.
pub(crate) fn find_cycle(
    plan: &Plan,
    guide: &Cover,
    effort: u64,
    options: &Options,
    budget: &Budget,
) -> Result<Attempt<Option<Cover>>> {
    let find = if plan.slots <= u64::SLOTS { find::<u64> } else { find::<u128> };
    let ration = || Ration::new(effort, plan.patterns_of(guide), options.seed);
    on_threads(options.threads, |threads| find(plan, ration(), threads, budget))
}

fn find<P: Pairing>(plan: &Plan, ration: Ration, threads: Threads, budget: &Budget) -> Result<Attempt<Option<Cover>>> {
    let mut sweep = Sweep::<P>::new(plan, Wanted::OneCycle, threads, budget).keeping_layers().within(ration);
    Ok(match answered!(sweep.run()?).state_count() {
        0 if sweep.ration.has_thinned => Attempt::Spent("a sample of the sweep's states led to no tour".into()),
        0 => Attempt::Answered(None),
        _ => {
            let cycle = walk_back(plan, &sweep.kept.unwrap_or_default());
            Attempt::Answered(Some(cycle.ok_or_else(|| Error::Internal("a state of the sweep has no source".into()))?))
        }
    })
}

fn walk_back<P: Pairing>(plan: &Plan, layers: &[Layer<P>]) -> Option<Cover> {
    let (mut cycle, mut layers) = (Cover::empty(plan.vertices), layers.iter().rev());
    // The state that each branch must end with, for those whose junction is passed.
    let mut endings = vec![(plan.last, P::from(0))];
    for branch in plan.branches.iter().rev() {
        let mut state = endings.pop()?;
        for (stage, layer) in branch.stages.iter().rev().zip(layers.by_ref()) {
            let choice;
            (choice, state) =
                stage.choices.iter().find_map(|choice| Some((choice, source(layer, stage, choice, state)?)))?;
            stage.chosen_neighbours(choice).for_each(|neighbour| cycle.link(stage.vertex, neighbour));
        }
        if let Some(junction) = &branch.junction {
            let (side, main) = (layers.next()?, layers.next()?);
            endings.extend(sources([main, side], junction, state)?);
        }
    }
    Some(cycle)
}

/// A state of the layer that the choice turns into the given one.
fn source<P: Pairing>(
    layer: &Layer<P>,
    stage: &Stage,
    choice: &Choice,
    (pattern, pairing): State<P>,
) -> Option<State<P>> {
    let earlier = stage.before(pattern, choice)?;
    let (pairings, _) = layer.states(layer.patterns.binary_search(&earlier).ok()?);
    let join = Join::new(stage, choice, pattern);
    let leads_here =
        |&&candidate: &&P| join.as_ref().map_or(Some(candidate), |join| join.apply(candidate)) == Some(pairing);
    Some((earlier, *pairings.iter().find(leads_here)?))
}

/// A state of each branch, which together make the given one.
fn sources<P: Pairing>(
    [main, side]: [&Layer<P>; 2],
    junction: &Junction,
    (pattern, pairing): State<P>,
) -> Option<[State<P>; 2]> {
    side.occupied().find_map(|(index, second)| {
        let first = junction.before(pattern, junction.moved(second))?;
        let meeting = Meeting { pattern, main: main.patterns.binary_search(&first).ok()?, side: index };
        let mut pairs = iproduct!(main.states(meeting.main).0, side.states(index).0);
        let (&a, &b) = pairs.find(|&(&a, &b)| junction.paths(&meeting, side, b).apply(a) == Some(pairing))?;
        Some([(first, a), (second, b)])
    })
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};

    use super::{
        super::{count_cycles, samples},
        *,
    };

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn any_effort_gives_a_true_cycle_or_a_true_verdict_or_nothing(edges in subsequence(samples::complete(12), 22..=34)) {
            let budget = Budget::unlimited();
            for plan in [samples::plan(12, &edges, &[]).unwrap(), samples::tree(12, &edges)] {
                let has_cycle = count_cycles(&plan, crate::problem::Shard::WHOLE, 1, &budget).unwrap() > 0u8.into();
                for effort in [0, 100, 1000, u64::MAX] {
                    match find_cycle(&plan, &Cover::empty(12), effort, &Options::default().threads(1), &budget).unwrap() {
                        Attempt::Answered(Some(cycle)) => {
                            prop_assert_eq!((cycle.walk(0).count(), cycle.need(0)), (12, 0));
                            prop_assert_eq!(edges.iter().filter(|&&(a, b)| cycle.is_linked(a, b)).count(), 12);
                        }
                        Attempt::Answered(None) => prop_assert!(!has_cycle),
                        _ => prop_assert!(effort < u64::MAX),
                    }
                }
            }
        }
    }
}
