//! Checks weights that show that no tour exists.
//!
//! A move is worth the weights of its two cells, plus those of the groups that it enters or leaves.
//! A tour has two moves at each cell, and at least two across the border of each group, so its moves
//! are worth at least twice all the weights. An end of an open tour stands in for one of those moves
//! at its cell and at each group around it. If all the moves together cannot be worth the rest,
//! there is no tour. This is Farkas's lemma for the subtour relaxation of Dantzig, Fulkerson and Johnson.
//!
//! An optional cell has at most two moves, so its weight cannot be positive. Only a required cell makes a tour
//! enter a group, or leave it.
//!
//! The check looks at each move once, and once more for each group at its cells.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::tour::distinct_cells;
use crate::{
    answer::Weights,
    problem::{Problem, Site, ordered},
    runtime::{Budget, Result, reject},
};

const BYTES_PER_SITE: u64 = 24;
const BYTES_PER_CROSSING: u64 = 80;

/// The sums of the argument. It holds because `needed - spared > available`.
pub(crate) struct Balance {
    /// Twice all the weights.
    pub needed: i128,
    /// The most that the ends can stand in for.
    pub spared: i128,
    /// The worth of the forced moves, and of all others that are worth more than nothing.
    pub available: i128,
}

pub(crate) fn weights(problem: &Problem, weights: &Weights, budget: &Budget) -> Result<Balance> {
    if !problem.needs_a_move() {
        reject!("a single cell needs no moves");
    }
    distinct_cells(problem, &weights.cells.iter().map(|&(site, _)| site).collect_vec())?;
    let (is_required, as_group) = (problem.requiredness(), grouping(problem));
    if let Some(&(site, _)) = weights.cells.iter().find(|&&(site, weight)| weight > 0 && !is_required(site)) {
        reject!("{} is optional, so it cannot weigh more than 0", problem.cell(site));
    }
    let memory = BYTES_PER_SITE * problem.layout().site_count() as u64;
    budget.afford(memory, "checking the weights")?;
    let mut of_cell = vec![0; problem.layout().site_count()];
    weights.cells.iter().for_each(|&(site, weight)| of_cell[site as usize] = weight);
    let mut of_end = of_cell.iter().map(|&weight| i128::from(weight)).collect_vec();
    let mut needed = 2 * of_end.iter().sum::<i128>();

    let (mut of_crossing, mut turn) = (HashMap::new(), 0);
    for (number, group) in (1..).zip(&weights.groups) {
        let Some(members) = as_group(&group.sites) else {
            reject!("group {number} is no set of cells that a tour must enter and leave");
        };
        needed += 2 * i128::from(group.weight);
        for &site in &group.sites {
            turn += 1;
            budget.poll(turn)?;
            budget.afford(memory + BYTES_PER_CROSSING * of_crossing.len() as u64, "checking the weights")?;
            of_end[site as usize] += i128::from(group.weight);
            problem.for_each_neighbour(site, |next| {
                if !members.contains(&next) {
                    *of_crossing.entry(ordered((site, next))).or_insert(0) += i128::from(group.weight);
                }
            });
        }
    }

    let forced: HashSet<_> = problem.forced_moves().into_iter().map(ordered).collect();
    let mut available = 0;
    for site in problem.sites() {
        budget.poll(site as usize)?;
        problem.for_each_neighbour(site, |next| {
            if site < next {
                let at_cells = i128::from(of_cell[site as usize]) + i128::from(of_cell[next as usize]);
                let worth = at_cells + of_crossing.get(&(site, next)).unwrap_or(&0);
                available += if forced.contains(&(site, next)) { worth } else { worth.max(0) };
            }
        });
    }

    let (fixed, worth) = (problem.fixed_ends(), |site: Site| of_end[site as usize]);
    let dearest = problem.sites().filter(|site| !fixed.contains(site)).map(worth).k_largest(problem.free_end_count());
    let spared = fixed.iter().copied().map(worth).chain(dearest).sum();
    if needed - spared <= available {
        reject!("by these weights a tour is worth at least {}, and the moves can give {available}", needed - spared);
    }
    Ok(Balance { needed, spared, available })
}

/// Gives some cells as a set, if they are distinct and a tour must cross their border or end among them.
pub(crate) fn grouping(problem: &Problem) -> impl Fn(&[Site]) -> Option<HashSet<Site>> {
    let is_required = problem.requiredness();
    let required = problem.sites().filter(|&site| is_required(site)).count();
    move |sites| {
        let is_cell = |&site: &Site| (site as usize) < problem.layout().site_count() && !problem.is_hole(site);
        let members: HashSet<_> = sites.iter().copied().filter(is_cell).collect();
        let within = members.iter().filter(|&&site| is_required(site)).count();
        (members.len() == sites.len() && within > 0 && (within < required || !problem.is_closed())).then_some(members)
    }
}
