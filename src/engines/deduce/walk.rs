//! Grades a puzzle that has one solution, and solves it step by step, each time by the simplest rule that applies.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    Board, Deduction, Group,
    candidates::Candidates,
    drawing::Drawing,
    lines::Lines,
    neighbours::Neighbours,
    numbering::Numbering,
    position::{Fact, Position, Told, claim, spelled},
    trial::Trials,
};
use crate::{
    answer::{Step, Technique},
    constraints::{Circuit, Graph, Kind},
    problem::{Difficulty, Site},
    runtime::{Budget, Error, Result},
};

/// The difficulty, and the first steps up to a limit. The tour must be the only one.
pub(crate) fn walk_through(
    graph: &Graph,
    tour: &[Site],
    limit: usize,
    budget: &Budget,
) -> Result<(Difficulty, Vec<Step>)> {
    let difficulty = if falls_to(Difficulty::Easy, graph, tour, budget)? {
        Difficulty::Easy
    } else if falls_to(Difficulty::Medium, graph, tour, budget)? {
        Difficulty::Medium
    } else {
        Difficulty::Hard
    };
    let board = Board::new(graph, tour);
    let steps = match circuit_to_draw(graph) {
        None => walk(Numbering::new(&board, graph, budget)?, conventions(graph, tour), graph, limit, budget)?,
        Some(circuit) => {
            let lines = Lines::new(&board, &circuit, false)?.shown(&[waypoints(graph, tour)]);
            walk(Drawing::new(lines), Vec::new(), graph, limit, budget)?
        }
    };
    Ok((difficulty, steps))
}

/// Whether the rules of an easy or of a medium puzzle lead from what the problem gives to this tour.
pub(crate) fn falls_to(rules: Difficulty, graph: &Graph, tour: &[Site], budget: &Budget) -> Result<bool> {
    let (board, is_easy) = (Board::new(graph, tour), rules == Difficulty::Easy);
    let pins = [graph.problem.pins().iter().map(|pin| pin.step).collect()];
    match circuit_to_draw(graph) {
        Some(circuit) => Lines::new(&board, &circuit, !is_easy)?.shown(&[waypoints(graph, tour)]).solves(budget),
        None if is_easy => Neighbours::new(&board).shown(&pins).solves(budget),
        None => Candidates::new(&board, budget)?.shown(&pins).solves(budget),
    }
}

/// The rules for lines need every cell, and both ends.
fn circuit_to_draw(graph: &Graph) -> Option<Circuit> {
    let suits = graph.has(Kind::Order) && !graph.has(Kind::Skips) && graph.problem.free_end_count() == 0;
    (suits && graph.len() > 2).then(|| Circuit::of(graph))
}

/// The steps of the waypoints and of the given ends.
fn waypoints(graph: &Graph, tour: &[Site]) -> Group {
    let problem = &graph.problem;
    let ends = problem.pinned_at(0).into_iter().chain(problem.last());
    let sites: BTreeSet<_> = problem.waypoints().iter().copied().chain(ends).collect();
    tour.iter().positions(|site| sites.contains(site)).collect()
}

/// Where one tour has several numberings, the first steps choose among them.
fn conventions(graph: &Graph, tour: &[Site]) -> Vec<Told> {
    let problem = &graph.problem;
    let begins_anywhere = problem.is_cyclic() && problem.pins().is_empty();
    let reverse = problem.is_reversible().then(|| problem.reversed(tour));
    let turning = reverse.and_then(|reverse| tour.iter().zip(reverse).position(|(&site, other)| site != other));
    let choices = [
        begins_anywhere.then_some((0, "A round trip can be numbered from any of its cells")),
        turning.map(|step| (step, "The tour can be numbered in either direction")),
    ];
    let choose = |(step, freedom): (usize, &str)| {
        let fact = Fact::Number(graph.vertex(tour[step]), step + 1);
        let text = format!("{freedom}. This walk-through has {}.", spelled(graph, fact));
        Told { fact, technique: Technique::Numbering, text, grounds: Vec::new() }
    };
    choices.into_iter().flatten().map(choose).collect()
}

fn walk(
    mut position: impl Position,
    mut first: Vec<Told>,
    graph: &Graph,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Step>> {
    let (mut trials, truths) = (Trials::new(graph, budget), BTreeSet::from_iter(position.missing()));
    let (mut steps, mut told, mut last) = (Vec::new(), BTreeSet::new(), None);
    let on_sites = |fact: Fact| fact.map(|cell| graph.site(cell));
    while steps.len() < limit {
        budget.check()?;
        budget.monitor.set_progress("explaining", steps.len() as u64, None);
        let (mut next, mut tried) = (std::mem::take(&mut first), Vec::new());
        if next.is_empty() {
            next = position.simplest(last, &|fact| told.contains(&fact), graph, budget)?;
        }
        if next.is_empty() {
            let found = match trials.shortest(&position)? {
                None => by_search(&position, &mut trials, graph)?.map(|step| (step, Vec::new())),
                trial => trial,
            };
            let Some((step, guesses)) = found else { break };
            (next, tried) = (vec![step], guesses.into_iter().map(on_sites).collect());
        }
        for Told { fact, technique, text, grounds } in next {
            if position.allows(fact) {
                if !truths.contains(&fact) {
                    return Err(Error::Internal(format!("a step is not true of the solution: {text}")));
                }
                position.enter(fact, budget)?;
            }
            told.insert(fact);
            last = Some(fact);
            let (layout, grounds) = (graph.problem.layout().clone(), graph.sites(grounds));
            steps.push(Step { layout, fact: on_sites(fact), technique, text, grounds, tried: tried.clone() });
        }
    }
    steps.truncate(limit);
    Ok(steps)
}

/// Gives away the one fact from which the rules get furthest, so that few steps go without a reason.
fn by_search(position: &impl Position, trials: &mut Trials, graph: &Graph) -> Result<Option<Told>> {
    let mut ranked = Vec::new();
    for fact in position.missing() {
        let mut helped = trials.after(position, &[fact])?;
        trials.follow(&mut helped, usize::MAX)?;
        ranked.push((helped.freedom(), fact));
    }
    Ok(ranked.into_iter().min().map(|(_, fact)| {
        let text = format!("{}. No short trial shows that: it takes a longer search.", claim(graph, fact));
        Told { fact, technique: Technique::Search, text, grounds: Vec::new() }
    }))
}
