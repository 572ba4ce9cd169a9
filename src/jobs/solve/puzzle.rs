//! The attempts for a puzzle with clues or waypoints.
//!
//! Many clues leave a small CNF and few tours, which suits the step encoding. Few clues leave a large
//! CNF and many tours, which suits local search. Only SAT can show that there is no tour. So a small
//! CNF gets a brief try, and after that the two race. Once local search has given up, SAT takes its place too, with
//! other seeds: the time of one run has a heavy tail, which restarts cut off.

use super::{
    attempts::{Decision, Portfolio, by_backtracking, by_steps},
    race::{in_turns, race},
};
use crate::{
    engines::{
        local::reroute,
        sat::{Effort, cnf::StepEncoding},
    },
    jobs::{job::Job, portfolio::Entry, tuning::*},
    runtime::{Engine, answered},
};

const BY_LOCAL_SEARCH: Portfolio = &[Entry::always(by_rerouting), Entry::when(Job::suits_steps, by_restarts)];
const RESTART: Portfolio = &[Entry::always(|job| by_steps(job, Effort(job.effort(FIRST_PUZZLE_SAT))))];
const BY_FULL_SEARCH: Portfolio = &[
    Entry::when(|job| !job.suits_steps(), |job| by_backtracking(job, BRIEF_SEARCH)),
    Entry::always(|job| by_steps(job, Effort::UNBOUNDED)),
];

/// Whether the problem has clues, and no constraint that local search cannot honour.
pub(super) fn is_plain_puzzle(job: &Job) -> bool {
    job.counts_steps() && reroute::suits(&job.constraints).answer().is_some()
}

/// With many clues SAT is quick. With hardly any, backtracking often walks straight to a tour.
pub(super) fn by_a_brief_try(job: &mut Job) -> Decision {
    let cells = job.problem.cell_count() as u64;
    let few = FEW_STATEMENTS.max(FEW_STATEMENTS_PER_CELL * cells);
    match StepEncoding::statement_count(&job.graph()?, few + 1, &job.budget)? <= few {
        true => by_steps(job, Effort(job.effort(FIRST_PUZZLE_SAT))),
        false => by_backtracking(job, STRAIGHT_NODES_PER_CELL * cells),
    }
}

pub(super) fn by_a_race(job: &mut Job) -> Decision {
    race(job, [BY_LOCAL_SEARCH, BY_FULL_SEARCH])
}

fn by_restarts(job: &mut Job) -> Decision {
    // The other runner has the seed of this turn.
    job.next_turn();
    in_turns(job, RESTART, |job| job.turn <= PUZZLE_RESTARTS)
}

/// It must give up in the end, since there may be no tour.
pub(super) fn by_rerouting(job: &mut Job) -> Decision {
    rerouted(job, MOST_REROUTE_MOVES)
}

/// Waypoints leave the work to the engines for cycles, among which this one takes its turns.
pub(super) fn by_a_turn_of_rerouting(job: &mut Job) -> Decision {
    rerouted(job, job.effort(FIRST_REROUTE))
}

fn rerouted(job: &mut Job, most_moves: u64) -> Decision {
    let (graph, cubed) = (job.graph()?, (job.problem.cell_count() as u64).saturating_pow(3));
    let effort = cubed.saturating_mul(REROUTE_MOVES_PER_CUBED_CELL).min(most_moves);
    let search = || reroute::solve(&graph, job.options.seed, effort, &job.budget);
    job.found(answered!(job.budget.monitor.time("rerouting", search)?), Engine::Reroute)
}
