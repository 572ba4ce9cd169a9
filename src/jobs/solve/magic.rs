//! The attempts for magic sums.
//!
//! With many clues a complete search is quick, and only that can show that there is no tour. With few it is a
//! matter of luck, and of how the board is turned. So it races two heuristics, which take turns.

use super::{
    attempts::{Decision, Portfolio, by_backtracking, by_steps},
    race::{in_turns, race},
};
use crate::{
    constraints::Kind,
    engines::search::{beam, symmetric},
    jobs::{job::Job, portfolio::Entry, tuning::*},
    problem::Problem,
    runtime::{Attempt, Engine, answered},
};

/// Backtracking is stronger on the sums, and the step encoding on the clues.
const BY_FULL_SEARCH: Portfolio = &[
    Entry::always(|job| by_backtracking(job, BRIEF_SEARCH)),
    Entry::if_it_fits(Entry::when(Job::suits_steps, |job| by_steps(job, BRIEF_SAT))),
    Entry::always(|job| by_backtracking(job, u64::MAX)),
];

/// Both heuristics need to know the sum of a line, which depends on how many cells are visited.
const BY_HEURISTICS: Portfolio = &[Entry::when(|job| !job.has(Kind::Skips), |job| in_turns(job, TURN, goes_on))];

const TURN: Portfolio = &[Entry::always(by_a_beam), Entry::always(by_symmetric_tours)];

pub(super) fn by_a_race(job: &mut Job) -> Decision {
    race(job, [BY_FULL_SEARCH, BY_HEURISTICS])
}

/// The `beam` engine by itself, ever wider.
pub(super) fn by_beams(job: &mut Job) -> Decision {
    if !job.has(Kind::StepSums) || job.has(Kind::Skips) {
        return Ok(Attempt::Declined("the beam engine is for magic sums on a tour of every cell".into()));
    }
    in_turns(job, &TURN[..1], goes_on)
}

/// A beam meets a pin far more easily at its beginning than at its end. So it goes backwards if the pins lie late, and
/// both ways in turn if they lie alike.
fn by_a_beam(job: &mut Job) -> Decision {
    let first_pin = |problem: &Problem| problem.pins().first().map_or(0, |pin| pin.step);
    let is_better = |other: &Problem| first_pin(other) < first_pin(&job.problem) + job.turn as usize % 2;
    let backwards = job.problem.backwards().filter(is_better);
    let graph = match &backwards {
        Some(backwards) => job.for_problem(backwards)?.graph()?,
        None => job.graph()?,
    };
    let search = || beam::solve(&graph, job.options.seed, time_of_the_turn(job), &job.budget);
    let mut order = answered!(job.budget.monitor.time("beam search", search)?);
    if backwards.is_some() {
        order.reverse();
    }
    job.found(order, Engine::Beam)
}

fn by_symmetric_tours(job: &mut Job) -> Decision {
    let graph = job.graph()?;
    let search = || symmetric::solve(&graph, job.options.seed, time_of_the_turn(job), &job.budget);
    job.found(answered!(job.budget.monitor.time("branching", search)?), Engine::Branch)
}

fn goes_on(job: &Job) -> bool {
    job.turn < MAGIC_TURNS
}

fn time_of_the_turn(job: &Job) -> u64 {
    job.effort(FIRST_MAGIC_TURN)
}
