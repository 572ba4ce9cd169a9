//! The longest path where no cycle has three cells or more, as in a tree or an acyclic digraph.
//!
//! There a walk that never turns straight back is a path. So the best way on from a cell depends only on the cell before it,
//! and can be worked out from the dead ends inwards, with one look at each move.

use itertools::Itertools;

use crate::{
    problem::{Problem, Site},
    runtime::{Budget, Result},
};

const BYTES_PER_SITE: u64 = 64;

/// A way on from a cell: its required cells, all its cells, and the first of those. Stopping has none.
type Way = (u32, u32, Option<Site>);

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

/// A longest path that has the given ends and every required cell, and that ignores the other rules. It is empty if there is
/// no such path, or if the problem is closed. `None` if the moves have a cycle.
pub(crate) fn longest_path(problem: &Problem, budget: &Budget) -> Result<Option<Vec<Site>>> {
    budget.afford(BYTES_PER_SITE * problem.layout().site_count() as u64, "the longest path of an acyclic graph")?;
    let (leads, is_required) =
        (|from, to| problem.arcs().is_none_or(|arcs| arcs.joins(from, to)), problem.requiredness());
    let mut cells = vec![Onward::default(); problem.layout().site_count()];
    for site in problem.sites() {
        budget.poll(site as usize)?;
        let cell = &mut cells[site as usize];
        cell.best[0] = problem.last().is_none_or(|last| last == site).then_some((0, 0, None));
        problem.for_each_neighbour(site, |next| {
            if leads(site, next) {
                (cell.unknown, cell.awaited) = (cell.unknown + 1, cell.awaited ^ next);
            }
        });
    }
    let through = |site: Site, way: Way| (way.0 + u32::from(is_required(site)), way.1 + 1, Some(site));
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
            let way = cells[site as usize].after(Some(before)).map(|way| through(site, way));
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
    let best = starts.filter_map(|site| Some(through(site, cells[site as usize].after(None)?))).max();
    let first = best
        .filter(|way| way.0 as usize == problem.required_sites().len() && !problem.is_closed())
        .and_then(|way| way.2);
    let steps = std::iter::successors(first.map(|first| (None, first)), |&(before, site)| {
        Some((Some(site), cells[site as usize].after(before)?.2?))
    });
    Ok(Some(steps.map(|(_, site)| site).collect()))
}
