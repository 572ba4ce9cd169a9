//! Cuts and shortages are the simplest weights. These are the ways there and back.

use itertools::Itertools;

use crate::{
    answer::{Group, Reason, ReasonKind, Weights},
    check,
    constraints::Graph,
    engines::reason::argument,
    problem::{Problem, Site},
    runtime::{Budget, Result},
};

const BYTES_PER_SITE: u64 = 64;
/// How many different weights are tried as the level that parts a cut or a shortage from the rest.
const MOST_LEVELS: usize = 16;

/// The cut of the lightest cells, or the shortage of the heaviest, if they make one.
pub(super) fn within(graph: &Graph, weights: &Weights, budget: &Budget) -> Result<Option<Reason>> {
    let levels = weights.cells.iter().map(|&(_, weight)| weight).sorted_by_key(|weight| (weight.abs(), *weight));
    for level in levels.dedup().take(MOST_LEVELS) {
        let beyond = weights.cells.iter().filter(|&&(_, weight)| weight / level >= 1);
        let vertices = beyond.map(|&(site, _)| graph.vertex(site)).collect_vec();
        if let Some(reason) = argument::cut_or_shortage(graph, &vertices, budget)? {
            return Ok(Some(reason));
        }
    }
    Ok(None)
}

/// The weights that say what a sound reason says, if it is of a kind that has them.
pub(crate) fn as_weights(problem: &Problem, reason: &Reason, budget: &Budget) -> Result<Option<Weights>> {
    let of_kind = match reason.kind {
        ReasonKind::Cut | ReasonKind::RemainingCut => of_cut,
        ReasonKind::Shortage | ReasonKind::RemainingShortage => of_shortage,
        ReasonKind::Weights => return Ok(Some(reason.weights.clone())),
        _ => return Ok(None),
    };
    budget.afford(BYTES_PER_SITE * problem.layout().site_count() as u64, "the weights of the reason")?;
    let board = reason.board(problem);
    let mut weights = of_kind(&board, &reason.sites, budget)?;
    // With this weight, a move to a played cell is worth nothing unless it was played.
    weights.cells.extend(problem.sites().filter(|&site| board.is_hole(site)).map(|site| (site, -1)));
    Ok(Some(weights))
}

/// Each part with a required cell weighs 1 and each removed cell -1, so no move is worth more than 0.
fn of_cut(problem: &Problem, removed: &[Site], budget: &Budget) -> Result<Weights> {
    let mut parts: Vec<Vec<Site>> = Vec::new();
    check::parts(problem, removed, budget, |site, part| {
        parts.resize_with(part + 1, Vec::new);
        parts[part].push(site);
    })?;
    let (single, larger): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| part.len() == 1);
    Ok(Weights {
        cells: removed.iter().map(|&site| (site, -1)).chain(single.iter().map(|part| (part[0], 1))).collect(),
        groups: larger.into_iter().map(|sites| Group { weight: 1, sites }).collect(),
    })
}

/// Each needy cell weighs 1, and each neighbour that is asked for all its moves -1.
fn of_shortage(problem: &Problem, needy: &[Site], budget: &Budget) -> Result<Weights> {
    let (mut asked, ends) = (vec![0u8; problem.layout().site_count()], problem.fixed_ends());
    for (turn, &site) in needy.iter().enumerate() {
        budget.poll(turn)?;
        problem.for_each_neighbour(site, |giver| asked[giver as usize] = asked[giver as usize].saturating_add(1));
    }
    let used_up = problem.sites().filter(|site| asked[*site as usize] >= 2 - u8::from(ends.contains(site)));
    let cells = needy.iter().map(|&site| (site, 1)).chain(used_up.map(|site| (site, -1)));
    Ok(Weights { cells: cells.collect(), groups: Vec::new() })
}
