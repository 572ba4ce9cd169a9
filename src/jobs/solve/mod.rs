//! Finds one tour or shows that there is none: the engine, then the check, then the cross-check.

pub(super) mod attempts;
pub(super) mod decide;
mod prove;
mod puzzle;
mod race;
mod report;

pub use report::Report;

use self::decide::{decide, from_the_corner};
use super::{
    job::Job,
    tuning::{BRIEF_SEARCH, MOST_CELLS_CROSS_CHECKED},
};
use crate::{
    answer::Outcome,
    problem::Problem,
    runtime::{Budget, Engine, Options, Result},
};

/// Finds a tour, or shows that none exists.
///
/// Every tour and every readable reason has passed the checker. A limit gives
/// [`Outcome::Unknown`], never [`Outcome::Impossible`].
///
/// ```
/// use knightsat::{Options, Outcome, Problem, ReasonKind, solve};
///
/// let Outcome::Impossible(reason) = solve(&Problem::board(4, 4).build()?, &Options::default())? else {
///     panic!("4x4 has no tour");
/// };
/// assert_eq!((reason.kind(), reason.cells().len()), (ReasonKind::Cut, 4));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`](crate::Error::Input) if the options do not fit the problem, and
/// [`Error::Internal`](crate::Error::Internal) for a bug.
pub fn solve(problem: &Problem, options: &Options) -> Result<Outcome> {
    solve_report(problem, options).map(|report| report.answer)
}

/// [`solve`], with how the answer came about.
///
/// ```
/// use knightsat::{Engine, Options, Problem, solve_report};
///
/// let report = solve_report(&Problem::board(5, 5).build()?, &Options::default())?;
/// assert_eq!((report.engine, report.is_cross_checked), (Some(Engine::SatStep), true));
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// As for [`solve`].
pub fn solve_report(problem: &Problem, options: &Options) -> Result<Report> {
    solve_within(problem, options, &Budget::new(options))
}

pub(crate) fn solve_within(problem: &Problem, options: &Options, budget: &Budget) -> Result<Report> {
    let mut job = match Job::new(problem, options, budget) {
        Ok(job) => job,
        Err(error) => return Report::of_result(problem, Err(error), budget),
    };
    let mut report = Report::of_result(problem, decide(&mut job), &job.budget)?;
    let is_small = options.engine == Engine::Auto && problem.cell_count() <= MOST_CELLS_CROSS_CHECKED;
    if report.shortfall.is_none() && (options.cross_check || is_small) {
        report.note_cross_check(cross_check(&report, &job), &job)?;
    }
    if report.is_cross_checked {
        report.confirm("backtracking");
    }
    Ok(report)
}

/// Decides again by backtracking, or by SAT if backtracking gave the first answer.
fn cross_check(report: &Report, job: &Job) -> Result<()> {
    let nodes = if job.options.cross_check { u64::MAX } else { BRIEF_SEARCH };
    let second = from_the_corner(&mut job.for_engine(Engine::Auto), |job| match report.engine {
        Some(Engine::Backtrack) => attempts::by_any_encoding(job),
        _ => attempts::by_backtracking(job, nodes),
    })?;
    match (&report.answer, second.or_give_up()?) {
        (Outcome::Impossible(_), Outcome::Found(tour)) => {
            Err(report.contradicted(format_args!("{} found a tour", tour.engine())))
        }
        (Outcome::Found(_), Outcome::Impossible(reason)) => {
            Err(report.contradicted(format_args!("{} finds no tour", reason.engine())))
        }
        _ => Ok(()),
    }
}
