//! Cells that a tour may leave out.

use std::sync::Arc;

use super::{Pin, Problem, Region, Site};

impl Problem {
    /// Whether a tour may have fewer cells than the [board](Self::cell_count).
    pub fn has_optional_cells(&self) -> bool {
        self.mandatory.is_some()
    }

    /// The cells that were not stated to be optional. A rule may require more: see
    /// [`required_sites`](Self::required_sites).
    pub(crate) fn mandatory_sites(&self) -> Box<dyn Iterator<Item = Site> + '_> {
        match &self.mandatory {
            Some(mandatory) => Box::new(mandatory.ones().map(|site| site as Site)),
            None => Box::new(self.sites()),
        }
    }

    pub(crate) fn is_optional(&self, site: Site) -> bool {
        self.mandatory.as_ref().is_some_and(|mandatory| !mandatory.contains(site as usize))
    }

    /// The optional cells, as they would be written.
    pub(crate) fn optional_region(&self) -> Region {
        let single = |site| (site, site);
        match self.mandatory_sites().next() {
            None => Region::All,
            Some(_) => Region::Blocks(self.sites().filter(|&site| self.is_optional(site)).map(single).collect()),
        }
    }

    /// The same problem with every cell optional, unless it already says which are.
    pub(crate) fn or_all_optional(&self) -> Self {
        if self.has_optional_cells() {
            return self.clone();
        }
        Self { pins: self.end_and_numbered_pins().1.into(), mandatory: Some(Arc::default()), ..self.clone() }
            .with_its_direction()
    }

    /// The same problem for tours that visit every cell, unless its end and its clues leave no room for one.
    pub(crate) fn without_optional_cells(&self) -> Option<Self> {
        let end = self.end.map(|site| Pin { step: self.cell_count() - 1, site });
        let end = end.filter(|end| self.pins.last() != Some(end));
        if end.is_some_and(|end| self.pins.iter().any(|pin| pin.site == end.site || pin.step == end.step)) {
            return None;
        }
        let pins = self.pins.iter().copied().chain(end).collect();
        Some(Self { pins, mandatory: None, ..self.clone() }.with_its_direction())
    }
}
