//! Runs a plan, one layer of states after another.

use super::{
    beam::Quota,
    junction::Junction,
    layer::Layer,
    pairing::Pairing,
    part::Part,
    patterns::look_ahead,
    plan::Plan,
    planar::Ranks,
    slots::Pattern,
    stage::Stage,
    step::{Step, Wanted},
};
use crate::runtime::{Attempt, Budget, Result, Work, answered, host::Threads};

/// Effort is counted in states. To compare this many pairs of patterns takes as long as one state.
const PATTERN_PAIRS_PER_STATE: u64 = 16;

/// Where the patterns have few dead ends, the look ahead gets this share of a layer's memory, or else this many bytes.
const LAYER_PER_SHORT_LOOK: u64 = 16;
const LEAST_SHORT_LOOK: u64 = 1 << 12;

/// A layer's form is reconsidered once in so many stages.
const STAGES_PER_REFORM: usize = 4;

pub(super) struct Sweep<'a, P> {
    pub plan: &'a Plan,
    wanted: Wanted,
    pub threads: Threads,
    pub budget: &'a Budget,
    /// If they are wanted, the layers that the stages and junctions began from, in order.
    pub kept: Option<Vec<Layer<P>>>,
    /// In one line, it may keep only the layers before every so many stages.
    pub keeps_one_in: usize,
    /// The memory of those, and of the branches that wait to be merged.
    pub bytes_aside: u64,
    pub quota: Quota,
    /// Present if only some of the cycles are wanted.
    pub part: Option<Part<'a>>,
    /// The number of stages that have run.
    pub done: usize,
    pub peak_bytes: u64,
    /// The most states in any layer so far.
    peak: usize,
}

impl<'a, P: Pairing> Sweep<'a, P> {
    pub fn new(plan: &'a Plan, wanted: Wanted, threads: Threads, budget: &'a Budget) -> Self {
        budget.monitor.peak("frontier width", plan.slots);
        budget.monitor.peak("branches", plan.branches.len());
        Self {
            plan,
            wanted,
            threads,
            budget,
            kept: None,
            keeps_one_in: 1,
            bytes_aside: 0,
            quota: Quota::unlimited(),
            part: None,
            done: 0,
            peak_bytes: 0,
            peak: 1,
        }
    }

    pub fn keeping_layers(self) -> Self {
        Self { kept: Some(Vec::new()), ..self }
    }

    pub fn within(self, quota: Quota) -> Self {
        Self { quota, ..self }
    }

    /// The last layer.
    pub fn run(&mut self) -> Result<Attempt<Layer<P>>> {
        let ending = self.budget.monitor.time("sweeping", || self.run_branches());
        let (done, total, peak) = (self.done, self.plan.stage_count(), self.peak);
        self.budget.monitor.peak("peak states", peak);
        ending.map_err(|error| {
            error.after(format_args!("the sweep had done {done} of {total} stages, with at most {peak} states"))
        })
    }

    fn run_branches(&mut self) -> Result<Attempt<Layer<P>>> {
        let mut waiting = Vec::new();
        for branch in &self.plan.branches {
            let first = match &branch.junction {
                None => Layer::first(),
                Some(junction) => answered!(self.merge(waiting.split_off(waiting.len() - 2), junction)?),
            };
            let last = self.settle(first, &branch.stages)?;
            if last.state_count() == 0 {
                return Ok(Attempt::Answered(last));
            }
            self.bytes_aside += last.bytes();
            waiting.push(last);
        }
        Ok(Attempt::or_spent(waiting.pop(), "the sweep has no stages"))
    }

    pub fn settle(&mut self, mut layer: Layer<P>, stages: &[Stage]) -> Result<Layer<P>> {
        // The patterns of the coming stages, as a stack with the next stage on top.
        let mut ahead = Vec::new();
        // Whoever walks back through the layers needs their pairings.
        let planar =
            self.plan.circles.as_deref().filter(|_| self.kept.is_none()).map(|circles| (Ranks::new(), circles));
        for (index, stage) in stages.iter().enumerate() {
            self.budget.monitor.set_progress("sweeping", self.done as u64, Some(self.plan.stage_count() as u64));
            if let Some((ranks, circles)) = planar.as_ref().filter(|_| index % STAGES_PER_REFORM == 0) {
                let step = self.step(self.bytes_aside + layer.bytes() + bytes_of(&ahead));
                layer = ranks.reformed(&layer, &circles[index], &step)?.unwrap_or(layer);
            }
            let mut in_use = self.bytes_aside + layer.bytes();
            if ahead.is_empty() || self.quota.has_dropped {
                ahead = self.look_ahead(&layer, &stages[index..])?;
            }
            let patterns = ahead.pop().unwrap_or_default();
            in_use += bytes_of(&ahead);
            let next = match planar.as_ref().filter(|_| layer.is_ranked) {
                Some((ranks, circles)) => ranks.settle(
                    &mut layer,
                    stage,
                    [&circles[index], &circles[index + 1]],
                    patterns,
                    &self.step(in_use),
                )?,
                None => self.step(in_use).settle(&layer, (self.done, stage), patterns)?,
            };
            (self.done, self.peak_bytes) = (self.done + 1, self.peak_bytes.max(in_use + next.bytes()));
            self.put_aside(layer, index);
            layer = self.paid_for(next);
            if layer.state_count() == 0 {
                break;
            }
        }
        Ok(layer)
    }

    /// The patterns of the coming stages, with those of the next stage last.
    fn look_ahead(&mut self, layer: &Layer<P>, coming: &[Stage]) -> Result<Vec<Vec<Pattern>>> {
        let sift = |ahead, patterns| self.sifted(self.done + ahead, patterns);
        let to_the_cut = self.part.as_ref().map_or(0, |part| (part.cut.stage + 1).saturating_sub(self.done));
        let urgent = if self.plan.is_long() { 0 } else { to_the_cut };
        let most_bytes = match self.plan.is_mostly_optional {
            true => (layer.bytes() / LAYER_PER_SHORT_LOOK).max(LEAST_SHORT_LOOK),
            false => u64::MAX,
        };
        // The sums may leave most patterns without a state.
        let occupied =
            self.plan.sums.as_ref().map(|_| layer.occupied().map(|(_, pattern)| pattern).collect::<Vec<_>>());
        let (now, step) = (occupied.as_ref().unwrap_or(&layer.patterns), self.step(self.bytes_aside + layer.bytes()));
        let mut effort = self.quota.for_all;
        let mut ahead = look_ahead(now, coming, sift, (urgent, most_bytes), &mut effort, &step)?;
        self.quota.for_all = effort;
        ahead.reverse();
        Ok(ahead)
    }

    fn merge(&mut self, branches: Vec<Layer<P>>, junction: &Junction) -> Result<Attempt<Layer<P>>> {
        let from = [&branches[0], &branches[1]];
        let pattern_pairs = from[0].patterns.len() as u64 * from[1].patterns.len() as u64;
        answered!(self.spend(pattern_pairs / PATTERN_PAIRS_PER_STATE));
        let meetings = junction.meetings(from, self.bytes_aside, self.threads, self.budget)?;
        answered!(self.spend(meetings.iter().map(|meeting| meeting.pairs(from) as u64).fold(0, u64::saturating_add)));
        let next = self.step(self.bytes_aside + size_of_val(&meetings[..]) as u64).merge(from, junction, &meetings)?;
        for layer in branches {
            self.bytes_aside -= layer.bytes();
            self.put_aside(layer, 0);
        }
        Ok(Attempt::Answered(self.paid_for(next)))
    }

    /// The patterns after that stage that belong to the part, and at a seam have a partner.
    fn sifted(&self, stage: usize, mut patterns: Vec<Pattern>) -> Vec<Pattern> {
        if let Some(part) = self.part.as_ref().filter(|part| part.cut.stage == stage) {
            patterns = self.threads.filter(&patterns, |&pattern| part.has(pattern));
        }
        if let Some(seam) = self.plan.seam.as_ref().filter(|_| stage + 1 == self.plan.stage_count()) {
            patterns =
                self.threads.filter(&patterns, |&pattern| patterns.binary_search(&seam.partner(pattern)).is_ok());
        }
        patterns
    }

    pub fn step(&self, in_use: u64) -> Step<'a> {
        Step { wanted: self.wanted, sums: self.plan.sums.as_ref(), threads: self.threads, in_use, budget: self.budget }
    }

    fn put_aside(&mut self, layer: Layer<P>, index: usize) {
        if let Some(kept) = self.kept.as_mut().filter(|_| index.is_multiple_of(self.keeps_one_in)) {
            self.bytes_aside += layer.bytes();
            kept.push(layer);
        }
    }

    fn spend(&mut self, effort: u64) -> Attempt<()> {
        self.quota.spend(effort).map(|()| self.budget.note(Work::State, effort))
    }

    fn paid_for(&mut self, layer: Layer<P>) -> Layer<P> {
        self.peak = self.peak.max(layer.state_count());
        self.budget.monitor.add("states", layer.state_count());
        self.budget.note(Work::State, layer.state_count() as u64);
        self.quota.pay_for(layer)
    }
}

fn bytes_of(layers: &[Vec<Pattern>]) -> u64 {
    layers.iter().map(|patterns| size_of_val(&patterns[..]) as u64).sum()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use num_bigint::BigUint;
    use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};

    use super::{
        super::{
            count_cycles, fixtures,
            slots::{CLOSED, Slot, digit},
        },
        *,
    };
    use crate::runtime::Shard;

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
        let mut sweep = Sweep::new(plan, Wanted::EveryCycle, Threads::CallerAlone, &budget).keeping_layers();
        let last = sweep.run().unwrap().answer().unwrap();
        let layers = sweep.kept.unwrap().into_iter().skip(1).chain([last]).collect_vec();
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
            vec![(0b01_01_00, 0x120, 2), (CLOSED | 0b10_10_00, 0, 1)],
            vec![(CLOSED | 0b10_00_00, 0, 3)],
            vec![(CLOSED, 0, 3)],
        ];
        assert_eq!(
            layers(&fixtures::plan(4, &fixtures::complete(4), &[]).unwrap()).iter().map(states).collect_vec(),
            table
        );
    }

    #[test]
    fn counts_gain_limbs_as_they_overflow() {
        // A ring of complete graphs on four vertices, each of which can be crossed in two ways.
        let vertices = 4 * 130;
        let block = |first| fixtures::complete(4).into_iter().map(move |(a, b)| (first + a, first + b));
        let edges =
            (0..vertices).step_by(4).flat_map(|first| block(first).chain([(first + 3, (first + 4) % vertices)]));
        let edges = edges.collect_vec();
        for plan in [fixtures::plan(vertices as usize, &edges, &[]).unwrap(), fixtures::tree(vertices as usize, &edges)]
        {
            let last = layers::<u64>(&plan).pop().unwrap();
            assert_eq!((last.total(), last.limbs), (BigUint::from(1_u8) << 130, 3));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn the_count_is_that_of_trying_every_order(edges in subsequence(fixtures::complete(7), 9..=21)) {
            let is_cycle = |rest: &Vec<u32>| {
                let stops = [0].iter().chain(rest).chain(&[0]);
                stops.tuple_windows().all(|(&a, &b)| edges.contains(&(a.min(b), a.max(b))))
            };
            let expected = BigUint::from((1..7).permutations(6).filter(is_cycle).count() / 2);
            for plan in [fixtures::plan(7, &edges, &[]).unwrap(), fixtures::tree(7, &edges)] {
                prop_assert_eq!(&layers::<u64>(&plan).last().unwrap().total(), &expected);
                prop_assert_eq!(&layers::<u128>(&plan).last().unwrap().total(), &expected);
                prop_assert_eq!(&count_cycles(&plan, Shard::WHOLE, 2, &Budget::unlimited()).unwrap(), &expected);
            }
        }

        #[test]
        fn shards_add_up(edges in subsequence(fixtures::complete(11), 24..=34), of in 2..20u32) {
            for plan in [fixtures::tree(11, &edges), fixtures::plan(11, &edges, &[]).unwrap()] {
                let count = |shard| count_cycles(&plan, shard, 1, &Budget::unlimited()).unwrap();
                prop_assert_eq!((0..of).map(|index| count(Shard { index, of })).sum::<BigUint>(), count(Shard::WHOLE));
            }
        }

        #[test]
        fn a_tree_counts_as_a_line_does(edges in subsequence(fixtures::complete(13), 24..=36)) {
            let count = |plan| count_cycles(&plan, Shard::WHOLE, 1, &Budget::unlimited()).unwrap();
            prop_assert_eq!(count(fixtures::tree(13, &edges)), count(fixtures::plan(13, &edges, &[]).unwrap()));
        }
    }
}
