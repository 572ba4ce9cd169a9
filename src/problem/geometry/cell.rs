//! The places that a tour visits, as programs name them.

use std::fmt;

use itertools::Itertools;

use crate::runtime::{Result, refuse};

/// The most axes that a box may have.
pub(crate) const MOST_AXES: usize = 8;

/// A place that a tour visits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cell {
    /// A row and a column of a board, from 0 at the top left.
    Square(usize, usize),
    /// A vertex of a graph, from 1, or by the number that its file gives it. Where a file names
    /// vertices by words, they count from 1 in the order of their first mention.
    Vertex(usize),
    /// A cell of a box.
    Point(Point),
}

/// The coordinates of a cell of a box, from 0. The last two are its row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    axes: u8,
    coordinates: [u32; MOST_AXES],
}

impl Point {
    /// One for each side of the box.
    pub fn coordinates(&self) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + use<> {
        self.coordinates.into_iter().take(self.axes.into()).map(|coordinate| coordinate as usize)
    }

    pub(super) fn new(coordinates: [u32; MOST_AXES], axes: usize) -> Self {
        Self { axes: axes as u8, coordinates }
    }
}

impl Cell {
    /// The square with two coordinates, or the cell of a box with three to eight.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if no board has such a cell.
    pub fn at(coordinates: &[usize]) -> Result<Self> {
        match *coordinates {
            [row, col] => Ok(Self::Square(row, col)),
            [_, _, _, ..] if coordinates.len() <= MOST_AXES => {
                let mut point = Point::new([0; MOST_AXES], coordinates.len());
                for (slot, &coordinate) in point.coordinates.iter_mut().zip(coordinates) {
                    *slot =
                        coordinate.try_into().or_else(|_| refuse!("the coordinate {coordinate} is off every box"))?;
                }
                Ok(Self::Point(point))
            }
            _ => refuse!("a cell has 2 to {MOST_AXES} coordinates, not {}", coordinates.len()),
        }
    }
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
            Self::Point(point) => write!(f, "{}", point.coordinates().format(",")),
        }
    }
}
