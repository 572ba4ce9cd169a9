//! How a board's cells fit together.

use std::str::FromStr;

use crate::runtime::{Error, Result, by_name};

/// The surface of a board. It is parsed from its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle of squares.
    #[default]
    Flat,
    /// The last column is followed by the first.
    Cylinder,
    /// The same, but crossing that seam turns the rows upside down.
    Moebius,
    /// A cylinder whose last row is followed by the first too.
    Torus,
    /// A Möbius strip whose last row is followed by the first too.
    Klein,
    /// Hexagons, with odd rows half a cell to the right. The piece steps to a touching cell.
    Hex,
}

impl Shape {
    pub(crate) fn joins_columns(self) -> bool {
        !matches!(self, Self::Flat | Self::Hex)
    }

    pub(crate) fn joins_rows(self) -> bool {
        matches!(self, Self::Torus | Self::Klein)
    }

    /// Whether the seam of the columns turns the rows upside down.
    pub(crate) fn is_twisted(self) -> bool {
        matches!(self, Self::Moebius | Self::Klein)
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(&text.replace(['ö', 'Ö'], "oe"), "a shape", strum::VariantArray::VARIANTS)
    }
}
