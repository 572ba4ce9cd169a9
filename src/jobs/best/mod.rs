//! Seeks the best tour: an opening, and then turns of growing effort until the value meets the bound.
//!
//! `longest` and `cheapest` have the portfolios for the two sorts of goal, and an `optimiser` holds what their entries share.
//! Evidence that the checker can follow comes first, since a later bound must be tighter to replace it.

mod cheapest;
mod longest;
mod optimiser;

use optimiser::{Optimiser, Portfolio};

use super::{job::Job, portfolio::Entry, solve::decide::decide};
use crate::{
    answer::{Best, Outcome},
    problem::{Goal, Problem},
    runtime::{Budget, Engine, Error, Limit, Options, Result, refuse},
};

const SWEEP_ALONE: Portfolio = &[Entry::always(Optimiser::by_sweeping)];

/// Finds the longest path or cycle, or the full tour with the fewest turns or crossings.
///
/// It runs until the best tour meets a proven bound, which on a large problem may be never. At a limit,
/// or when its [`Monitor`](crate::Monitor) cancels it, it returns the best so far as [`Best::Found`].
/// Of the options it heeds the limits, the seed, and the engines `Auto`, `Sweep` and `Backtrack`.
///
/// ```
/// use knightsat::{Best, Goal, Options, Problem, best, evidence::BoundKind};
///
/// let Best::Optimal(record) = best(&Problem::board(4, 4).build()?, Goal::Longest, &Options::default())? else {
///     panic!("there is no limit");
/// };
/// assert_eq!((record.value(), record.bound_kind()), (15, BoundKind::Cut));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] if the goal has no meaning for the problem or another engine is named, and
/// [`Error::Internal`] for a bug.
pub fn best(problem: &Problem, goal: Goal, options: &Options) -> Result<Best> {
    goal.refuse_unfit(problem)?;
    let (opening, turn): (Portfolio, Portfolio) = match (options.engine, goal) {
        (Engine::Auto, Goal::Longest) => (longest::OPENING, longest::TURN),
        (Engine::Auto, Goal::Turns | Goal::Crossings) => (cheapest::OPENING, cheapest::TURN),
        (Engine::Sweep, _) => (longest::FIRST_PATH, SWEEP_ALONE),
        (Engine::Backtrack, Goal::Longest) => (&[], longest::BACKTRACKING_ALONE),
        (Engine::Backtrack, Goal::Turns | Goal::Crossings) => (&[], cheapest::BACKTRACKING_ALONE),
        (other, _) => refuse!("the {other} engine cannot seek the best tour: use auto, sweep or backtrack"),
    };
    let budget = Budget::new(options);
    let mut optimiser = match Job::new(&goal.scope(problem), options, &budget) {
        Ok(job) => Optimiser::new(job.for_engine(Engine::Auto), goal),
        Err(Error::GaveUp { limit, .. }) => return Ok(Best::Unknown(limit)),
        Err(error) => return Err(error),
    };
    let ending = budget.check().and_then(|()| match goal {
        Goal::Longest => optimiser.pursue(opening, turn),
        Goal::Turns | Goal::Crossings => match decide(&mut optimiser.job)? {
            Outcome::Found(tour) => {
                optimiser.incumbent.offer(tour.sites, tour.engine)?;
                optimiser.offer_a_lone_tour()?;
                optimiser.pursue(opening, turn)
            }
            Outcome::Impossible(reason) => Ok(Some(Best::Impossible(reason))),
            Outcome::Unknown(stop) => Err(stop.into()),
        },
    });
    budget.monitor.set_incumbent(None, None);
    match ending {
        Ok(answer) => Ok(answer.unwrap_or_else(|| optimiser.incumbent.into_best(Limit::Stuck))),
        Err(Error::GaveUp { limit, .. }) => Ok(optimiser.incumbent.into_best(limit)),
        Err(error) => Err(error),
    }
}
