//! Splits a count into parts that add up.
//!
//! Each cycle passes through one pattern of each layer. So the patterns of one layer, the *cut*, share out
//! the cycles. Each gets a place on a line, and a part is a stretch of that line. The sweep of a part drops
//! the other patterns at the cut, and with them all that only leads to them or comes from them.
//!
//! That saves most if the patterns of a part are alike in digits that stay the same for many stages. So the
//! place is written as a fraction is, with the most lasting digit first (after Jensen, 2003). Only whole
//! numbers and the plan go into it, so every machine makes the same parts.

use std::{cmp::Ordering, ops::Range};

use itertools::Itertools;

use super::{
    cost::states,
    frontier::Needs,
    halves::Seam,
    plan::Plan,
    slots::{MOST_SLOTS, Pattern, Slot, digit},
    stage::Stage,
};

/// The length of the line.
pub(super) const WHOLE: u64 = 1 << 32;
/// The length in which a digit's shares are measured.
const ALL: u64 = 1 << 16;

pub(super) struct Cut<'a> {
    /// The number of stages before the one that gives the layer.
    pub stage: usize,
    /// The slots in the order of their importance, each with where the shares of its digit's values begin and end.
    digits: Vec<(Slot, [u64; 4])>,
    /// Whether it is at the seam, where a pattern must go with its partner.
    seam: Option<&'a Seam>,
}

/// The cycles whose pattern at the cut has its place in this stretch.
pub(super) struct Part<'a> {
    pub cut: &'a Cut<'a>,
    places: Range<u64>,
}

impl<'a> Cut<'a> {
    /// The cut through the middle of the work, or at the seam.
    pub fn of(plan: &'a Plan) -> Self {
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
        let digits = slots.into_iter().filter_map(|slot| Some((slot, shares(&stages[stage].needs, slot)?)));
        Self { stage, digits: digits.collect(), seam: plan.seam.as_ref() }
    }

    /// The part that has that stretch of the work.
    pub fn part(&self, work: Range<u64>) -> Part<'_> {
        let at_the_seam = |work: u128, whole: u128| {
            // Low places have more patterns before them, by measurement, so their parts are shorter.
            let share = (work + work.pow(3) / whole.pow(2)) / 2;
            // The lesser of two places counts. That is more often low, and a square root evens it out.
            (whole - ((whole - share) * whole).isqrt()) as u64
        };
        let place = |work: u64| if self.seam.is_some() { at_the_seam(work.into(), WHOLE.into()) } else { work };
        Part { cut: self, places: place(work.start)..place(work.end) }
    }
}

/// How to share a stretch among the values of a slot's digit, unless it can have only one. A value with more ways
/// has more states, by about the square root, and the end of a path has twice as many again.
fn shares(needs: &Needs, slot: Slot) -> Option<[u64; 4]> {
    let [none, one, two] = [0, 1, 2].map(|edges| (100 * needs.ways(slot, edges)).isqrt());
    (one > 0).then(|| [0, none, none + 2 * one, none + 2 * one + two].map(|end| end * ALL / (none + 2 * one + two)))
}

impl Part<'_> {
    pub fn has(&self, pattern: Pattern) -> bool {
        match (self.side_of(pattern), self.cut.seam) {
            (own @ (Ordering::Equal | Ordering::Greater), Some(seam)) => own.min(self.side_of(seam.partner(pattern))),
            (own, _) => own,
        }
        .is_eq()
    }

    /// Whether the pattern's place is before, in or after this part. The first few digits mostly tell.
    #[inline]
    fn side_of(&self, pattern: Pattern) -> Ordering {
        let side = |place: u64| match place.min(WHOLE - 1) {
            place if place < self.places.start => Ordering::Less,
            place if place < self.places.end => Ordering::Equal,
            _ => Ordering::Greater,
        };
        let (mut place, mut length) = (0, WHOLE);
        for (slot, shares) in &self.cut.digits {
            let edges = digit(pattern, *slot) as usize;
            (place, length) =
                (place + length * shares[edges] / ALL, length * (shares[edges + 1] - shares[edges]) / ALL);
            if side(place) == side(place + length) {
                break;
            }
        }
        side(place)
    }
}
