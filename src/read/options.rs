//! What the user has said about a text.

use crate::runtime::{Budget, Result, quoted, refuse};

#[derive(Clone, Copy)]
pub(super) struct Options<'a> {
    /// Whether the first line is a heading or a size, and not data.
    pub heading: Option<bool>,
    /// The mark of a grid's free cells.
    pub free: Option<&'a str>,
    /// The mark of the holes. Together with `free` it states the reading in full.
    pub hole_mark: Option<&'a str>,
    /// The cells are hexagons, so indentation may draw a honeycomb.
    pub is_hex: bool,
    /// The numbers give only an order.
    pub is_waypoints: bool,
    pub budget: &'a Budget,
}

impl Options<'_> {
    pub(super) fn checked(self) -> Result<Self> {
        let (free, hole_mark) = (self.free.map(str::trim), self.hole_mark.map(str::trim));
        if let Some(mark) = free.filter(|_| free == hole_mark) {
            refuse!("--free and --hole-mark both name {}", quoted(mark));
        }
        Ok(Self { free, hole_mark, ..self })
    }
}
