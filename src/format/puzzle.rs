//! Writes a puzzle as a grid in the standard spelling.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use super::matrix::{self, Columns};
use crate::problem::{Layout, Problem, Result, Site, refuse};

/// The numbers of the grid, from 1: the clues, or the order of the waypoints.
pub(crate) fn numbers(problem: &Problem) -> Result<HashMap<Site, usize>> {
    if !matches!(problem.layout(), Layout::Board { .. }) {
        refuse!("a grid cannot state the {}: it has rows and columns alone", problem.layout());
    }
    match problem.waypoints() {
        [] => Ok(problem.pins().iter().map(|pin| (pin.site, pin.step + 1)).collect()),
        waypoints if problem.runs_between_its_waypoints() => Ok(waypoints.iter().copied().zip(1..).collect()),
        _ => refuse!(
            "a grid states waypoints only if the first is the start, the last is the end, and there are no clues"
        ),
    }
}

pub(crate) fn write_grid(
    problem: &Problem,
    numbers: &HashMap<Site, usize>,
    columns: Columns,
    out: &mut impl Write,
) -> io::Result<()> {
    // One or two numbers alone on the first line could be taken for a size, unless a size stands above them.
    let (rows, cols) = problem.layout().matrix_size();
    if rows > 1 && cols <= 2 && (0..cols as Site).all(|site| numbers.contains_key(&site)) {
        writeln!(out, "{rows}x{cols}")?;
    }
    let width = numbers.values().max().map_or(1, |greatest| greatest.to_string().len());
    matrix::write_cells(problem, width, columns, out, |site, text| match numbers.get(&site) {
        Some(number) => text.extend(number.to_string().bytes()),
        None => text.push(b'.'),
    })
}
