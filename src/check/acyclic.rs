//! The best path where no cycle has three cells or more, as in a tree or an acyclic digraph.
//!
//! There a walk that never turns straight back is a path. So the best way on from a cell depends only on the cell before it,
//! and can be worked out from the dead ends inwards, with one look at each move.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Program, Variable};
use crate::{
    problem::{Objective, Problem, Site, ordered},
    runtime::{Budget, Result},
};

const BYTES_PER_SITE: u64 = 96;

/// A way on from a cell: its required cells, what it takes off the loss, and its first cell. Stopping has none.
type Way = (u32, i64, Option<Site>);

/// What is known of the ways on from one cell.
#[derive(Clone, Copy, Default)]
struct Onward {
    /// The two best, since the best may lead back.
    best: [Option<Way>; 2],
    /// How many next cells have yet to report, and the exclusive or of their sites, which names the last.
    unknown: u32,
    awaited: Site,
    /// The cell that was told early, when it alone was awaited.
    told: Option<Site>,
    is_done: bool,
}

impl Onward {
    fn after(&self, from: Option<Site>) -> Option<Way> {
        self.best.into_iter().flatten().find(|way| from.is_none() || way.2 != from)
    }
}

/// A path with its value. It is the best that has the given ends and every required cell, and it ignores the other rules.
/// It is empty if there is no such path, or if the problem is closed. `None` if the moves have a cycle, or if the sum
/// counts angles or crossings.
pub(crate) fn best_path(objective: &Objective, budget: &Budget) -> Result<Option<(Vec<Site>, i64)>> {
    let problem = &objective.problem;
    // The length needs no program, and so is the cheap way to learn of a cycle.
    let longest = cheapest_path(problem, |variable| i64::from(matches!(variable, Variable::Skip(_))), budget)?;
    if longest.is_none() || objective.is_length() {
        return Ok(longest);
    }
    let program = Program::of(problem, Some(&objective.as_loss()), budget)?;
    let terms = program.loss.terms.iter().map(|&(number, weight)| (program.variables[number], weight));
    let weights: HashMap<_, _> = terms.collect();
    if weights.keys().any(|variable| matches!(variable, Variable::Both(..))) {
        return Ok(None);
    }
    let weight = |variable| weights.get(&variable).copied().unwrap_or(0);
    let of_no_cell = program.loss.constant + problem.sites().map(Variable::Skip).map(weight).sum::<i64>();
    Ok(cheapest_path(problem, weight, budget)?.map(|(path, gain)| (path, objective.loss(of_no_cell - gain))))
}

/// The path whose skipped cells, ends and moves weigh least, and how much less that is than to skip every cell.
fn cheapest_path(
    problem: &Problem,
    weight: impl Fn(Variable) -> i64,
    budget: &Budget,
) -> Result<Option<(Vec<Site>, i64)>> {
    budget.afford(BYTES_PER_SITE * problem.layout().site_count() as u64, "the best path of an acyclic graph")?;
    let stop = |site| problem.last().is_none_or(|last| last == site).then(|| (0, -weight(Variable::End(site)), None));
    let (leads, is_required) =
        (|from, to| problem.arcs().is_none_or(|arcs| arcs.joins(from, to)), problem.requiredness());
    let mut cells = vec![Onward::default(); problem.layout().site_count()];
    for site in problem.sites() {
        budget.poll(site as usize)?;
        let cell = &mut cells[site as usize];
        cell.best[0] = stop(site);
        problem.for_each_neighbour(site, |next| {
            if leads(site, next) {
                (cell.unknown, cell.awaited) = (cell.unknown + 1, cell.awaited ^ next);
            }
        });
    }
    let through = |site: Site, way: Way, cost: i64| {
        (way.0 + u32::from(is_required(site)), way.1 + weight(Variable::Skip(site)) - cost, Some(site))
    };
    let (mut pending, mut listeners, mut turn) = (problem.sites().collect_vec(), Vec::new(), 0);
    while let Some(site) = pending.pop() {
        turn += 1;
        budget.poll(turn)?;
        let cell = &mut cells[site as usize];
        match cell.unknown {
            0 if !std::mem::replace(&mut cell.is_done, true) => {
                problem
                    .for_each_neighbour(site, |before| listeners.extend((cell.told != Some(before)).then_some(before)));
            }
            1 if cell.told.is_none() => listeners.push(*cell.told.insert(cell.awaited)),
            _ => {}
        }
        for before in listeners.drain(..).filter(|&before| leads(before, site)) {
            let cost = weight(Variable::Move(ordered((before, site)))) + weight(Variable::Arc((before, site)));
            let way = cells[site as usize].after(Some(before)).map(|way| through(site, way, cost));
            let Onward { best, unknown, awaited, .. } = &mut cells[before as usize];
            (*best, *unknown, *awaited) =
                ([way.max(best[0]), way.min(best[0]).max(best[1])], *unknown - 1, *awaited ^ site);
            pending.extend((*unknown < 2).then_some(before));
        }
    }
    if cells.iter().any(|cell| cell.unknown > 0) {
        return Ok(None);
    }
    let starts = problem.sites().filter(|&site| problem.pinned_at(0).is_none_or(|start| start == site));
    // A cell that is the whole path is only one end.
    let paths_from = |site: Site| {
        let longer = cells[site as usize].best.into_iter().flatten().filter(|way| way.2.is_some());
        let ways = longer.map(|way| (way, weight(Variable::End(site)))).chain(stop(site).map(|way| (way, 0)));
        ways.map(|(way, cost)| (through(site, way, cost), way.2)).max()
    };
    let is_a_tour = |way: Way| way.0 as usize == problem.required_sites().len() && !problem.is_closed();
    let Some(((_, gain, first), second)) = starts.filter_map(paths_from).max().filter(|best| is_a_tour(best.0)) else {
        return Ok(Some((Vec::new(), 0)));
    };
    let steps = std::iter::successors(first.zip(second), |&(before, site)| {
        Some((site, cells[site as usize].after(Some(before))?.2?))
    });
    Ok(Some((first.into_iter().chain(steps.map(|(_, site)| site)).collect(), gain)))
}
