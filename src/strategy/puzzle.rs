//! The attempts for a puzzle with clues.
//!
//! Many clues leave a small CNF and few tours, which suits the step encoding. Few clues leave a large
//! CNF and many tours, which suits local search. Only SAT can show that there is no tour. So the two
//! take turns with growing efforts, and the size of the CNF sets their shares.

use super::{
    attempts::{by_backtracking, by_steps},
    job::Job,
};
use crate::{
    cnf::StepEncoding,
    problem::{Attempt, Engine, Outcome, Result, answered},
    sat::Effort,
    search::reroute,
};

type Decision = Result<Attempt<Outcome>>;

/// A CNF is small with up to this many statements "this cell has this step", in all or for each cell.
const FEW_STATEMENTS: u64 = 5000;
const FEW_STATEMENTS_A_CELL: u64 = 10;
/// What SAT may spend in the first turn, at least and for each cell.
const FIRST_SAT: u64 = 500_000;
const FIRST_SAT_A_CELL: u64 = 1000;
/// The moves that local search may look at in the first turn, for each statement up to a limit.
const FIRST_MOVES_A_STATEMENT: u64 = 2000;
const MANY_STATEMENTS: u64 = 30_000;
/// Both start afresh in each turn, so a steep growth wastes least.
const GROWTH: u64 = 4;
/// With hardly any clues, backtracking often walks straight to a tour.
const STRAIGHT_NODES_A_CELL: u64 = 20;
/// Local search on its own gives up at once on a small board, and within a minute on a large one.
const MOVES_ALONE_A_CUBED_CELL: u64 = 20;
const MOST_MOVES_ALONE: u64 = 1_000_000_000;

/// Whether the problem has clues, and no rule that local search cannot honour.
pub(super) fn is_plain_puzzle(job: &Job) -> bool {
    job.counts_steps() && job.problem.rule_beyond(reroute::honours).is_none()
}

/// Local search that looks at up to `effort` moves. Each turn starts from other walks.
pub(super) fn by_rerouting(job: &mut Job, turn: u32, effort: u64) -> Decision {
    let (graph, seed) = (job.graph()?, job.options.seed.wrapping_add(u64::from(turn) << 32));
    let search = || reroute::solve(&graph, seed, effort, &job.budget);
    job.found(answered!(job.budget.monitor.time("rerouting", search)?), Engine::Reroute)
}

/// Local search as the named engine. It must give up in the end, since there may be no tour.
pub(super) fn by_rerouting_alone(job: &mut Job) -> Decision {
    let cubed = (job.problem.cell_count() as u64).saturating_pow(3);
    by_rerouting(job, 0, cubed.saturating_mul(MOVES_ALONE_A_CUBED_CELL).min(MOST_MOVES_ALONE))
}

/// One turn, counted from 0: SAT and then local search. A large CNF sits out the first turn.
pub(super) fn by_turn(job: &mut Job, turn: u32) -> Decision {
    let (cells, statements) = (job.problem.cell_count() as u64, statements(job)?);
    let complete = if turn > 0 || statements <= most_of_a_small_cnf(job) {
        by_steps(job, Effort(grown(FIRST_SAT.max(FIRST_SAT_A_CELL * cells), turn)))?
    } else {
        by_backtracking(job, STRAIGHT_NODES_A_CELL * cells)?
    };
    match complete {
        Attempt::Answered(_) => Ok(complete),
        _ => by_rerouting(job, turn, grown(FIRST_MOVES_A_STATEMENT * statements, turn)),
    }
}

/// Turn after turn from the second on, until one answers.
pub(super) fn by_later_turns(job: &mut Job) -> Decision {
    let mut turn = 1;
    loop {
        match by_turn(job, turn)? {
            Attempt::Spent(_) => turn += 1,
            ending => return Ok(ending),
        }
    }
}

fn grown(effort: u64, turn: u32) -> u64 {
    effort.saturating_mul(GROWTH.saturating_pow(turn))
}

fn most_of_a_small_cnf(job: &Job) -> u64 {
    FEW_STATEMENTS.max(FEW_STATEMENTS_A_CELL * job.problem.cell_count() as u64)
}

/// The size of the step encoding, as far as it matters to the efforts.
fn statements(job: &mut Job) -> Result<u64> {
    StepEncoding::statement_count(&job.graph()?, MANY_STATEMENTS.max(most_of_a_small_cnf(job) + 1), &job.budget)
}
