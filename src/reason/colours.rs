//! Colour counts. Where every move changes colour, removing one colour leaves single cells.

use super::argument::{bound, joinable};
use crate::{
    graph::Graph,
    problem::{Budget, Problem, Reason, ReasonKind, Result, Site},
};

/// Counts the light and dark squares. This needs no move graph, so it suits any size of board.
pub(crate) fn by_square_colours(problem: &Problem, budget: &Budget) -> Result<Option<Reason>> {
    match problem.as_board().filter(|board| board.piece.changes_colour()) {
        Some(board) => count(problem, |site| board.is_dark(site), ["light", "dark"], budget),
        None => Ok(None),
    }
}

/// Counts the two colours that the moves themselves give the cells.
pub(super) fn by_move_colours(graph: &Graph, colours: &[bool], budget: &Budget) -> Result<Option<Reason>> {
    if graph.problem.as_board().is_some_and(|board| board.piece.changes_colour()) {
        return by_square_colours(graph.problem, budget);
    }
    count(graph.problem, |site| colours[graph.vertex(site) as usize], ["red", "blue"], budget)
}

fn count(
    problem: &Problem,
    colour_of: impl Fn(Site) -> bool,
    names: [&str; 2],
    budget: &Budget,
) -> Result<Option<Reason>> {
    let mut cells = [0, 0];
    for site in problem.sites() {
        budget.poll(site as usize)?;
        cells[usize::from(colour_of(site))] += 1;
    }
    let is_cut = |&colour: &bool| {
        let ends = problem.fixed_ends().into_iter().filter(|&end| colour_of(end) == colour).count();
        cells[usize::from(!colour)] > joinable(problem, cells[usize::from(colour)], ends)
    };
    let Some(colour) = [false, true].into_iter().find(is_cut) else { return Ok(None) };
    let (removed, kept) = (usize::from(colour), usize::from(!colour));
    budget.afford((size_of::<Site>() * cells[removed]) as u64, "the list of the cut's cells")?;
    let mut sites = Vec::with_capacity(cells[removed]);
    for site in problem.sites() {
        budget.poll(site as usize)?;
        sites.extend((colour_of(site) == colour).then_some(site));
    }
    let text = format!(
        "The cells can be coloured so that every move changes colour: {} {} and {} {}. Remove the {} cells, and each {} cell is a piece of its own, {} in all. {}",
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
