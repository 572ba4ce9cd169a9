//! A rectangle, and the piece that moves on it.

use super::{Piece, Site};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Board {
    pub rows: u32,
    pub cols: u32,
    pub piece: Piece,
    offsets: Option<Vec<(i64, i64)>>,
}

impl Board {
    pub fn new(rows: u32, cols: u32, piece: Piece) -> Self {
        Self { rows, cols, offsets: piece.offsets(), piece }
    }

    #[inline]
    pub fn square(&self, site: Site) -> (u32, u32) {
        (site / self.cols, site % self.cols)
    }

    #[inline]
    pub fn site(&self, row: u32, col: u32) -> Site {
        row * self.cols + col
    }

    /// The top left square is light, as on a chessboard.
    pub fn is_dark(&self, site: Site) -> bool {
        let (row, col) = self.square(site);
        (row + col) % 2 == 1
    }

    #[inline]
    pub fn is_move(&self, from: Site, to: Site) -> bool {
        let (from, to) = (self.square(from), self.square(to));
        self.piece.spans(from.0.abs_diff(to.0), from.1.abs_diff(to.1))
    }

    /// An upper bound on the moves from one cell.
    pub fn most_moves(&self) -> u64 {
        let (rows, cols) = (u64::from(self.rows), u64::from(self.cols));
        self.offsets.as_ref().map_or((rows - 1) * (cols - 1), |offsets| offsets.len() as u64)
    }

    /// Visits the cells a move away, in reading order.
    #[inline]
    pub fn for_each_neighbour(&self, site: Site, mut visit: impl FnMut(Site)) {
        let Some(offsets) = &self.offsets else {
            if self.most_moves() > 0 {
                let others = 0..self.rows * self.cols;
                others.filter(|&to| self.is_move(site, to)).for_each(visit);
            }
            return;
        };
        let (row, col) = self.square(site);
        for &(down, right) in offsets {
            let (row, col) = (i64::from(row) + down, i64::from(col) + right);
            if (0..i64::from(self.rows)).contains(&row) && (0..i64::from(self.cols)).contains(&col) {
                visit(self.site(row as u32, col as u32));
            }
        }
    }
}
