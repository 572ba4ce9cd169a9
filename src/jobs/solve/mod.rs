//! Finds one tour or shows that there is none: the engine, then the check, then the cross-check.

pub(super) mod attempts;
mod branching;
mod by_lp;
mod by_parts;
mod confirm;
pub(super) mod decide;
mod magic;
mod prove;
mod puzzle;
mod race;

use self::{confirm::cross_check, decide::decide};
use super::{explain::with_conflict, job::Job, tuning::MOST_CELLS_CROSS_CHECKED};
use crate::{
    answer::Outcome,
    problem::Problem,
    runtime::{Budget, Engine, Options, Result},
};

/// Finds a tour, or shows that none exists.
///
/// Every tour and every readable reason has passed the checker. A limit gives
/// [`Outcome::Unknown`], never [`Outcome::Impossible`]. A [`Monitor`](crate::Monitor) has the sizes and times.
///
/// ```
/// use knightsat::{Engine, Options, Outcome, Problem, solve, evidence::ReasonKind};
///
/// let Outcome::Impossible(reason) = solve(&Problem::board(4, 4).build()?, &Options::default())? else {
///     panic!("4x4 has no tour");
/// };
/// assert_eq!((reason.kind(), reason.cells().len()), (ReasonKind::Cut, 4));
///
/// let outcome = solve(&Problem::board(5, 5).build()?, &Options::default())?;
/// assert_eq!((outcome.engine(), outcome.cross_check().has_agreed()), (Some(Engine::SatStep), true));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`](crate::Error::Input) if the options do not fit the problem, and
/// [`Error::Internal`](crate::Error::Internal) for a bug.
pub fn solve(problem: &Problem, options: &Options) -> Result<Outcome> {
    let budget = Budget::new(options);
    with_conflict(solve_within(problem, options, &budget)?, problem, options, &budget)
}

pub(crate) fn solve_within(problem: &Problem, options: &Options, budget: &Budget) -> Result<Outcome> {
    Outcome::of(Job::new(problem, options, budget).and_then(|mut job| {
        let mut outcome = decide(&mut job)?;
        let is_small = options.engine == Engine::Auto && problem.cell_count() <= MOST_CELLS_CROSS_CHECKED;
        if options.cross_check || is_small {
            cross_check(&mut outcome, &job)?;
        }
        Ok(outcome)
    }))
}
