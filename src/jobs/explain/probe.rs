//! Bounded tries at whether a problem has a tour. A conflict takes one for each of its givens, so none may run on.

use crate::{
    answer::Outcome,
    check,
    constraints::Kind,
    engines::{
        cover::merge::Patience,
        deduce::{Board, Candidates, Search},
        local::reroute,
        sat::Effort,
    },
    jobs::{
        job::Job,
        portfolio::{Entry, first_answer},
        solve::attempts::*,
        tuning::*,
    },
    problem::{Problem, Vertex},
    runtime::{Budget, Engine, Options, Result, answered},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    /// Only the readable reasons that are quick to find.
    Reasons,
    /// Those, and the search among candidates up to its first guess.
    Rules,
    /// Those, and searches with the effort of this turn.
    Search(u32),
}

const REASONS: Portfolio = &[
    Entry::always(by_contradiction),
    Entry::always(by_successive_clues),
    Entry::always(by_reason_in_graph),
    Entry::always(by_reason_in_cover),
    Entry::always(by_reason_in_remainder),
];

const RULES: Portfolio = &[Entry::if_it_fits(Entry::when(Job::suits_candidates, |job| by_candidates(job, 1)))];

const SEARCHES: Portfolio = &[
    Entry::if_it_fits(Entry::when(Job::suits_candidates, |job| by_candidates(job, job.effort(PROBE_GUESSES)))),
    Entry::when(|job| job.constraints.has_any(&[Kind::Steps, Kind::Order]), by_rerouting),
    Entry::when(|job| !job.suits_candidates(), |job| by_backtracking(job, job.effort(PROBE_NODES))),
    Entry::when(|job| !job.counts_steps(), |job| by_merging(job, Patience::Brief)),
    Entry::if_it_fits(Entry::when(
        |job| job.counts_steps() && (job.turn > 1 || !job.suits_candidates()),
        |job| by_steps(job, Effort(job.effort(PROBE_SAT))),
    )),
    Entry::if_it_fits(Entry::when(|job| !job.counts_steps(), |job| by_edges(job, Effort(job.effort(PROBE_SAT))))),
    Entry::if_it_fits(Entry::when(Job::has_side_constraints, |job| by_annealing(job, job.effort(BRIEF_ANNEALING)))),
    Entry::if_it_fits(Entry::when(|job| job.turn > 0 && !job.counts_steps(), by_weights)),
    Entry::if_it_fits(Entry::when(|job| job.turn > 0, |job| by_sweep(job, job.effort(FIRST_SWEEP)))),
];

/// The answer, or `None` if that depth does not decide it.
pub(super) fn probe(problem: &Problem, depth: Depth, options: &Options, budget: &Budget) -> Result<Option<Outcome>> {
    budget.check()?;
    let mut job = Job::new(problem, options, budget)?;
    let deeper = match depth {
        Depth::Reasons => &[],
        Depth::Rules => RULES,
        Depth::Search(turn) => {
            (0..turn).for_each(|_| job.next_turn());
            SEARCHES
        }
    };
    // The reasons speak of moves, and so do not fit a round trip that is too short to have them.
    let reasons = if problem.cell_count() > 2 { REASONS } else { &[] };
    Ok(first_answer(reasons.iter().chain(deeper), &mut job)?.answer())
}

fn by_candidates(job: &mut Job, guesses: u64) -> Decision {
    let (graph, circuit) = (job.graph()?, job.circuit()?);
    let (board, budget) = (Board::new(&graph, &[]), &job.budget);
    let obeys = |cells: &[Vertex]| check::tour(&job.problem, &graph.sites(cells.iter().copied())).is_ok();
    let mut search = Search::new(Some(&circuit), guesses as usize, obeys, budget);
    let found = answered!(search.tour(Candidates::of_pins(&board, &graph, budget)?)?);
    job.decided(found.map(|cells| graph.sites(cells)), Engine::Backtrack, "No numbering of the cells is a tour.")
}

fn by_rerouting(job: &mut Job) -> Decision {
    let effort = job.effort(PROBE_MOVES_PER_CELL) * job.problem.cell_count() as u64;
    let order = answered!(reroute::solve(&job.graph()?, job.options.seed, effort, &job.budget)?);
    job.found(order, Engine::Reroute)
}
