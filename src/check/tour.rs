//! Checks a tour.

use fixedbitset::FixedBitSet;

use super::rules;
use crate::{
    answer::Tour,
    problem::{Cell, Problem, Site, tokens::site_of},
    runtime::{Engine, Result, plural, reject},
};

/// Checks that the cells, in this order, are a tour of the problem.
///
/// ```
/// use knightsat::{Problem, verify};
///
/// let square = Problem::board(2, 2).piece("wazir".parse()?).build()?;
/// assert!(verify(&square, [(0, 0), (0, 1), (1, 1), (1, 0)]).is_ok());
/// let fault = verify(&square, [(0, 0), (0, 1), (1, 0), (1, 1)]).unwrap_err();
/// assert_eq!(fault.to_string(), "0,1 to 1,0 is not a move");
/// # Ok::<(), knightsat::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Rejected`](crate::Error::Rejected), with the first fault.
pub fn verify(problem: &Problem, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Result<()> {
    let sites = cells.into_iter().map(|cell| site_of(problem.layout(), cell.into()));
    tour(problem, &sites.collect::<Result<Vec<_>>>()?)
}

/// Makes a [`Tour`] of an engine's order, if it is one.
pub(crate) fn accept(problem: &Problem, sites: Vec<Site>, engine: Engine) -> Result<Tour> {
    tour(problem, &sites)?;
    Ok(Tour::new(problem, sites, engine))
}

/// The sites as a set, if they are distinct cells of the problem.
pub(super) fn distinct_cells(problem: &Problem, sites: &[Site]) -> Result<FixedBitSet> {
    let mut seen = FixedBitSet::with_capacity(problem.layout().site_count());
    for &site in sites {
        if site as usize >= seen.len() || problem.is_hole(site) {
            reject!("{} is not a cell of this problem", problem.cell(site));
        }
        if seen.put(site as usize) {
            reject!("{} appears twice", problem.cell(site));
        }
    }
    Ok(seen)
}

pub(crate) fn tour(problem: &Problem, sites: &[Site]) -> Result<()> {
    let cell = |site| problem.cell(site);
    let visited = distinct_cells(problem, sites)?;
    if sites.len() < problem.cell_count()
        && let Some(missed) = problem.mandatory_sites().find(|&site| !visited.contains(site as usize))
    {
        reject!(
            "the tour visits {} of {}, and misses {}",
            sites.len(),
            plural(problem.cell_count(), "cell"),
            cell(missed)
        );
    }
    if sites.is_empty() {
        reject!("the tour visits no cell");
    }

    if let Some((from, to)) = problem.geometry().first_gap(sites) {
        reject!("{}", no_move(problem, from, to));
    }
    let (first, last) = (sites[0], sites[sites.len() - 1]);
    if problem.is_closed() && sites.len() < 3 {
        reject!("a closed tour takes at least three cells");
    }
    if problem.is_closed() && !problem.is_move(last, first) {
        reject!("the tour does not close: {}", no_move(problem, last, first));
    }
    rules::pins(problem, sites)?;
    problem.rules().iter().try_for_each(|rule| rules::obeyed(problem, rule, sites))
}

fn no_move(problem: &Problem, from: Site, to: Site) -> String {
    let fault = if problem.geometry().is_wall(from, to) { "runs into a wall" } else { "is not a move" };
    format!("{} to {} {fault}", problem.cell(from), problem.cell(to))
}
