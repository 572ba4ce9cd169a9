//! Keeps linear constraints and conflicts in the state of the sweep, in the bits above its pairing.
//!
//! Each term of a sum is known at one stage: the one that decides its move, skips its vertex, or decides the later
//! of its two moves. The earlier of two moves is *remembered* in a bit until then. Of two moves in conflict, the earlier sets a
//! bit that *bars* the later. Many moves share that bit, and states merge that differ only in which of them set it.
//!
//! A *running sum* has a field from its first term to its last, so many small sums share a few bits. After each
//! term it must lie in a *window*, from which the terms to come can still reach its limits. Totals that will
//! meet the limits whatever comes are *safe*, and all become one. For `visit(*) >= 3` that leaves 0, 1, 2 and 3.
//!
//! To count by the value of a sum, that sum has no window and no safe totals, and keeps its field to the end.

use super::{
    cost::Weight,
    labels::Labels,
    pairing::{Pairing, Word},
    slots::{Pattern, Slot, digit},
    wide::U256,
};

pub(super) type Range = (i64, i64);

/// What the stages of a sweep in one line do to the running sums.
pub(super) struct Sums {
    pub stages: Vec<Update>,
    pub word: Word,
    /// The bits of a state that are not its pairing.
    pub bits: U256,
    /// Present if the cycles are counted by the value of a sum.
    pub gauge: Option<Gauge>,
    /// Present if waypoints must come in order.
    pub labels: Option<Labels>,
}

/// Where the last states hold the value of a sum that has no limits.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    pub shift: u8,
    pub mask: u64,
    pub base: i64,
}

impl Gauge {
    pub fn read<P: Pairing>(&self, state: P) -> i64 {
        self.base + ((state >> self.shift).low_bits() & self.mask) as i64
    }
}

/// What one stage does.
#[derive(Default)]
pub(super) struct Update {
    /// The sums that have a term at this stage.
    pub fields: Vec<Field>,
    /// For each choice of the stage.
    pub effects: Vec<Effect>,
    /// The bits that are written anew, or mean nothing after this stage.
    pub cleared: U256,
    /// The bits that concern only further moves of the vertex in a slot, and so mean nothing once that is full.
    pub cleared_if_full: Vec<(Slot, U256)>,
    /// Of the factor by which the sums may multiply the states of the next layer.
    pub weight: Weight,
}

/// A running sum at one stage. Its bits hold how far the total is above a base.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub shift: u8,
    /// Of the bits to read. At the first term there are none.
    pub mask: u64,
    pub old_base: i64,
    pub window: Range,
    pub safe: Range,
    /// The total that stands for all the safe ones.
    pub usual: i64,
    /// The least and the most that are kept. The least is the new base.
    pub kept: Range,
}

/// What one choice does.
#[derive(Default)]
pub(super) struct Effect {
    /// For each field: what the choice adds, and what more it adds for each of some remembered moves.
    pub terms: Vec<(i64, Vec<(u8, i64)>)>,
    /// The bits that bar its moves.
    pub barred: U256,
    /// The bits that it sets.
    pub remembered: U256,
}

/// An effect, prepared for all states that lead to one pattern.
pub(super) struct Adding<'a, P> {
    fields: &'a [Field],
    terms: &'a [(i64, Vec<(u8, i64)>)],
    barred: P,
    remembered: P,
    kept: P,
}

impl Update {
    /// For the choice with that index, and the pattern after it.
    #[inline]
    pub fn adding<P: Pairing>(&self, choice: usize, after: Pattern) -> Adding<'_, P> {
        let full = self.cleared_if_full.iter().filter(|&&(slot, _)| digit(after, slot) == 2);
        let (effect, forgotten) = (&self.effects[choice], full.fold(U256::ZERO, |all, &(_, bits)| all | bits));
        Adding {
            fields: &self.fields,
            terms: &effect.terms,
            barred: P::truncated(effect.barred),
            remembered: P::truncated(effect.remembered & !forgotten),
            kept: P::truncated(!(self.cleared | forgotten)),
        }
    }
}

impl<P: Pairing> Adding<'_, P> {
    /// The state afterwards, unless it can no longer meet the constraints.
    #[inline]
    pub fn apply(&self, state: P) -> Option<P> {
        if state & self.barred != P::default() {
            return None;
        }
        let mut next = state & self.kept | self.remembered;
        for (field, (certain, remembered)) in self.fields.iter().zip(self.terms) {
            let more = remembered.iter().map(|&(bit, weight)| ((state >> bit).low_bits() & 1) as i64 * weight);
            let so_far = field.old_base + ((state >> field.shift).low_bits() & field.mask) as i64;
            let total = so_far + certain + more.sum::<i64>();
            if !is_within(total, field.window) {
                return None;
            }
            let total = if is_within(total, field.safe) { field.usual } else { total };
            next = next | P::from((total - field.kept.0) as u64) << field.shift;
        }
        Some(next)
    }
}

#[inline]
pub(super) fn is_within(total: i64, (least, most): Range) -> bool {
    (least <= total) & (total <= most)
}
