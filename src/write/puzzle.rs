//! Writes a puzzle as a grid in the standard spelling, or as options where it has none.

use std::collections::HashMap;

use itertools::Itertools;

use super::matrix::{self, Columns};
use crate::{
    problem::{Layout, Problem, Shape, Site},
    runtime::{Error, Result, for_a_shell, refuse},
};

const OTHER_FORMATS: &str = "write a model, JSON or a picture";

/// Fails unless the numbers of a grid can be the problem's clues, or its waypoints.
pub(crate) fn has_numbered_grid(problem: &Problem) -> Result<()> {
    if !matches!(problem.layout(), Layout::Board { .. }) {
        refuse!("a grid cannot state the {}: it has rows and columns alone", problem.layout());
    }
    if !problem.waypoints().is_empty() && !problem.runs_between_its_waypoints() {
        refuse!("a grid states waypoints only if the first is the start, the last is the end, and there are no clues");
    }
    Ok(())
}

/// The moves that the tour must use, each in a direction in which it can.
pub(super) fn links(problem: &Problem) -> impl Iterator<Item = (Site, Site)> {
    let links = problem.links();
    links.into_iter().map(|(a, b)| if problem.arcs().is_none_or(|arcs| arcs.joins(a, b)) { (a, b) } else { (b, a) })
}

/// A line of the clues, waypoints, walls and links as options of the command line.
pub(crate) fn options(problem: &Problem) -> String {
    let clues = problem.pins().iter().map(|pin| ("clue", format!("{}={}", problem.cell(pin.site), pin.step + 1)));
    let waypoints = problem.waypoints().iter().map(|&site| ("via", problem.cell(site).to_string()));
    let pair = |option, (a, b)| (option, format!("{}-{}", problem.cell(a), problem.cell(b)));
    let walls = problem.geometry().walls().iter().filter(|_| problem.arcs().is_none()).map(|&wall| pair("wall", wall));
    let moves = walls.chain(links(problem).map(|link| pair("link", link)));
    let spelled = |(option, value): (&str, String)| format!("--{option}={}", for_a_shell(&value));
    clues.chain(waypoints).chain(moves).map(spelled).join(" ") + "\n"
}

/// The holes, numbers and walls. It fails rather than leave out a wall or a link, which would be another puzzle.
pub(crate) fn grid(problem: &Problem, columns: Columns) -> Result<String> {
    has_numbered_grid(problem)?;
    refuse_undrawable_moves(problem, columns)?;
    rows(problem, &problem.numbers().into_iter().collect(), columns, |a, b| problem.geometry().is_wall(a, b))
}

/// A grid with the problem's holes, and with these numbers and walls.
pub(super) fn rows(
    problem: &Problem,
    numbers: &HashMap<Site, usize>,
    columns: Columns,
    is_wall: impl Fn(Site, Site) -> bool,
) -> Result<String> {
    // One or two numbers alone on the first line could be taken for a size, and `1 2 3` for a heading, unless a size
    // stands above them.
    let ((rows, cols), mut text) = (problem.layout().matrix_size(), Vec::new());
    let may_mislead = |col: usize| numbers.get(&(col as Site)).is_some_and(|&number| cols <= 2 || number == col + 1);
    if rows > 1 && (0..cols).all(may_mislead) {
        text.extend(format!("{rows}x{cols}\n").bytes());
    }
    let width = numbers.values().max().map_or(1, |greatest| greatest.to_string().len());
    matrix::write_walled_cells(problem, width, columns, is_wall, &mut text, |site, text| match numbers.get(&site) {
        Some(number) => text.extend(number.to_string().bytes()),
        None => text.push(b'.'),
    })
    .map_err(Error::io("cannot write the grid"))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn refuse_undrawable_moves(problem: &Problem, columns: Columns) -> Result<()> {
    let name = |(a, b)| format!("{}-{}", problem.cell(a), problem.cell(b));
    if let Some(link) = links(problem).next() {
        refuse!("a grid cannot hold the link {}: {OTHER_FORMATS}", name(link));
    }
    let (geometry, (rows, cols)) = (problem.geometry(), problem.layout().matrix_size());
    let (rows, cols) = (rows as Site, cols as Site);
    for &(a, b) in geometry.walls() {
        // The first of each pair of squares that the wall's line runs between.
        let (first, stride, length) = if b == a + 1 && b % cols > 0 {
            (a % cols, cols, rows)
        } else if b == a + cols && geometry.shape() != Shape::Hex {
            (a - a % cols, 1, cols)
        } else {
            refuse!(
                "a grid cannot hold the wall {}, whose cells are not side by side in it: {OTHER_FORMATS}",
                name((a, b))
            )
        };
        if columns == Columns::Commas {
            refuse!("CSV cannot hold the wall {}: write text, a model, JSON or a picture", name((a, b)));
        }
        let mut line = (0..length).map(|at| first + at * stride).map(|site| (site, site + b - a));
        if line.all(|(a, b)| geometry.is_wall(a, b) || (problem.is_hole(a) && problem.is_hole(b))) {
            refuse!(
                "the wall {} runs across the whole grid, and would be read as layout: {OTHER_FORMATS}",
                name((a, b))
            );
        }
    }
    Ok(())
}
