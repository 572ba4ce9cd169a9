//! Checks the reasons that only a directed graph has.
//!
//! An arc counts only if a tour could take it: none leads into the given start of an open tour, or out of its end.

use fixedbitset::FixedBitSet;

use crate::{
    problem::{Adjacency, Problem, Site},
    runtime::{Budget, Result, plural, reject},
};

/// The arcs that count, between sites.
pub(crate) fn usable_arcs(problem: &Problem, budget: &Budget) -> Result<Adjacency> {
    let Some(arcs) = problem.arcs() else { reject!("the reason is about arcs, and this problem has no one-way moves") };
    let [start, end] = given_ends(problem);
    let mut usable = Adjacency::with_capacity(arcs.len(), arcs.arc_count());
    for from in arcs.vertices() {
        budget.poll(from as usize)?;
        let onward = if problem.is_hole(from) || Some(from) == end { &[] } else { arcs.of(from) };
        usable.push_vertex(onward.iter().copied().filter(|&to| !problem.is_hole(to) && Some(to) != start));
    }
    Ok(usable)
}

/// The start and the end of an open tour, where they are given.
pub(crate) fn given_ends(problem: &Problem) -> [Option<Site>; 2] {
    [problem.pinned_at(0), problem.last()].map(|end| end.filter(|_| !problem.is_closed()))
}

/// A site, and all that arcs lead to from there in any number of steps.
pub(crate) fn reach(arcs: &Adjacency, from: Site, budget: &Budget) -> Result<FixedBitSet> {
    let (mut reached, mut stack, mut turn) = (FixedBitSet::with_capacity(arcs.len()), vec![from], 0);
    reached.insert(from as usize);
    while let Some(site) = stack.pop() {
        turn += 1;
        budget.poll(turn)?;
        stack.extend(arcs.of(site).iter().filter(|&&next| !reached.put(next as usize)));
    }
    Ok(reached)
}

/// The sites that one arc leads to from some of these.
pub(crate) fn onward(arcs: &Adjacency, sites: &[Site]) -> FixedBitSet {
    sites.iter().flat_map(|&site| arcs.of(site)).map(|&next| next as usize).collect()
}

/// No arc leaves the set, so a tour that is in it ends there.
pub(super) fn trap(problem: &Problem, sites: &[Site], members: &FixedBitSet, budget: &Budget) -> Result<()> {
    let (arcs, is_required) = (usable_arcs(problem, budget)?, problem.requiredness());
    let is_inside = |site: Site| members.contains(site as usize);
    for &from in sites {
        if let Some(&to) = arcs.of(from).iter().find(|&&to| !is_inside(to)) {
            reject!("the arc from {} to {} leaves the set", problem.cell(from), problem.cell(to));
        }
    }
    let visits = |side: bool| problem.sites().any(|site| is_inside(site) == side && is_required(site));
    let [start, end] = given_ends(problem);
    let must_leave = problem.is_closed() || start.is_some_and(is_inside) || end.is_some_and(|end| !is_inside(end));
    if !(must_leave && visits(true) && visits(false)) {
        reject!("no arc leaves the set, but a tour need not leave it");
    }
    Ok(())
}

/// A tour visits one of two vertices first, and then needs a way to the other.
pub(super) fn fork(problem: &Problem, sites: &[Site], budget: &Budget) -> Result<()> {
    let arcs = usable_arcs(problem, budget)?;
    let &[one, other] = sites else { reject!("a fork has two vertices, not {}", sites.len()) };
    refuse_optional(problem, sites)?;
    for (from, to) in [(one, other), (other, one)] {
        if reach(&arcs, from, budget)?.contains(to as usize) {
            reject!("arcs lead from {} to {}", problem.cell(from), problem.cell(to));
        }
    }
    Ok(())
}

/// Each vertex but the last has a successor of its own, which is Hall's condition. Against the arcs, each but the
/// first has a predecessor.
pub(super) fn too_few(problem: &Problem, needy: &[Site], is_forwards: bool, budget: &Budget) -> Result<()> {
    let arcs = usable_arcs(problem, budget)?;
    refuse_optional(problem, needy)?;
    let (arcs, noun) = if is_forwards { (arcs, "successor") } else { (arcs.reversed(), "predecessor") };
    let needed = needy.len().saturating_sub(may_hold_an_end(problem, needy, is_forwards).into());
    let there_are = onward(&arcs, needy).count_ones(..);
    if needed <= there_are {
        reject!("the vertices need {}, and have {there_are}", plural(needed, noun));
    }
    Ok(())
}

/// Whether the last vertex of a tour may be among these, or else its first.
pub(crate) fn may_hold_an_end(problem: &Problem, sites: &[Site], is_the_last: bool) -> bool {
    !problem.is_closed() && given_ends(problem)[usize::from(is_the_last)].is_none_or(|end| sites.contains(&end))
}

fn refuse_optional(problem: &Problem, sites: &[Site]) -> Result<()> {
    let is_required = problem.requiredness();
    match sites.iter().find(|&&site| !is_required(site)) {
        Some(&site) => reject!("{} is optional, so a tour need not visit it", problem.cell(site)),
        None => Ok(()),
    }
}
