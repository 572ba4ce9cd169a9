//! Each way to look for one tour, or for a reason why there is none.

use fastrand::Rng;

use crate::{
    answer::{Outcome, Reason, ReasonKind},
    constraints::{
        Circuit, Cover, Graph, Kind, Pairs, Violations,
        reduce::{Reduction, narrow},
    },
    engines::{
        cover::{
            merge::{self, Patience},
            trim, two_factor,
        },
        local::{Mixer, greedy, short_way},
        optimise::obeying,
        reason,
        sat::{Effort, Rounds, cnf::EdgeEncoding},
        search::{Backtracker, Orderings},
        sweep::find_cycle,
        tiles,
    },
    jobs::{
        by_sat,
        job::{Job, WeightsSearch},
        portfolio::{Entry, first_answer},
        tuning::{
            BRIEF_SAT, COST_PER_STATE, LONG_ANNEALING, MIXED_PER_CELL, MOST_BLOCK_CELLS, MOST_CELLS_WEIGHED_LIGHTLY,
            MOST_SWEEP, TWIST_TRIES, WEIGHTS_EFFORT,
        },
        warm_up::{mixer, warm_up},
    },
    problem::{Problem, Site},
    runtime::{Attempt, Encoding, Engine, Error, Result, answered, quoted},
};

pub(in crate::jobs) type Portfolio = &'static [Entry<Job, Outcome>];

pub(in crate::jobs) type Decision = Result<Attempt<Outcome>>;

pub(in crate::jobs) fn by_successive_clues(job: &mut Job) -> Decision {
    job.argued(reason::by_successive_clues(&job.problem))
}

/// The bounds of the sums show this, so no search is needed.
pub(in crate::jobs) fn by_contradiction(job: &mut Job) -> Decision {
    let text = answered!(Attempt::or_spent(job.constraints.contradiction.as_ref(), "the requirements may all hold"));
    Ok(Attempt::Answered(Outcome::Impossible(Reason::searched(&job.problem, Engine::Reason, text))))
}

pub(in crate::jobs) fn by_square_colours(job: &mut Job) -> Decision {
    job.argued(reason::by_square_colours(&job.problem, &job.budget)?)
}

pub(in crate::jobs) fn by_reason_in_graph(job: &mut Job) -> Decision {
    let graph = job.graph()?;
    let reason = job.budget.monitor.time("seeking a reason", || reason::in_graph(&graph, &job.budget))?;
    // For a lost game, the board that is left makes a plainer argument than distances do, and has a proof.
    if reason.as_ref().is_some_and(|reason| reason.kind == ReasonKind::Clues)
        && !job.counts_steps()
        && let Attempt::Answered(plainer) = by_reason_in_remainder(job)?
    {
        return Ok(Attempt::Answered(plainer));
    }
    job.argued(reason)
}

pub(in crate::jobs) fn by_reason_in_cover(job: &mut Job) -> Decision {
    let graph = job.graph()?;
    // A cover of all the cells says little of a tour that may leave most of them out.
    if 2 * graph.optional.count_ones(..) > graph.len() {
        return job.argued(None);
    }
    let circuit = job.circuit()?;
    let (cover, budget) = (job.take_cover(&circuit)?, &job.budget);
    let mut reason = budget.monitor.time("seeking a reason", || reason::in_cover(&graph, &cover, budget))?;
    // Fixed moves can spoil the cover, and so hide a reason that holds with or without them.
    let is_spoiled = || !circuit.fixed().is_empty() && graph.moves.vertices().any(|vertex| cover.need(vertex) > 0);
    if reason.is_none() && job.problem.is_closed() && is_spoiled() {
        let relaxed = Circuit::new(graph.moves.clone(), [], circuit.hub);
        reason = reason::in_cover(&graph, &two_factor::largest_cover(&relaxed, 0, budget)?, budget)?;
    }
    job.keep_cover(&circuit, cover);
    job.argued(reason)
}

/// A half-played game is lost if the board that is left has a cut or a shortage.
pub(in crate::jobs) fn by_reason_in_remainder(job: &mut Job) -> Decision {
    in_remainder(job, &[Entry::always(by_reason_in_graph), Entry::always(by_reason_in_cover)])
}

/// Runs the portfolio on the board that is left, and restates its reason for the whole game.
fn in_remainder(job: &Job, portfolio: &[Entry<Job, Outcome>]) -> Decision {
    let Some(remainder) = job.problem.remainder() else { return job.argued(None) };
    job.argued(match first_answer(portfolio, &mut Job::new(&remainder, &job.options, &job.budget)?)? {
        Attempt::Answered(Outcome::Impossible(reason)) => reason::of_remainder(&job.problem, &remainder, &reason),
        _ => None,
    })
}

/// Linear programming is slow beside the usual ways to a tour, so it waits until those have failed.
pub(in crate::jobs) fn by_weights(job: &mut Job) -> Decision {
    if job.weights != WeightsSearch::NotBegun {
        return Ok(Attempt::Declined("the weights have been sought".into()));
    }
    job.weights = WeightsSearch::Begun;
    if let Attempt::Answered(plainer) = in_remainder(job, &[Entry::always(by_small_cuts), Entry::always(by_weights)])? {
        return Ok(Attempt::Answered(plainer));
    }
    let graph = job.graph()?;
    let reason =
        job.budget.monitor.time("seeking weights", || reason::by_weights(&graph, WEIGHTS_EFFORT, &job.budget))?;
    if reason.is_none() {
        job.weights = WeightsSearch::Failed;
    }
    job.argued(reason)
}

/// On a large board these weights take a small part of the time of the lightest ones.
pub(in crate::jobs) fn by_one_trees(job: &mut Job, time: u64) -> Decision {
    let left = job.problem.remainder().map_or(job.problem.cell_count(), |remainder| remainder.cell_count());
    if left <= MOST_CELLS_WEIGHED_LIGHTLY {
        return Ok(Attempt::Declined("linear programming finds lighter weights".into()));
    }
    let graph = job.graph()?;
    job.argued(job.budget.monitor.time("growing 1-trees", || reason::by_one_trees(&graph, time, &job.budget))?)
}

/// Tries many more small sets as cuts than `by_reason_in_graph` does. That is slow, so it comes late.
pub(in crate::jobs) fn by_small_cuts(job: &mut Job) -> Decision {
    let graph = job.graph()?;
    job.argued(reason::after_refutation(&graph, &job.budget)?)
}

pub(in crate::jobs) fn by_greedy(job: &mut Job) -> Decision {
    let walk = || greedy::solve(&job.problem, &job.constraints, job.options.seed, &job.budget);
    job.found(answered!(job.budget.monitor.time("walking greedily", walk)?), Engine::Greedy)
}

pub(in crate::jobs) fn by_tiles(job: &mut Job) -> Decision {
    // A tour of every cell serves as well if some are optional.
    let may_be_full = job.has(Kind::Skips) && job.constraints.are_within(&[Kind::Skips, Kind::FixedMoves]);
    if let Some(full) = may_be_full.then(|| job.problem.without_optional_cells()).flatten() {
        return by_tiles(&mut job.for_problem(&full)?);
    }
    let tile = || tiles::solve(&job.problem, &job.constraints, &|block| solve_block(block, job), &job.budget);
    job.found(answered!(job.budget.monitor.time("tiling", tile)?), Engine::Tiles)
}

/// A bounded try at a block of the tiles engine. A long core is merged, and the rest go to SAT.
fn solve_block(block: &Problem, whole: &Job) -> Result<Option<Vec<Site>>> {
    const PORTFOLIO: &[Entry<Job, Outcome>] = &[
        Entry::always(by_reason_in_graph),
        Entry::always(by_reason_in_cover),
        Entry::when(|job| job.problem.cell_count() > MOST_BLOCK_CELLS, |job| by_merging(job, Patience::Full)),
        Entry::when(|job| job.problem.cell_count() <= MOST_BLOCK_CELLS, |job| by_edges(job, BRIEF_SAT)),
    ];
    Ok(match first_answer(PORTFOLIO, &mut Job::new(block, &whole.options, &whole.budget)?)? {
        Attempt::Answered(Outcome::Found(tour)) => Some(tour.sites),
        _ => None,
    })
}

/// The merge engine needs only some of the tours, so it can take conflicts and waypoints by narrowing the circuit.
pub(in crate::jobs) fn by_merging(job: &mut Job, patience: Patience) -> Decision {
    answered!(job.constraints.suit(Engine::Merge, &[Reduction::KINDS, &[Kind::Conflicts, Kind::Order]].concat()));
    let mut circuit = job.circuit()?;
    if job.has(Kind::Conflicts) {
        circuit = narrow::without_conflicts(&circuit, &Pairs::of(&job.graph()?, &job.budget)?);
    }
    let order = answered!(merged(job, circuit, patience)?);
    job.found(order, Engine::Merge)
}

/// An order of the cells along one cycle of a circuit, which obeys the arcs, the symmetry and the waypoints.
pub(in crate::jobs) fn merged(job: &mut Job, mut circuit: Circuit, patience: Patience) -> Result<Attempt<Vec<Site>>> {
    let graph = job.graph()?;
    if job.has(Kind::Order) {
        if job.has(Kind::Arcs) {
            return Ok(Attempt::Declined("the merge engine cannot honour waypoints in a directed graph".into()));
        }
        let narrowed = narrow::through_waypoints(&circuit, &graph, &job.budget)?;
        circuit = answered!(Attempt::or_spent(narrowed, "the merge engine found no way between two waypoints"));
    }
    for reduction in answered!(Reduction::of(&graph, circuit, &job.budget)?) {
        // Only about half of a folded board's cycles unfold to one tour, so it is tried with new seeds.
        let (circuit, tries) = (&reduction.circuit, if reduction.must_twist() { TWIST_TRIES } else { 1 });
        for attempt in 0..tries {
            let seed = job.options.seed.wrapping_add(attempt);
            let mut cover = if attempt == 0 {
                job.take_cover(circuit)?
            } else {
                two_factor::largest_cover(circuit, seed, &job.budget)?
            };
            let merge =
                || merge::into_one_cycle(circuit, &mut cover, patience, seed, &job.window_solver(), &job.budget);
            let is_whole = job.budget.monitor.time("merging cycles", merge)?;
            if let Some(order) = is_whole.then(|| reduction.tour(&graph, &cover)).flatten() {
                return Ok(Attempt::Answered(order));
            }
            job.keep_cover(circuit, cover);
            if !is_whole {
                break;
            }
        }
    }
    Ok(Attempt::Spent("the merge engine got stuck, which proves nothing".into()))
}

/// Merges a tour with no regard to the conflicts and the sums, and anneals it until it obeys them.
pub(in crate::jobs) fn by_annealing(job: &mut Job, proposals_per_cell: u64) -> Decision {
    answered!(job.constraints.suit(Engine::Mix, &[Reduction::KINDS, Violations::KINDS, &[Kind::Order]].concat()));
    let (graph, circuit, budget) = (job.graph()?, job.circuit()?, job.budget.clone());
    let order = answered!(merged(job, circuit.clone(), Patience::Full)?);
    let (mut mixer, mut random) =
        (answered!(Mixer::new(&graph, &circuit, &order, &budget)?), Rng::with_seed(job.options.seed));
    let obeys = budget.monitor.time("annealing", || {
        mixer.repair(proposals_per_cell.saturating_mul(graph.len() as u64), &mut random, &budget)
    })?;
    job.found(
        answered!(Attempt::or_spent(
            obeys.then(|| mixer.tour()),
            "annealing did not meet the requirements, which proves nothing"
        )),
        Engine::Mix,
    )
}

/// Where cells may be skipped, the shortest way through the given ones is often a tour.
pub(in crate::jobs) fn by_a_short_way(job: &mut Job) -> Decision {
    let way = short_way::short_tour(&job.graph()?, &mut Rng::with_seed(job.options.seed), &job.budget)?;
    found_if_obeying(job, way, Engine::Greedy)
}

/// Where few cells may be skipped, it drops those that a cycle cover cannot serve, and merges the rest.
pub(in crate::jobs) fn by_trimming(job: &mut Job) -> Decision {
    answered!(job.constraints.suit(Engine::Merge, trim::TAKES));
    let (graph, circuit) = (job.graph()?, job.circuit()?);
    let trim = || trim::long_tour(&graph, &circuit, job.options.seed, &job.window_solver(), &job.budget);
    found_if_obeying(job, job.budget.monitor.time("merging cycles", trim)?, Engine::Merge)
}

fn found_if_obeying(job: &Job, cells: Option<Vec<Site>>, engine: Engine) -> Decision {
    let order = cells.and_then(|cells| obeying(&job.problem, cells));
    job.found(answered!(Attempt::or_spent(order, "the heuristic found no tour, which proves nothing")), engine)
}

/// SAT with the encoding that the options name, or that suits the problem.
pub(in crate::jobs) fn by_any_encoding(job: &mut Job) -> Decision {
    match job.encoding() {
        Encoding::Step => by_steps(job, Effort::UNBOUNDED),
        Encoding::Edge => by_edges(job, Effort::UNBOUNDED),
    }
}

pub(in crate::jobs) fn by_steps(job: &mut Job, effort: Effort) -> Decision {
    let found = answered!(by_sat::tours(job, Encoding::Step, &[], 1, effort)?).pop();
    refuted_unless(found, Engine::SatStep, job)
}

pub(in crate::jobs) fn by_edges(job: &mut Job, effort: Effort) -> Decision {
    let graph = job.graph()?;
    let Some(reductions) = job.reductions(Engine::SatEdge, Reduction::KINDS)?.answer() else {
        // No plain circuit stands for these constraints, so they become clauses.
        let found = answered!(by_sat::tours(job, Encoding::Edge, &[], 1, effort)?).pop();
        return refuted_unless(found, Engine::SatEdge, job);
    };
    for reduction in reductions {
        let (circuit, guess) = (reduction.circuit.simplified(&job.budget)?, job.cover(&reduction.circuit)?);
        let encode = || Ok(EdgeEncoding::for_solving(&circuit, &job.budget)?.with_twist(&reduction));
        let encoding = job.budget.monitor.time::<Result<_>>("encoding", encode)?;
        let mut rounds = Rounds::start(encoding, &guess, effort, &job.options, &job.budget)?.with_directed_cuts();
        let obeys = |cycle: &_| !reduction.must_twist() || reduction.tour(&graph, cycle).is_some();
        if let Some(cycle) = answered!(rounds.next_cycle(obeys)?) {
            return job.found(lifted(&reduction, &graph, &cycle)?, Engine::SatEdge);
        }
    }
    refuted_unless(None, Engine::SatEdge, job)
}

/// The tour that SAT found, or else the solver's word that there is none.
fn refuted_unless(found: Option<Vec<Site>>, engine: Engine, job: &Job) -> Decision {
    let Some(command) = job.options.solver.as_ref().filter(|_| found.is_none()) else {
        return job.decided(found, engine, &format!("varisat refuted the {} encoding.", Reason::encoding_name(engine)));
    };
    let solver = format!("The solver {}", quoted(&command.join(" ")));
    Ok(Attempt::Answered(Outcome::Impossible(Reason::claimed(&job.problem, engine, &solver))))
}

pub(in crate::jobs) fn by_backtracking(job: &mut Job, most_nodes: u64) -> Decision {
    let (graph, budget) = (job.graph()?, &job.budget);
    let search = || Backtracker::new(graph, job.options.seed, budget)?.next_tour(most_nodes, budget);
    let otherwise = match job.problem.is_closed() && job.problem.cell_count() < 3 {
        true => "A closed tour takes at least three cells.",
        false => "Backtracking followed every path that could become a tour, and none did.",
    };
    job.decided(answered!(budget.monitor.time("backtracking", search)?), Engine::Backtrack, otherwise)
}

/// On a narrow graph SAT can take exponential time, and the sweep takes a moment.
///
/// More effort is worth a longer search for a good order, so each turn makes its own plan.
pub(in crate::jobs) fn by_sweep(job: &mut Job, effort: u64) -> Decision {
    let (graph, mut found) = (job.graph()?, None);
    for (reduction, plan) in answered!(job.plans(COST_PER_STATE * effort as f64)?) {
        let guide = job.cover(&reduction.circuit)?;
        // Past its effort a sweep follows only a sample of its states. The samples of two branches seldom fit
        // together, so from the second turn on a tree gets the most effort at once.
        let effort = if plan.is_a_tree() && job.turn > 0 { effort.max(MOST_SWEEP) } else { effort };
        if let Some(cycle) = answered!(find_cycle(&plan, &guide, effort, &job.options, &job.budget)?) {
            found = Some(lifted(&reduction, &graph, &cycle)?);
            break;
        }
    }
    // A tour of one cell is no cycle of a circuit.
    if found.is_none() {
        found = graph.lone_tours(&job.budget)?.first().map(|&cell| vec![graph.site(cell)]);
    }
    job.decided(
        found,
        Engine::Sweep,
        "A sweep across the cells followed every partial tour, and none can be completed.",
    )
}

/// The tour of a cycle that an engine has found with the reduction's twist in mind.
pub(super) fn lifted(reduction: &Reduction, graph: &Graph, cycle: &Cover) -> Result<Vec<Site>> {
    reduction.tour(graph, cycle).ok_or_else(|| Error::Internal("a cycle of a reduction stands for no tour".into()))
}

pub(in crate::jobs) fn by_permutations(job: &mut Job) -> Decision {
    let found = job.budget.monitor.time("trying orderings", || Orderings::new(&job.problem)?.next_tour(&job.budget))?;
    job.decided(found, Engine::Permutations, "No ordering of the cells is a tour.")
}

/// The `mix` engine by itself.
pub(in crate::jobs) fn by_mixing(job: &mut Job) -> Result<Attempt<Outcome>> {
    let first = match by_merging(job, Patience::Full)? {
        Attempt::Declined(_) | Attempt::Spent(_) if job.has_side_constraints() => by_annealing(job, LONG_ANNEALING)?,
        merged => merged,
    };
    let Outcome::Found(tour) = answered!(first) else {
        return Ok(Attempt::Spent("there is no tour to mix".into()));
    };
    let mut mixer = answered!(mixer(job, &tour.sites)?);
    job.budget
        .monitor
        .time("mixing", || warm_up(&mut mixer, job, MIXED_PER_CELL, &mut Rng::with_seed(job.options.seed)))?;
    job.found(mixer.tour(), Engine::Mix)
}
