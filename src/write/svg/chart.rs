//! Where a picture shows each cell and each move.

use std::fmt;

use super::{Artist, canvas::Canvas, heat, picture};
use crate::{
    problem::{Cell, Site},
    runtime::Result,
    write::drawing::Spot,
};

/// Where a picture shows each cell and each move, so that a program can draw on it or find the cell
/// under a pointer. Lengths are in the picture's pixels, and places count from its [`origin`](Self::origin).
///
/// ```
/// use knightsat::{Cell, Format, Look, Printer, Problem};
///
/// let printer = Printer::new(&Problem::board(3, 4).build()?, Format::Svg)?.look(Look::default().caption(false))?;
/// let chart = printer.answer_chart()?;
/// assert_eq!((chart.origin(), chart.cell_size()), ([16.0, 16.0], 48.0));
/// assert_eq!(chart.centres().nth(1), Some((Cell::Square(0, 1), [72.0, 24.0])));
/// assert_eq!(chart.track(Cell::Square(0, 0), Cell::Square(1, 2)).unwrap(), "M24 24 120 72");
/// # Ok::<(), knightsat::Error>(())
/// ```
pub struct Chart<'p> {
    canvas: Canvas<'p>,
    /// A narrower board stands in the middle of this width.
    least_width: f32,
}

impl<'p> Artist<'p> {
    pub fn blank_chart(&self) -> Result<Chart<'p>> {
        Ok(Chart { canvas: self.blank_canvas()?, least_width: 0.0 })
    }

    pub fn answer_chart(&self) -> Result<Chart<'p>> {
        Ok(Chart { canvas: self.canvas(1)?, least_width: 0.0 })
    }

    pub fn heat_chart(&self) -> Result<Chart<'p>> {
        Ok(Chart { least_width: heat::SCALE.x, ..self.answer_chart()? })
    }
}

impl Chart<'_> {
    /// The top left corner of the drawing in the picture.
    pub fn origin(&self) -> [f32; 2] {
        let size = self.canvas.size();
        let room = Spot::new((self.least_width - size.x).max(0.0), 0.0);
        pair(picture::heading(self.canvas.problem, self.canvas.look, size + room).1 + room * 0.5)
    }

    /// The distance between the centres of touching cells.
    pub fn cell_size(&self) -> f32 {
        self.canvas.cell
    }

    /// The corners of any cell, as seen from its centre.
    pub fn outline(&self) -> Vec<[f32; 2]> {
        self.canvas.drawing.outline().into_iter().map(pair).collect()
    }

    /// Each cell and each hole with its centre, in reading order.
    pub fn centres(&self) -> impl ExactSizeIterator<Item = (Cell, [f32; 2])> {
        let layout = self.canvas.problem.layout();
        (0..layout.site_count() as Site).map(|site| (layout.cell(site), pair(self.canvas.drawing.centre(site))))
    }

    /// The line of a move as SVG path data, across any seams. There is none if that is no move.
    pub fn track(&self, from: Cell, to: Cell) -> Option<String> {
        let (problem, layout) = (self.canvas.problem, self.canvas.problem.layout());
        let sites = layout.site(from).zip(layout.site(to)).filter(|_| problem.has_move(from, to))?;
        Some(self.canvas.track(sites))
    }
}

impl fmt::Debug for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Chart").field("cell_size", &self.canvas.cell).finish_non_exhaustive()
    }
}

fn pair(spot: Spot) -> [f32; 2] {
    let Spot { x, y } = spot.rounded();
    [x, y]
}
