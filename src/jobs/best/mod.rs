//! Seeks the best tour: an opening, and then turns of growing effort until the value meets the bound.
//!
//! `longest` and `cheapest` have the portfolios for the two sorts of goal, and an `optimiser` holds what their entries share.
//! Evidence that the checker can follow comes first, since a later bound must be tighter to replace it.

mod by_lp;
mod by_parts;
mod cheapest;
mod longest;
mod optimiser;

use std::path::Path;

use optimiser::{Optimiser, Portfolio};

use super::{job::Job, portfolio::Entry};
use crate::{
    answer::Best,
    engines::{
        optimise::{Incumbent, sweep},
        proof::folder::check_proof_folder,
    },
    problem::{Goal, Objective, Problem},
    runtime::{Attempt, Budget, Engine, Error, Limit, Options, Result, refuse},
};

const LP_ALONE: Portfolio = &[Entry::always(|optimiser| optimiser.by_branch_and_cut(u64::MAX))];
const PARTS_ALONE: Portfolio = &[Entry::always(|optimiser| optimiser.by_parts(Engine::Parts))];
const SWEEP_ALONE: Portfolio = &[Entry::always(Optimiser::by_sweeping)];

/// Finds the tour with the least or the most of a sum, such as the longest path or the fewest turns.
///
/// It runs until the best tour meets a proven bound, which on a large problem may be never. At a limit,
/// or when its [`Monitor`](crate::Monitor) cancels it, it returns the best so far as [`Best::Found`].
/// Of the options it heeds the limits, the seed, and the engines `Auto`, `Lp`, `Parts`, `Sweep` and `Backtrack`.
///
/// ```
/// use knightsat::{Best, Goal, Options, Problem, best, evidence::BoundKind};
///
/// let Best::Optimal(record) = best(&Problem::board(4, 4).build()?, Goal::Longest, &Options::default())? else {
///     panic!("there is no limit");
/// };
/// assert_eq!((record.value(), record.bound_kind()), (15, BoundKind::Cut));
///
/// let closed = Problem::board(6, 6).closed(true).build()?;
/// let fewest = best(&closed, Goal::Minimise("acute(*)".into()), &Options::default())?;
/// assert_eq!(fewest.record().map(|record| record.value()), Some(4));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] if the goal has no meaning for the problem or another engine is named, and
/// [`Error::Internal`] for a bug.
pub fn best(problem: &Problem, goal: Goal, options: &Options) -> Result<Best> {
    best_within(problem, &goal, options, None, &Budget::new(options)).map(|(best, _)| best)
}

/// [`best`], and a checked proof of its bound in a folder, which [`verify_file`](crate::evidence::verify_file) and VeriPB
/// read. If no tour exists, the proof is that of [`Reason::prove`](crate::Reason::prove).
///
/// The proof comes from branch and cut. If another engine has a better bound, branch and cut goes on within the time limit,
/// or without one for a minute. With the answer comes its shortfall: why the proof shows less than the bound, or is not there,
/// or why a named engine could do no more.
///
/// # Errors
///
/// As for [`best`], and [`Error::Input`] if the folder holds other files of the same names.
pub fn best_with_proof(
    problem: &Problem,
    goal: Goal,
    options: &Options,
    folder: impl AsRef<Path>,
) -> Result<(Best, Option<Error>)> {
    check_proof_folder(folder.as_ref(), None)?;
    best_within(problem, &goal, options, Some(folder.as_ref()), &Budget::new(options))
}

/// The answer and its shortfall, as from [`best_with_proof`].
pub(crate) fn best_within(
    problem: &Problem,
    goal: &Goal,
    options: &Options,
    proof: Option<&Path>,
    budget: &Budget,
) -> Result<(Best, Option<Error>)> {
    let objective = goal.on(problem)?;
    let portfolios = portfolios(options.engine, &objective)?;
    let mut optimiser = match Job::new(&objective.problem, options, budget) {
        Ok(job) => Optimiser::new(job.for_engine(Engine::Auto), Incumbent::new(objective, budget)?),
        Err(Error::GaveUp { limit, .. }) => return Ok((Best::Unknown(limit), None)),
        Err(error) => return Err(error),
    };
    optimiser.branching.keeps_proof = proof.is_some();
    let (limit, why_stuck) = match budget.check().and_then(|()| optimiser.pursue(portfolios)) {
        Ok(Attempt::Declined(cause)) => (Limit::Stuck, Some(Error::gave_up(Limit::Stuck, cause))),
        Ok(_) => (Limit::Stuck, None),
        Err(Error::GaveUp { limit, .. }) => (limit, None),
        Err(error) => return Err(error),
    };
    let proven = proof.filter(|_| optimiser.incumbent.value().is_some()).map(|folder| optimiser.prove(folder));
    budget.monitor.set_incumbent(None, None);
    let mut best = optimiser.incumbent.into_best(limit);
    let shortfall = match (&mut best, proven, proof) {
        (Best::Optimal(record) | Best::Found(record, _), Some(Ok((bound, shortfall))), _) => {
            record.proven = Some(bound);
            Ok(shortfall)
        }
        (_, Some(Err(error)), _) => Err(error.after("no proof was written")),
        (Best::Impossible(reason), _, Some(folder)) => {
            reason.prove(&optimiser.job.problem, &options.clone().engine(Engine::Auto), folder).map(|()| None)
        }
        _ => Ok(None),
    };
    let why_stuck = why_stuck.filter(|_| best.limit().is_some());
    match shortfall {
        Err(error @ (Error::GaveUp { .. } | Error::Io { .. })) => Ok((best, Some(error))),
        shortfall => Ok((best, shortfall?.or(why_stuck))),
    }
}

/// The opening, and what each turn runs.
fn portfolios(engine: Engine, objective: &Objective) -> Result<[Portfolio; 2]> {
    let is_length = objective.is_length();
    Ok(match engine {
        Engine::Auto if is_length => [longest::OPENING, longest::TURN],
        Engine::Auto => [cheapest::OPENING, cheapest::TURN],
        Engine::Parts => [&[], PARTS_ALONE],
        Engine::Lp => [&[], LP_ALONE],
        Engine::Sweep if sweep::knows(objective) => [longest::FIRST_PATH, SWEEP_ALONE],
        Engine::Sweep => {
            refuse!("the sweep engine seeks only the longest path, or the fewest turns or crossings: use auto or lp")
        }
        Engine::Backtrack if is_length => [&[], longest::BACKTRACKING_ALONE],
        Engine::Backtrack => [&[], cheapest::BACKTRACKING_ALONE],
        other => refuse!("the {other} engine cannot seek the best tour: use auto, lp, parts, sweep or backtrack"),
    })
}
