//! The reasons of a directed graph: a set that no arc leaves, two vertices with no way between them, and a set
//! with too few successors or predecessors.
//!
//! The first two come from the strong components. The last is a set that breaks Hall's condition, which a
//! largest matching of vertices to their successors leaves behind.

use itertools::Itertools;

use super::argument::named;
use crate::{
    answer::{Reason, ReasonKind},
    check::directed::{given_ends, may_hold_an_end, onward, reach, usable_arcs},
    constraints::{NONE, StrongComponents},
    problem::{Adjacency, Problem, Site},
    runtime::{Budget, Result, plural},
};

pub(super) fn find(problem: &Problem, budget: &Budget) -> Result<Option<Reason>> {
    if problem.arcs().is_none() {
        return Ok(None);
    }
    let arcs = usable_arcs(problem, budget)?;
    let found = match out_of_reach(problem, &arcs, budget)? {
        None => too_few(problem, &arcs, budget)?,
        found => found,
    };
    found.map(|(kind, sites)| told(problem, kind, sites, budget)).transpose()
}

/// A closed tour keeps to one strong component, and an open one passes them in a row.
fn out_of_reach(problem: &Problem, arcs: &Adjacency, budget: &Budget) -> Result<Option<(ReasonKind, Vec<Site>)>> {
    let (components, is_required) = (StrongComponents::new(arcs, budget)?, problem.requiredness());
    let required_in =
        |members: &[Site]| members.iter().copied().find(|&site| !problem.is_hole(site) && is_required(site));
    let trap =
        |site| Ok(Some((ReasonKind::Trap, reach(arcs, site, budget)?.ones().map(|site| site as Site).collect())));
    if problem.is_closed() {
        return components.iter().filter_map(required_in).skip(1).last().map_or(Ok(None), trap);
    }
    // For each component, the required vertex that was met last, if a way leads from it to there.
    let (mut reached_from, mut previous) = (vec![None; arcs.len()], None);
    for (number, members) in components.iter().enumerate() {
        let is_reached = reached_from[number] == previous;
        match (previous, required_in(members)) {
            (Some(earlier), Some(later)) if !is_reached => {
                let [start, end] = given_ends(problem);
                return match [(earlier, later), (later, earlier)]
                    .into_iter()
                    .find(|&(a, b)| start == Some(a) || end == Some(b))
                {
                    Some((stuck, _)) => trap(stuck),
                    None => Ok(Some((ReasonKind::Fork, vec![earlier, later]))),
                };
            }
            (_, None) if !is_reached => continue,
            (_, required) => previous = required.or(previous),
        }
        for &next in members.iter().flat_map(|&site| arcs.of(site)) {
            reached_from[components.of[next as usize] as usize] = previous;
        }
    }
    Ok(None)
}

/// The smaller of a set with too few successors and one with too few predecessors.
fn too_few(problem: &Problem, arcs: &Adjacency, budget: &Budget) -> Result<Option<(ReasonKind, Vec<Site>)>> {
    let [start, end] = given_ends(problem);
    let forwards = unmatchable(problem, arcs, end, budget)?;
    // If all vertices have successors of their own, then all are successors.
    if forwards.is_none() && !problem.has_optional_cells() {
        return Ok(None);
    }
    let backwards = unmatchable(problem, &arcs.reversed(), start, budget)?;
    let both = [(ReasonKind::FewSuccessors, forwards), (ReasonKind::FewPredecessors, backwards)];
    Ok(both.into_iter().filter_map(|(kind, set)| Some((kind, set?))).min_by_key(|(_, set)| set.len()))
}

/// Some required vertices that cannot all have a successor of their own, by the matching method of Pothen and Fan.
/// On an open tour one more vertex, the hub, succeeds the end.
fn unmatchable(problem: &Problem, arcs: &Adjacency, end: Option<Site>, budget: &Budget) -> Result<Option<Vec<Site>>> {
    let hub = arcs.len() as Site;
    let successors = |site: Site| {
        let may_end = !problem.is_closed() && end.is_none_or(|end| end == site);
        arcs.of(site).iter().copied().chain(may_end.then_some(hub))
    };
    let (mut predecessor, mut seen_in) = (vec![NONE; arcs.len() + 1], vec![0u32; arcs.len() + 1]);
    let (mut unmatched, mut path, mut turn) = (problem.required_sites(), Vec::new(), 0);
    unmatched.sort_by_key(|&site| arcs.degree(site));
    for phase in 1.. {
        let (mut failed, mut is_first_search) = (Vec::new(), true);
        for &root in &unmatched {
            // Each vertex on the path would hand its successor to the one before it.
            path.push((root, NONE, successors(root)));
            let mut rivals = vec![root];
            let mut free = successors(root).find(|&next| predecessor[next as usize] == NONE);
            while let Some((_, _, untried)) = path.last_mut().filter(|_| free.is_none()) {
                turn += 1;
                budget.poll(turn)?;
                let Some(taken) = untried.find(|&next| std::mem::replace(&mut seen_in[next as usize], phase) != phase)
                else {
                    path.pop();
                    continue;
                };
                let rival = predecessor[taken as usize];
                rivals.push(rival);
                free = successors(rival).find(|&next| predecessor[next as usize] == NONE);
                path.push((rival, taken, successors(rival)));
            }
            match free {
                Some(free) => drop(path.drain(..).rev().fold(free, |next, (site, handed_on, _)| {
                    predecessor[next as usize] = site;
                    handed_on
                })),
                // No earlier search of this phase was in its way, so it has met all its rivals.
                None if is_first_search => return Ok(Some(rivals)),
                None => failed.push(root),
            }
            is_first_search = false;
        }
        if failed.is_empty() {
            break;
        }
        unmatched = failed;
    }
    Ok(None)
}

/// Puts a sound reason of one of these kinds into words.
pub(crate) fn told(problem: &Problem, kind: ReasonKind, mut sites: Vec<Site>, budget: &Budget) -> Result<Reason> {
    sites.sort_unstable();
    let (arcs, [start, end]) = (usable_arcs(problem, budget)?, given_ends(problem));
    let (these, them) = (named(problem, &sites), if sites.len() == 1 { "it" } else { "them" });
    let argument = match (kind, &sites[..]) {
        (ReasonKind::Trap, _) => {
            let is_required = problem.requiredness();
            let outside = problem.sites().filter(|&site| is_required(site) && sites.binary_search(&site).is_err());
            let outside = outside.take(1).map(|site| problem.cell(site)).join("");
            let fate = match (start.filter(|start| sites.contains(start)), end) {
                (Some(start), _) => {
                    format!("A tour starts there, at {}, so it never gets to {outside}", problem.cell(start))
                }
                (None, Some(end)) => {
                    format!("A tour that has come to {them} never gets to its end at {}", problem.cell(end))
                }
                (None, None) => format!("A closed tour that has come to {them} never gets back to {outside}"),
            };
            format!("No arc leads from {these} to any other. {fate}.")
        }
        (ReasonKind::Fork, &[one, other]) => {
            let [from_one, from_other] =
                [one, other].map(|site| reach(&arcs, site, budget).map(|set| set.count_ones(..) - 1));
            let (one, other) = (problem.cell(one), problem.cell(other));
            format!(
                "From {one} the arcs lead on to {} of the other vertices, and {other} is not among them. \
                 From {other} they lead on to {}, and {one} is not among them. \
                 So whichever of the two a tour visits first, it never gets to the other.",
                from_one?, from_other?
            )
        }
        _ => {
            let is_forwards = kind == ReasonKind::FewSuccessors;
            let (arcs, noun, spared, lead) = match is_forwards {
                true => (arcs, "successor", "last", format!("the arcs from {them} lead to")),
                false => (arcs.reversed(), "predecessor", "first", format!("the arcs to {them} come from")),
            };
            let needed = sites.len() - usize::from(may_hold_an_end(problem, &sites, is_forwards));
            let givers = onward(&arcs, &sites).ones().map(|site| site as Site).collect_vec();
            let supply = match givers.len() {
                0 => format!("no arc leads {} {them}", if is_forwards { "from" } else { "to" }),
                _ => format!("{lead} only {}", named(problem, &givers)),
            };
            let but_one = if problem.is_closed() { String::new() } else { format!(" but the {spared}") };
            let need = if sites.len() == 1 { "needs" } else { "need" };
            format!(
                "Each vertex of a tour{but_one} has a {noun} of its own, so {these} {need} {}. But {supply}.",
                plural(needed, noun)
            )
        }
    };
    let unusable = [start.map(|_| "into the start"), end.map(|_| "out of the end")].into_iter().flatten().join(" or ");
    let text = if unusable.is_empty() { argument } else { format!("Leave out any arc {unusable}. {argument}") };
    Ok(Reason::argued(problem, kind, sites, text))
}
