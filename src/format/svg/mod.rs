//! Pictures of tours and reasons, alone or as a contact sheet.

mod canvas;
mod ink;
mod limits;
mod picture;
mod reason;
mod rules;
mod weights;

use canvas::Canvas;
pub(crate) use limits::{afford, capacity};
use picture::{LINE_HEIGHT, MARGIN, Picture, moved};
use svg::node::{
    Blob,
    element::{Group, Text},
};

use crate::problem::{Budget, Error, Outcome, Problem, ReasonKind, Result, Tour, drawing::LETTER, plural};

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
