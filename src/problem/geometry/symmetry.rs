//! The symmetries that a tour can be asked to have.

use std::str::FromStr;

use super::{Geometry, Layout, Shape, images::Turn};
use crate::runtime::{Error, Result, by_name, refuse};

/// A turn or a reflection that maps a tour's set of moves to itself. It is parsed from its name,
/// such as `left-right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// A turn by 180°.
    Half,
    /// A turn by 90°.
    Quarter,
    /// The reflection that swaps left and right.
    LeftRight,
    /// The reflection that swaps top and bottom.
    TopBottom,
    /// The reflection that swaps rows and columns.
    Diagonal,
}

impl Symmetry {
    /// As in "the half turn maps this cell to that".
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Half => "the half turn",
            Self::Quarter => "the quarter turn",
            _ => "the reflection",
        }
    }

    /// What it does to a row and a column, or on hexagons to a row and a slanted column.
    fn matrix(self, is_hex: bool) -> Vec<Vec<i64>> {
        let slant = i64::from(is_hex);
        let rows = match self {
            Self::Half => [[-1, 0], [0, -1]],
            Self::Quarter => [[0, 1], [-1, 0]],
            Self::LeftRight => [[1, 0], [-slant, -1]],
            Self::TopBottom => [[-1, 0], [slant, 1]],
            Self::Diagonal => [[0, 1], [1, 0]],
        };
        rows.map(Vec::from).into()
    }
}

impl Geometry {
    /// The symmetry, about the centre of the smallest rectangle that holds the cells.
    pub fn turn(&self, symmetry: Symmetry) -> Turn<'_> {
        Turn::centred(self, symmetry.matrix(self.shape() == Shape::Hex))
    }

    /// The same map where the cells are symmetric. Where they are not, it is shifted onto the first cell.
    pub fn fitted_turn(&self, symmetry: Symmetry) -> Turn<'_> {
        Turn::fitting(self, symmetry.matrix(self.shape() == Shape::Hex))
    }

    /// Refuses a symmetry that neither the cells nor their grid have. If only holes spoil it, the
    /// question has a meaning, and the answer is that no tour exists.
    pub fn refuse_unfit_symmetry(&self, symmetry: Symmetry) -> Result<()> {
        let Layout::Board { rows, cols } = self.layout else {
            refuse!("a symmetry needs a board of rows and columns, and this is a {}", self.layout);
        };
        let (shape, swaps_axes) = (self.shape(), matches!(symmetry, Symmetry::Quarter | Symmetry::Diagonal));
        if swaps_axes && !matches!(shape, Shape::Flat | Shape::Torus) {
            refuse!("the shape {shape} has no {symmetry} symmetry");
        }
        let fits_grid = match (shape, symmetry) {
            (Shape::Hex, Symmetry::Half) => rows % 2 == 0 || rows == 1,
            (Shape::Hex, Symmetry::TopBottom) => rows % 2 == 1,
            (Shape::Hex, _) => rows == 1,
            _ => !swaps_axes || rows == cols,
        };
        let fits_cells = || {
            let turn = self.turn(symmetry);
            !shape.joins_columns()
                && self.holes().next().is_some()
                && self.sites().all(|site| turn.image(site).is_some())
        };
        if !fits_grid && !fits_cells() {
            let hint =
                if swaps_axes { "it needs a square" } else { "odd rows of hexagons lie half a cell to the right" };
            refuse!("the {} has no {symmetry} symmetry: {hint}", self.layout);
        }
        Ok(())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a symmetry", strum::VariantArray::VARIANTS)
    }
}
