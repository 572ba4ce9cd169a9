//! The givens that a puzzle with one solution can do without, each by itself.

use crate::{
    answer::Given,
    jobs::{
        job::Job,
        rival::{another_tour, has_step_elsewhere},
    },
    problem::{Condition, Site},
    runtime::{Result, host::on_threads},
};

/// The moves of a game are the player's and not the setter's, so they stay. So do the ends of a puzzle whose
/// waypoints run from the one to the other.
pub(super) fn givens(job: &Job, solution: &[Site]) -> Result<Vec<Given>> {
    let (problem, all, options) = (&job.problem, job.problem.conditions(), job.options.clone().threads(1));
    on_threads(job.options.threads, |threads| {
        let budget = job.budget.share(threads.count());
        let if_spare = |condition: &Condition| {
            let others = problem.under(all.iter().filter(|&other| !std::ptr::eq(other, condition)));
            let without = || Job::new(&others, &options, &budget);
            let is_needed = match condition {
                Condition::Played(_) => true,
                Condition::Start(_) | Condition::End(_) if problem.runs_between_its_waypoints() => true,
                Condition::Clue(pin) => has_step_elsewhere(&mut without()?, solution, pin.step)?,
                _ => another_tour(&mut without()?, solution)?.is_some(),
            };
            Ok(Vec::from_iter((!is_needed).then(|| Given::new(problem, condition.clone()))))
        };
        threads.map_reduce(&all, if_spare, |some, more| Ok([some, more].concat()))
    })
}
