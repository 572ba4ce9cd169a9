//! Writes answers for people.

use std::io::{self, Write};

use itertools::Itertools;

use super::{matrix, weights};
use crate::{
    answer::{Marks, Outcome, Reason, ReasonKind, Row, Split, Tour},
    problem::{Problem, Site},
    runtime::{plural, sentence_a_line},
};

/// A larger board does not fit on a screen, so its reason is not drawn.
pub(super) const MOST_DRAWN: (usize, usize) = (40, 40);

/// A line for each row of a split count. Moves and cells are named as in a sum.
pub(crate) fn write_split(problem: &Problem, split: &Split, out: &mut impl Write) -> io::Result<()> {
    split.rows.iter().try_for_each(|(row, tours)| match *row {
        Row::Value(value) => writeln!(out, "{value} {tours}"),
        Row::Move((from, to)) => writeln!(out, "{}-{} {tours}", problem.quoted_cell(from), problem.quoted_cell(to)),
        Row::Cell(site) => writeln!(out, "{} {tours}", problem.quoted_cell(site)),
    })
}

/// One line that says whether there is a tour.
pub(crate) fn write_verdict(problem: &Problem, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    let cross_checked = if outcome.cross_check().has_agreed() { ", cross-checked" } else { "" };
    match outcome {
        Outcome::Found(tour) => {
            let kind = if problem.is_closed() { "closed tour" } else { "tour" };
            let cells = length(problem, &tour.sites);
            writeln!(out, "Found a {kind} of {cells} (engine: {}{cross_checked}).", tour.engine())
        }
        Outcome::Impossible(reason) => {
            let source = if reason.is_outside_claim { ", by an outside solver's unverified claim" } else { "" };
            writeln!(out, "No tour exists{source} (engine: {}{cross_checked}).", reason.engine())
        }
        Outcome::Unknown(limit) => writeln!(out, "Unknown (limit: {limit})."),
    }
}

/// Such as "64 cells", or "5 cells, with 11 left out".
pub(super) fn length(problem: &Problem, tour: &[Site]) -> String {
    match (plural(tour.len(), "cell"), problem.cell_count() - tour.len()) {
        (cells, 0) => cells,
        (cells, left_out) => format!("{cells}, with {left_out} left out"),
    }
}

/// The verdict, and then the tour or the reason.
pub(crate) fn write_outcome(
    problem: &Problem,
    outcome: &Outcome,
    first_step: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    write_verdict(problem, outcome, out)?;
    match outcome {
        Outcome::Found(tour) => write_tour(problem, tour, first_step, out),
        Outcome::Impossible(reason) => write_reason(problem, reason, out),
        Outcome::Unknown(_) => Ok(()),
    }
}

/// The argument in words, and then the weights or the cells that it speaks of.
pub(super) fn write_reason(problem: &Problem, reason: &Reason, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", sentence_a_line(&reason.text))?;
    let (rows, cols) = problem.layout().matrix_size();
    let fits_screen = problem.layout().is_board() && rows <= MOST_DRAWN.0 && cols <= MOST_DRAWN.1;
    if reason.kind == ReasonKind::Weights {
        writeln!(out)?;
        weights::write(problem, &reason.weights, fits_screen, out)?;
    } else if fits_screen && (!reason.sites.is_empty() || reason.kind == ReasonKind::RemainingCut) {
        let board = reason.board(problem);
        if let Some(colour) = &reason.colour {
            let rest = if has_unmarked_dead_end(&board, reason) { ", and a dead end is not marked" } else { "" };
            writeln!(out, "The marked cells are {colour}{rest}.")?;
        }
        let is_required = board.requiredness();
        if board.sites().any(|site| !is_required(site) && reason.sites.binary_search(&site).is_err()) {
            writeln!(out, "A cell with an o may be left out.")?;
        }
        writeln!(out)?;
        matrix::write_marks(&board, reason, out)?;
    }
    Ok(())
}

/// The reason marks one colour, and every move changes colour. So if two unmarked cells are a move
/// apart, one of them has that colour, and was left out as a dead end.
fn has_unmarked_dead_end(board: &Problem, reason: &Reason) -> bool {
    let is_unmarked = |site: &Site| reason.sites.binary_search(site).is_err();
    let mut has_one = false;
    for site in board.sites().filter(is_unmarked) {
        board.for_each_neighbour(site, |next| has_one |= is_unmarked(&next));
    }
    has_one
}

/// A board's tour reads best as its order matrix, and a graph's as its vertices in order.
pub(crate) fn write_tour(problem: &Problem, tour: &Tour, first_step: usize, out: &mut impl Write) -> io::Result<()> {
    match problem.layout().is_board() {
        true => matrix::write_steps(problem, tour, first_step, matrix::Columns::Aligned, out),
        false => writeln!(out, "{}", tour.sites.iter().map(|&site| problem.cell(site)).format(" ")),
    }
}

/// The heading of a listed tour.
pub(crate) fn label(number: usize, tour: &Tour) -> String {
    if let Some(is_uniform) = tour.is_uniform {
        return format!("Tour {number}: {}", if is_uniform { "uniform" } else { "not exactly uniform" });
    }
    let Some(Marks { same_as, is_symmetric }) = tour.marks else { return format!("Tour {number}") };
    let class = same_as.map_or("new".into(), |first| format!("image of tour {first}"));
    format!("Tour {number}: {class}{}", if is_symmetric { ", its own image" } else { "" })
}
