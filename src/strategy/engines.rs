//! Each complete engine, with what it says when it finds no tour.

use crate::{
    count::{Plan, find_cycle},
    graph::{Circuit, Cover, Graph},
    problem::{Budget, Method, Options, Problem, Reason, Result, Site, quoted},
    sat::{self, Effort},
    search::{Backtracker, permutations},
};

/// An engine's answer, before the check.
pub(super) enum Verdict {
    Tour(Vec<Site>, Method),
    Impossible(Reason),
}

impl Verdict {
    fn of(problem: &Problem, method: Method, found: Option<Vec<Site>>, otherwise: &str) -> Self {
        found.map_or_else(
            || Self::Impossible(Reason::searched(problem, method, otherwise)),
            |order| Self::Tour(order, method),
        )
    }
}

fn refuted(encoding: &str, options: &Options) -> String {
    match &options.solver {
        Some(command) => format!(
            "The solver {} claims that the {encoding} encoding has no model. That claim is unverified.",
            quoted(&command.join(" "))
        ),
        None => format!("varisat refuted the {encoding} encoding."),
    }
}

pub(super) fn by_steps(graph: &Graph, effort: Effort, options: &Options, budget: &Budget) -> Result<Verdict> {
    let found = sat::by_steps::solve(graph, effort, options, budget)?;
    Ok(Verdict::of(&graph.problem, Method::SatStep, found, &refuted("step", options)))
}

pub(super) fn by_edges(
    graph: &Graph,
    circuit: &Circuit,
    guess: &Cover,
    effort: Effort,
    options: &Options,
    budget: &Budget,
) -> Result<Verdict> {
    let found = if graph.len() == 1 && !graph.problem.is_closed() {
        Some(graph.sites([0])) // It uses no move, so there is nothing to encode.
    } else {
        let finding = sat::by_edges::solve(&circuit.simplified(budget)?, guess, effort, options, budget)?;
        finding.cycle().map(|cycle| circuit.tour(graph, &cycle))
    };
    Ok(Verdict::of(&graph.problem, Method::SatEdge, found, &refuted("edge", options)))
}

pub(super) fn by_backtracking(graph: Graph, most_nodes: u64, options: &Options, budget: &Budget) -> Result<Verdict> {
    let problem = &graph.problem.clone();
    let found = budget
        .monitor
        .time("backtracking", || Backtracker::new(graph, options.seed, budget)?.next_tour(most_nodes, budget))?;
    let otherwise = match problem.is_closed() && problem.cell_count() < 3 {
        true => "A closed tour takes at least three cells.",
        false => "Backtracking followed every path that could become a tour, and none did.",
    };
    Ok(Verdict::of(problem, Method::Backtrack, found, otherwise))
}

pub(super) fn by_sweep(
    graph: &Graph,
    circuit: &Circuit,
    plan: &Plan,
    options: &Options,
    budget: &Budget,
) -> Result<Verdict> {
    let found = find_cycle(plan, options.threads, budget)?.map(|cycle| circuit.tour(graph, &cycle));
    Ok(Verdict::of(
        &graph.problem,
        Method::Sweep,
        found,
        "A sweep across the cells followed every partial tour, and none can be completed.",
    ))
}

pub(super) fn by_permutations(problem: &Problem, budget: &Budget) -> Result<Verdict> {
    let found = budget.monitor.time("trying orderings", || permutations::solve(problem, budget))?;
    Ok(Verdict::of(problem, Method::Permutations, found, "No ordering of the cells is a tour."))
}
