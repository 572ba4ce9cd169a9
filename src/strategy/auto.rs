//! The default strategy, from the cheapest method to the one that always answers.

use super::engines::{Verdict, by_backtracking, by_edges, by_steps, by_sweep};
use crate::{
    construct::{repair, tiles},
    count::{Order, Plan},
    graph::{Circuit, Cover, Graph},
    problem::{Budget, Encoding, Error, Limit, Method, Options, Problem, Reason, Result, Site, unless_stuck},
    reason,
    sat::Effort,
    search::{flow, greedy},
};

/// The step encoding grows with the square of the cells, and is quick up to about this many.
const MOST_STEP_CELLS: usize = 256;
/// With a clue for every so many cells, it stays small at any size.
const CELLS_A_CLUE: usize = 16;
/// What a SAT solver may spend when other methods are waiting.
const FIRST_EFFORT: Effort = Effort(2_000_000);
/// A sweep of this estimated cost takes about a second.
const NARROW_SWEEP: f64 = 3e8;
/// From this size on, a look at the squares' colours is worth it before the move graph is built.
const HUGE: usize = 100_000;
/// A block of the tiles engine up to this size goes straight to SAT.
const MOST_BLOCK_CELLS: usize = 1024;
/// The search nodes that a large puzzle gets before its CNF is built.
const PUZZLE_NODES: u64 = 1_000_000;

pub(super) fn decide(problem: &Problem, options: &Options, budget: &Budget) -> Result<Verdict> {
    let time = |activity, work: &dyn Fn() -> _| budget.monitor.time(activity, work);
    if problem.is_closed() && problem.cell_count() == 1 {
        return by_backtracking(Graph::compile(problem, budget)?, u64::MAX, options, budget);
    }
    if let Some(reason) = reason::by_successive_clues(problem) {
        return Ok(Verdict::Impossible(reason));
    }
    if !asks_for_sat(options) {
        if problem.geometry().is_dense()
            && let Some(order) =
                time("walking greedily", &|| unless_stuck(greedy::solve(problem, options.seed, budget)))?
        {
            return Ok(Verdict::Tour(order, Method::Greedy));
        }
        if problem.cell_count() > MOST_STEP_CELLS
            && let Some(order) =
                time("tiling", &|| tiles::solve(problem, &|block| solve_block(block, options, budget), budget))?
        {
            return Ok(Verdict::Tour(order, Method::Tiles));
        }
    }
    if problem.cell_count() >= HUGE
        && let Some(reason) = reason::by_square_colours(problem, budget)?
    {
        return Ok(Verdict::Impossible(reason));
    }
    let graph = budget.monitor.time("compiling moves", || Graph::compile(problem, budget))?;
    match on_graph(&graph, options, budget)? {
        Verdict::Impossible(searched) if searched.method != Method::Reason && options.solver.is_none() => {
            Ok(Verdict::Impossible(reason::after_refutation(&graph, budget)?.unwrap_or(searched)))
        }
        verdict => Ok(verdict),
    }
}

fn on_graph(graph: &Graph, options: &Options, budget: &Budget) -> Result<Verdict> {
    let (circuit, mut cover) = match cover_or_reason(graph, options, budget)? {
        Ok(covered) => covered,
        Err(reason) => return Ok(Verdict::Impossible(reason)),
    };
    if asks_for_sat(options) {
        return match encoding_for(&graph.problem, options) {
            Encoding::Step => by_steps(graph, Effort::UNBOUNDED, options, budget),
            Encoding::Edge => by_edges(graph, &circuit, &cover, Effort::UNBOUNDED, options, budget),
        };
    }
    if graph.problem.rule_beyond(Circuit::states).is_some() {
        return puzzle(graph, options, budget);
    }
    if suits_steps(&graph.problem)
        && let Some(verdict) = attempt(by_steps(graph, FIRST_EFFORT, options, budget))?
    {
        return Ok(verdict);
    }
    if budget.monitor.time("merging cycles", || repair::into_one_cycle(&circuit, &mut cover, options, budget))? {
        return Ok(Verdict::Tour(circuit.tour(graph, &cover), Method::Merge));
    }
    // On a long, narrow board SAT can take exponential time, and the sweep takes a moment.
    let order = Order::plain(graph, &circuit, budget)?;
    if order.cost < NARROW_SWEEP
        && let Some(plan) = Plan::new(order, &circuit, budget)?
    {
        if let Some(verdict) = attempt(by_edges(graph, &circuit, &cover, FIRST_EFFORT, options, budget))? {
            return Ok(verdict);
        }
        if let Some(verdict) = attempt(by_sweep(graph, &circuit, &plan, options, budget))? {
            return Ok(verdict);
        }
    }
    by_edges(graph, &circuit, &cover, Effort::UNBOUNDED, options, budget)
}

/// `None` if the method got stuck or does not fit in memory, which leaves the next its turn.
fn attempt(result: Result<Verdict>) -> Result<Option<Verdict>> {
    match result {
        Err(Error::GaveUp { limit: Limit::Memory, .. }) => Ok(None),
        other => unless_stuck(other),
    }
}

/// The search for a reason builds a largest cover, from which the engines then start.
fn cover_or_reason(graph: &Graph, options: &Options, budget: &Budget) -> Result<Result<(Circuit, Cover), Reason>> {
    let monitor = &budget.monitor;
    if let Some(reason) = monitor.time("seeking a reason", || reason::in_graph(graph, budget))? {
        return Ok(Err(reason));
    }
    let circuit = Circuit::of(graph);
    let cover = monitor.time("covering by cycles", || flow::largest_cover(&circuit, options.seed, budget))?;
    let mut reason = monitor.time("seeking a reason", || reason::in_cover(graph, &cover, budget))?;
    // Fixed moves can spoil the cover, and so hide a reason that holds with or without them.
    let is_spoiled = || !circuit.fixed().is_empty() && graph.moves.vertices().any(|vertex| cover.need(vertex) > 0);
    if reason.is_none() && graph.problem.is_closed() && is_spoiled() {
        let relaxed = Circuit::new(graph.moves.clone(), [], circuit.hub);
        reason = reason::in_cover(graph, &flow::largest_cover(&relaxed, 0, budget)?, budget)?;
    }
    Ok(reason.map_or(Ok((circuit, cover)), Err))
}

/// Only the step encoding and backtracking can count steps. The first is stronger, if it fits.
fn puzzle(graph: &Graph, options: &Options, budget: &Budget) -> Result<Verdict> {
    let backtrack = |nodes| by_backtracking(graph.clone(), nodes, options, budget);
    if !suits_steps(&graph.problem)
        && let Some(verdict) = unless_stuck(backtrack(PUZZLE_NODES))?
    {
        return Ok(verdict);
    }
    match by_steps(graph, Effort::UNBOUNDED, options, budget) {
        Err(too_large @ Error::GaveUp { limit: Limit::Memory, .. }) => {
            unless_stuck(backtrack(100 * PUZZLE_NODES))?.ok_or(too_large)
        }
        verdict => verdict,
    }
}

/// A bounded try at a block of the tiles engine. A long core is merged, and the rest go to SAT.
fn solve_block(block: &Problem, options: &Options, budget: &Budget) -> Result<Option<Vec<Site>>> {
    let graph = Graph::compile(block, budget)?;
    let Ok((circuit, mut cover)) = cover_or_reason(&graph, options, budget)? else { return Ok(None) };
    if graph.len() > MOST_BLOCK_CELLS {
        return Ok(repair::into_one_cycle(&circuit, &mut cover, options, budget)?.then(|| circuit.tour(&graph, &cover)));
    }
    match attempt(by_edges(&graph, &circuit, &cover, FIRST_EFFORT, options, budget))? {
        Some(Verdict::Tour(order, _)) => Ok(Some(order)),
        _ => Ok(None),
    }
}

/// Naming an encoding or a solver asks for SAT, after the search for a reason.
fn asks_for_sat(options: &Options) -> bool {
    options.encoding.is_some() || options.solver.is_some()
}

pub(super) fn suits_steps(problem: &Problem) -> bool {
    problem.cell_count() <= MOST_STEP_CELLS.max(CELLS_A_CLUE * problem.pins().len())
}

pub(super) fn encoding_for(problem: &Problem, options: &Options) -> Encoding {
    options.encoding.unwrap_or(if suits_steps(problem) || problem.rule_beyond(Circuit::states).is_some() {
        Encoding::Step
    } else {
        Encoding::Edge
    })
}
