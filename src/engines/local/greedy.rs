//! The `greedy` engine: Warnsdorff's rule, and gap repair where moves are plentiful.
//!
//! The rule moves to the cell with the fewest onward moves, which is the cell with the most
//! unvisited cells that it may not move to. It reads the problem directly and builds no edge list.

use super::gaps;
use crate::{
    constraints::{Constraints, Kind},
    problem::{Problem, Site},
    runtime::{Attempt, Budget, Engine, Result, answered},
};

/// The walk looks at every move. On a dense problem with more, repairing a shuffle is far quicker.
const MOST_ARCS_WALKED: u64 = 10_000_000;
const BYTES_PER_SITE: u64 = 12;

const TAKES: &[Kind] = &[Kind::Steps];

/// A tour. Getting stuck says nothing about the problem.
pub(crate) fn solve(
    problem: &Problem,
    constraints: &Constraints,
    seed: u64,
    budget: &Budget,
) -> Result<Attempt<Vec<Site>>> {
    answered!(constraints.suit(Engine::Greedy, TAKES));
    budget.afford(BYTES_PER_SITE * problem.layout().site_count() as u64, "the greedy engine")?;
    let mut random = fastrand::Rng::with_seed(seed);
    let walked = if problem.geometry().is_dense() && problem.geometry().most_arcs() > MOST_ARCS_WALKED {
        Vec::new()
    } else {
        walk(problem, (seed != 0).then_some(&mut random), budget)?
    };
    let closes = |order: &[Site]| order.len() > 2 && problem.is_move(order[order.len() - 1], order[0]);
    if walked.len() == problem.cell_count() && (!problem.is_closed() || closes(&walked)) {
        return Ok(Attempt::Answered(walked));
    }
    let reached = walked.len();
    if problem.geometry().is_dense()
        && let Some(order) = gaps::repair(problem, filled_up(problem, walked, &mut random, budget)?, budget)?
    {
        return Ok(Attempt::Answered(order));
    }
    let cells = problem.cell_count();
    Ok(Attempt::Spent(
        format!("the greedy engine got stuck after {reached} of {cells} cells, which proves nothing").into(),
    ))
}

/// Follows the rule until it is stuck. Ties go to the last cell, or to a random one.
fn walk(problem: &Problem, mut random: Option<&mut fastrand::Rng>, budget: &Budget) -> Result<Vec<Site>> {
    let mut onward = vec![0u32; problem.layout().site_count()];
    for site in problem.sites() {
        budget.poll(site as usize)?;
        problem.for_each_neighbour(site, |_| onward[site as usize] += 1);
    }
    let mut is_taken = pinned_sites(problem);
    let mut path = Vec::new();
    let mut reachable: Vec<Site> = problem.sites().collect();
    while path.len() < problem.cell_count() {
        budget.poll(path.len())?;
        let pin = problem.pinned_at(path.len());
        let allowed = reachable.drain(..).rev().filter(|&site| pin.map_or(!is_taken[site as usize], |pin| pin == site));
        let priority = |&site: &Site| (onward[site as usize], random.as_mut().map(|random| random.u32(..)));
        let Some(next) = allowed.min_by_key(priority) else { break };
        is_taken[next as usize] = true;
        path.push(next);
        problem.for_each_neighbour(next, |site| {
            onward[site as usize] -= 1;
            reachable.push(site);
        });
    }
    Ok(path)
}

/// The path, followed by the other cells: the pinned at their steps, and the rest shuffled.
fn filled_up(
    problem: &Problem,
    mut order: Vec<Site>,
    random: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Vec<Site>> {
    /// Shuffling within a stretch this long mixes rows and columns, and stays in the cache.
    const STRETCH: usize = 1 << 20;

    let mut is_taken = pinned_sites(problem);
    order.iter().for_each(|&site| is_taken[site as usize] = true);
    let rest: Vec<_> = problem.sites().filter(|&site| !is_taken[site as usize]).collect();
    let stretches = rest.len().div_ceil(STRETCH);
    for first in 0..stretches {
        budget.check()?;
        let mut stretch: Vec<_> = rest.chunks(16).skip(first).step_by(stretches).flatten().copied().collect();
        random.shuffle(&mut stretch);
        for site in stretch {
            order.extend((order.len()..).map_while(|step| problem.pinned_at(step)));
            order.push(site);
        }
    }
    order.extend((order.len()..).map_while(|step| problem.pinned_at(step)));
    Ok(order)
}

fn pinned_sites(problem: &Problem) -> Vec<bool> {
    let mut is_pinned = vec![false; problem.layout().site_count()];
    problem.pins().iter().for_each(|pin| is_pinned[pin.site as usize] = true);
    is_pinned
}
