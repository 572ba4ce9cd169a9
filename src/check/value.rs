//! Checks a tour for a goal, and counts its value.

use itertools::Itertools;

use super::{requirement::total_within, tour};
use crate::{
    problem::{Objective, Problem, Site},
    runtime::{Budget, Result},
};

pub(crate) fn value(objective: &Objective, sites: &[Site], budget: &Budget) -> Result<i64> {
    let problem = &objective.problem;
    tour::tour(problem, sites)?;
    match objective {
        _ if objective.is_length() => Ok(sites.len() as i64),
        _ if objective.counts_changes_of_step => Ok(changes_of_step(problem, sites) as i64),
        _ => total_within(problem, &objective.sum, sites, budget),
    }
}

fn changes_of_step(problem: &Problem, sites: &[Site]) -> usize {
    let is_straight = problem.geometry().straightness();
    let passes = if problem.is_closed() { sites.len() } else { sites.len().saturating_sub(2) };
    sites.iter().circular_tuple_windows().take(passes).filter(|&(&from, &via, &to)| !is_straight(from, via, to)).count()
}
