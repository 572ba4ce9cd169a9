//! Colour counts. Where every move changes colour, removing one colour leaves single cells.

use itertools::iproduct;

use super::argument::{bound, dead_ends, joinable};
use crate::{
    graph::Graph,
    problem::{Budget, Problem, Reason, ReasonKind, Result, Site},
};

/// Counts the light and dark squares. This needs no move graph, so it suits any size of board.
pub(crate) fn by_square_colours(problem: &Problem, budget: &Budget) -> Result<Option<Reason>> {
    match problem.geometry().chequering() {
        Some(is_dark) => count(problem, is_dark, ["light", "dark"], &[], budget),
        None => Ok(None),
    }
}

/// Counts the two colours that the moves themselves give the cells.
pub(super) fn by_move_colours(graph: &Graph, colours: &[bool], budget: &Budget) -> Result<Option<Reason>> {
    let (problem, dead_ends) = (&graph.problem, graph.sites(dead_ends(graph)));
    match problem.geometry().chequering() {
        Some(is_dark) => count(problem, is_dark, ["light", "dark"], &dead_ends, budget),
        None => count(problem, |site| colours[graph.vertex(site) as usize], ["red", "blue"], &dead_ends, budget),
    }
}

fn count(
    problem: &Problem,
    colour_of: impl Fn(Site) -> bool,
    names: [&str; 2],
    dead_ends: &[Site],
    budget: &Budget,
) -> Result<Option<Reason>> {
    let mut cells = [0, 0];
    for site in problem.sites() {
        budget.poll(site as usize)?;
        cells[usize::from(colour_of(site))] += 1;
    }
    let is_cut = |&(spared, colour): &(&[Site], bool)| {
        let of_colour = |sites: &[Site]| sites.iter().filter(|&&site| colour_of(site) == colour).count();
        cells[usize::from(!colour)]
            > joinable(problem, cells[usize::from(colour)] - of_colour(spared), of_colour(&problem.fixed_ends()))
    };
    let Some((spared, colour)) = iproduct!([&[], dead_ends], [false, true]).find(is_cut) else { return Ok(None) };
    let (removed, kept) = (usize::from(colour), usize::from(!colour));
    budget.afford((size_of::<Site>() * cells[removed]) as u64, "the list of the cut's cells")?;
    let mut sites = Vec::with_capacity(cells[removed]);
    for site in problem.sites() {
        budget.poll(site as usize)?;
        sites.extend((colour_of(site) == colour && spared.binary_search(&site).is_err()).then_some(site));
    }
    let which = if spared.is_empty() { "" } else { " that have more than one move" };
    let text = format!(
        "The cells can be coloured so that every move changes colour: {} {} and {} {}. Remove the {} cells{which}, \
         and each {} cell is in a piece of its own, {} in all. {}",
        cells[0],
        names[0],
        cells[1],
        names[1],
        names[removed],
        names[kept],
        cells[kept],
        bound(problem, &sites)
    );
    Ok(Some(Reason::argued(problem, ReasonKind::Cut, sites, text)))
}
