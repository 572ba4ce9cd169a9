//! A box as layers side by side, each under its leading coordinates. A board is one layer.

use itertools::Itertools;

use super::{Anchor, Caption, FONT, LETTER, Spot, border};
use crate::problem::{Site, coordinates};

/// Layers stay in one row while they have no more columns than this in all.
const ROW_OF_CELLS: usize = 25;
const CAPTION_HEIGHT: f32 = 22.0;
const GAP: f32 = 20.0;

pub(super) struct Layers {
    /// The sides before the rows and the columns.
    leading: Vec<usize>,
    rows: usize,
    cols: usize,
    cell: f32,
    /// How many layers stand in a row.
    across: usize,
    /// The room that each layer has, and where in it the squares begin.
    room: Spot,
    inset: Spot,
}

impl Layers {
    /// The `rim` is kept free on each side of a layer, and the `gutter` to its left and below it.
    pub fn new(mut sides: Vec<usize>, cell: f32, rim: Spot, gutter: Spot) -> Self {
        let (rows, cols) = (sides[sides.len() - 2], sides[sides.len() - 1]);
        sides.truncate(sides.len() - 2);
        let heading = Spot::new(0.0, if sides.is_empty() { 0.0 } else { CAPTION_HEIGHT });
        let mut room = Spot::new(cols as f32, rows as f32) * cell + rim * 2.0 + heading + gutter;
        let longest_caption = sides.iter().map(|side| side - 1).join(",").len();
        room.x = room.x.max((longest_caption as f32 * LETTER).ceil() + gutter.x);
        let across = across(&sides, (room.y + GAP) / (room.x + GAP), cols);
        Self { leading: sides, rows, cols, cell, across, room, inset: rim + heading + Spot::new(gutter.x, 0.0) }
    }

    fn count(&self) -> usize {
        self.leading.iter().product()
    }

    /// The top left corner of the room in that column and row of layers.
    fn room_at(&self, col: usize, row: usize) -> Spot {
        Spot::new(col as f32 * (self.room.x + GAP), row as f32 * (self.room.y + GAP))
    }

    pub fn size(&self) -> Spot {
        self.room_at(self.across - 1, (self.count() - 1) / self.across) + self.room
    }

    pub fn layer_of(&self, site: Site) -> usize {
        site as usize / (self.rows * self.cols)
    }

    /// The top left corner of a layer's squares.
    pub fn corner(&self, layer: usize) -> Spot {
        self.room_at(layer % self.across, layer / self.across) + self.inset
    }

    pub fn centre(&self, site: Site) -> Spot {
        let (row, col) = (site as usize / self.cols % self.rows, site as usize % self.cols);
        self.corner(self.layer_of(site)) + Spot::new(col as f32 + 0.5, row as f32 + 0.5) * self.cell
    }

    /// The width and the height of a layer's squares.
    pub fn extent(&self) -> Spot {
        Spot::new(self.cols as f32, self.rows as f32) * self.cell
    }

    /// The corners of each closed line around the cells of a layer, or around its holes.
    pub fn borders(&self, is_hole: impl Fn(Site) -> bool) -> Vec<Vec<Spot>> {
        let mut borders = Vec::new();
        for layer in 0..self.count() {
            let site = |(col, row): border::Place| (layer * self.rows + row as usize) * self.cols + col as usize;
            let spot = |(x, y): border::Place| self.corner(layer) + Spot::new(x as f32, y as f32) * self.cell;
            let loops = border::loops(self.cols as i32, self.rows as i32, |square| !is_hole(site(square) as Site));
            borders.extend(loops.into_iter().map(|corners| corners.into_iter().map(spot).collect()));
        }
        borders
    }

    pub fn caption_count(&self) -> usize {
        if self.leading.is_empty() { 0 } else { self.count() }
    }

    pub fn caption(&self, layer: usize) -> Caption {
        Caption {
            text: coordinates(layer as Site, &self.leading)[..self.leading.len()].iter().join(","),
            at: self.corner(layer) - Spot::new(0.0, CAPTION_HEIGHT / 2.0),
            anchor: Anchor::Start,
            degrees: 0.0,
            font: FONT,
        }
    }
}

/// How many layers to put in a row, so that the whole is about square. Where it can, a row holds
/// whole runs of the last leading axes, so that the layers of a column agree on those coordinates.
fn across(leading: &[usize], height_by_width: f32, cols: usize) -> usize {
    let count: usize = leading.iter().product();
    let square = ((count as f32 * height_by_width).sqrt().ceil() as usize).clamp(1, count);
    let widest = (square * 3 / 2).max(ROW_OF_CELLS / cols);
    let runs = (1..leading.len()).map(|axis| leading[axis..].iter().product::<usize>());
    match runs.filter(|run| (2..=widest).contains(run)).min_by_key(|run| run.abs_diff(square)) {
        Some(run) => run * (square / run).max(1),
        None if count * cols <= ROW_OF_CELLS => count,
        None => count.div_ceil(count.div_ceil(square)),
    }
}
