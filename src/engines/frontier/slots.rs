//! Gives each thing that a state must remember a place in it, which another thing can take over afterwards.
//!
//! This is register allocation by linear scan. Things of one slot each need no more slots than are ever in use at once.

use std::{cmp::Reverse, collections::BinaryHeap, ops::RangeInclusive};

use fixedbitset::FixedBitSet;
use itertools::Itertools;

#[derive(Default)]
pub(crate) struct Slots {
    in_use: FixedBitSet,
}

impl Slots {
    /// Takes the lowest run of so many free slots, and gives its first.
    pub fn take(&mut self, length: usize) -> usize {
        let is_free = |&first: &usize| (first..first + length).all(|slot| !self.in_use.contains(slot));
        let first = self.in_use.zeroes().find(is_free).unwrap_or(self.width());
        self.in_use.grow(first + length);
        self.in_use.insert_range(first..first + length);
        first
    }

    pub fn free(&mut self, first: usize, length: usize) {
        self.in_use.remove_range(first..first + length);
    }

    /// One more than the highest slot that was ever in use.
    pub fn width(&self) -> usize {
        self.in_use.len()
    }
}

/// Places things that each need so many slots for a span of steps. It gives the first slot of each, and the
/// width of them all, unless that is more than `most`.
pub(crate) fn share_slots(things: &[(RangeInclusive<u32>, usize)], most: usize) -> Option<(Vec<u32>, usize)> {
    let (mut slots, mut firsts, mut held) = (Slots::default(), vec![0; things.len()], BinaryHeap::new());
    for index in (0..things.len()).filter(|&index| things[index].1 > 0).sorted_by_key(|&index| things[index].0.start())
    {
        let (span, length) = &things[index];
        while let Some(&Reverse((end, first, length))) = held.peek()
            && end < *span.start()
        {
            held.pop();
            slots.free(first, length);
        }
        let first = slots.take(*length);
        if slots.width() > most {
            return None;
        }
        held.push(Reverse((*span.end(), first, *length)));
        firsts[index] = first as u32;
    }
    Some((firsts, slots.width()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn things_share_slots_only_if_their_spans_do_not_meet() {
        let things = [(0..=1, 1), (0..=5, 2), (1..=2, 1), (2..=3, 1), (3..=4, 2)];
        assert_eq!(share_slots(&things, 5), Some((vec![0, 1, 3, 0, 3], 5)));
        assert_eq!(share_slots(&things, 4), None);
    }
}
