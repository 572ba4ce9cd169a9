//! What every drawing of a graph's vertices shares.

use super::width::width;
use crate::problem::{Layout, Site};

/// In cells.
pub(super) const RADIUS: f32 = 0.36;
/// A longer name loses its middle.
pub(super) const LONGEST_NAME: usize = 100;

pub(super) fn name(layout: &Layout, site: Site) -> String {
    let name = layout.name(site).to_string();
    let length = name.chars().count();
    if length <= LONGEST_NAME {
        return name;
    }
    name.chars().take(LONGEST_NAME / 2).chain(['…']).chain(name.chars().skip(length - LONGEST_NAME / 2)).collect()
}

/// The width of the widest name, in sizes of its font.
pub(super) fn widest_name(layout: &Layout) -> f32 {
    (0..layout.site_count() as Site).map(|site| width(&name(layout, site))).fold(0.0, f32::max)
}
