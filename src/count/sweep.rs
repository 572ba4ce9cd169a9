//! Runs the stages, one layer of states after another.

use std::sync::atomic::AtomicU64;

use num_bigint::BigUint;

use super::{
    layer::{CHUNK, Layer, Tally},
    pairing::Pairing,
    patterns::look_ahead,
    plan::{Plan, Stage},
    slots::Pattern,
    step::{Step, Sums},
};
use crate::{
    host::{Threads, on_threads},
    problem::{Budget, Result},
};

/// The number of Hamiltonian cycles of the planned circuit.
pub(crate) fn count_cycles(plan: &Plan, threads: usize, budget: &Budget) -> Result<BigUint> {
    on_threads(threads, |threads| {
        if plan.slots <= u64::SLOTS {
            count::<u64>(plan, threads, budget)
        } else {
            count::<u128>(plan, threads, budget)
        }
    })
}

fn count<P: Pairing>(plan: &Plan, threads: Threads, budget: &Budget) -> Result<BigUint> {
    let mut sweep = Sweep::<P>::new(plan, Sums::Exact, threads, budget);
    while sweep.advance()?.is_some() {}
    Ok(sweep.layer.total())
}

pub(super) struct Sweep<'a, P> {
    plan: &'a Plan,
    sums: Sums,
    threads: Threads,
    budget: &'a Budget,
    pub layer: Layer<P>,
    /// The memory of the earlier layers that the caller keeps.
    pub kept_bytes: u64,
    /// The number of stages that have run.
    done: usize,
    /// The patterns of the coming stages, as a stack with the next stage on top.
    ahead: Vec<Vec<Pattern>>,
    /// The most states in any layer so far.
    peak: usize,
}

impl<'a, P: Pairing> Sweep<'a, P> {
    pub fn new(plan: &'a Plan, sums: Sums, threads: Threads, budget: &'a Budget) -> Self {
        budget.monitor.peak("frontier width", plan.slots);
        Self { plan, sums, threads, budget, layer: Layer::first(), kept_bytes: 0, done: 0, ahead: Vec::new(), peak: 1 }
    }

    /// Runs the next stage, if there is one, and gives back the layer before it.
    pub fn advance(&mut self) -> Result<Option<Layer<P>>> {
        let (stages, monitor) = (&self.plan.stages[self.done..], &self.budget.monitor);
        let (Some(stage), done, total) = (stages.first(), self.done, self.plan.stages.len()) else { return Ok(None) };
        let mut in_use = self.kept_bytes + self.layer.bytes();
        if self.ahead.is_empty() {
            let ahead = monitor.time("pruning patterns", || {
                look_ahead(&self.layer.patterns, stages, in_use, self.threads, self.budget)
            });
            self.ahead = ahead.map_err(|error| error.after(format_args!("it had done {done} of {total} stages")))?;
            self.ahead.reverse();
        }
        in_use += self.ahead.iter().map(|patterns| size_of_val(&patterns[..]) as u64).sum::<u64>();
        let patterns = self.ahead.pop().unwrap_or_default();
        let next = monitor.time("sweeping", || {
            monitor.set_progress("sweeping", done as u64, Some(total as u64));
            self.next_layer(stage, patterns, in_use)
        });
        let next = next.map_err(|error| {
            error.after(format_args!("the sweep had done {done} of {total} stages, with at most {} states", self.peak))
        })?;
        (self.done, self.peak) = (done + 1, self.peak.max(next.state_count()));
        monitor.peak("peak states", self.peak);
        monitor.add("states", next.state_count());
        Ok(Some(std::mem::replace(&mut self.layer, next)))
    }

    /// If a count overflows, the stage runs again with longer counts.
    fn next_layer(&self, stage: &Stage, patterns: Vec<Pattern>, in_use: u64) -> Result<Layer<P>> {
        let Self { layer: from, sums, threads, budget, .. } = self;
        let mut limbs = from.limbs;
        loop {
            let step = Step {
                from,
                stage,
                limbs,
                sums: *sums,
                threads: *threads,
                in_use: AtomicU64::new(in_use + size_of_val(&patterns[..]) as u64),
                budget,
            };
            let chunks: Result<Option<_>> = threads.map_chunks(
                &patterns,
                CHUNK,
                || Tally::new(limbs),
                |tally, targets| step.gather(targets, tally),
            );
            if let Some(chunks) = chunks? {
                return Ok(Layer { patterns, chunks, limbs });
            }
            limbs += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};

    use super::{
        super::{
            samples,
            slots::{Slot, digit},
        },
        *,
    };

    fn assert_invariants<P: Pairing>(layer: &Layer<P>) {
        assert!(layer.patterns.is_sorted_by(|a, b| a < b));
        for (index, &pattern) in layer.patterns.iter().enumerate() {
            let (pairings, counts) = layer.states(index);
            assert!(pairings.iter().array_combinations().all(|[a, b]| a != b));
            assert!(counts.chunks(layer.limbs).all(|count| count.iter().any(|&limb| limb != 0)));
            for (pairing, slot) in pairings.iter().cartesian_product(0..P::SLOTS as Slot) {
                let mate = pairing.mate(slot);
                match digit(pattern, slot) {
                    1 => assert!(mate != slot && digit(pattern, mate) == 1 && pairing.mate(mate) == slot),
                    edges => assert!(edges < 3 && mate == 0),
                }
            }
        }
    }

    /// The layer after each stage, checked.
    fn layers<P: Pairing>(plan: &Plan) -> Vec<Layer<P>> {
        let budget = Budget::unlimited();
        let mut sweep = Sweep::new(plan, Sums::Exact, Threads::CallerAlone, &budget);
        let mut layers = std::iter::from_fn(|| sweep.advance().unwrap()).skip(1).collect_vec();
        layers.push(sweep.layer);
        layers.iter().for_each(assert_invariants);
        layers
    }

    #[test]
    fn the_example_has_the_states_of_its_table() {
        let states = |layer: &Layer<u64>| {
            let state = |(index, &pattern)| (pattern, layer.states(index).0[0], layer.states(index).1[0]);
            layer.patterns.iter().enumerate().map(state).collect_vec()
        };
        // b, c and d have the slots 0, 1 and 2.
        let table = [
            vec![(0b00_01_01, 0x001, 1), (0b01_00_01, 0x002, 1), (0b01_01_00, 0x120, 1)],
            vec![(0b01_01_00, 0x120, 2), (0b10_10_00, 0, 1)],
            vec![(0b10_00_00, 0, 3)],
            vec![(0, 0, 3)],
        ];
        assert_eq!(
            layers(&samples::plan(4, &samples::complete(4), &[]).unwrap()).iter().map(states).collect_vec(),
            table
        );
    }

    #[test]
    fn counts_gain_limbs_as_they_overflow() {
        // A ring of complete graphs on four vertices, each of which can be crossed in two ways.
        let vertices = 4 * 130;
        let block = |first| samples::complete(4).into_iter().map(move |(a, b)| (first + a, first + b));
        let edges =
            (0..vertices).step_by(4).flat_map(|first| block(first).chain([(first + 3, (first + 4) % vertices)]));
        let last = layers::<u64>(&samples::plan(vertices as usize, &edges.collect_vec(), &[]).unwrap()).pop().unwrap();
        assert_eq!((last.total(), last.limbs), (BigUint::from(1_u8) << 130, 3));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn the_count_is_that_of_trying_every_order(edges in subsequence(samples::complete(7), 9..=21)) {
            let is_cycle = |rest: &Vec<u32>| {
                let stops = [0].iter().chain(rest).chain(&[0]);
                stops.tuple_windows().all(|(&a, &b)| edges.contains(&(a.min(b), a.max(b))))
            };
            let expected = BigUint::from((1..7).permutations(6).filter(is_cycle).count() / 2);
            let plan = samples::plan(7, &edges, &[]).unwrap();
            prop_assert_eq!(&layers::<u64>(&plan)[6].total(), &expected);
            prop_assert_eq!(&layers::<u128>(&plan)[6].total(), &expected);
            prop_assert_eq!(&count_cycles(&plan, 2, &Budget::unlimited()).unwrap(), &expected);
        }
    }
}
