//! Which orders of the cells count as one tour, and which of them meets the pins.

use itertools::Itertools;

use super::{Pin, Problem, Rule, Site};

impl Problem {
    /// Whether the tour is a cycle whose numbering may begin anywhere. Magic sums depend on where it
    /// begins, so each numbering of a closed magic tour is a tour of its own.
    pub(crate) fn is_cyclic(&self) -> bool {
        self.closed && self.magic().is_none()
    }

    /// The pin from which a cyclic tour is numbered: a given one, or else its end or its first waypoint. Where
    /// cells are optional, the end has the step that it would have on the longest tour.
    pub(crate) fn anchor(&self) -> Option<Pin> {
        let end = || self.end.map(|site| Pin { step: self.cell_count() - 1, site });
        let first_waypoint = || self.waypoints().first().map(|&site| Pin { step: 0, site });
        self.pins.first().copied().or_else(end).or_else(first_waypoint).filter(|_| self.is_cyclic())
    }

    /// Whether only the cyclic order of the waypoints matters, because the numbering begins at the
    /// first of them or ends at the last.
    pub(crate) fn has_cyclic_waypoints(&self) -> bool {
        let (Some(anchor), &[first, .., last]) = (self.anchor(), self.waypoints()) else { return false };
        anchor == Pin { step: 0, site: first } || anchor == Pin { step: self.cell_count() - 1, site: last }
    }

    /// Whether the reverse of a tour obeys the rules too, and so is the same tour.
    pub(crate) fn is_reversible(&self) -> bool {
        self.is_reversible
    }

    /// Works out [`is_reversible`](Self::is_reversible), after the pins or the rules have changed.
    pub(super) fn with_its_direction(self) -> Self {
        let unnumbered_end = self.end.filter(|&end| self.pins.iter().all(|pin| pin.site != end));
        // Pins set a direction, except on a cycle where they read the same both ways.
        let pins_allow = match (&self.pins[..], unnumbered_end) {
            ([], None) => true,
            ([], Some(_)) => self.is_cyclic(),
            ([_], None) => self.is_cyclic(),
            ([a, b], None) => {
                self.is_cyclic() && 2 * (b.step - a.step) == self.cell_count() && !self.has_optional_cells()
            }
            _ => false,
        };
        let allows = |rule: &Rule| match rule {
            // A cycle that begins or ends at one of two waypoints has them in order whichever way it goes.
            Rule::Via(waypoints) => waypoints.len() == 1 || (waypoints.len() == 2 && self.has_cyclic_waypoints()),
            Rule::OneWay(_) => false,
            Rule::Magic(lines) => !self.has_optional_cells() && self.geometry.is_magic_both_ways(*lines),
            Rule::Symmetry(_) | Rule::Require(_) => true,
        };
        Self { is_reversible: self.cell_count() > 1 && pins_allow && self.rules.iter().all(allows), ..self }
    }

    /// Numbers a cyclic order from its anchor, in the direction that it has.
    pub(crate) fn rotate_to_anchor(&self, order: &mut [Site]) {
        if let Some(pin) = self.anchor()
            && let Some(at) = order.iter().position(|&site| site == pin.site)
        {
            let length = order.len();
            order.rotate_left((at + length - pin.step.min(length - 1)) % length);
        }
    }

    /// Rotates and turns an order so that it meets the pins, the waypoints and the arcs, if it can.
    pub(crate) fn orient(&self, order: &mut [Site]) {
        for _ in 0..2 {
            self.rotate_to_anchor(order);
            if self.goes_the_right_way(order) {
                return;
            }
            order.reverse();
        }
    }

    fn passes_the_waypoints(&self, order: &[Site]) -> bool {
        let mut ahead = order.iter();
        self.waypoints().iter().all(|waypoint| ahead.any(|site| site == waypoint))
    }

    /// The moves along an order, with the closing one if the tour is closed.
    pub(crate) fn moves_along<T: Copy>(&self, order: &[T]) -> impl Iterator<Item = (T, T)> {
        order.iter().copied().circular_tuple_windows().take(order.len().saturating_sub(usize::from(!self.closed)))
    }

    /// Whether an order meets the pins, the waypoints and the arcs.
    pub(crate) fn goes_the_right_way(&self, order: &[Site]) -> bool {
        self.pins.iter().all(|pin| order.get(pin.step) == Some(&pin.site))
            && self.end.is_none_or(|end| order.last() == Some(&end))
            && self.passes_the_waypoints(order)
            && self.arcs().is_none_or(|arcs| self.moves_along(order).all(|(from, to)| arcs.joins(from, to)))
    }

    /// The same moves in the other direction.
    pub(crate) fn reversed(&self, order: &[Site]) -> Vec<Site> {
        let mut reverse = order.to_vec();
        reverse[usize::from(self.is_cyclic())..].reverse();
        self.rotate_to_anchor(&mut reverse);
        reverse
    }

    /// One numbering for all that count as the same tour.
    pub(crate) fn normal_numbering(&self, order: &[Site]) -> Vec<Site> {
        let mut order = order.to_vec();
        if self.is_cyclic() && self.anchor().is_none() {
            let least = order.iter().position_min().unwrap_or(0);
            order.rotate_left(least);
        }
        self.rotate_to_anchor(&mut order);
        if self.is_reversible { self.reversed(&order).min(order) } else { order }
    }
}
