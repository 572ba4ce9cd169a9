//! Answers each of a great many problems, most of them tiny.
//!
//! The default portfolios seek a reason, then build a CNF or plan a sweep. That is far more work than a
//! tiny problem needs, so here a short search comes first. What it leaves goes to those portfolios.

use super::{
    Count,
    count::{count_knowing, counter::Counter},
    job::Job,
    portfolio::first_answer,
    solve::{
        attempts::by_backtracking,
        decide::{REASONS, asks_for_sat},
        solve_within,
    },
    tuning::{MOST_QUICK_CELLS, QUICK_COUNT, QUICK_SEARCH},
};
use crate::{
    answer::{CrossCheck, Outcome},
    problem::Problem,
    runtime::{Attempt, Budget, Engine, Options, Result},
};

/// The job, unless it is large or its options say how to go about it.
fn quick_job(problem: &Problem, options: &Options, budget: &Budget) -> Option<Job> {
    let is_left_to_us = options.engine == Engine::Auto
        && !options.cross_check
        && !options.up_to_symmetry
        && options.shard.is_none()
        && options.split.is_none();
    let job =
        (is_left_to_us && problem.cell_count() <= MOST_QUICK_CELLS).then(|| Job::new(problem, options, budget).ok());
    job.flatten().filter(|job| !asks_for_sat(job))
}

pub(crate) fn solve(problem: &Problem, options: &Options, budget: &Budget) -> Result<Outcome> {
    let attempt = quick_job(problem, options, budget).and_then(|mut job| search_then_explain(&mut job).transpose());
    let Some(result) = attempt else { return solve_within(problem, options, budget) };
    let mut outcome = Outcome::of(result)?;
    // The search and the reason are independent, and both say that there is no tour.
    if let Outcome::Impossible(reason) = &mut outcome
        && reason.engine == Engine::Reason
    {
        reason.cross_check = CrossCheck::Agreed;
    }
    Ok(outcome)
}

fn search_then_explain(job: &mut Job) -> Result<Option<Outcome>> {
    Ok(match by_backtracking(job, QUICK_SEARCH)?.answer() {
        Some(exhausted @ Outcome::Impossible(_)) => Some(first_answer(REASONS, job)?.answer().unwrap_or(exhausted)),
        other => other,
    })
}

pub(crate) fn count(problem: &Problem, options: &Options, budget: &Budget) -> Result<Count> {
    if let Some(mut counter) = quick_job(problem, options, budget).map(Counter::new)
        && let Attempt::Answered(tally) = counter.by_search(QUICK_COUNT)?
    {
        return tally.answer(&mut counter);
    }
    count_knowing(None, problem, options, budget)
}
