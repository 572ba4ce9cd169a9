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
        pinned.chain(self.given_waypoints().iter().copied()).chain(linked).sorted().dedup().collect()
    }

    /// The waypoints in their order, even if there is only one.
    pub(crate) fn given_waypoints(&self) -> &[Site] {
        self.lone_waypoint.as_ref().map_or_else(|| self.waypoints(), std::slice::from_ref)
    }

    pub(crate) fn lone_waypoint(&self) -> Option<Site> {
        self.lone_waypoint
    }
}
