//! The default strategy, from the cheapest method to the one that always answers.

use super::engines::{Verdict, by_backtracking, by_edges, by_steps};
use crate::{
    construct::{repair, tiles},
    graph::{Circuit, Graph},
    problem::{Budget, Encoding, Error, Limit, Method, Options, Problem, Result, Site, unless_stuck},
    reason,
    sat::Effort,
    search::{flow, greedy},
};

/// The step encoding grows with the square of the cells, and is quick up to about this many.
pub(super) const MOST_STEP_CELLS: usize = 256;
/// What the step encoding may spend when other methods are waiting.
const STEP_EFFORT: Effort = Effort(1_000_000);
/// From this size on, a look at the squares' colours is worth it before the move graph is built.
const HUGE: usize = 100_000;
/// A block of the tiles engine up to this size goes straight to SAT.
const MOST_BLOCK_CELLS: usize = 1024;
/// The search nodes that a large puzzle gets before its CNF is built.
const PUZZLE_NODES: u64 = 1_000_000;

pub(super) fn decide(problem: &Problem, options: &Options, budget: &Budget) -> Result<Verdict> {
    let time = |activity, work: &dyn Fn() -> _| budget.monitor.time(activity, work);
    if !asks_for_sat(options) {
        if greedy::is_dense(problem)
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
    let monitor = &budget.monitor;
    if let Some(reason) = monitor.time("seeking a reason", || reason::in_graph(graph, budget))? {
        return Ok(Verdict::Impossible(reason));
    }
    let circuit = Circuit::of(graph);
    let mut cover = monitor.time("covering by cycles", || flow::largest_cover(&circuit, options.seed, budget))?;
    if let Some(reason) = monitor.time("seeking a reason", || reason::in_cover(graph, &cover, budget))? {
        return Ok(Verdict::Impossible(reason));
    }
    if asks_for_sat(options) {
        return match encoding_for(graph.problem, options) {
            Encoding::Step => by_steps(graph, Effort::UNBOUNDED, options, budget),
            Encoding::Edge => by_edges(graph, &circuit, &cover, options, budget),
        };
    }
    if graph.problem.has_inner_clues() {
        return puzzle(graph, options, budget);
    }
    if graph.len() <= MOST_STEP_CELLS
        && let Some(verdict) = unless_stuck(by_steps(graph, STEP_EFFORT, options, budget))?
    {
        return Ok(verdict);
    }
    if monitor.time("merging cycles", || repair::into_one_cycle(&circuit, &mut cover, options, budget))? {
        return Ok(Verdict::Tour(circuit.tour(graph, &cover), Method::Merge));
    }
    by_edges(graph, &circuit, &cover, options, budget)
}

/// Only the step encoding and backtracking can count steps. The first is stronger, if it fits.
fn puzzle(graph: &Graph, options: &Options, budget: &Budget) -> Result<Verdict> {
    let backtrack = |nodes| by_backtracking(graph.clone(), nodes, options, budget);
    let has_few_clues = graph.len() > MOST_STEP_CELLS && 16 * graph.problem.pins().len() < graph.len();
    if has_few_clues && let Some(verdict) = unless_stuck(backtrack(PUZZLE_NODES))? {
        return Ok(verdict);
    }
    match by_steps(graph, Effort::UNBOUNDED, options, budget) {
        Err(too_large @ Error::GaveUp { limit: Limit::Memory, .. }) => {
            unless_stuck(backtrack(100 * PUZZLE_NODES))?.ok_or(too_large)
        }
        verdict => verdict,
    }
}

fn solve_block(block: &Problem, options: &Options, budget: &Budget) -> Result<Option<Vec<Site>>> {
    let options =
        Options { encoding: (block.cell_count() <= MOST_BLOCK_CELLS).then_some(Encoding::Edge), ..options.clone() };
    Ok(match on_graph(&Graph::compile(block, budget)?, &options, budget)? {
        Verdict::Tour(order, _) => Some(order),
        Verdict::Impossible(_) => None,
    })
}

/// Naming an encoding or a solver asks for SAT, after the search for a reason.
fn asks_for_sat(options: &Options) -> bool {
    options.encoding.is_some() || options.solver.is_some()
}

pub(super) fn encoding_for(problem: &Problem, options: &Options) -> Encoding {
    let suits_steps = problem.cell_count() <= MOST_STEP_CELLS || problem.has_inner_clues();
    options.encoding.unwrap_or(if suits_steps { Encoding::Step } else { Encoding::Edge })
}
