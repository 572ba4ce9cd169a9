//! Which frontier vertices are the two ends of one path, and how a choice changes that.
//!
//! A pairing is a word with a field for each slot. The field of a path's end holds the slot of its
//! *mate*, the other end. All other fields are 0, so equal pairings are equal words. A field of 0 may
//! also mean a mate in slot 0; the pattern tells which slots are ends.
//!
//! With fields of four bits, each is a hexadecimal digit, and slot 0 is the last. The paths 1–4 and
//! 2–3 are `0x1_2340`. A settled vertex with new edges to 3 and 4 joins them: 3 and 4 are the *near*
//! ends, and their mates 2 and 1 are the *far* ends. The near ends are now inside a path and the far
//! ends become mates, which gives `0x0_0120`. Edges to 2 and 3 would have closed a cycle.
//!
//! Every choice with edges is such a join. If the settled vertex had an edge already, it is itself
//! one of the near ends. A vertex that had no edge counts as a path that is its own mate. Where two
//! branches meet, each path of one is such a join for the other.
//!
//! The bits above the plan's slots hold the running `sums`, and a join leaves them as they are.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use super::{
    slots::{CLOSED, MOST_SLOTS, Pattern, Slot, digit},
    stage::{Choice, Edges, Stage},
    wide::U256,
};

/// A word that holds a pairing. A narrower one is faster, and serves whenever the state fits.
pub(super) trait Pairing:
    Copy
    + Default
    + Ord
    + Send
    + Sync
    + From<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u8, Output = Self>
    + Shr<u8, Output = Self>
{
    const FIELD_BITS: u8;
    const SLOTS: usize;

    fn low_bits(self) -> u64;

    /// As many of the low bits as fit.
    fn truncated(bits: U256) -> Self;

    /// A hash whose high bits are well mixed.
    fn scrambled(self) -> u64;

    /// The word with that value in one field, and 0 in the others.
    #[inline]
    fn field(slot: Slot, value: Slot) -> Self {
        Self::from(value.into()) << (slot * Self::FIELD_BITS)
    }

    #[inline]
    fn mask(slot: Slot) -> Self {
        Self::field(slot, (1 << Self::FIELD_BITS) - 1)
    }

    #[inline]
    fn mate(self, slot: Slot) -> Slot {
        (self >> (slot * Self::FIELD_BITS)).low_bits() as Slot & ((1 << Self::FIELD_BITS) - 1)
    }

    /// The field that makes a near end its own mate if it had no edge. `after` is the pattern after the join.
    #[inline]
    fn lone(slot: Slot, after: Pattern) -> Self {
        Self::field(slot, if digit(after, slot) == 1 { slot } else { 0 })
    }

    /// The pairing in which these two are mates, whatever their mates were.
    #[inline]
    fn with_mates(self, (a, b): (Slot, Slot)) -> Self {
        self & !(Self::mask(a) | Self::mask(b)) | Self::field(a, b) | Self::field(b, a)
    }

    /// The pairing with an edge between two ends, unless that closes a cycle.
    #[inline]
    fn joined(self, a: Slot, b: Slot) -> Option<Self> {
        let far = (self.mate(a), self.mate(b));
        (far.0 != b).then(|| (self & !(Self::mask(a) | Self::mask(b))).with_mates(far))
    }
}

impl Pairing for u64 {
    const FIELD_BITS: u8 = 4;
    const SLOTS: usize = 16;

    #[inline]
    fn low_bits(self) -> u64 {
        self
    }

    #[inline]
    fn truncated(bits: U256) -> Self {
        bits.low as u64
    }

    #[inline]
    fn scrambled(self) -> u64 {
        (self ^ self >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Pairing for u128 {
    const FIELD_BITS: u8 = 5;
    const SLOTS: usize = MOST_SLOTS;

    #[inline]
    fn low_bits(self) -> u64 {
        self as u64
    }

    #[inline]
    fn truncated(bits: U256) -> Self {
        bits.low
    }

    #[inline]
    fn scrambled(self) -> u64 {
        (self as u64 ^ ((self >> 64) as u64).scrambled()).scrambled()
    }
}

impl Pairing for U256 {
    const FIELD_BITS: u8 = u128::FIELD_BITS;
    const SLOTS: usize = MOST_SLOTS;

    #[inline]
    fn low_bits(self) -> u64 {
        self.low as u64
    }

    #[inline]
    fn truncated(bits: U256) -> Self {
        bits
    }

    #[inline]
    fn scrambled(self) -> u64 {
        (self.low.scrambled() ^ self.high.scrambled().rotate_left(32)).scrambled()
    }
}

/// Which type of [`Pairing`] a plan needs.
#[derive(Clone, Copy)]
pub(super) enum Word {
    Single,
    Double,
    Quadruple,
}

impl Word {
    /// The narrowest that holds so many slots and bits of running sums, and the bit at which those begin.
    pub fn holding(slots: usize, bits: usize) -> Option<(Self, usize)> {
        let [narrow, wide] = [u64::FIELD_BITS, u128::FIELD_BITS].map(|field| slots * usize::from(field));
        let words = [(Self::Single, narrow, 64), (Self::Double, wide, 128), (Self::Quadruple, wide, 256)];
        words.into_iter().find(|&(_, first, all)| first + bits <= all).map(|(word, first, _)| (word, first))
    }
}

/// Evaluates an expression in which a name stands for the type of a [`Word`].
macro_rules! with_word {
    ($word:expr, $name:ident => $work:expr) => {{
        use $crate::engines::sweep::pairing::Word;
        match $word {
            Word::Single => {
                type $name = u64;
                $work
            }
            Word::Double => {
                type $name = u128;
                $work
            }
            Word::Quadruple => {
                type $name = $crate::engines::sweep::wide::U256;
                $work
            }
        }
    }};
}
pub(super) use with_word;

/// The ends of k paths can be paired in 1 · 3 · 5 ⋯ (2k − 1) ways.
#[inline]
pub(super) fn pairing_count(paths: usize) -> usize {
    (1..2 * paths).step_by(2).fold(1, usize::saturating_mul)
}

/// A choice that adds edges, prepared for all pairings of one pattern. It joins two paths.
pub(super) struct Join<P> {
    /// The near ends of the two paths.
    ends: (Slot, Slot),
    /// Whether the first near end is the settled vertex itself.
    extends: bool,
    /// A mask of all fields but the settled vertex's, whose slot a new vertex may take over.
    others: P,
    /// The fields that make each near end that had no edge its own mate.
    lone: P,
    /// A mask of all fields but the near ends'.
    rest: P,
    /// Whether this is the choice that closes the cycle.
    may_close: bool,
}

impl<P: Pairing> Join<P> {
    /// `None` if the choice adds no edge and so leaves the pairing as it is.
    #[inline]
    pub fn new(stage: &Stage, choice: &Choice, after: Pattern) -> Option<Self> {
        let may_close = after & CLOSED != 0;
        let lone = |slot| P::lone(slot, after);
        let (ends, extends, lone) = match choice.edges {
            Edges::None => return None,
            Edges::Onward(settled, a) => ((settled, a), true, lone(a)),
            Edges::Between(a, b) => ((a, b), false, lone(a) | lone(b)),
        };
        Some(Self {
            ends,
            extends,
            others: !stage.freed.map_or(P::default(), P::mask),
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
        // The near ends are mates, so this joins a path to itself.
        if far.0 == self.ends.1 {
            return self.may_close.then(|| waiting & self.rest);
        }
        Some((waiting & self.rest).with_mates(far))
    }
}

/// The paths of one branch, prepared for all pairings of one pattern of another.
pub(super) struct Paths<P> {
    ends: [(Slot, Slot); MOST_SLOTS / 2],
    count: usize,
    lone: P,
    may_close: bool,
}

impl<P: Pairing> Paths<P> {
    /// `after` is the pattern of both branches together.
    #[inline]
    pub fn new(ends: impl Iterator<Item = (Slot, Slot)>, after: Pattern, may_close: bool) -> Self {
        let mut paths = Self { ends: Default::default(), count: 0, lone: P::default(), may_close };
        for (a, b) in ends {
            paths.ends[paths.count] = (a, b);
            paths.count += 1;
            paths.lone = paths.lone | P::lone(a, after) | P::lone(b, after);
        }
        paths
    }

    /// The pairing afterwards, unless a cycle closes too early.
    #[inline]
    pub fn apply(&self, pairing: P) -> Option<P> {
        let mut pairing = pairing | self.lone;
        for (index, &(a, b)) in self.ends[..self.count].iter().enumerate() {
            let Some(joined) = pairing.joined(a, b) else {
                return (self.may_close && index + 1 == self.count).then(|| P::default());
            };
            pairing = joined;
        }
        Some(pairing)
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{fixtures, slots::one},
        *,
    };

    fn pairing<P: Pairing>(paths: &[(Slot, Slot)]) -> P {
        paths.iter().fold(P::default(), |word, &(a, b)| word | P::field(a, b) | P::field(b, a))
    }

    /// Settles slot 0 of a complete graph on the slots 0 to 5, of which `full` have two edges.
    fn settle<P: Pairing>(paths: &[(Slot, Slot)], full: &[Slot], edges_to: &[Slot]) -> Option<P> {
        let plan = fixtures::plan(7, &fixtures::complete(7), &[]).unwrap();
        let stage = &plan.branches[0].stages[1];
        // The vertex in each slot has the next higher number.
        let is_meant =
            |choice: &&Choice| stage.chosen_neighbours(choice).eq(edges_to.iter().map(|&to| u32::from(to) + 1));
        let pattern = paths.iter().map(|&(a, b)| one(a) + one(b)).chain(full.iter().map(|&slot| 2 * one(slot))).sum();
        let joined = |choice| Join::new(stage, choice, stage.after(pattern, choice)?)?.apply(pairing(paths));
        stage.choices.iter().filter(is_meant).find_map(joined)
    }

    #[test]
    fn two_paths_are_joined_as_in_the_example() {
        assert_eq!(pairing::<u64>(&[(1, 4), (2, 3)]), 0x1_2340);
        assert_eq!(settle::<u64>(&[(1, 4), (2, 3)], &[], &[3, 4]), Some(0x0_0120));
        assert_eq!(settle::<u128>(&[(1, 4), (2, 3)], &[], &[3, 4]), Some(pairing(&[(1, 2)])));
    }

    #[test]
    fn a_path_begins_grows_and_meets_another() {
        assert_eq!(settle::<u64>(&[], &[], &[2, 5]), Some(pairing(&[(2, 5)])));
        assert_eq!(settle::<u64>(&[(1, 2)], &[], &[2, 5]), Some(pairing(&[(1, 5)])));
        assert_eq!(settle::<u64>(&[(0, 3)], &[], &[5]), Some(pairing(&[(3, 5)])));
        assert_eq!(settle::<u64>(&[(0, 3), (1, 5)], &[], &[5]), Some(pairing(&[(1, 3)])));
    }

    #[test]
    fn a_cycle_closes_only_through_every_vertex() {
        assert_eq!(settle::<u64>(&[(1, 4), (2, 3)], &[5], &[2, 3]), None);
        assert_eq!(settle::<u64>(&[(0, 3)], &[1, 2, 4], &[3]), None);
        assert_eq!(settle::<u64>(&[(0, 3)], &[1, 2, 4, 5], &[3]), Some(0));
    }

    #[test]
    fn the_paths_of_two_branches_make_longer_paths_or_one_cycle() {
        let merged = |main: &[(Slot, Slot)], side: &[(Slot, Slot)], may_close| {
            let after = main.iter().chain(side).map(|&(a, b)| one(a) + one(b)).sum();
            Paths::<u64>::new(side.iter().copied(), after, may_close).apply(pairing(main))
        };
        assert_eq!(merged(&[(0, 1), (2, 3)], &[(1, 2), (3, 4), (5, 6)], false), Some(pairing(&[(0, 4), (5, 6)])));
        assert_eq!(merged(&[(0, 1), (2, 3)], &[(0, 3), (1, 2)], true), Some(0));
        assert_eq!(merged(&[(0, 1), (2, 3)], &[(0, 3), (1, 2)], false), None);
        assert_eq!(merged(&[(0, 1), (2, 3)], &[(0, 1), (2, 3)], true), None);
    }

    #[test]
    fn the_highest_slots_fit_their_word() {
        fn mates<P: Pairing>() -> (Slot, Slot) {
            let last = P::SLOTS as Slot - 1;
            let word = pairing::<P>(&[(last - 1, last)]);
            (word.mate(last - 1), word.mate(last))
        }
        assert_eq!((mates::<u64>(), mates::<u128>()), ((15, 14), (24, 23)));
    }
}
