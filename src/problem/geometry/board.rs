//! A board with rows and columns, and the piece that moves on it.

use std::fmt;

use super::{Piece, Shape, Site};
use crate::runtime::{Result, refuse};

/// The steps from a hexagon in an even row, and from one in an odd row.
const HEX_STEPS: [[(i64, i64); 6]; 2] =
    [[(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)], [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)]];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Board {
    pub rows: u32,
    pub cols: u32,
    pub shape: Shape,
    pub piece: Piece,
    /// The piece's moves, unless it has too many to list.
    offsets: Option<Vec<(i64, i64)>>,
}

impl Board {
    pub fn new(rows: u32, cols: u32, shape: Shape, piece: Option<Piece>) -> Result<Self> {
        let piece = match (shape, piece) {
            (Shape::Hex, Some(piece)) if !piece.steps_to_touching_cells() => {
                refuse!("on hexagons the piece steps to a touching cell, so it cannot be {piece}")
            }
            (Shape::Hex, _) => "wazir".parse()?,
            (_, Some(piece)) if piece == Piece::PYLONS && shape != Shape::Flat => {
                refuse!("pylons is played on a flat board only")
            }
            (_, piece) => piece.unwrap_or_default(),
        };
        Ok(Self { rows, cols, shape, offsets: piece.offsets(), piece })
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

    /// Whether every move joins a light square to a dark one, across the seams too.
    pub fn changes_colour(&self) -> bool {
        let Self { rows, cols, shape, .. } = *self;
        let breaks_at_columns =
            shape.joins_columns() && (cols + if shape.is_twisted() { rows - 1 } else { 0 }) % 2 == 1;
        let breaks_at_rows = shape.joins_rows() && rows % 2 == 1;
        self.piece.changes_colour() && shape != Shape::Hex && !breaks_at_columns && !breaks_at_rows
    }

    /// The steps that the piece may take from a row, before any seam folds them back onto the board.
    #[inline]
    pub fn steps(&self, row: u32) -> Option<&[(i64, i64)]> {
        if self.shape == Shape::Hex { Some(&HEX_STEPS[row as usize % 2]) } else { self.offsets.as_deref() }
    }

    /// The cell at a row and a column that may lie past an edge, if a seam leads there.
    #[inline]
    pub fn fold(&self, mut row: i64, mut col: i64) -> Option<Site> {
        let (rows, cols) = (i64::from(self.rows), i64::from(self.cols));
        if !(0..cols).contains(&col) {
            if !self.shape.joins_columns() {
                return None;
            }
            if self.shape.is_twisted() && col.div_euclid(cols) % 2 != 0 {
                row = rows - 1 - row;
            }
            col = col.rem_euclid(cols);
        }
        if !(0..rows).contains(&row) {
            row = self.shape.joins_rows().then(|| row.rem_euclid(rows))?;
        }
        Some(self.site(row as u32, col as u32))
    }

    /// Where each step leads. Across seams, two may lead to one cell, or one back to the start.
    #[inline]
    fn targets(&self, site: Site) -> impl Iterator<Item = Site> {
        let (row, col) = self.square(site);
        let steps = self.steps(row).unwrap_or_default().iter();
        steps.filter_map(move |&(down, right)| self.fold(i64::from(row) + down, i64::from(col) + right))
    }

    #[inline(never)]
    fn is_target(&self, from: Site, to: Site) -> bool {
        from != to && self.targets(from).any(|target| target == to)
    }

    /// Gap repair asks this millions of times, so the flat case is kept short and inlined.
    #[inline(always)]
    pub fn is_move(&self, from: Site, to: Site) -> bool {
        if self.shape != Shape::Flat {
            return self.is_target(from, to);
        }
        let (from, to) = (self.square(from), self.square(to));
        self.piece.spans(from.0.abs_diff(to.0), from.1.abs_diff(to.1))
    }

    /// An upper bound on the moves from one cell.
    pub fn most_moves(&self) -> u64 {
        let (rows, cols) = (u64::from(self.rows), u64::from(self.cols));
        self.steps(0).map_or((rows - 1) * (cols - 1), |steps| steps.len() as u64)
    }

    /// Visits the cells a move away, in reading order.
    #[inline]
    pub fn for_each_neighbour(&self, site: Site, mut visit: impl FnMut(Site)) {
        if self.offsets.is_none() {
            if self.most_moves() > 0 {
                (0..self.rows * self.cols).filter(|&to| self.is_move(site, to)).for_each(visit);
            }
        } else if self.shape.joins_columns() {
            let mut targets: Vec<_> = self.targets(site).filter(|&target| target != site).collect();
            targets.sort_unstable();
            targets.dedup();
            targets.into_iter().for_each(visit);
        } else {
            let (row, col) = self.square(site);
            for &(down, right) in self.steps(row).unwrap_or_default() {
                let (row, col) = (i64::from(row) + down, i64::from(col) + right);
                if (0..i64::from(self.rows)).contains(&row) && (0..i64::from(self.cols)).contains(&col) {
                    visit(self.site(row as u32, col as u32));
                }
            }
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.shape {
            Shape::Flat => write!(f, "{}", self.piece),
            Shape::Hex => f.write_str("hexagons"),
            shape => write!(f, "{shape}, {}", self.piece),
        }
    }
}
