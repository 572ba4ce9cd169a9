//! Which moves cross, as straight lines between the centres of cells.

use std::collections::HashMap;

use itertools::iproduct;

use super::{Geometry, Layout, Shape, Site, Space};
use crate::runtime::{Result, refuse};

type Place = (i64, i64);

impl Geometry {
    pub(in crate::problem) fn refuse_unfit_crossings(&self) -> Result<()> {
        match self.layout {
            Layout::Board { .. } if !self.shape().joins_columns() => Ok(()),
            Layout::Board { .. } => refuse!("moves cross only in the plane, and this board is a {}", self.shape()),
            _ => refuse!("moves cross only in the plane, and this is a {}", self.layout),
        }
    }

    /// False where it is plain that no two moves cross: on one line of cells, and for the wazir.
    pub fn has_crossings(&self) -> bool {
        let is_wazir = matches!(&self.space, Space::Board(board) if board.piece.leaps() == Some(&[(0, 1)]));
        !is_wazir && !self.layout.sides().contains(&1)
    }

    /// Shows `visit` the indices of each two of these moves that cross, until it fails. Moves that
    /// only touch, or lie on one line, do not cross.
    pub fn for_each_crossing(
        &self,
        moves: &[(Site, Site)],
        mut visit: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<()> {
        let (cols, is_hex) = (self.layout.matrix_size().1 as i64, self.shape() == Shape::Hex);
        let place = |site: Site| {
            let (row, col) = (i64::from(site) / cols, i64::from(site) % cols);
            (row, if is_hex { 2 * col + row % 2 } else { col })
        };
        let ends = |index: usize| (place(moves[index].0), place(moves[index].1));
        // Two moves can cross only if their top left corners lie in blocks that touch.
        let block =
            (0..moves.len()).map(ends).map(|(a, b)| (a.0 - b.0).abs().max((a.1 - b.1).abs())).max().unwrap_or(1);
        let mut blocks: HashMap<Place, Vec<usize>> = HashMap::new();
        for index in 0..moves.len() {
            let (a, b) = ends(index);
            let (row, col) = (a.0.min(b.0) / block, a.1.min(b.1) / block);
            let nearby = iproduct!(row - 1..=row + 1, col - 1..=col + 1).filter_map(|near| blocks.get(&near)).flatten();
            for &other in nearby.filter(|&&other| parts((a, b), ends(other)) && parts(ends(other), (a, b))) {
                visit(other, index)?;
            }
            blocks.entry((row, col)).or_default().push(index);
        }
        Ok(())
    }
}

/// Whether the line through one move has the ends of another on opposite sides.
fn parts((a, b): (Place, Place), (c, d): (Place, Place)) -> bool {
    let side = |at: Place| ((b.0 - a.0) * (at.1 - a.1) - (b.1 - a.1) * (at.0 - a.0)).signum();
    side(c) * side(d) < 0
}
