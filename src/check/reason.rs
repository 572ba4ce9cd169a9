//! Checks a reason why no tour exists.
//!
//! A cell that a tour may leave out needs nothing, but can still serve the others. So only required cells make a part
//! of a cut count, or are needy in a shortage.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{clues, directed, ends::joinable_parts, symmetry, tour::distinct_cells};
use crate::{
    answer::{ReasonKind, Weights},
    problem::{Problem, Site},
    runtime::{Budget, Result, plural, reject},
};

/// `weights` matters only to [`ReasonKind::Weights`].
pub(crate) fn reason(
    problem: &Problem,
    kind: ReasonKind,
    sites: &[Site],
    weights: &Weights,
    budget: &Budget,
) -> Result<()> {
    let members = distinct_cells(problem, sites)?;
    match kind {
        ReasonKind::Cut => cut(problem, sites, budget),
        ReasonKind::Shortage => shortage(problem, sites, &members, budget),
        ReasonKind::Clues => clues::contradiction(problem, sites, budget),
        // Where the cells are not symmetric themselves, the cell that is named is only an example.
        ReasonKind::Symmetry if sites.len() == 1 && symmetry::is_lopsided(problem) => Ok(()),
        ReasonKind::Symmetry => match symmetry::obstacle(problem, budget)? {
            Some((cells, _)) if cells.iter().sorted().eq(sites.iter().sorted()) => Ok(()),
            _ => reject!("these cells do not keep a tour from having a symmetry that the problem asks for"),
        },
        ReasonKind::Weights => super::weights(problem, weights, budget).map(drop),
        ReasonKind::RemainingCut => reason(&remainder(problem, sites)?, ReasonKind::Cut, sites, weights, budget),
        ReasonKind::RemainingShortage => {
            reason(&remainder(problem, sites)?, ReasonKind::Shortage, sites, weights, budget)
        }
        ReasonKind::Trap => directed::trap(problem, sites, &members, budget),
        ReasonKind::Fork => directed::fork(problem, sites, budget),
        ReasonKind::FewSuccessors => directed::too_few(problem, sites, true, budget),
        ReasonKind::FewPredecessors => directed::too_few(problem, sites, false, budget),
        ReasonKind::Refutation | ReasonKind::Exhausted => {
            reject!("unproven: the answer only says that a search found no tour; `solve --proof DIR` writes a proof")
        }
    }
}

/// The board that is left of a half-played game, which must have these cells.
fn remainder(problem: &Problem, sites: &[Site]) -> Result<Problem> {
    let Some(remainder) = problem.remainder() else {
        reject!("the reason is about the board that is left of a half-played game, and this is no such game");
    };
    match sites.iter().find(|&&site| remainder.is_hole(site)) {
        Some(&site) => reject!("{} is played, so it is not on the board that is left", problem.cell(site)),
        None => Ok(remainder),
    }
}

/// Counts the parts with a required cell that removing some cells leaves, and shows `visit` each of their cells.
pub(crate) fn parts(
    problem: &Problem,
    removed: &[Site],
    budget: &Budget,
    mut visit: impl FnMut(Site, usize),
) -> Result<usize> {
    let mut seen = distinct_cells(problem, removed)?;
    let (mut parts, mut visited, mut stack) = (0, 0, Vec::new());
    let is_required = problem.requiredness();
    for site in problem.sites() {
        if !is_required(site) || seen.put(site as usize) {
            continue;
        }
        stack.push(site);
        while let Some(site) = stack.pop() {
            visited += 1;
            budget.poll(visited)?;
            visit(site, parts);
            problem.for_each_neighbour(site, |next| stack.extend((!seen.put(next as usize)).then_some(next)));
        }
        parts += 1;
    }
    Ok(parts)
}

/// A tour passes from one part to another only through a removed cell.
fn cut(problem: &Problem, removed: &[Site], budget: &Budget) -> Result<()> {
    let parts = parts(problem, removed, budget, |_, _| ())?;
    let joinable = joinable_parts(problem, removed.len(), |site| removed.contains(&site));
    if parts <= joinable {
        let which = if problem.has_optional_cells() { " with a required cell" } else { "" };
        reject!("the cut leaves {}{which}, and a tour can join {joinable}", plural(parts, "part"));
    }
    Ok(())
}

/// No two needy cells are a move apart, so each of their moves uses up a move of another cell, which has only two.
fn shortage(problem: &Problem, needy: &[Site], members: &FixedBitSet, budget: &Budget) -> Result<()> {
    if problem.cell_count() == 1 {
        reject!("a single cell needs no moves");
    }
    let (ends, is_required) = (problem.fixed_ends(), problem.requiredness());
    if let Some(&site) = needy.iter().find(|&&site| !is_required(site)) {
        reject!("{} of the shortage is optional, so it needs no moves", problem.cell(site));
    }
    let moves_at = |site| 2 - usize::from(ends.contains(&site));
    let demand = needy.iter().map(|&site| moves_at(site)).sum::<usize>().saturating_sub(problem.free_end_count());
    let mut given = vec![0u8; members.len()];
    let mut supply = 0;
    for (turn, &site) in needy.iter().enumerate() {
        budget.poll(turn)?;
        let mut clash = None;
        problem.for_each_neighbour(site, |giver| {
            if members.contains(giver as usize) {
                clash = Some(giver);
            } else if usize::from(given[giver as usize]) < moves_at(giver) {
                given[giver as usize] += 1;
                supply += 1;
            }
        });
        if let Some(other) = clash {
            reject!("{} and {} of the shortage are a move apart", problem.cell(site), problem.cell(other));
        }
    }
    if demand <= supply {
        reject!("the cells need {}, and their neighbours can give {supply}", plural(demand, "move"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::{answer::Group, problem::ProblemBuilder};

    /// A random graph, built around a tour so that it has one. Some graphs have optional vertices, on it or off it.
    fn solvable(random: &mut Rng) -> Problem {
        let closed = random.bool();
        let (shortest, is_full) = (if closed { 3 } else { 1 }, random.bool());
        let vertices = random.usize(shortest..=7);
        let mut tour = (1..=vertices).collect_vec();
        random.shuffle(&mut tour);
        let mut optional = tour.split_off(if is_full { vertices } else { random.usize(shortest..=vertices) });
        optional.extend(tour.iter().filter(|_| !is_full && random.u8(..3) == 0));
        let mut edges: Vec<(_, _)> =
            tour.iter().copied().circular_tuple_windows().take(tour.len() - usize::from(!closed)).collect();
        edges.extend((0..random.usize(..4)).map(|_| (random.usize(1..=vertices), random.usize(1..=vertices))));
        let graph = if random.bool() { Problem::graph(vertices, edges) } else { Problem::digraph(vertices, edges) };
        let graph = optional.into_iter().fold(graph.closed(closed), ProblemBuilder::optional);
        let graph = if random.u8(..4) == 0 { graph.end(tour[tour.len() - 1]) } else { graph };
        let clues = tour.iter().zip(1..).filter(|_| random.u8(..3) == 0);
        clues.fold(graph, |graph, (&vertex, step)| graph.clue(vertex, step)).build().unwrap()
    }

    #[test]
    fn no_reason_at_all_is_accepted_for_a_problem_that_has_a_tour() {
        use ReasonKind::{
            Clues, Cut, Exhausted, FewPredecessors, FewSuccessors, Fork, Refutation, RemainingCut, RemainingShortage,
            Shortage, Trap,
        };
        let (mut random, budget) = (Rng::with_seed(1), Budget::unlimited());
        for _ in 0..1500 {
            let problem = solvable(&mut random);
            for (sites, kind) in problem.sites().powerset().cartesian_product([
                Cut,
                Shortage,
                Clues,
                RemainingCut,
                RemainingShortage,
                Trap,
                Fork,
                FewSuccessors,
                FewPredecessors,
                Refutation,
                Exhausted,
            ]) {
                assert!(
                    reason(&problem, kind, &sites, &Weights::default(), &budget).is_err(),
                    "{kind:?} {sites:?} of {problem:?}"
                );
            }
        }
    }

    #[test]
    fn no_weights_are_accepted_for_a_problem_that_has_a_tour() {
        let (mut random, budget) = (Rng::with_seed(2), Budget::unlimited());
        for _ in 0..1500 {
            let problem = solvable(&mut random);
            for _ in 0..40 {
                let cells = problem.sites().map(|site| (site, random.i32(-1..=1))).collect();
                let groups = random.usize(..3);
                let group = |_| Group { weight: 1, sites: problem.sites().filter(|_| random.u8(..3) == 0).collect() };
                let weights = Weights { cells, groups: (0..groups).map(group).collect() };
                let verdict = reason(&problem, ReasonKind::Weights, &[], &weights, &budget);
                assert!(verdict.is_err(), "{weights:?} of {problem:?}");
            }
        }
    }

    #[test]
    fn a_repeated_cell_does_not_count_twice() {
        let problem = Problem::board(6, 6).closed(true).build().unwrap();
        let fault =
            reason(&problem, ReasonKind::Shortage, &[0, 0, 0], &Weights::default(), &Budget::unlimited()).unwrap_err();
        assert_eq!(fault.to_string(), "0,0 appears twice");
    }
}
