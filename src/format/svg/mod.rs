//! Pictures of tours and reasons, alone or as a contact sheet.

mod canvas;
mod ink;
mod rules;
mod weights;

use std::io::{self, Write};

use canvas::{Canvas, SMALLEST_CELL};
use svg::{
    Document,
    node::{
        Blob,
        element::{Group, Rectangle, Text, Title},
    },
};

use crate::problem::{
    Budget, Error, Outcome, Problem, ReasonKind, Result, Tour,
    drawing::{Drawing, FONT, LETTER},
    one_line, plural, refuse,
};

/// Viewers stall on a picture with more squares than this, and those that use libxml2 refuse 10 MB.
const MOST_SQUARES: usize = 250_000;
const LONGEST_SIDE: usize = 5000;
/// The layers of a box, or the vertices of a graph.
const MOST_CAPTIONS: usize = 5000;
/// What a caption, with its frame, costs a viewer and the memory.
const SQUARES_PER_CAPTION: usize = 20;
const MOST_GRAPH_ARCS: u64 = 40_000;
const MOST_PANELS: usize = 400;

/// The memory for each square of a picture, and for each number of the drawing in hand, by measurement.
const BYTES_PER_SQUARE: u64 = 160;
const BYTES_PER_NUMBER: u64 = 1500;
/// A drawing with more squares than this has no room for numbers.
const MOST_NUMBERED: u64 = 46 * 46;

const MARGIN: f32 = 16.0;
const LINE_HEIGHT: f32 = 20.0;
const NARROWEST: f32 = 400.0;

/// How many drawings of the problem one picture can hold. Refuses a problem too large for one.
pub(crate) fn capacity(problem: &Problem) -> Result<usize> {
    let advice = "use --format matrix, moves or json";
    let layout = problem.layout();
    let drawing = Drawing::new(problem.geometry(), SMALLEST_CELL.into());
    let most_cells = MOST_SQUARES / drawing.detail();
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
    Ok((MOST_SQUARES / weight(problem)).clamp(1, MOST_PANELS))
}

/// The number of plain squares that would take as much room in a file as one drawing of the problem.
fn weight(problem: &Problem) -> usize {
    let drawing = Drawing::new(problem.geometry(), SMALLEST_CELL.into());
    let arcs = if drawing.needs_edges() { problem.geometry().most_arcs() as usize } else { 0 };
    let texts = drawing.caption_count() + problem.waypoints().len().min(MOST_NUMBERED as usize);
    let shapes = problem.layout().site_count() + arcs + problem.geometry().walls().len();
    shapes * drawing.detail() + SQUARES_PER_CAPTION * texts
}

/// Fails if that many drawings of the problem would not fit in memory.
pub(crate) fn afford(problem: &Problem, drawings: usize, budget: &Budget) -> Result<()> {
    let squares = problem.layout().site_count() as u64;
    let numbers = BYTES_PER_NUMBER * squares.min(MOST_NUMBERED);
    budget.afford(numbers + BYTES_PER_SQUARE * (weight(problem) * drawings) as u64, "the picture")
}

/// Draws the tour, or the reason why there is none.
pub(crate) fn outcome(problem: &Problem, outcome: &Outcome, first_step: usize, budget: &Budget) -> Result<Picture> {
    afford(problem, 1, budget)?;
    let canvas = Canvas::new(problem, first_step);
    let (drawing, caption) = match outcome {
        Outcome::Found(tour) => (canvas.tour(tour), problem.to_string()),
        Outcome::Impossible(reason) if reason.kind == ReasonKind::Weights => {
            let (drawing, key) = canvas.weights(&reason.weights);
            (drawing, format!("No tour: {problem}. {reason} {key}"))
        }
        Outcome::Impossible(reason) => (canvas.reason(reason, budget)?, format!("No tour: {problem}. {reason}")),
        Outcome::Unknown(limit) => return Err(Error::gave_up(*limit, "there is no answer to draw")),
    };
    Ok(Picture::new(problem, drawing, canvas.size(), &caption))
}

/// Draws tours side by side, each above its label.
pub(crate) fn contact_sheet(problem: &Problem, tours: &[(Tour, String)], first_step: usize) -> Picture {
    let canvas = Canvas::new(problem, first_step);
    let longest_label = tours.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
    let (width, height) = canvas.size();
    let pitch = (width.max(longest_label as f32 * LETTER) + MARGIN, height + LINE_HEIGHT + MARGIN);
    let across = ((tours.len() as f32 * pitch.1 / pitch.0).sqrt().ceil() as usize).clamp(1, tours.len().max(1));
    let mut sheet = Group::new();
    for (index, (tour, label)) in tours.iter().enumerate() {
        let panel = canvas.tour(tour).add(Text::new(label).set("y", height + LINE_HEIGHT - 4.0));
        let panel = moved(panel, (index % across) as f32 * pitch.0, (index / across) as f32 * pitch.1);
        // As text, a panel takes a small part of the memory that its elements take.
        sheet = sheet.add(Blob::new(panel.to_string()));
    }
    let size = (across as f32 * pitch.0 - MARGIN, (tours.len().div_ceil(across) as f32 * pitch.1 - MARGIN).max(0.0));
    Picture::new(problem, sheet, size, &format!("{}: {problem}", plural(tours.len(), "tour")))
}

pub(crate) struct Picture(Document);

impl Picture {
    /// The drawing between the problem's title and a caption.
    fn new(problem: &Problem, drawing: Group, (width, height): (f32, f32), caption: &str) -> Self {
        let inner = width.max(NARROWEST);
        let title = problem.title().map(one_line);
        let (heading, top) = paragraph(title.as_deref().unwrap_or(""), inner / 1.15, MARGIN);
        let top = top + if title.is_some() { 8.0 } else { 0.0 };
        let (below, bottom) = paragraph(caption, inner, top + height + 4.0);
        let (full_width, full_height) = ((inner + 2.0 * MARGIN).ceil(), (bottom + MARGIN).ceil());
        let document = Document::new()
            .set("viewBox", (0, 0, full_width, full_height))
            .set("width", full_width)
            .set("height", full_height)
            .set("font-family", "sans-serif")
            .set("font-size", FONT)
            .add(Title::new(title.unwrap_or_else(|| problem.to_string())))
            .add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "white"))
            .add(heading.set("font-weight", "bold"))
            .add(moved(drawing, MARGIN + (inner - width) / 2.0, top))
            .add(below);
        Self(document)
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.0)
    }
}

fn moved(group: Group, x: f32, y: f32) -> Group {
    group.set("transform", format!("translate({x} {y})"))
}

/// Text wrapped to a width, and where it ends.
fn paragraph(text: &str, width: f32, top: f32) -> (Group, f32) {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if (line.chars().count() + 1 + word.chars().count()) as f32 * LETTER <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.into_iter().fold((Group::new(), top), |(group, y), line| {
        (group.add(Text::new(line).set("x", MARGIN).set("y", y + LINE_HEIGHT)), y + LINE_HEIGHT)
    })
}
