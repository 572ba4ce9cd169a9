//! Runs two portfolios side by side, so that no problem waits for the wrong engine.
//!
//! The answer that took less work counts, whichever came first in time. So the output depends neither
//! on the machine nor on the threads. With one thread the two take turns: each runs from its start up to
//! a limit on its work, and the limit grows until one of them answers within it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::attempts::Portfolio;
use crate::{
    answer::Outcome,
    jobs::{
        job::{Job, WeightsSearch},
        portfolio::first_answer,
        tuning::{FIRST_LAP, HEAD_START, LAP_GROWTH},
    },
    runtime::{
        Attempt, Clock, Error, Limit, Result,
        host::{Threads, on_threads},
    },
};

/// How a runner ended, and its clock at that moment. `None` if its clock ran too late.
type Ending = Option<(Result<Attempt<Outcome>>, u64)>;

/// The answer of either portfolio. Each has half the memory, and gives up if that is too little.
pub(super) fn race(job: &mut Job, portfolios: [Portfolio; 2]) -> Result<Attempt<Outcome>> {
    let weights_have_failed = AtomicBool::new(false);
    let result = in_laps(job, portfolios, &weights_have_failed);
    // The job learns this only now. A runner that skipped the search in a later lap would save work on
    // its clock, and could win on one thread where it loses on two.
    if weights_have_failed.into_inner() {
        job.weights = WeightsSearch::Failed;
    }
    result
}

/// Runs the portfolio again and again, each time with more effort and a new seed.
pub(super) fn in_turns(job: &mut Job, portfolio: Portfolio, goes_on: fn(&Job) -> bool) -> Result<Attempt<Outcome>> {
    while goes_on(job) {
        match first_answer(portfolio, job) {
            Ok(Attempt::Declined(_) | Attempt::Spent(_)) => job.next_turn(),
            ending => return ending,
        }
    }
    Ok(Attempt::Spent("every turn is spent".into()))
}

/// With two threads there is a single lap, which has no limit.
fn in_laps(job: &Job, portfolios: [Portfolio; 2], weights_have_failed: &AtomicBool) -> Result<Attempt<Outcome>> {
    on_threads(if job.options.threads == 1 { 1 } else { 2 }, |threads| {
        let mut limit = if matches!(threads, Threads::Pool) { u64::MAX } else { FIRST_LAP };
        let mut endings: [Ending; 2] = [None, None];
        loop {
            let first = Clock::until(limit);
            let second = first.rival(HEAD_START);
            let [early, late] = endings;
            endings = threads
                .join(
                    || early.or_else(|| run(job, portfolios[0], &first, weights_have_failed)),
                    || late.or_else(|| run(job, portfolios[1], &second, weights_have_failed)),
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

fn run(job: &Job, portfolio: Portfolio, clock: &Clock, weights_have_failed: &AtomicBool) -> Ending {
    let mut job = job.racing(clock);
    let result = job.budget.check().and_then(|()| first_answer(portfolio, &mut job));
    weights_have_failed.fetch_or(job.weights == WeightsSearch::Failed, Relaxed);
    let result = match result {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        jobs::{portfolio::Entry, solve::attempts::by_weights},
        problem::Problem,
        runtime::{Budget, Options},
    };

    #[test]
    fn weights_that_fail_in_a_race_are_not_sought_again() {
        const WEIGHING: Portfolio = &[Entry::always(by_weights)];
        let has_tours = Problem::board(5, 5).build().unwrap();
        for threads in [1, 2] {
            let mut job = Job::new(&has_tours, &Options::default().threads(threads), &Budget::unlimited()).unwrap();
            assert!(race(&mut job, [&[], WEIGHING]).unwrap().answer().is_none());
            assert!(matches!(by_weights(&mut job), Ok(Attempt::Declined(_))));
        }
    }
}
