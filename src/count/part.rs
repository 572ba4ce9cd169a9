//! Splits a count into parts that add up.
//!
//! Each cycle passes through one pattern of each layer. So the patterns of one layer, the *cut*, share out
//! the cycles. Each gets a place on a line, and a part is a stretch of that line. The sweep of a part drops
//! the other patterns at the cut, and with them all that only leads to them or comes from them.
//!
//! That saves most if the patterns of a part are alike in digits that stay the same for many stages. So the
//! place is written as a fraction is, with the most lasting digit first (after Jensen, 2003). Only whole
//! numbers and the plan go into it, so every machine makes the same parts.

use std::ops::Range;

use itertools::Itertools;

use super::{
    cost::states,
    plan::Plan,
    slots::{MOST_SLOTS, Pattern, Slot, digit},
    stage::Stage,
};

/// The length of the line.
pub(super) const WHOLE: u64 = 1 << 32;
/// How the line is shared among the three values of a digit. A path's end has more pairings.
const SHARES: [u64; 3] = [1, 3, 1];

pub(super) struct Cut {
    /// The number of stages before the one that gives the layer.
    pub stage: usize,
    /// The slots in the order of their importance, each with the shares of the values that its digit can have.
    digits: Vec<(Slot, [u64; 3])>,
}

/// The cycles whose pattern at the cut has its place in this stretch.
pub(super) struct Part<'a> {
    pub cut: &'a Cut,
    pub places: Range<u64>,
}

impl Cut {
    /// The cut through the middle of the work, or at the seam.
    pub fn of(plan: &Plan) -> Self {
        let stages = plan.stages().collect_vec();
        let work = stages.iter().scan(0.0, |work, stage| {
            *work += states(stage.needs.weight);
            Some(*work)
        });
        let work = work.collect_vec();
        let middle = work.partition_point(|&so_far| 2.0 * so_far < work[work.len() - 1]);
        let stage = if plan.seam.is_some() { stages.len() - 1 } else { middle };
        let lasting = |&slot: &Slot| {
            let keeps = |other: &&&Stage| !other.changes(slot);
            let around =
                stages[..=stage].iter().rev().take_while(keeps).chain(stages[stage + 1..].iter().take_while(keeps));
            // The bits of a positive float sort as the float does.
            std::cmp::Reverse(around.fold(0.0, |work, other| work + states(other.needs.weight)).to_bits())
        };
        let mut slots = (0..MOST_SLOTS as Slot).sorted_by_cached_key(lasting).collect_vec();
        if let Some(seam) = &plan.seam {
            // A pattern and its partner should have their places apart, so they go by different digits.
            let order = slots.clone();
            let rank = |wanted: Slot| order.iter().position(|&slot| slot == wanted);
            slots.sort_by_key(|&own| seam.images.iter().any(|&(slot, image)| slot == own && rank(image) < rank(slot)));
        }
        let shares = |slot| {
            [0, 1, 2].map(|edges| if stages[stage].needs.allow(slot, edges) { SHARES[edges as usize] } else { 0 })
        };
        Self {
            stage,
            digits: slots.into_iter().map(|slot| (slot, shares(slot))).filter(|(_, shares)| shares[1] > 0).collect(),
        }
    }

    fn place(&self, pattern: Pattern) -> u64 {
        let (mut place, mut length) = (0, WHOLE);
        for (slot, shares) in &self.digits {
            let (edges, all) = (digit(pattern, *slot) as usize, shares.iter().sum::<u64>());
            place += length * shares[..edges].iter().sum::<u64>() / all;
            length = length * shares[edges] / all;
        }
        place.min(WHOLE - 1)
    }
}

impl Part<'_> {
    pub fn has(&self, pattern: Pattern, plan: &Plan) -> bool {
        let mut place = self.cut.place(pattern);
        if let Some(seam) = &plan.seam {
            // A pattern goes with its partner. The lesser of two places is more often low, and squaring evens that out.
            let from_the_end = WHOLE - 1 - place.min(self.cut.place(seam.partner(pattern)));
            place = from_the_end * from_the_end / WHOLE;
        }
        self.places.contains(&place)
    }
}
