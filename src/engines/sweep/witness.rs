//! Traces cycles back through the sweep: keep every layer, then walk back from the last state.
//!
//! A state's count is the sum of the counts of the states that lead to it. So its ways can be numbered
//! source after source, and the number of a way, its *rank*, says which source it came from. Each rank of
//! the last state leads back to another cycle, and a uniform rank gives a uniform cycle.

use std::panic::{RefUnwindSafe, UnwindSafe};

use fastrand::Rng;
use itertools::iproduct;
use num_bigint::BigUint;

use super::{
    beam::Quota,
    junction::{Junction, Meeting},
    layer::{Layer, number},
    pairing::{Pairing, with_word},
    plan::Plan,
    run::Sweep,
    slots::Pattern,
    stage::Stage,
    step::{Transition, Wanted},
};
use crate::{
    constraints::Cover,
    runtime::{
        Attempt, Budget, Error, Options, Result, answered,
        host::{Threads, on_threads},
    },
};

/// One way to reach a state.
struct Trace<P> {
    pattern: Pattern,
    pairing: P,
    rank: BigUint,
}

/// All the Hamiltonian cycles of a planned circuit, numbered from 0.
pub(crate) struct Cycles {
    /// It holds the plan and the layers, whatever the type of their states.
    trace: Box<dyn Fn(BigUint) -> Option<Cover> + Send + Sync + UnwindSafe + RefUnwindSafe>,
    pub total: BigUint,
}

impl Cycles {
    /// Its effort is spent if the states are more than that.
    pub fn new(plan: Plan, effort: u64, threads: usize, budget: &Budget) -> Result<Attempt<Self>> {
        with_word!(plan.word(), P => {
            let swept = on_threads(threads, |threads| every_layer::<P>(&plan, effort, threads, budget))?;
            Ok(swept.map(|(layers, total)| Self { trace: Box::new(move |rank| walk_back(&plan, &layers, rank, 0)), total }))
        })
    }

    /// A cycle of a folded board has as many ranks as it has tours.
    pub fn with_rank(&self, rank: BigUint) -> Result<Cover> {
        (self.trace)(rank).ok_or_else(no_source)
    }
}

fn every_layer<P: Pairing>(
    plan: &Plan,
    effort: u64,
    threads: Threads,
    budget: &Budget,
) -> Result<Attempt<(Vec<Layer<P>>, BigUint)>> {
    // The layers of a line stay about as large until its frontier drains. Those of a tree come and go.
    let quota = Quota::all_or_none(effort, if plan.is_a_tree() { 0 } else { plan.vertices.saturating_sub(plan.slots) });
    let mut sweep = Sweep::<P>::new(plan, Wanted::EveryCycle, threads, budget).keeping_layers().within(quota);
    let total = answered!(sweep.run()?).total();
    let layers = sweep.kept.filter(|_| !sweep.quota.has_dropped);
    Ok(Attempt::or_spent(layers.map(|layers| (layers, total)), "the sweep's effort is spent"))
}

/// A Hamiltonian cycle of the planned circuit, or `None` if it has none. Where the states are more than
/// the `effort`, it follows a sample of them near the cover `guide`, and can only find a cycle.
pub(crate) fn find_cycle(
    plan: &Plan,
    guide: &Cover,
    effort: u64,
    options: &Options,
    budget: &Budget,
) -> Result<Attempt<Option<Cover>>> {
    let find = with_word!(plan.word(), P => find::<P>);
    let quota = || Quota::new(effort, plan.patterns_of(guide), options.seed);
    on_threads(options.threads, |threads| find(plan, quota(), options.seed, threads, budget))
}

fn find<P: Pairing>(
    plan: &Plan,
    quota: Quota,
    seed: u64,
    threads: Threads,
    budget: &Budget,
) -> Result<Attempt<Option<Cover>>> {
    let mut sweep = Sweep::<P>::new(plan, Wanted::OneCycle, threads, budget).keeping_layers().within(quota);
    Ok(match answered!(sweep.run()?).state_count() {
        0 if sweep.quota.has_dropped => Attempt::Spent("a sample of the sweep's states led to no tour".into()),
        0 => Attempt::Answered(None),
        _ => {
            let cycle = walk_back(plan, &sweep.kept.unwrap_or_default(), BigUint::ZERO, seed);
            Attempt::Answered(Some(cycle.ok_or_else(no_source)?))
        }
    })
}

fn no_source() -> Error {
    Error::Internal("a state of the sweep has no source".into())
}

/// The seed says from which of its choices each stage numbers its ways.
fn walk_back<P: Pairing>(plan: &Plan, layers: &[Layer<P>], rank: BigUint, seed: u64) -> Option<Cover> {
    let mut random = Rng::with_seed(seed);
    let (mut cycle, mut layers) = (Cover::empty(plan.vertices), layers.iter().rev());
    // How each branch must end, for those whose junction is passed.
    let mut endings = vec![Trace { pattern: plan.last, pairing: P::default(), rank }];
    for branch in plan.branches.iter().rev() {
        let mut way = endings.pop()?;
        for ((number, stage), layer) in branch.stages.iter().enumerate().rev().zip(layers.by_ref()) {
            let first = random.usize(..=stage.choices.len());
            let mut choices = (first..stage.choices.len()).chain(0..first);
            let choice = &stage.choices
                [choices.find(|&index| step_back(layer, plan, (number, stage), index, &mut way).is_some())?];
            stage.chosen_neighbours(choice).for_each(|neighbour| cycle.link(stage.vertex, neighbour));
        }
        if let Some(junction) = &branch.junction {
            let (side, main) = (layers.next()?, layers.next()?);
            endings.extend(sources([main, side], junction, way)?);
        }
    }
    Some(cycle)
}

/// Takes the way back to its state in the layer, if it came by the choice with that index. Otherwise the ways that did
/// are taken off its rank.
fn step_back<P: Pairing>(
    layer: &Layer<P>,
    plan: &Plan,
    (number, stage): (usize, &Stage),
    index: usize,
    way: &mut Trace<P>,
) -> Option<()> {
    let choice = &stage.choices[index];
    let earlier = stage.before(way.pattern, choice)?;
    let transition = Transition::new(plan.sums.as_ref(), (number, stage), index, way.pattern);
    let (source, _) = states(layer, layer.patterns.binary_search(&earlier).ok()?).find(|&(source, count)| {
        let leads_here = transition.apply(source) == Some(way.pairing);
        leads_here && is_among(&mut way.rank, ways(count))
    })?;
    (way.pattern, way.pairing) = (earlier, source);
    Some(())
}

/// A way through each branch, which together make the given one.
fn sources<P: Pairing>([main, side]: [&Layer<P>; 2], junction: &Junction, way: Trace<P>) -> Option<[Trace<P>; 2]> {
    let Trace { pattern, pairing, mut rank } = way;
    side.occupied().find_map(|(index, second)| {
        let first = junction.before(pattern, junction.moved(second))?;
        let meeting = Meeting { pattern, main: main.patterns.binary_search(&first).ok()?, side: index };
        let ((a, _), (b, count)) =
            iproduct!(states(main, meeting.main), states(side, index)).find(|&((a, a_count), (b, b_count))| {
                let leads_here = junction.paths(&meeting, side, b).apply(a) == Some(pairing);
                leads_here && is_among(&mut rank, ways(a_count) * ways(b_count))
            })?;
        Some([
            Trace { pattern: first, pairing: a, rank: &rank / ways(count) },
            Trace { pattern: second, pairing: b, rank: &rank % ways(count) },
        ])
    })
}

fn states<P: Pairing>(layer: &Layer<P>, pattern: usize) -> impl Iterator<Item = (P, &[u64])> + Clone {
    let (pairings, counts) = layer.states(pattern);
    pairings.iter().copied().zip(counts.chunks_exact(layer.limbs))
}

/// A search for one cycle leaves the counts void, but each of its states is reached in some way.
fn ways(count: &[u64]) -> BigUint {
    number(count).max(1_u8.into())
}

/// Whether a rank is among the next so many ways. If not, they are passed over.
fn is_among(rank: &mut BigUint, ways: BigUint) -> bool {
    let is_among = *rank < ways;
    if !is_among {
        *rank -= ways;
    }
    is_among
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};

    use super::{
        super::{count_cycles, fixtures},
        *,
    };

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn each_rank_is_another_cycle(edges in subsequence(fixtures::complete(11), 20..=30)) {
            for plan in [fixtures::plan(11, &edges, &[]).unwrap(), fixtures::tree(11, &edges)] {
                let cycles = Cycles::new(plan, u64::MAX, 1, &Budget::unlimited()).unwrap().answer().unwrap();
                let mut seen = std::collections::HashSet::new();
                for rank in 0..u32::try_from(&cycles.total).unwrap() {
                    let cycle = cycles.with_rank(rank.into()).unwrap();
                    let used: Vec<_> = edges.iter().filter(|&&(a, b)| cycle.is_linked(a, b)).collect();
                    prop_assert_eq!((cycle.walk(0).count(), used.len()), (11, 11));
                    prop_assert!(seen.insert(used));
                }
            }
        }

        #[test]
        fn any_effort_gives_a_true_cycle_or_a_true_verdict_or_nothing(edges in subsequence(fixtures::complete(12), 22..=34)) {
            let budget = Budget::unlimited();
            for plan in [fixtures::plan(12, &edges, &[]).unwrap(), fixtures::tree(12, &edges)] {
                let has_cycle = count_cycles(&plan, crate::runtime::Shard::WHOLE, 1, &budget).unwrap() > 0u8.into();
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
