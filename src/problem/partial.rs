//! What the rules mean for a path or cycle that may leave cells out.
//!
//! The given end is its last cell, however long it is. Every other pin keeps its step. It must visit
//! the waypoints and use the links.

use itertools::Itertools;

use super::{Pin, Problem, Rule, Site};

impl Problem {
    /// The step of a pin on a path of that many cells.
    pub(crate) fn step_within(&self, pin: Pin, length: usize) -> usize {
        if pin.step + 1 == self.cell_count() { length - 1 } else { pin.step }
    }

    /// The cells that no path may leave out.
    pub(crate) fn required_sites(&self) -> Vec<Site> {
        let linked = self.rules().iter().flat_map(Rule::forced_moves).flat_map(<[Site; 2]>::from);
        let pinned = self.pins().iter().map(|pin| pin.site);
        pinned
            .chain(self.waypoints().iter().copied())
            .chain(self.lone_waypoint)
            .chain(linked)
            .sorted()
            .dedup()
            .collect()
    }

    pub(crate) fn lone_waypoint(&self) -> Option<Site> {
        self.lone_waypoint
    }
}
