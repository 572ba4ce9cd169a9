//! Which frontier vertices are the two ends of one path, and how a choice changes that.
//!
//! A pairing is a word with a field for each slot. The field of a path's end holds the slot of
//! the other end, and all other fields are 0, so equal pairings are equal words.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use super::{
    plan::{Choice, Edges, Stage},
    slots::{MOST_SLOTS, Pattern, Slot, digit},
};

pub(super) trait Pairing:
    Copy
    + Eq
    + Send
    + Sync
    + From<Slot>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u8, Output = Self>
    + Shr<u8, Output = Self>
{
    const FIELD_BITS: u8;
    const SLOTS: usize;

    fn low_byte(self) -> u8;

    /// A hash whose high bits are well mixed.
    fn scrambled(self) -> u64;

    #[inline]
    fn field(slot: Slot, value: Slot) -> Self {
        Self::from(value) << (slot * Self::FIELD_BITS)
    }

    #[inline]
    fn mask(slot: Slot) -> Self {
        Self::field(slot, (1 << Self::FIELD_BITS) - 1)
    }

    #[inline]
    fn mate(self, slot: Slot) -> Slot {
        (self >> (slot * Self::FIELD_BITS)).low_byte() & ((1 << Self::FIELD_BITS) - 1)
    }
}

impl Pairing for u64 {
    const FIELD_BITS: u8 = 4;
    const SLOTS: usize = 16;

    fn low_byte(self) -> u8 {
        self as u8
    }

    fn scrambled(self) -> u64 {
        (self ^ self >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Pairing for u128 {
    const FIELD_BITS: u8 = 5;
    const SLOTS: usize = MOST_SLOTS;

    fn low_byte(self) -> u8 {
        self as u8
    }

    fn scrambled(self) -> u64 {
        (self as u64 ^ ((self >> 64) as u64).scrambled()).scrambled()
    }
}

/// A choice that adds edges, prepared for all pairings of one pattern. It joins two paths.
pub(super) struct Join<P> {
    /// The near ends of the two paths.
    ends: (Slot, Slot),
    /// The first of them is the settled vertex itself.
    extends: bool,
    /// Clears the settled vertex's field.
    others: P,
    /// Makes each vertex that has no edge yet a path from itself to itself.
    lone: P,
    /// Clears the near ends' fields.
    rest: P,
    may_close: bool,
}

impl<P: Pairing> Join<P> {
    /// `None` if the choice adds no edge and so leaves the pairing as it is.
    #[inline]
    pub fn new(stage: &Stage, choice: &Choice, after: Pattern) -> Option<Self> {
        let (settled, may_close) = (stage.slot, stage.finished == Some(after));
        let lone = |slot| P::field(slot, if digit(after, slot) == 1 { slot } else { 0 });
        let (ends, extends, lone) = match choice.edges {
            Edges::None => return None,
            Edges::One(a) => ((settled, a), true, lone(a)),
            Edges::Two(a, b) => ((a, b), false, lone(a) | lone(b)),
        };
        Some(Self {
            ends,
            extends,
            others: !P::mask(settled),
            lone,
            rest: !(P::mask(ends.0) | P::mask(ends.1)),
            may_close,
        })
    }

    /// The pairing afterwards, unless the choice closes a cycle too early.
    #[inline]
    pub fn apply(&self, pairing: P) -> Option<P> {
        let waiting = pairing & self.others | self.lone;
        let far = (if self.extends { pairing } else { waiting }.mate(self.ends.0), waiting.mate(self.ends.1));
        if far.0 == self.ends.1 {
            return self.may_close.then(|| P::from(0));
        }
        Some(waiting & self.rest & !(P::mask(far.0) | P::mask(far.1)) | P::field(far.0, far.1) | P::field(far.1, far.0))
    }
}
