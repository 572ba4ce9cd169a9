//! The attempts that branch on moves: in one run, or along the longest path with restarts.
//!
//! On a sparse graph with few cycles, SAT spends its time on covers that are no tour, and the sweep may find the
//! graph too wide. Branching never makes a short cycle. But it cannot undo an early mistake, so it restarts by the
//! schedule of Luby, Sinclair and Zuckerman.

use super::attempts::{Decision, lifted};
use crate::{
    constraints::Cover,
    engines::search::Brancher,
    jobs::{
        job::Job,
        source::Source,
        tuning::{MOST_BRANCHING_DEGREE, NODES_PER_RESTART},
    },
    problem::Adjacency,
    runtime::{Attempt, Engine, Work, answered},
};

const EXHAUSTED: &str = "Every way to take or leave the moves ends in a contradiction.";

/// The `branch` engine by itself.
pub(super) fn by_branching(job: &mut Job) -> Decision {
    let mut source = answered!(Source::branching(job, &[])?);
    let found = answered!(job.budget.monitor.time("branching", || source.next_tour(u64::MAX, &job.budget))?);
    job.decided(found, Engine::Branch, EXHAUSTED)
}

/// Its effort is in nominal nanoseconds.
pub(super) fn by_restarts(job: &mut Job, effort: u64) -> Decision {
    let (graph, reductions) = (job.graph()?, answered!(job.reductions(Engine::Branch, Brancher::TAKES)?));
    let Some(reduction) = reductions.iter().find(|reduction| is_sparse(&reduction.circuit.moves)) else {
        return Ok(Attempt::Declined("the graph is too dense for branching".into()));
    };
    let (circuit, budget) = (&reduction.circuit, &job.budget);
    let fresh = Brancher::new(circuit, Vec::new(), Cover::empty(0), budget)?;
    // A run must at least be able to reach a cycle.
    let (nodes, mut left) = (NODES_PER_RESTART.max(circuit.len() as u64), Work::Drop.within(effort));
    for (run, length) in (0..).zip(luby()) {
        let mut brancher = fresh.clone().extending(job.options.seed.wrapping_add(run << 8));
        for _ in 0..length {
            let before = brancher.drops();
            let branch = || brancher.next_cycle(nodes, budget).map(|attempt| attempt.map(|cycle| cycle.cloned()));
            let cycle = budget.monitor.time("branching", branch)?;
            let work = brancher.drops() - before;
            budget.note(Work::Drop, work);
            if let Some(cycle) = cycle.answer() {
                let tour = cycle.map(|cycle| lifted(reduction, &graph, &cycle)).transpose()?;
                return job.decided(tour, Engine::Branch, EXHAUSTED);
            }
            left = answered!(Attempt::or_spent(left.checked_sub(work), "branching has spent its effort"));
            budget.check()?;
        }
    }
    Ok(Attempt::Spent("branching has spent its effort".into()))
}

/// The hub does not count, and in a directed graph it is two vertices.
fn is_sparse(moves: &Adjacency) -> bool {
    moves.vertices().filter(|&vertex| moves.degree(vertex) > MOST_BRANCHING_DEGREE).count() <= 2
}

/// 1, 1, 2, 1, 1, 2, 4, …, by Knuth's reluctant doubling.
fn luby() -> impl Iterator<Item = u64> {
    let next = |&(u, v): &(u64, u64)| Some(if u & u.wrapping_neg() == v { (u + 1, 1) } else { (u, 2 * v) });
    std::iter::successors(Some((1, 1)), next).map(|(_, v)| v)
}
