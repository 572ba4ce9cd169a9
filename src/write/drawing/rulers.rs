//! The names of the rows and the columns, to the left of a board and below it.

use itertools::Itertools;

use super::{Anchor, Caption, Drawing, FONT, LETTER, Spot, seams};
use crate::problem::{File, Layout, Site};

/// The space between a board and a name.
const GAP: f32 = 7.0;

/// The room that the names need to the left of each layer, and below it.
pub(super) fn gutter(layout: &Layout) -> Spot {
    match layout.sides()[..] {
        [.., rows, _] => Spot::new((rows.to_string().len() as f32 * LETTER + GAP).ceil(), FONT + GAP),
        _ => Spot::ZERO,
    }
}

impl Drawing<'_> {
    /// Files and ranks, or in a box the numbers from 0 that its cells are named by. Where cells are
    /// small, only some are named. The names of the columns leave `clearance` above them.
    pub fn rulers(&self, clearance: f32) -> Vec<Caption> {
        let layout = self.geometry.layout();
        let ([.., rows, cols], true) = (&layout.sides()[..], self.gutter != Spot::ZERO) else { return Vec::new() };
        let (rows, cols, is_chess) = (*rows, *cols, layout.has_chess_names());
        let file = |col: usize| if is_chess { File(col).to_string() } else { col.to_string() };
        let stride = |room: f32| (room / self.cell).ceil() as usize;
        let files = (0..cols).step_by(stride(file(cols - 1).len() as f32 * LETTER + GAP));
        let ranks = (0..rows).step_by(stride(FONT + 2.0));
        let ranks = ranks.map(|nth| if is_chess { (rows - 1 - nth, nth + 1) } else { (nth, nth) }).collect_vec();

        let (rim, reach) = (seams::rim(self.geometry.shape()), self.reach());
        let caption = |text, at, anchor| Caption { text, at, anchor, degrees: 0.0, font: FONT };
        let mut captions = Vec::new();
        for first in (0..layout.site_count()).step_by(rows * cols) {
            let centre = |row, col| self.centre((first + row * cols + col) as Site);
            let left = centre(0, 0).x - reach.x - rim.x - GAP;
            let below = Spot::new(0.0, reach.y + rim.y + clearance + GAP + FONT / 3.0);
            let rank = |&(row, rank): &(usize, usize)| {
                caption(rank.to_string(), Spot::new(left, centre(row, 0).y), Anchor::End)
            };
            captions.extend(ranks.iter().map(rank));
            captions.extend(files.clone().map(|col| caption(file(col), centre(rows - 1, col) + below, Anchor::Middle)));
        }
        captions
    }
}
