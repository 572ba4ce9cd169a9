//! Counts in as many passes as the memory asks for. Each pass is the sweep of one `part`.

use std::time::Duration;

use num_bigint::BigUint;

use super::{
    beam::Quota,
    pairing::{Pairing, with_word},
    part::{Cut, Part, WHOLE},
    plan::Plan,
    run::Sweep,
    step::Wanted,
    totals::Totals,
};
use crate::runtime::{
    Attempt, Budget, Error, Limit, Result, Shard,
    host::{Instant, Threads, on_threads},
};

/// A pass that does not fit is tried again with this share of its part.
const RETRY_DIVISOR: u64 = 3;
/// A smaller part does not shrink a layer far from the cut. The count gives up once more than this many
/// smaller parts in a row have run out of memory without getting any further.
const MOST_FUTILE_RETRIES: u32 = 2;
/// Parts differ in size, so each pass aims at this share of the memory.
const AIM: f64 = 0.7;
const WEEK: Duration = Duration::from_secs(7 * 24 * 3600);

/// The number of Hamiltonian cycles of the planned circuit that belong to the shard.
pub(crate) fn count_cycles(plan: &Plan, shard: Shard, threads: usize, budget: &Budget) -> Result<BigUint> {
    Ok(count_totals(plan, shard, threads, budget)?.cycles)
}

/// The same, split as the plan asks.
pub(crate) fn count_totals(plan: &Plan, shard: Shard, threads: usize, budget: &Budget) -> Result<Totals> {
    on_threads(threads, |threads| with_word!(plan.word(), P => count::<P>(plan, shard, threads, budget)))
}

/// The totals of all the cycles, unless the sweep meets more states than its `effort`.
pub(crate) fn count_within(plan: &Plan, effort: u64, threads: usize, budget: &Budget) -> Result<Attempt<Totals>> {
    on_threads(threads, |threads| {
        with_word!(plan.word(), P => {
            let mut sweep = Sweep::<P>::new(plan, Wanted::EveryCycle, threads, budget).within(Quota::all_or_none(effort, 0));
            let count = sweep.totals()?;
            Ok(Attempt::or_spent((!sweep.quota.has_dropped).then_some(count), "the sweep's effort is spent"))
        })
    })
}

fn count<P: Pairing>(plan: &Plan, shard: Shard, threads: Threads, budget: &Budget) -> Result<Totals> {
    let [first, end] = [shard.index, shard.index + 1].map(|index| WHOLE * u64::from(index) / u64::from(shard.of));
    let (cut, mut total) = (Cut::of(plan), Totals::default());
    let mut passes =
        Passes { first, next: first, end, length: end - first, done: 0, time: Duration::ZERO, failure: None };
    while passes.next < end {
        let (places, began) = (passes.next..end.min(passes.next + passes.length), Instant::now());
        let mut sweep = Sweep::<P>::new(plan, Wanted::EveryCycle, threads, budget);
        sweep.part = (places != (0..WHOLE)).then_some(Part { cut: &cut, places });
        match sweep.totals() {
            Ok(count) => total += count,
            Err(Error::GaveUp { limit: Limit::Memory, .. }) if passes.may_retry(sweep.done) => continue,
            Err(error @ Error::GaveUp { limit: Limit::Memory, .. }) => {
                return Err(error.after("smaller passes did not help"));
            }
            Err(error) if passes.done > 0 => return Err(error.after(passes.summary())),
            Err(error) => return Err(error),
        }
        passes.advance(sweep.peak_bytes, began.elapsed(), budget)?;
    }
    budget.monitor.add("passes", passes.done);
    Ok(total)
}

/// How far a count has come through the places of its cut.
struct Passes {
    first: u64,
    next: u64,
    end: u64,
    /// Of the next pass's part.
    length: u64,
    done: usize,
    /// What those took.
    time: Duration,
    /// Since the last pass: the most stages that a try got through, and how many tries got no further.
    failure: Option<(usize, u32)>,
}

impl Passes {
    /// Notes that a try ran out of memory after that many stages, and shortens the next.
    fn may_retry(&mut self, stages: usize) -> bool {
        let failure = match self.failure {
            Some((furthest, futile)) if stages <= furthest => (furthest, futile + 1),
            _ => (stages, 0),
        };
        (self.failure, self.length) = (Some(failure), self.length.min(self.end - self.next) / RETRY_DIVISOR);
        failure.1 <= MOST_FUTILE_RETRIES && self.length > 0
    }

    fn advance(&mut self, peak_bytes: u64, time: Duration, budget: &Budget) -> Result<()> {
        (self.next, self.done, self.time, self.failure) =
            (self.next + self.length, self.done + 1, self.time + time, None);
        if self.next >= self.end {
            budget.monitor.set_passes(None);
            return Ok(());
        }
        let room = AIM * budget.memory_limit() as f64 / peak_bytes.max(1) as f64;
        self.length = (self.length as f64 * room.clamp(0.5, 2.0)).ceil() as u64;
        budget.monitor.set_passes(Some((self.done, self.time_left())));
        match self.time_left() > WEEK {
            true => {
                Err(Error::gave_up(Limit::Memory, "the count would take weeks in this much memory")
                    .after(self.summary()))
            }
            false => Ok(()),
        }
    }

    fn time_left(&self) -> Duration {
        self.time.mul_f64((self.end - self.next) as f64 / (self.next - self.first) as f64)
    }

    fn summary(&self) -> String {
        let percent = 100.0 * (self.next - self.first) as f64 / (self.end - self.first) as f64;
        format!(
            "its passes had done {percent:.1}% of the count, with an estimated {} s left",
            self.time_left().as_secs()
        )
    }
}
