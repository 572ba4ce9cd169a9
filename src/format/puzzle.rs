//! Writes a puzzle as a grid in the standard spelling.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use itertools::Itertools;

use super::matrix::{self, Columns};
use crate::problem::{Layout, Problem, Result, Site, refuse};

/// The numbers of the grid, from 1: the clues, or the order of the waypoints.
pub(crate) fn numbers(problem: &Problem) -> Result<HashMap<Site, usize>> {
    if !matches!(problem.layout(), Layout::Board { .. }) {
        refuse!("a grid cannot state the {}: it has rows and columns alone", problem.layout());
    }
    if !problem.waypoints().is_empty() && !problem.runs_between_its_waypoints() {
        refuse!("a grid states waypoints only if the first is the start, the last is the end, and there are no clues");
    }
    Ok(problem.numbers().into_iter().collect())
}

/// The clues and the waypoints as options of the command line, for a problem that has no grid.
pub(crate) fn write_options(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let clues = problem.pins().iter().map(|pin| ("clue", format!("{}={}", problem.cell(pin.site), pin.step + 1)));
    let waypoints = problem.waypoints().iter().map(|&site| ("via", problem.cell(site).to_string()));
    let is_plain = |c: char| c.is_alphanumeric() || "=,._-".contains(c);
    let for_a_shell = |(option, value): (&str, String)| match value.chars().all(is_plain) {
        true => format!("--{option}={value}"),
        false => format!("--{option}='{}'", value.replace('\'', r"'\''")),
    };
    writeln!(out, "{}", clues.chain(waypoints).map(for_a_shell).format(" "))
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
