//! The portfolios that find one tour or show that there is none.

use super::{
    attempts::*,
    branching::{by_branching, by_restarts},
    by_lp::by_branch_and_cut,
    by_parts::{Portfolios, by_parts},
    magic, puzzle,
    race::{in_turns, race},
};
use crate::{
    answer::Outcome,
    constraints::Kind,
    engines::{cover::merge::Patience, sat::Effort},
    jobs::{
        job::Job,
        portfolio::{Entry, first_answer},
        tuning::*,
    },
    runtime::{Attempt, Engine, Error, Limit, Result, answered},
};

/// The default strategy, from the cheapest attempt to those that always answer.
const AUTO: Portfolio = &[
    Entry::when(is_too_short_to_close, |job| by_backtracking(job, u64::MAX)),
    // These need no move graph.
    Entry::always(by_contradiction),
    Entry::always(by_successive_clues),
    Entry::when(|job| !asks_for_sat(job) && job.problem.geometry().is_dense(), by_greedy),
    Entry::when(|job| !asks_for_sat(job) && job.problem.cell_count() > MOST_STEP_CELLS, by_tiles),
    Entry::when(|job| job.problem.cell_count() >= HUGE, by_square_colours),
    // A readable reason beats any engine's word.
    Entry::always(by_reason_in_graph),
    Entry::always(by_reason_in_cover),
    Entry::always(by_reason_in_remainder),
    Entry::when(asks_for_sat, by_any_encoding),
    Entry::when(|job| job.has(Kind::Skips), by_a_short_way),
    Entry::when(|job| job.has(Kind::Skips), by_trimming),
    Entry::if_it_fits(Entry::when(puzzle::is_plain_puzzle, puzzle::by_a_brief_try)),
    Entry::when(puzzle::is_plain_puzzle, puzzle::by_a_race),
    Entry::when(|job| job.has(Kind::StepSums), magic::by_a_race),
    // Only backtracking and the step encoding can count steps. The second is stronger on clues, if it fits.
    Entry::when(|job| job.counts_steps() && !job.suits_steps(), |job| by_backtracking(job, BRIEF_SEARCH)),
    Entry::if_it_fits(Entry::when(Job::counts_steps, |job| by_steps(job, Effort::UNBOUNDED))),
    Entry::when(Job::counts_steps, |job| by_backtracking(job, LONG_SEARCH)),
    // The rest need only know which moves are used.
    Entry::if_it_fits(Entry::when(is_a_classic, |job| by_steps(job, BRIEF_SAT))),
    Entry::always(|job| by_merging(job, Patience::Brief)),
    Entry::if_it_fits(Entry::when(Job::has_side_constraints, |job| by_annealing(job, BRIEF_ANNEALING))),
    Entry::if_it_fits(Entry::always(|job| by_parts(job, &FOR_PARTS))),
    Entry::when(|job| !job.counts_steps(), |job| race(job, [WITH_SAT, BESIDE_SAT])),
    // In the race it had only half the memory.
    Entry::when(|job| !job.counts_steps(), |job| by_edges(job, Effort::UNBOUNDED)),
];

/// How long SAT takes to find a tour is much a matter of luck, so it gets a few short turns first.
const WITH_SAT: Portfolio = &[
    Entry::always(|job| by_merging(job, Patience::Full)),
    Entry::always(|job| in_turns(job, SAT_TURN, |job| job.effort(FIRST_SAT) <= BRIEF_SAT.0)),
    // The merged cover is SAT's first guess.
    Entry::always(|job| by_merging(job, Patience::Brief)),
    Entry::always(|job| by_edges(job, Effort::UNBOUNDED)),
];

const SAT_TURN: Portfolio = &[
    Entry::when(|job| job.turn > 0, |job| by_merging(job, Patience::Brief)),
    Entry::always(|job| by_edges(job, Effort(job.effort(FIRST_SAT)))),
];

/// These help where SAT takes exponential time: where the reason is a count, on narrow graphs, and on sparse ones.
const BESIDE_SAT: Portfolio = &[
    Entry::always(|job| in_turns(job, SWEEP_TURN, |job| job.turn == 0 || job.effort(FIRST_SWEEP) <= MOST_SWEEP)),
    Entry::always(|job| by_restarts(job, u64::MAX)),
    // With nothing else left to try, a second solver has its own luck.
    Entry::when(|job| !job.has_side_constraints(), |job| by_edges(job, Effort::UNBOUNDED)),
];

const SWEEP_TURN: Portfolio = &[
    Entry::when(|job| job.has(Kind::Order), puzzle::by_a_turn_of_rerouting),
    Entry::if_it_fits(Entry::when(|job| job.turn == 0, |job| by_one_trees(job, FIRST_ONE_TREES))),
    Entry::if_it_fits(Entry::when(|job| job.turn == 2, |job| by_one_trees(job, LONG_ONE_TREES))),
    Entry::if_it_fits(Entry::when(is_the_turn_of_weights, by_weights)),
    Entry::always(|job| match by_sweep(job, job.effort(FIRST_SWEEP))? {
        Attempt::Declined(_) => by_restarts(job, job.effort(FIRST_RESTARTS)),
        swept => Ok(swept),
    }),
    Entry::if_it_fits(Entry::when(Job::has_side_constraints, |job| by_branch_and_cut(job, job.effort(FIRST_CASES)))),
    Entry::when(Job::has_side_constraints, |job| {
        by_annealing(job, FIRST_ANNEALING.saturating_mul(TURN_GROWTH.pow(job.turn)))
    }),
];

/// The same for the parts of a problem. While several are open, each runs both sides of the race in turns.
const FOR_PARTS: Portfolios = Portfolios {
    glance: &[
        Entry::when(is_too_short_to_close, |job| by_backtracking(job, u64::MAX)),
        Entry::always(by_contradiction),
        Entry::always(by_reason_in_graph),
        Entry::always(by_reason_in_cover),
        Entry::when(
            |job| job.problem.cell_count() <= MOST_CELLS_SEARCHED_AT_ONCE,
            |job| by_backtracking(job, u64::MAX),
        ),
        Entry::when(|job| job.has(Kind::Skips), by_a_short_way),
        Entry::when(|job| job.has(Kind::Skips), by_trimming),
        Entry::always(|job| by_merging(job, Patience::Brief)),
    ],
    turn: &[
        Entry::always(|job| first_answer(SAT_TURN, job)),
        Entry::when(|job| job.effort(FIRST_SWEEP) <= MOST_SWEEP, |job| first_answer(SWEEP_TURN, job)),
        Entry::when(|job| job.effort(FIRST_SWEEP) > MOST_SWEEP, |job| by_restarts(job, job.effort(FIRST_RESTARTS))),
    ],
    last: &[Entry::always(|job| race(job, [WITH_SAT, BESIDE_SAT]))],
};

/// Every search for a readable reason, the cheapest first.
pub(in crate::jobs) const REASONS: Portfolio = &[
    Entry::always(by_contradiction),
    Entry::always(by_successive_clues),
    Entry::always(by_reason_in_graph),
    Entry::always(by_reason_in_cover),
    Entry::always(by_reason_in_remainder),
    Entry::always(by_small_cuts),
    Entry::always(|job| by_one_trees(job, LONG_ONE_TREES)),
    Entry::always(by_weights),
];

/// The reasons that turn into weights, and so into a pseudo-Boolean proof.
pub(in crate::jobs) const WEIGHABLE: Portfolio = &[
    Entry::when(|job| !job.counts_steps(), by_reason_in_graph),
    Entry::always(by_reason_in_cover),
    Entry::always(by_reason_in_remainder),
    Entry::always(|job| by_one_trees(job, LONG_ONE_TREES)),
    Entry::always(by_weights),
];

/// What may put a readable reason in the place of an engine's word.
const AFTER_VERDICT: Portfolio =
    &[Entry::always(by_small_cuts), Entry::always(|job| by_one_trees(job, LONG_ONE_TREES)), Entry::always(by_weights)];

/// Naming an encoding or a solver asks for SAT, after the search for a reason.
pub(in crate::jobs) fn asks_for_sat(job: &Job) -> bool {
    job.options.encoding.is_some() || job.options.solver.is_some()
}

/// The other reasons would speak of too few moves, where the fault is too few cells.
fn is_too_short_to_close(job: &Job) -> bool {
    let cells = job.problem.cell_count();
    job.problem.is_closed() && (cells == 1 || (cells == 2 && job.has(Kind::Arcs)))
}

/// A small puzzle, or the knight on a small board. These are what the step encoding is taught with.
fn is_a_classic(job: &Job) -> bool {
    let is_of_the_kind = job.problem.is_puzzle() || job.problem.geometry().knights_rectangle().is_some();
    is_of_the_kind && job.problem.cell_count() <= MOST_PLAIN_STEP_CELLS && !job.counts_steps() && job.suits_steps()
}

/// The search for weights cannot be paused and resumed, so it waits for a turn whose effort is about what it takes.
fn is_the_turn_of_weights(job: &Job) -> bool {
    let size = (job.problem.cell_count() as u64).saturating_mul(job.problem.geometry().most_arcs());
    size <= FIRST_WEIGHTS * TURN_GROWTH.pow(job.turn)
}

/// A tour that the checker has accepted, or a reason.
pub(in crate::jobs) fn decide(job: &mut Job) -> Result<Outcome> {
    job.refuse_unfit_encoding()?;
    job.budget.check()?;
    from_the_corner(job, by_the_named_engine)?.or_give_up()
}

fn by_the_named_engine(job: &mut Job) -> Result<Attempt<Outcome>> {
    match job.options.engine {
        Engine::Auto => by_default(job),
        Engine::Reason => first_answer(REASONS, job),
        Engine::Sat | Engine::SatStep | Engine::SatEdge => by_any_encoding(job),
        Engine::Backtrack => by_backtracking(job, u64::MAX),
        Engine::Greedy => by_greedy(job),
        Engine::Permutations => by_permutations(job),
        Engine::Merge if job.has(Kind::Skips) => by_trimming(job),
        Engine::Merge => by_merging(job, Patience::Full),
        Engine::Tiles => by_tiles(job),
        Engine::Branch => by_branching(job),
        Engine::Mix => by_mixing(job),
        Engine::Parts => by_parts(job, &FOR_PARTS),
        Engine::Lp => by_branch_and_cut(job, u64::MAX),
        Engine::Sweep => by_sweep(job, u64::MAX),
        Engine::Beam => magic::by_beams(job),
        Engine::Reroute => puzzle::by_rerouting(job),
    }
}

fn by_default(job: &mut Job) -> Result<Attempt<Outcome>> {
    let outcome = answered!(first_answer(AUTO, job)?);
    let is_bare_verdict =
        matches!(&outcome, Outcome::Impossible(reason) if reason.engine != Engine::Reason && !reason.is_outside_claim);
    match is_bare_verdict.then(|| first_answer(AFTER_VERDICT, job)) {
        Some(Ok(Attempt::Answered(readable))) => Ok(Attempt::Answered(readable)),
        // The verdict stands if there is no time or memory left to explain it.
        None | Some(Ok(_) | Err(Error::GaveUp { limit: Limit::Time | Limit::Memory, .. })) => {
            Ok(Attempt::Answered(outcome))
        }
        Some(Err(error)) => Err(error),
    }
}

/// A knight on a bare rectangle starts at 0,0. But "impossible" must hold for every start.
pub(in crate::jobs) fn from_the_corner(
    job: &mut Job,
    attempt: impl Fn(&mut Job) -> Result<Attempt<Outcome>>,
) -> Result<Attempt<Outcome>> {
    let (problem, geometry) = (&job.problem, job.problem.geometry());
    let is_bare = geometry.knights_rectangle().is_some() && geometry.holes().next().is_none();
    if is_bare && !problem.is_closed() && problem.pins().is_empty() && job.constraints.are_within(&[]) {
        let outcome = answered!(attempt(&mut Job::new(&problem.starting_at(0), &job.options, &job.budget)?)?);
        if matches!(outcome, Outcome::Found(_)) {
            return Ok(Attempt::Answered(outcome));
        }
    }
    attempt(job)
}
