//! Checks a tour for a goal, and counts its value.

use itertools::Itertools;

use super::{moves::moves, tour};
use crate::{
    problem::{Goal, Problem, Site},
    runtime::{Budget, Result},
};

pub(crate) fn value(problem: &Problem, goal: Goal, sites: &[Site], budget: &Budget) -> Result<usize> {
    match goal {
        Goal::Longest => tour::tour(&goal.scope(problem), sites).map(|()| sites.len()),
        Goal::Turns => tour::tour(problem, sites).map(|()| turns(problem, sites)),
        Goal::Crossings => tour::tour(problem, sites).and_then(|()| crossings(problem, sites, budget)),
    }
}

fn turns(problem: &Problem, sites: &[Site]) -> usize {
    let is_straight = problem.geometry().straightness();
    let passes = if problem.is_closed() { sites.len() } else { sites.len().saturating_sub(2) };
    sites.iter().circular_tuple_windows().take(passes).filter(|&(&from, &via, &to)| !is_straight(from, via, to)).count()
}

fn crossings(problem: &Problem, sites: &[Site], budget: &Budget) -> Result<usize> {
    let mut total = 0;
    problem.geometry().for_each_crossing(&moves(problem, sites).collect_vec(), |_, _| {
        total += 1;
        budget.poll(total)
    })?;
    Ok(total)
}
