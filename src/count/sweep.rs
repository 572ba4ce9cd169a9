//! Runs the stages. Each pattern gathers from the patterns that lead to it, so no two threads
//! write to one place, and the result does not depend on their number.

use std::sync::atomic::{AtomicU64, Ordering};

use num_bigint::BigUint;
use rayon::prelude::*;

use super::{
    layer::{CHUNK, Chunk, Layer, Tally, state_bytes},
    pairing::{Join, Pairing},
    patterns::{Cursor, look_ahead},
    plan::{Pattern, Plan, Stage},
};
use crate::problem::{Budget, Error, Limit, Result};

/// A pattern with more arrivals than this asks about time and memory for itself.
const MANY_ARRIVALS: usize = 1 << 12;

/// The number of Hamiltonian cycles of the planned circuit.
pub(crate) fn count_cycles(plan: &Plan, threads: usize, budget: &Budget) -> Result<BigUint> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let sweep =
        || if plan.slots <= <u64 as Pairing>::SLOTS { sweep::<u64>(plan, budget) } else { sweep::<u128>(plan, budget) };
    budget.monitor.peak("frontier width", plan.slots);
    let result = pool.build_scoped(|thread| thread.run(), |pool| pool.install(sweep));
    result.map_err(|cause| Error::io("cannot start the threads")(std::io::Error::other(cause)))?
}

fn sweep<P: Pairing>(plan: &Plan, budget: &Budget) -> Result<BigUint> {
    let (mut layer, mut peak) = (Layer::<P>::first(), 1);
    let mut ahead = Vec::new();
    for (done, stage) in plan.stages.iter().enumerate() {
        let how_far = |error: Error| {
            error.after(format_args!(
                "the sweep had done {done} of {} stages, with at most {peak} states",
                plan.stages.len()
            ))
        };
        if ahead.is_empty() {
            let look = || look_ahead(&layer.patterns, &plan.stages[done..], layer.bytes(), budget);
            ahead = budget.monitor.time("pruning patterns", look).map_err(how_far)?;
            ahead.reverse();
        }
        let in_use = layer.bytes() + ahead.iter().map(|patterns| size_of_val(&patterns[..]) as u64).sum::<u64>();
        let patterns = ahead.pop().unwrap_or_default();
        let advance = || {
            budget.monitor.progress("sweeping", done as u64, Some(plan.stages.len() as u64));
            advance(&layer, stage, patterns, in_use, budget)
        };
        layer = budget.monitor.time("sweeping", advance).map_err(how_far)?;
        peak = peak.max(layer.state_count());
        budget.monitor.peak("peak states", peak);
        budget.monitor.add("states", layer.state_count());
    }
    Ok(layer.total())
}

/// The next layer. If a count overflows, the stage runs again with longer counts.
fn advance<P: Pairing>(
    from: &Layer<P>,
    stage: &Stage,
    patterns: Vec<Pattern>,
    in_use: u64,
    budget: &Budget,
) -> Result<Layer<P>> {
    let mut limbs = from.limbs;
    loop {
        let step =
            Step { from, stage, limbs, in_use: AtomicU64::new(in_use + size_of_val(&patterns[..]) as u64), budget };
        let chunks =
            patterns.par_chunks(CHUNK).map_init(|| Tally::new(limbs), |tally, targets| step.gather(targets, tally));
        if let Some(chunks) = chunks.collect::<Result<Option<_>>>()? {
            return Ok(Layer { patterns, chunks, limbs });
        }
        limbs += 1;
    }
}

struct Step<'a, P> {
    from: &'a Layer<P>,
    stage: &'a Stage,
    limbs: usize,
    in_use: AtomicU64,
    budget: &'a Budget,
}

impl<P: Pairing> Step<'_, P> {
    /// The states of some patterns, or `None` if a count overflowed.
    fn gather(&self, targets: &[Pattern], tally: &mut Tally<P>) -> Result<Option<Chunk<P>>> {
        let mut cursors = vec![Cursor::new(&self.from.patterns); self.stage.choices.len()];
        let mut sources = Vec::new();
        for &target in targets {
            for (choice, cursor) in self.stage.choices.iter().zip(&mut cursors) {
                if let Some(source) = self.stage.before(target, choice).and_then(|pattern| cursor.find(pattern)) {
                    sources.push((choice.edges, self.from.states(source)));
                }
            }
            let arrivals = sources.iter().map(|(_, (pairings, _))| pairings.len()).sum();
            if arrivals > MANY_ARRIVALS {
                self.afford_working_on(tally.state_count() + arrivals)?;
            }
            tally.open(arrivals);
            for (edges, (pairings, counts)) in sources.drain(..) {
                let states = pairings.iter().copied().zip(counts.chunks_exact(self.from.limbs));
                match Join::new(self.stage.slot, edges, target, self.stage.finished == Some(target)) {
                    None => states.for_each(|(pairing, count)| tally.add(pairing, count)),
                    Some(join) => states
                        .filter_map(|(pairing, count)| Some((join.apply(pairing)?, count)))
                        .for_each(|(pairing, count)| tally.add(pairing, count)),
                }
            }
            tally.close();
        }
        self.in_use.fetch_add((tally.state_count() * state_bytes::<P>(self.limbs)) as u64, Ordering::Relaxed);
        self.afford_working_on(tally.state_count())?;
        let chunk = tally.take();
        Ok((!tally.overflowed).then_some(chunk))
    }

    /// Each thread holds its states twice while it copies them, and a table beside them.
    fn afford_working_on(&self, states: usize) -> Result<()> {
        if states > Tally::<P>::MOST_ARRIVALS {
            return Err(Error::gave_up(Limit::Size, "one pattern of the sweep has too many pairings"));
        }
        self.budget.check()?;
        let working = 3 * states * state_bytes::<P>(self.limbs) * rayon::current_num_threads();
        self.budget.afford(self.in_use.load(Ordering::Relaxed) + working as u64, "the sweep")
    }
}
