//! Splits a count into parts that add up.
//!
//! Each cycle passes through one pattern of each layer. So the patterns of one layer, the *cut*, share out
//! the cycles. Arithmetic coding gives each a *place* among the numbers below [`WHOLE`], and a part is a range
//! of places.
//!
//! The sweep of a part drops the other patterns at the cut, and with them all that only leads to them or comes
//! from them.
//!
//! That saves most if the patterns of a part are alike in digits that stay the same for many stages. So the
//! place is written as a fraction is, with the most lasting digit first (after Jensen, 2003). Only whole
//! numbers and the plan go into it, so every machine makes the same parts.
//!
//! At a seam a pattern and its partner must have the same place. There a digit is read together with that of
//! its vertex's image. Where those add up to 2, the partner has the same two. At the first that do not, the
//! pattern or its partner has less than 2, and from there on that one is read.

use std::{array, cmp::Reverse, ops::Range};

use itertools::Itertools;

use super::{
    cost::states,
    frontier::Needs,
    plan::Plan,
    slots::{MOST_SLOTS, Pattern, Slot, digit},
    stage::Stage,
};

/// The number of places.
pub(super) const WHOLE: u64 = 1 << 32;
/// The length in which a figure's shares are measured.
const ALL: u64 = 1 << 16;

pub(super) struct Cut {
    /// The number of stages before the one that gives the layer.
    pub stage: usize,
    /// In the order of their importance.
    figures: Vec<Figure>,
    is_at_a_seam: bool,
}

/// One figure of a place: the digits a and b of two slots, as the value 3a + b. Off a seam the slots are the same.
struct Figure {
    slots: (Slot, Slot),
    /// Where the share of each value begins and ends.
    shares: [u64; 10],
    /// The same while the pattern and its partner are alike. Values with more than 2 edges then have none.
    shares_if_alike: [u64; 10],
}

/// The cycles whose pattern at the cut has its place in this range.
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
            Reverse(around.fold(0.0, |work, other| work + states(other.needs.weight)).to_bits())
        };
        let image = |slot: Slot| plan.seam.as_ref().map_or(Some(slot), |seam| seam.image_of(slot));
        let pairs = (0..MOST_SLOTS as Slot).sorted_by_cached_key(lasting).filter_map(|slot| Some((slot, image(slot)?)));
        let figures = pairs.unique_by(|&(a, b)| a.min(b)).filter_map(|slots| Figure::new(slots, &stages[stage].needs));
        Self { stage, figures: figures.collect(), is_at_a_seam: plan.seam.is_some() }
    }
}

impl Figure {
    /// `None` if it can have only one value.
    fn new(slots: (Slot, Slot), needs: &Needs) -> Option<Self> {
        // A digit with more ways has more states, by about the square root, and the end of a path has half as many again.
        let states = |slot, edges: usize| (100 * needs.ways(slot, edges)).isqrt() * [2, 3, 2][edges];
        let weight = |a: usize, b: usize| match slots.0 == slots.1 {
            true => u64::from(a == b) * states(slots.0, a),
            false => states(slots.0, a) * states(slots.1, b),
        };
        let shares = |weight: &dyn Fn(usize, usize) -> u64| {
            let ends: [u64; 10] = array::from_fn(|end| (0..end).map(|value| weight(value / 3, value % 3)).sum());
            ends.map(|end| end * ALL / ends[9].max(1))
        };
        (needs.ways(slots.0, 1) > 0).then(|| Self {
            slots,
            shares: shares(&weight),
            shares_if_alike: shares(&|a, b| weight(a, b) * [2, 2, 1, 0, 0][a + b]),
        })
    }
}

impl Part<'_> {
    /// The first few figures mostly tell.
    #[inline]
    pub fn has(&self, pattern: Pattern) -> bool {
        let side = |place: u64| [self.places.start, self.places.end].map(|end| place.min(WHOLE - 1) < end);
        let (mut place, mut length) = (0, WHOLE);
        let (mut are_alike, mut reads_partner) = (self.cut.is_at_a_seam, false);
        for Figure { slots, shares, shares_if_alike } in &self.cut.figures {
            let (a, b) = (digit(pattern, slots.0) as usize, digit(pattern, slots.1) as usize);
            let shares = if are_alike { shares_if_alike } else { shares };
            reads_partner |= are_alike && a + b > 2;
            are_alike &= a + b == 2;
            let value = if reads_partner { 3 * (2 - b) + (2 - a) } else { 3 * a + b };
            (place, length) =
                (place + length * shares[value] / ALL, length * (shares[value + 1] - shares[value]) / ALL);
            if side(place) == side(place + length) {
                break;
            }
        }
        side(place) == [false, true]
    }
}
