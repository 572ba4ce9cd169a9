//! Marks the cells that a tour may leave out, and those that it does.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use svg::node::element::Path;

use super::{
    canvas::Canvas,
    ink::{self, stroked},
};
use crate::problem::Site;

/// The size of the outline inside an optional cell, as a share of the cell's own.
const INSET: f32 = 0.8;

impl Canvas<'_> {
    /// A dashed outline inside each cell that is not required. Tiny cells have no room for dashes.
    pub fn optional_cells(&self) -> Option<Path> {
        let is_required = self.problem.requiredness();
        let mut optional = self.problem.sites().filter(|&site| !is_required(site)).peekable();
        optional.peek()?;
        let share = if self.is_legible() { INSET } else { 0.5 };
        let corners = self.drawing.outline().into_iter().map(|corner| corner * share).collect_vec();
        let outlines = ink::polygons(&corners, optional.map(|site| self.drawing.centre(site)));
        let path = stroked(outlines, self.palette.optional, 0.45 * self.stroke()).set("class", "optional");
        Some(if self.is_legible() { path.set("stroke-dasharray", self.stroke()) } else { path })
    }

    /// The colour of the cells that a tour leaves out, if there are any.
    pub fn left_out(&self, tour: &[Site]) -> Option<Path> {
        (tour.len() < self.problem.cell_count()).then(|| {
            let visited: FixedBitSet = tour.iter().map(|&site| site as usize).collect();
            let sites = self.problem.sites().filter(|&site| !visited.contains(site as usize));
            self.cells(sites, self.palette.left_out).set("fill-opacity", 0.5).set("class", "left-out")
        })
    }
}
