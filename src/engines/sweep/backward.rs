//! Counts the cycles through each edge, by a second sweep from the last layer back to the first.
//!
//! The sweep forward knows the ways to reach each state. The sweep back finds its `completions`: the ways from it to a
//! whole cycle. The cycles that take a choice from one state to another are the ways to reach the first, times the
//! completions of the second. This is the forward–backward algorithm of hidden Markov models, and on a tree the
//! inside–outside algorithm.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{
    beam::Quota,
    completions::{Completions, PLACES_PER_STATE, push_table},
    cursor::Cursor,
    junction::Junction,
    layer::{CHUNK, Chunk, Layer, add_to, number, state_bytes},
    pairing::Pairing,
    plan::Plan,
    run::Sweep,
    stage::Stage,
    step::Transition,
    sums::Sums,
};
use crate::{
    constraints::reduce::Route,
    runtime::{Error, Result},
};

/// A long line keeps only some of its layers, and works out those between them again on its way back. That takes one
/// more sweep, and memory for about twice the square root of the layers.
pub(super) fn stages_per_kept_layer(plan: &Plan) -> usize {
    if plan.is_long() && !plan.is_a_tree() { plan.stage_count().isqrt() } else { 1 }
}

/// The sweep has kept its layers, and has ended with that one.
pub(super) fn cycles_by_edge<P: Pairing>(sweep: &mut Sweep<P>, last: &Layer<P>) -> Result<BTreeMap<Route, BigUint>> {
    let (plan, stride) = (sweep.plan, std::mem::replace(&mut sweep.keeps_one_in, 1));
    sweep.quota = Quota::unlimited();
    let mut back = Back { limbs: last.total().iter_u64_digits().len(), by_edge: BTreeMap::new(), sweep };
    let ones = |(index, _)| vec![1; last.states(index).0.len()];
    // The completions at the end of each branch whose junction is passed.
    let mut endings = vec![tabled(last, &last.patterns.iter().enumerate().map(ones).collect_vec(), 1)];
    let mut end = plan.stage_count();
    for branch in plan.branches.iter().rev() {
        let mut after = endings.pop().ok_or_else(lost)?;
        for stages in branch.stages.chunks(stride).rev() {
            end -= stages.len();
            if stages.len() > 1 {
                let first = back.take_layer()?;
                back.sweep.done = end;
                back.sweep.settle(first, stages)?;
            }
            for (index, stage) in stages.iter().enumerate().rev() {
                after = back.through_stage((end + index, stage), &after)?;
            }
        }
        if let Some(junction) = &branch.junction {
            endings.extend(back.through_junction(junction, &after)?);
        }
    }
    Ok(back.by_edge)
}

fn lost() -> Error {
    Error::Internal("the sweep back lacks a layer".into())
}

struct Back<'s, 'a, P> {
    sweep: &'s mut Sweep<'a, P>,
    /// Of the number of all cycles, which no count of completions exceeds.
    limbs: usize,
    by_edge: BTreeMap<Route, BigUint>,
}

impl<P: Pairing> Back<'_, '_, P> {
    /// The latest layer that is kept.
    fn take_layer(&mut self) -> Result<Layer<P>> {
        let layer = self.sweep.kept.as_mut().and_then(Vec::pop).ok_or_else(lost)?;
        self.sweep.bytes_aside -= layer.bytes();
        Ok(layer)
    }

    /// Whether the completions of these layers fit, beside those `after` them.
    fn afford(&mut self, layers: &[&Layer<P>], after: &Completions<P>, limbs: usize) -> Result<()> {
        let bytes = |layer: &&Layer<P>| {
            layer.bytes() + ((PLACES_PER_STATE + 1) * layer.state_count() * state_bytes::<P>(limbs)) as u64
        };
        let in_use = self.sweep.bytes_aside + after.0.bytes() + layers.iter().map(bytes).sum::<u64>();
        self.sweep.peak_bytes = self.sweep.peak_bytes.max(in_use);
        self.sweep.step(in_use).afford(0)
    }

    /// The completions before the stage with that number. It notes the cycles through the stage's edges.
    fn through_stage(
        &mut self,
        (number_of_stage, stage): (usize, &Stage),
        after: &Completions<P>,
    ) -> Result<Completions<P>> {
        let (layer, Sweep { plan, threads, budget, .. }) = (self.take_layer()?, &*self.sweep);
        let (plan, threads, budget, all) = (*plan, *threads, *budget, plan.stage_count());
        budget.monitor.set_progress("sweeping back", (all - number_of_stage) as u64, Some(all as u64));
        let firsts = (0..layer.patterns.len()).step_by(CHUNK).collect_vec();
        let mut back = StageBack {
            sums: plan.sums.as_ref(),
            stage: (number_of_stage, stage),
            layer: &layer,
            after,
            limbs: after.0.limbs,
        };
        // If a count overflows, the stage runs again with longer counts.
        let (chunks, by_choice): (Vec<_>, Vec<_>) = loop {
            self.afford(&[&layer], after, back.limbs)?;
            let fill = match (layer.limbs, after.0.limbs, back.limbs) {
                (1, 1, 1) => StageBack::fill::<1, 1>,
                (1, 2, 2) => StageBack::fill::<1, 2>,
                (2, 1, 1) => StageBack::fill::<2, 1>,
                _ => StageBack::fill::<0, 0>,
            };
            let fill = |counts: &mut _, first: &[usize]| budget.check().map(|()| fill(&back, first[0], counts));
            match threads.map_chunks::<_, _, _, Result<Option<Vec<_>>>>(&firsts, 1, Vec::new, fill)? {
                Some(filled) => break filled.into_iter().unzip(),
                None => back.limbs += 1,
            }
        };
        let (limbs, wide) = (back.limbs, layer.limbs + after.0.limbs + 1);
        for (index, choice) in stage.choices.iter().enumerate() {
            let mut cycles = vec![0; wide];
            by_choice.iter().for_each(|all| _ = add_to(&mut cycles, &all[index * wide..][..wide]));
            for (next, way) in stage.chosen_ways(choice) {
                let ends = (stage.vertex.min(next), stage.vertex.max(next));
                *self.by_edge.entry(Route { ends, way }).or_default() += number(&cycles);
            }
        }
        Ok(Completions(Layer { patterns: layer.patterns, chunks, limbs, is_ranked: false }))
    }

    /// The completions of the main branch and of the side branch. The other branch is part of a completion.
    fn through_junction(&mut self, junction: &Junction, after: &Completions<P>) -> Result<[Completions<P>; 2]> {
        let (side, main, limbs) = (self.take_layer()?, self.take_layer()?, self.limbs);
        self.afford(&[&main, &side], after, limbs)?;
        let Sweep { threads, budget, bytes_aside, .. } = *self.sweep;
        let zeros = |layer: &Layer<P>| {
            (0..layer.patterns.len()).map(|index| vec![0; layer.states(index).0.len() * limbs]).collect_vec()
        };
        let (mut of_main, mut of_side) = (zeros(&main), zeros(&side));
        for meeting in junction.meetings([&main, &side], bytes_aside, threads, budget)? {
            let target = after.0.patterns.binary_search(&meeting.pattern).ok();
            let Some(table) = target.and_then(|target| after.table(target, after.0.limbs)) else { continue };
            let ((firsts, first_ways), (seconds, second_ways)) = (main.states(meeting.main), side.states(meeting.side));
            for (b, (&second, second_ways)) in seconds.iter().zip(second_ways.chunks_exact(side.limbs)).enumerate() {
                budget.poll(meeting.side + b)?;
                let paths = junction.paths(&meeting, &side, second);
                for (a, (&first, first_ways)) in firsts.iter().zip(first_ways.chunks_exact(main.limbs)).enumerate() {
                    if let Some(rest) = paths.apply(first).and_then(|next| table.get(next)) {
                        add_product(&mut of_main[meeting.main][a * limbs..][..limbs], second_ways, rest);
                        add_product(&mut of_side[meeting.side][b * limbs..][..limbs], first_ways, rest);
                    }
                }
            }
        }
        Ok([tabled(&main, &of_main, limbs), tabled(&side, &of_side, limbs)])
    }
}

/// One stage of the sweep back.
struct StageBack<'a, P> {
    sums: Option<&'a Sums>,
    stage: (usize, &'a Stage),
    /// The states before the stage, and the completions of those after it.
    layer: &'a Layer<P>,
    after: &'a Completions<P>,
    /// Of a completion before the stage.
    limbs: usize,
}

impl<P: Pairing> StageBack<'_, P> {
    /// The completions of the chunk that begins at that pattern, and the cycles through it that take each choice.
    /// `None` if a count overflowed. It is compiled apart for the usual limbs of the counts `FORWARD` and `BACK`,
    /// where 0 stands for any.
    fn fill<const FORWARD: usize, const BACK: usize>(
        &self,
        first: usize,
        counts: &mut Vec<u64>,
    ) -> Option<(Chunk<P>, Vec<u64>)> {
        let (&Self { layer, after, .. }, choices) = (self, &self.stage.1.choices);
        let [forward, onward, limbs] =
            if BACK == 0 { [layer.limbs, after.0.limbs, self.limbs] } else { [FORWARD, BACK, BACK] };
        // One more limb than a product takes is enough for any sum of them.
        let (wide, mut has_overflowed) = (forward + onward + 1, false);
        let (mut chunk, mut by_choice) = (Chunk::default(), vec![0; choices.len() * wide]);
        let mut cursors = vec![Cursor::new(&after.0.patterns); choices.len()];
        for source in first..layer.patterns.len().min(first + CHUNK) {
            let (states, ways) = layer.states(source);
            counts.clear();
            counts.resize(states.len() * limbs, 0);
            for (index, choice) in choices.iter().enumerate().filter(|_| !states.is_empty()) {
                let Some(target) = self.stage.1.after(layer.patterns[source], choice) else { continue };
                let Some(table) = cursors[index].find(target).and_then(|at| after.table(at, onward)) else { continue };
                let transition = Transition::new(self.sums, self.stage, index, target);
                let cycles = &mut by_choice[index * wide..][..wide];
                for (at, &state) in states.iter().enumerate() {
                    if let Some(next) = transition.apply(state)
                        && let Some(completions) = table.get(next)
                    {
                        has_overflowed |= add_to(&mut counts[at * limbs..][..limbs], completions);
                        add_product(cycles, &ways[at * forward..][..forward], completions);
                    }
                }
            }
            push_table(&mut chunk, states, counts, limbs);
        }
        (!has_overflowed).then_some((chunk, by_choice))
    }
}

/// The sum must have room for the result, though not for all limbs of the factors.
#[inline(always)]
fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    for (shift, &factor) in a.iter().enumerate() {
        let mut carry = 0;
        for (index, limb) in sum.iter_mut().skip(shift).enumerate() {
            (*limb, carry) = factor.carrying_mul_add(b.get(index).copied().unwrap_or(0), carry, *limb);
            if index + 1 >= b.len() && carry == 0 {
                break;
            }
        }
    }
}

/// The completions of a layer, given for each pattern as a count of so many limbs for each state.
fn tabled<P: Pairing>(layer: &Layer<P>, counts: &[Vec<u64>], limbs: usize) -> Completions<P> {
    let mut chunks = vec![Chunk::default(); counts.len().div_ceil(CHUNK)];
    for (index, counts) in counts.iter().enumerate() {
        push_table(&mut chunks[index / CHUNK], layer.states(index).0, counts, limbs);
    }
    let mut layer = Layer { patterns: layer.patterns.clone(), chunks, limbs, is_ranked: false };
    layer.trim();
    Completions(layer)
}
