//! How cells are named outside, and numbered inside.

use std::fmt;

use crate::problem::{Result, quoted, refuse};

const MOST_SQUARES: usize = 1_000_000_000;
const MOST_VERTICES: usize = 10_000_000;

/// A cell's number: `row * cols + col` on a board, holes included, or a vertex less one.
pub(crate) type Site = u32;

/// A place that a tour visits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cell {
    /// A row and a column of a board, from 0 at the top left.
    Square(usize, usize),
    /// A vertex of a graph, from 1.
    Vertex(usize),
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self::Square(row, col)
    }
}

impl From<usize> for Cell {
    fn from(vertex: usize) -> Self {
        Self::Vertex(vertex)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Square(row, col) => write!(f, "{row},{col}"),
            Self::Vertex(vertex) => write!(f, "{vertex}"),
        }
    }
}

/// The extent of a problem, which is all it takes to turn cells into sites and back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Board { rows: usize, cols: usize },
    Graph { vertices: usize },
}

impl Layout {
    /// Refuses an empty or oversized problem, before anything is allocated for it.
    pub fn check_size(&self) -> Result<()> {
        match *self {
            Self::Board { rows, cols } if rows == 0 || cols == 0 => {
                refuse!("the {self} has no cells: each side must be at least 1")
            }
            Self::Board { rows, cols } if rows.saturating_mul(cols) > MOST_SQUARES => {
                refuse!("the {self} is too large: the limit is {MOST_SQUARES} squares")
            }
            Self::Graph { vertices: 0 } => refuse!("the graph has no vertices"),
            Self::Graph { vertices } if vertices > MOST_VERTICES => {
                refuse!("a graph of {vertices} vertices is too large: the limit is {MOST_VERTICES}")
            }
            _ => Ok(()),
        }
    }

    /// Reads `ROWSxCOLS`, or one side of a square.
    pub fn parse_size(text: &str) -> Result<(usize, usize)> {
        let side = |part: &str| {
            let digits = part.trim();
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                refuse!("{} is not a size: write ROWSxCOLS, such as 8x8", quoted(text));
            }
            digits.parse().or_else(|_| refuse!("the size {} is too large", quoted(text)))
        };
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok((side(rows)?, side(cols)?))
    }

    /// Reads `ROW,COL` or a chess square on a board, and a number in a graph.
    pub fn parse_cell(&self, text: &str) -> Result<Cell> {
        let text = text.trim();
        let Self::Board { rows, cols } = *self else {
            return text.parse().map(Cell::Vertex).or_else(|_| refuse!("{} is not a vertex number", quoted(text)));
        };
        if let Some((row, col)) = text.split_once(',')
            && let (Ok(row), Ok(col)) = (row.trim().parse(), col.trim().parse())
        {
            return Ok(Cell::Square(row, col));
        }
        let Some((col, rank)) = chess_square(text) else {
            refuse!("{} is not a cell: write ROW,COL from 0,0, or a chess square such as a1", quoted(text));
        };
        if col >= cols || !(1..=rows).contains(&rank) {
            refuse!("{text} is off the {self}");
        }
        Ok(Cell::Square(rows - rank, col))
    }

    /// The rows and columns of the order matrix. A graph's is one row.
    pub fn matrix_size(&self) -> (usize, usize) {
        match *self {
            Self::Board { rows, cols } => (rows, cols),
            Self::Graph { vertices } => (1, vertices),
        }
    }

    /// Whether the cells have coordinates, as a graph's do not.
    pub fn is_board(&self) -> bool {
        !matches!(self, Self::Graph { .. })
    }

    /// The word for one cell, and for several.
    pub fn nouns(&self) -> (&'static str, &'static str) {
        if self.is_board() { ("cell", "cells") } else { ("vertex", "vertices") }
    }

    /// The length of each axis. A graph has none.
    pub fn sides(&self) -> Vec<usize> {
        match *self {
            Self::Board { rows, cols } => vec![rows, cols],
            Self::Graph { .. } => Vec::new(),
        }
    }

    /// Gives each cell's coordinate on one axis.
    pub fn coordinate(&self, axis: usize) -> impl Fn(Site) -> u32 + use<> {
        let sides = self.sides();
        let (stride, side) = (sides[axis + 1..].iter().product::<usize>() as u32, sides[axis] as u32);
        move |site| site / stride % side
    }

    pub fn site_count(&self) -> usize {
        let (rows, cols) = self.matrix_size();
        rows * cols
    }

    pub fn site(&self, cell: Cell) -> Option<Site> {
        match (self, cell) {
            (&Self::Board { rows, cols }, Cell::Square(row, col)) if row < rows && col < cols => {
                Some((row * cols + col) as Site)
            }
            (&Self::Graph { vertices }, Cell::Vertex(vertex)) if (1..=vertices).contains(&vertex) => {
                Some(vertex as Site - 1)
            }
            _ => None,
        }
    }

    pub fn cell(&self, site: Site) -> Cell {
        match *self {
            Self::Board { cols, .. } => Cell::Square((site / cols as Site) as usize, (site % cols as Site) as usize),
            Self::Graph { .. } => Cell::Vertex(site as usize + 1),
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Board { rows, cols } => write!(f, "{rows}x{cols} board"),
            Self::Graph { vertices } => write!(f, "graph on vertices 1 to {vertices}"),
        }
    }
}

/// The column from 0 and the rank from 1. Files past `z` go on as `aa`, `ab`.
fn chess_square(text: &str) -> Option<(usize, usize)> {
    let (file, rank) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let letters = file.bytes().map(|letter| usize::from(letter.to_ascii_lowercase() - b'a') + 1);
    let col = letters.fold(0usize, |col, letter| col.saturating_mul(26).saturating_add(letter));
    Some((col.checked_sub(1)?, rank.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chess_squares_count_from_the_bottom_left() {
        let layout = Layout::Board { rows: 5, cols: 30 };
        assert_eq!(layout.parse_cell("a1").unwrap(), Cell::Square(4, 0));
        assert_eq!(layout.parse_cell("AB5").unwrap(), Cell::Square(0, 27));
        for bad in ["a0", "a6", "ae1", "7", "1,", "-1,0", "é1", ""] {
            assert!(layout.parse_cell(bad).is_err(), "{bad}");
        }
    }
}
