//! Runs two ladders side by side, so that no problem waits for the wrong engine.
//!
//! The answer that took less work counts, whichever came first in time. So the output depends neither
//! on the machine nor on the threads. With one thread the two take turns: each runs from its start up to
//! a limit on its work, and the limit grows until one of them answers within it.

use super::{
    decide::Ladder,
    job::Job,
    ladder::climb,
    tuning::{FIRST_LAP, HEAD_START, LAP_GROWTH},
};
use crate::{
    host::{Threads, on_threads},
    problem::{Attempt, Clock, Error, Limit, Outcome, Result},
};

/// How a runner ended, and its clock at that moment. `None` if its clock ran too late.
type Ending = Option<(Result<Attempt<Outcome>>, u64)>;

/// The answer of either ladder. Each has half the memory, and gives up if that is too little.
pub(super) fn race(job: &Job, ladders: [Ladder; 2]) -> Result<Attempt<Outcome>> {
    on_threads(if job.options.threads == 1 { 1 } else { 2 }, |threads| {
        let mut limit = if matches!(threads, Threads::Pool) { u64::MAX } else { FIRST_LAP };
        let mut endings: [Ending; 2] = [None, None];
        loop {
            let first = Clock::until(limit);
            let second = first.rival(HEAD_START);
            let [early, late] = endings;
            endings = threads
                .join(
                    || early.or_else(|| run(job, ladders[0], &first)),
                    || late.or_else(|| run(job, ladders[1], &second)),
                )
                .into();
            let is_over = |ending: &Ending| matches!(ending, Some((Ok(Attempt::Answered(_)) | Err(_), _)));
            if endings.iter().any(is_over) || endings.iter().all(Option::is_some) {
                // At a limit, an answer is worth more than the same output on every machine.
                let rank = |(result, time): &(Result<_>, u64)| match result {
                    Ok(Attempt::Answered(_)) => (0, *time),
                    Err(_) => (1, *time),
                    Ok(_) => (2, 0),
                };
                let best = endings.into_iter().flatten().min_by_key(rank);
                return best.map_or(Ok(Attempt::Spent("the race had no runner".into())), |(result, _)| result);
            }
            limit = limit.saturating_mul(LAP_GROWTH);
        }
    })
}

fn run(job: &Job, ladder: Ladder, clock: &Clock) -> Ending {
    let mut job = job.racing(clock);
    let result = match job.budget.check().and_then(|()| climb(ladder, &mut job)) {
        _ if clock.is_too_late() => return None,
        Err(Error::GaveUp { limit: Limit::Memory, detail }) => Ok(Attempt::Spent(detail.into())),
        result @ Ok(Attempt::Declined(_) | Attempt::Spent(_)) => result,
        result => {
            clock.finish_now();
            result
        }
    };
    Some((result, clock.now()))
}
