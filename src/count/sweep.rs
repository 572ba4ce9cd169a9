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
    done: usize,
    /// The patterns of the coming stages, the next last.
    ahead: Vec<Vec<Pattern>>,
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
            monitor.progress("sweeping", done as u64, Some(total as u64));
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
