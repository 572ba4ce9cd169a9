//! Slots and patterns: how the sweep writes its frontier into one word.
//!
//! A vertex takes the lowest free *slot* when it joins the frontier, and frees it when it is settled.
//! A *pattern* is a number in base 4 whose digit `s` is the number of edges, 0 to 2, that the vertex
//! in slot `s` has so far. A free slot has the digit 0. So `0b10_00_01` says that slot 0 is the end
//! of a path, slot 1 is untouched or free, and slot 2 is inside a path.

pub(super) type Slot = u8;
pub(super) type Pattern = u64;

/// The widest frontier: the widest pairing has 128 bits, and takes 5 for each slot.
pub(super) const MOST_SLOTS: usize = 25;

/// The bit of a pattern, above all its digits, which says that the twisted edges so far are odd in number.
pub(super) const TWISTED: Pattern = 1 << 62;

/// The bit of a pattern which says that the cycle has closed, so that no edge may follow.
pub(super) const CLOSED: Pattern = 1 << 61;

/// The pattern with one edge at that slot, and no other.
pub(super) fn one(slot: Slot) -> Pattern {
    1 << (2 * slot)
}

pub(super) fn digit(pattern: Pattern, slot: Slot) -> u64 {
    pattern >> (2 * slot) & 3
}

/// A 1 in every digit.
pub(super) const ONES: Pattern = ((1 << (2 * MOST_SLOTS)) - 1) / 3;

/// A 1 in the digit of each vertex with two edges.
#[inline]
pub(super) fn full(pattern: Pattern) -> Pattern {
    pattern >> 1 & ONES
}

/// A 1 in the digit of each vertex with any edge.
#[inline]
pub(super) fn touched(pattern: Pattern) -> Pattern {
    (pattern | pattern >> 1) & ONES
}

/// The slots of the vertices with one edge, from the lowest up.
#[inline]
pub(super) fn ends(pattern: Pattern) -> impl Iterator<Item = Slot> {
    let some = |ones: Pattern| (ones != 0).then_some(ones);
    std::iter::successors(some(pattern & ONES), move |ones| some(ones & (ones - 1)))
        .map(|ones| (ones.trailing_zeros() / 2) as Slot)
}

/// The highest slot whose vertex has one edge, or 0 if there is none.
#[inline]
pub(super) fn last_end(pattern: Pattern) -> Slot {
    ((pattern & ONES | 1).ilog2() / 2) as Slot
}
