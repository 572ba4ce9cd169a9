//! Which orders of the cells count as one tour, and which of them meets the pins.

use itertools::Itertools;

use super::{Problem, Site};

impl Problem {
    /// Whether the reverse of a tour is the same tour. Pins set a direction, except on a closed
    /// tour where they read the same both ways.
    pub(crate) fn is_reversible(&self) -> bool {
        match self.pins()[..] {
            [] => self.cell_count() > 1,
            [_] => self.closed,
            [a, b] => self.closed && 2 * (b.step - a.step) == self.cell_count(),
            _ => false,
        }
    }

    /// Rotates a closed order and turns any order so that it meets the pins, if it can.
    pub(crate) fn orient(&self, order: &mut [Site]) {
        for _ in 0..2 {
            if self.closed
                && let Some(pin) = self.pins.first()
                && let Some(at) = order.iter().position(|&site| site == pin.site)
            {
                order.rotate_left((at + order.len() - pin.step % order.len()) % order.len());
            }
            if self.pins.iter().all(|pin| order.get(pin.step) == Some(&pin.site)) {
                return;
            }
            order.reverse();
        }
    }

    /// The other direction of a reversible tour.
    pub(crate) fn reversed(&self, order: &[Site]) -> Vec<Site> {
        let mut reverse = order.to_vec();
        reverse[usize::from(self.closed)..].reverse();
        self.orient(&mut reverse);
        reverse
    }

    /// One numbering for all that count as the same tour.
    pub(crate) fn normal_numbering(&self, order: &[Site]) -> Vec<Site> {
        let mut order = order.to_vec();
        if self.closed && self.pins.is_empty() {
            let least = order.iter().position_min().unwrap_or(0);
            order.rotate_left(least);
        }
        if self.is_reversible() { self.reversed(&order).min(order) } else { order }
    }
}
