//! Works out the bound on the length of a path or cycle that some evidence proves.
//!
//! A path stays in one part of the board, and only an end of it can be at a dead end. So the
//! arguments about length are made on a [`Core`], part by part:
//!
//! - **Colours.** If every move changes colour, the colours alternate along the path.
//! - **Cut.** The path gets from one part to another only through a removed cell.
//! - **Weights.** Let each move be worth 2. A cell has at most two moves, so its weight is paid at
//!   most twice, and the rest of a move's worth is what the weights of its cells fall short of 2.
//!   This is the dual of the largest set of moves with at most two at each cell.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{ends::joinable_parts, tour::distinct_cells};
use crate::{
    answer::{Bound, BoundKind},
    problem::{Problem, Site},
    runtime::{Budget, Result, reject},
};

const BYTES_PER_SITE: u64 = 24;

pub(super) fn most(problem: &Problem, evidence: &Bound, budget: &Budget) -> Result<usize> {
    let named = distinct_cells(problem, &evidence.sites)?;
    let on_cores = |most: &dyn Fn(&Core) -> Result<usize>| {
        let cores = Core::all(problem, budget)?;
        let mut bounds = cores.iter().map(|core| most(core).map(|most| most + core.dead_ends));
        let most = bounds.fold_ok(problem.cell_count(), usize::min)?;
        // Rounding is an argument by colours, and the words for an empty cut do not mention them.
        if evidence.kind == BoundKind::Cut && evidence.sites.is_empty() {
            Ok(most)
        } else {
            rounded_to_parity(problem, most, budget)
        }
    };
    match evidence.kind {
        BoundKind::Colours => on_cores(&|core| by_colours(problem, core, budget)),
        BoundKind::Cut => on_cores(&|core| by_cut(problem, core, &named, budget)),
        BoundKind::Weights => on_cores(&|core| by_weights(problem, core, evidence, budget)),
        BoundKind::NoTour => {
            let Some(reason) = &evidence.reason else { reject!("unproven: the bound gives no reason") };
            if let Some(full) = problem.without_optional_cells() {
                super::reason(&full, reason.kind, &reason.sites, &reason.weights, budget)?;
            }
            short_of_a_tour(problem, budget)
        }
        BoundKind::Trivial | BoundKind::Corners | BoundKind::Acyclic | BoundKind::Duals | BoundKind::Search => {
            Ok(problem.cell_count())
        }
    }
}

/// The bound on the length, given that no full tour exists.
pub(crate) fn short_of_a_tour(problem: &Problem, budget: &Budget) -> Result<usize> {
    rounded_to_parity(problem, problem.cell_count() - 1, budget)
}

/// Cells that hold the whole of any path, except for ends that lie in dead ends.
pub(crate) struct Core {
    pub cells: FixedBitSet,
    /// How many cells a path can have outside them.
    dead_ends: usize,
}

impl Core {
    /// Without a free end, a path enters no dead end, so they are removed again and again until none is left.
    /// With one, there are up to two cores, and either may give the better bound: all the cells, and the cells
    /// without the board's own dead ends.
    pub fn all(problem: &Problem, budget: &Budget) -> Result<Vec<Self>> {
        afford(problem, budget)?;
        let (whole, ends) = (every_cell(problem), problem.fixed_ends());
        let free_ends = problem.free_end_count();
        let (mut cells, mut pending) = (whole.clone(), problem.sites().collect_vec());
        for turn in 0.. {
            budget.poll(turn)?;
            let Some(site) = pending.pop() else { break };
            let among = if free_ends == 0 { &cells } else { &whole };
            let mut exits = 0;
            problem.for_each_neighbour(site, |next| exits += usize::from(among[next as usize]));
            if exits < 2 && cells[site as usize] && !ends.contains(&site) {
                cells.remove(site as usize);
                problem.for_each_neighbour(site, |next| pending.extend((free_ends == 0).then_some(next)));
            }
        }
        let dead_ends = free_ends.min(problem.cell_count() - cells.count_ones(..));
        let kept = (dead_ends > 0).then_some(Self { cells: whole, dead_ends: 0 });
        Ok(kept.into_iter().chain([Self { cells, dead_ends }]).collect())
    }
}

fn afford(problem: &Problem, budget: &Budget) -> Result<()> {
    budget.afford(BYTES_PER_SITE * problem.layout().site_count() as u64, "checking the bound")
}

fn every_cell(problem: &Problem) -> FixedBitSet {
    let mut cells = FixedBitSet::with_capacity(problem.layout().site_count());
    cells.extend(problem.sites().map(|site| site as usize));
    cells
}

/// Cells that moves join, in two colours if every move can change colour.
struct Part {
    sites: Vec<Site>,
    is_chequered: bool,
}

/// The parts of some cells, and the cells of the second colour.
fn coloured_parts(problem: &Problem, cells: &FixedBitSet, budget: &Budget) -> Result<(Vec<Part>, FixedBitSet)> {
    let (mut unseen, mut is_dark) = (cells.clone(), FixedBitSet::with_capacity(cells.len()));
    let (mut parts, mut turn) = (Vec::new(), 0);
    for first in cells.ones() {
        if !unseen[first] {
            continue;
        }
        unseen.remove(first);
        let (mut part, mut done) = (Part { sites: vec![first as Site], is_chequered: true }, 0);
        while let Some(&site) = part.sites.get(done) {
            (done, turn) = (done + 1, turn + 1);
            budget.poll(turn)?;
            problem.for_each_neighbour(site, |next| {
                if unseen[next as usize] {
                    unseen.remove(next as usize);
                    is_dark.set(next as usize, !is_dark[site as usize]);
                    part.sites.push(next);
                }
                part.is_chequered &= !cells[next as usize] || is_dark[next as usize] != is_dark[site as usize];
            });
        }
        parts.push(part);
    }
    Ok((parts, is_dark))
}

/// The parts that may hold the path: those that have every required cell among `cells`.
fn eligible(problem: &Problem, cells: &FixedBitSet, parts: Vec<Part>) -> Vec<Part> {
    let mut required = problem.required_sites();
    required.retain(|&site| cells[site as usize]);
    let holds_them =
        |part: &Part| part.sites.iter().filter(|site| required.binary_search(site).is_ok()).count() == required.len();
    parts.into_iter().filter(holds_them).collect()
}

fn by_colours(problem: &Problem, core: &Core, budget: &Budget) -> Result<usize> {
    let ((parts, is_dark), ends) = (coloured_parts(problem, &core.cells, budget)?, problem.fixed_ends());
    let most = |part: Part| {
        // A path is twice as long as its cells of one colour. It is one longer if neither end has that colour,
        // and one shorter if both have.
        let by_colour = |colour: bool| {
            let count = |sites: &[Site]| sites.iter().filter(|&&site| is_dark[site as usize] == colour).count();
            (2 * count(&part.sites) + usize::from(!problem.is_closed())).saturating_sub(count(&ends))
        };
        if part.is_chequered { by_colour(true).min(by_colour(false)).min(part.sites.len()) } else { part.sites.len() }
    };
    Ok(eligible(problem, &core.cells, parts).into_iter().map(most).max().unwrap_or(0))
}

fn by_cut(problem: &Problem, core: &Core, named: &FixedBitSet, budget: &Budget) -> Result<usize> {
    let mut rest = core.cells.clone();
    rest.difference_with(named);
    let removed = core.cells.intersection_count(named);
    let joinable = joinable_parts(problem, removed, |site| named[site as usize]);
    let parts = coloured_parts(problem, &rest, budget)?.0;
    let parts = if removed == 0 { eligible(problem, &rest, parts) } else { parts };
    Ok(removed + parts.iter().map(|part| part.sites.len()).k_largest(joinable).sum::<usize>())
}

fn by_weights(problem: &Problem, core: &Core, evidence: &Bound, budget: &Budget) -> Result<usize> {
    if evidence.weights.len() != evidence.sites.len() || evidence.weights.iter().any(|&weight| weight > 2) {
        reject!("the bound does not have a weight from 0 to 2 for each of its cells");
    }
    let (mut weight, ends) = (vec![0u8; core.cells.len()], problem.fixed_ends());
    evidence.sites.iter().zip(&evidence.weights).for_each(|(&site, &given)| weight[site as usize] = given as u8);
    let mut most = 0;
    for part in eligible(problem, &core.cells, coloured_parts(problem, &core.cells, budget)?.0) {
        let mut worth = 0;
        for &site in &part.sites {
            budget.poll(site as usize)?;
            worth += usize::from(weight[site as usize]) * (2 - usize::from(ends.contains(&site)));
            problem.for_each_neighbour(site, |next| {
                if site < next && core.cells[next as usize] {
                    worth += usize::from(2u8.saturating_sub(weight[site as usize] + weight[next as usize]));
                }
            });
        }
        most = most.max(part.sites.len().min(worth / 2 + usize::from(!problem.is_closed())));
    }
    Ok(most)
}

/// Where every move changes colour, a cycle is even, and the colours of two given ends fix a path's parity.
pub(super) fn rounded_to_parity(problem: &Problem, most: usize, budget: &Budget) -> Result<usize> {
    afford(problem, budget)?;
    let (parts, is_dark) = coloured_parts(problem, &every_cell(problem), budget)?;
    let parity = match problem.fixed_ends()[..] {
        _ if !parts.iter().all(|part| part.is_chequered) => most % 2,
        _ if problem.is_closed() => 0,
        [first, last] => usize::from(is_dark[first as usize] == is_dark[last as usize]),
        _ => most % 2,
    };
    let most = most.saturating_sub((most + parity) % 2);
    Ok(if problem.is_closed() && most < 3 { 0 } else { most })
}
