//! How much a picture may hold.

use super::{Look, canvas::SMALLEST_CELL};
use crate::{
    problem::Problem,
    runtime::{Budget, Result, refuse},
    write::{
        drawing::{Drawing, MOST_CAPTIONS},
        pdf,
    },
};

/// Viewers stall on a picture with more squares than this, and those that use libxml2 refuse 10 MB.
const MOST_SQUARES: usize = 250_000;
const LONGEST_SIDE: usize = 5000;
/// What a caption, with its frame, costs a viewer and the memory.
const SQUARES_PER_CAPTION: usize = 20;
const MOST_GRAPH_ARCS: u64 = 40_000;
const MOST_PANELS: usize = 400;
/// Each number and each animation is an element of its own, which costs a viewer far more than a square.
const MOST_NUMBERED_OR_PLAYED: usize = 40_000;

/// The memory for each square of a picture, and for each number of the drawing in hand, by measurement.
const BYTES_PER_SQUARE: u64 = 160;
const BYTES_PER_NUMBER: u64 = 1500;
/// How many times as much a number takes on its way into a PDF.
const PDF_COST: u64 = 6;
/// A drawing with more squares than this has no numbers, unless they are asked for.
const MOST_NUMBERED: u64 = 46 * 46;

/// How many drawings of the problem one picture can hold. Refuses a problem too large for one.
pub(crate) fn capacity(problem: &Problem, look: Look) -> Result<usize> {
    if look.is_pdf && look.is_animated {
        refuse!("a PDF cannot play a tour: leave out --animate, or write SVG");
    }
    if look.is_pdf && !cfg!(feature = "pdf") {
        refuse!("{}", pdf::LEFT_OUT);
    }
    let advice = "use --format matrix, moves or json";
    let layout = problem.layout();
    let drawing = Drawing::new(problem.geometry(), SMALLEST_CELL.into(), look.has_labels);
    let most_cells = MOST_SQUARES / detail(problem, &drawing);
    if layout.site_count() > most_cells {
        refuse!("a picture of the {layout} would be too large to open (the limit is {most_cells} cells): {advice}");
    }
    if drawing.caption_count() > MOST_CAPTIONS || layout.sides().into_iter().any(|side| side > LONGEST_SIDE) {
        refuse!(
            "a picture of the {layout} would be too large to open (the limit is {LONGEST_SIDE} a side, and {MOST_CAPTIONS} layers or vertices): {advice}"
        );
    }
    let arcs = if drawing.needs_edges() { problem.geometry().most_arcs() } else { 0 };
    if arcs > MOST_GRAPH_ARCS {
        refuse!(
            "a picture of this graph would be too large to open (the limit is {} edges): {advice}",
            MOST_GRAPH_ARCS / 2
        );
    }
    let mut drawings = (MOST_SQUARES / weight(problem, look)).clamp(1, MOST_PANELS);
    if look.demands_numbers() || look.is_animated {
        drawings = drawings.min(MOST_NUMBERED_OR_PLAYED / problem.cell_count());
    }
    if drawings == 0 {
        let (asked, advice) = if look.is_animated {
            ("an animation", "leave out --animate")
        } else {
            ("a numbered picture", "use --style line")
        };
        refuse!(
            "{asked} of the {layout} would be too large to open (the limit is {MOST_NUMBERED_OR_PLAYED} cells): {advice}"
        );
    }
    Ok(drawings)
}

/// An optional cell has an outline, and perhaps a colour, beside what any cell has.
fn detail(problem: &Problem, drawing: &Drawing) -> usize {
    drawing.detail() * (1 + usize::from(problem.has_optional_cells()))
}

/// The number of plain squares that would take as much room in a file as one drawing of the problem.
fn weight(problem: &Problem, look: Look) -> usize {
    let drawing = Drawing::new(problem.geometry(), SMALLEST_CELL.into(), look.has_labels);
    let arcs = if drawing.needs_edges() { problem.geometry().most_arcs() as usize } else { 0 };
    let texts =
        drawing.caption_count() + drawing.rulers(0.0).len() + problem.waypoints().len().min(MOST_NUMBERED as usize);
    let shapes = problem.layout().site_count() + arcs + problem.geometry().walls().len();
    shapes * detail(problem, &drawing) + SQUARES_PER_CAPTION * texts
}

/// Fails if the numbers that the problem gives are too many to show.
pub(crate) fn afford_clues(problem: &Problem, budget: &Budget) -> Result<()> {
    let numbers = problem.pins().len() + problem.waypoints().len();
    if numbers > MOST_NUMBERED_OR_PLAYED {
        refuse!("a picture of {numbers} clues would be too large to open (the limit is {MOST_NUMBERED_OR_PLAYED})");
    }
    budget.afford(BYTES_PER_NUMBER * numbers as u64, "the picture")
}

/// Fails if that many drawings of the problem would not fit in memory.
pub(crate) fn afford(problem: &Problem, look: Look, drawings: usize, budget: &Budget) -> Result<()> {
    let squares = problem.layout().site_count() as u64;
    let numbered = if look.demands_numbers() || look.is_animated {
        problem.cell_count() as u64
    } else {
        squares.min(MOST_NUMBERED)
    };
    // An animation adds a group and a timing to each number.
    let numbers = BYTES_PER_NUMBER * numbered * if look.is_animated { 3 } else { 1 };
    // A hole may have a border of its own.
    let holes = problem.layout().site_count() - problem.cell_count();
    // The SVG is made a drawing at a time, but all of it is converted at once.
    let numbers = numbers * if look.is_pdf { PDF_COST * drawings as u64 } else { 1 };
    let squares = BYTES_PER_SQUARE * ((weight(problem, look) + holes) * drawings) as u64;
    budget.afford(numbers + squares * (1 + u64::from(look.is_pdf)), "the picture")
}
