//! Writes answers for people.

use std::io::{self, Write};

use itertools::Itertools;

use super::{matrix, weights};
use crate::problem::{Marks, Outcome, Problem, ReasonKind, Site, Tour, plural};

/// A larger board does not fit on a screen, so its reason is not drawn.
const MOST_DRAWN: (usize, usize) = (40, 40);

/// The verdict, and then the tour or the reason if `first_step` says how to number a tour.
pub(crate) fn write_outcome(
    problem: &Problem,
    outcome: &Outcome,
    is_cross_checked: bool,
    first_step: Option<usize>,
    out: &mut impl Write,
) -> io::Result<()> {
    let cross_checked = if is_cross_checked { ", cross-checked" } else { "" };
    let is_brief = first_step.is_none();
    match outcome {
        Outcome::Found(tour) => {
            let kind = if problem.is_closed() { "closed tour" } else { "tour" };
            writeln!(
                out,
                "Found a {kind} of {} (engine: {}{cross_checked}).",
                plural(problem.cell_count(), "cell"),
                tour.engine()
            )?;
            first_step.map_or(Ok(()), |first_step| write_tour(problem, tour, first_step, out))
        }
        Outcome::Impossible(reason) => {
            let verdict = if reason.is_outside_claim {
                "No tour exists, by an outside solver's unverified claim"
            } else {
                "No tour exists"
            };
            writeln!(out, "{verdict} (engine: {}{cross_checked}).", reason.engine())?;
            if is_brief {
                return Ok(());
            }
            writeln!(out, "{}", reason.text.replace(". ", ".\n"))?;
            let (rows, cols) = problem.layout().matrix_size();
            let fits_screen = problem.layout().is_board() && rows <= MOST_DRAWN.0 && cols <= MOST_DRAWN.1;
            if reason.kind == ReasonKind::Weights {
                writeln!(out)?;
                weights::write(problem, &reason.weights, fits_screen, out)?;
            } else if fits_screen && (!reason.sites.is_empty() || reason.kind == ReasonKind::RemainingCut) {
                let board = reason.board(problem);
                if let Some(colour) = &reason.colour {
                    let is_unmarked = |site: &Site| reason.sites.binary_search(site).is_err();
                    // Every move changes colour, so two unmarked cells a move apart include a dead end.
                    let mut spares_a_dead_end = false;
                    for site in board.sites().filter(is_unmarked) {
                        board.for_each_neighbour(site, |next| spares_a_dead_end |= is_unmarked(&next));
                    }
                    let rest = if spares_a_dead_end { ", and a dead end is not marked" } else { "" };
                    writeln!(out, "The marked cells are {colour}{rest}.")?;
                }
                writeln!(out)?;
                matrix::write_marks(&board, reason, out)?;
            }
            Ok(())
        }
        Outcome::Unknown(limit) => writeln!(out, "Unknown (limit: {limit})."),
    }
}

/// A board's tour reads best as its order matrix, and a graph's as its vertices in order.
pub(crate) fn write_tour(problem: &Problem, tour: &Tour, first_step: usize, out: &mut impl Write) -> io::Result<()> {
    match problem.layout().is_board() {
        true => matrix::write_steps(problem, Some(tour), first_step, matrix::Columns::Aligned, out),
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
