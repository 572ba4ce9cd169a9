//! Some cells of a problem, as they were written.

use itertools::Itertools;

use crate::problem::{Geometry, Layout, Site};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Region {
    All,
    /// Rectangles or boxes, each by two opposite corners. A single cell is both its corners.
    Blocks(Vec<(Site, Site)>),
}

impl Region {
    pub fn len(&self, geometry: &Geometry) -> usize {
        if *self == Self::All { geometry.cell_count() } else { self.sites(geometry).len() }
    }

    /// Its cells in order, each once. A block skips holes.
    pub fn sites(&self, geometry: &Geometry) -> Vec<Site> {
        let Self::Blocks(blocks) = self else { return geometry.sites().collect() };
        let squares = blocks.iter().flat_map(|&block| squares(geometry.layout(), block));
        squares.filter(|&site| !geometry.is_hole(site)).sorted_unstable().dedup().collect()
    }
}

/// The squares of a block, with its holes.
pub(super) fn squares(layout: &Layout, (corner, opposite): (Site, Site)) -> Vec<Site> {
    if corner == opposite {
        return vec![corner];
    }
    spans(layout, (corner, opposite)).fold(vec![0], |outer, (span, side)| {
        outer.into_iter().cartesian_product(span).map(|(outer, at)| outer * side + at).collect()
    })
}

/// The number of those squares.
pub(super) fn area(layout: &Layout, block: (Site, Site)) -> usize {
    spans(layout, block).map(|(span, _)| span.count()).product()
}

/// For each axis, the coordinates that a block covers and the length of the axis.
fn spans(layout: &Layout, (a, b): (Site, Site)) -> impl Iterator<Item = (std::ops::RangeInclusive<u32>, u32)> {
    layout.sides().into_iter().enumerate().map(move |(axis, side)| {
        let [a, b] = [a, b].map(layout.coordinate(axis));
        (a.min(b)..=a.max(b), side as u32)
    })
}
