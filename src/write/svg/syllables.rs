//! The pieces of a text in the cells, in place of numbers.

use svg::{Node, node::element::Group};

use super::{
    Style,
    animation::{Timeline, from_step},
    canvas::{Canvas, LARGEST_CELL},
    ink,
};
use crate::{
    problem::Site,
    write::drawing::{FONT, Spot, width},
};

/// The share of a cell's width that a piece may take, on a square and on a rounder cell.
const ROOM: [f32; 2] = [0.88, 0.68];
/// A piece that is wider than this, in sizes of its font, shrinks by itself and leaves the others as they are.
const WIDEST_IN_COMMON: f32 = 5.0;

fn common_width(pieces: &[String]) -> f32 {
    pieces.iter().map(|piece| width(piece)).fold(2.0, f32::max).min(WIDEST_IN_COMMON)
}

/// The cell in which the pieces can be read on a screen.
pub(super) fn cell_for(pieces: &[String]) -> u8 {
    ((FONT * common_width(pieces) / ROOM[0]) as u8).max(LARGEST_CELL)
}

impl Canvas<'_> {
    /// Where a line runs under the pieces, each has a white label. The first is bold.
    pub fn syllables(&self, sites: &[Site], style: Style, timeline: Option<&Timeline>) -> Group {
        let room = ROOM[usize::from(self.drawing.needs_edges())] * self.cell;
        let common = room / common_width(self.pieces);
        let has_labels = style == Style::Both || self.has_lines_over_cells() || !self.problem.links().is_empty();
        let piece = |(step, (&site, piece)): (usize, (&Site, &String))| {
            let (centre, font) = (self.drawing.centre(site), (common.min(room / width(piece)) * 10.0).floor() / 10.0);
            let size = Spot::new(width(piece) * font, 1.3 * font).rounded();
            let label = ink::rectangle(centre - size * 0.5, size, "white").set("rx", (font / 4.0).round());
            let text = ink::text(piece, centre, font).set("font-size", font);
            let mut shapes: Vec<Box<dyn Node>> = has_labels.then(|| label.into()).into_iter().collect();
            shapes.push(if step == 0 { text.set("font-weight", "bold") } else { text }.into());
            from_step(timeline, step, shapes)
        };
        ink::group("steps", sites.iter().zip(self.pieces).enumerate().flat_map(piece)).set("text-anchor", "middle")
    }
}
