//! Keeps the order of waypoints in the state of the sweep, in the bits above its pairing.
//!
//! The waypoints form a ring, and are numbered round it from 1. A cycle passes them in that order, one way or the
//! other, just when any two that follow each other on the cycle are neighbours on the ring. So each end of a path has
//! a *label*: the number of the nearest waypoint along its path, or 0 if that has none. Two paths may be joined only
//! if the labels that meet are neighbours, or if one is 0.
//!
//! Take a path from a to b through the waypoints 2 and 3, and one from c to d through none. The labels of a, b, c and
//! d are 2, 3, 0 and 0. An edge from b to c leaves a with 2 and gives d the 3, so d can then meet only waypoint 4.

use std::collections::HashMap;

use super::{
    pairing::Pairing,
    slots::{Pattern, Slot, digit},
    stage::{Choice, Edges, Stage},
};
use crate::problem::Vertex;

type Label = u64;

/// Where a state keeps the label of each slot, and which waypoints each stage meets.
pub(super) struct Labels {
    first_bit: u8,
    bits: u8,
    waypoints: Label,
    /// For each stage, the number of its vertex, and of each neighbour that is a waypoint by its slot.
    stages: Vec<(Label, Vec<(Slot, Label)>)>,
}

/// A choice that adds edges, prepared for all states that lead to one pattern.
pub(super) struct Relabel<'a, P> {
    labels: &'a Labels,
    /// The near ends, each with its own number if it had no edge.
    ends: [(Slot, Option<Label>); 2],
    /// The number of the settled vertex, if it comes between them.
    between: Label,
    /// A mask of all but the labels of the near ends.
    kept: P,
}

impl Labels {
    /// The bits of one label.
    pub fn bits(ring: &[Vertex]) -> usize {
        (usize::BITS - ring.len().leading_zeros()) as usize
    }

    pub fn new(ring: &[Vertex], stages: &[Stage], first_bit: u8) -> Self {
        let numbers: HashMap<Vertex, Label> = ring.iter().copied().zip(1..).collect();
        let of_stage = |stage: &Stage| {
            let around = stage.neighbours.iter().filter_map(|next| Some((next.slot, *numbers.get(&next.vertex)?)));
            (numbers.get(&stage.vertex).copied().unwrap_or(0), around.collect())
        };
        let (bits, waypoints) = (Self::bits(ring) as u8, ring.len() as Label);
        Self { first_bit, bits, waypoints, stages: stages.iter().map(of_stage).collect() }
    }

    /// For a choice of the stage with that number, and the pattern after it. `None` if it adds no edge.
    #[inline]
    pub fn relabel<P: Pairing>(&self, stage: usize, choice: &Choice, after: Pattern) -> Option<Relabel<'_, P>> {
        let (own, around) = &self.stages[stage];
        let number = |slot| around.iter().find(|next| next.0 == slot).map_or(0, |next| next.1);
        let waiting = |slot| (slot, (digit(after, slot) == 1).then(|| number(slot)));
        let (ends, between) = match choice.edges {
            Edges::None => return None,
            Edges::Onward(settled, next) => ([(settled, None), waiting(next)], 0),
            Edges::Between(a, b) => ([waiting(a), waiting(b)], *own),
        };
        let kept = !(self.field::<P>(ends[0].0, self.mask()) | self.field(ends[1].0, self.mask()));
        Some(Relabel { labels: self, ends, between, kept })
    }

    #[inline(always)]
    fn mask(&self) -> Label {
        (1 << self.bits) - 1
    }

    #[inline(always)]
    fn field<P: Pairing>(&self, slot: Slot, label: Label) -> P {
        P::from(label) << (self.first_bit + slot * self.bits)
    }

    #[inline(always)]
    fn read<P: Pairing>(&self, state: P, slot: Slot) -> Label {
        (state >> (self.first_bit + slot * self.bits)).low_bits() & self.mask()
    }

    #[inline(always)]
    fn may_meet(&self, one: Label, other: Label) -> bool {
        (one == 0) | (other == 0) | (one.abs_diff(other) == 1) | (one.abs_diff(other) == self.waypoints - 1)
    }
}

impl<P: Pairing> Relabel<'_, P> {
    /// The state with the labels that it has after the join, which is yet to be made. `None` if that breaks the order.
    #[inline(always)]
    pub fn apply(&self, state: P) -> Option<P> {
        let (labels, between) = (self.labels, self.between);
        let path = |(near, own): (Slot, Option<Label>)| match own {
            Some(own) => (own, near),
            None => (labels.read(state, near), state.mate(near)),
        };
        let ((first, first_far), (second, second_far)) = (path(self.ends[0]), path(self.ends[1]));
        let or = |label: Label, otherwise: Label| if label == 0 { otherwise } else { label };
        if !(labels.may_meet(first, between) & labels.may_meet(or(between, first), second)) {
            return None;
        }
        // The join closes the cycle, so no end is left.
        if self.ends[1].1.is_none() && first_far == self.ends[1].0 {
            return Some(state & self.kept);
        }
        // A far end keeps its label, unless its path had no waypoint. An end that had no edge is new to the state.
        let gained = |near: Label, own: Option<Label>, beyond: Label| if near == 0 { beyond } else { own.unwrap_or(0) };
        let first_gains = labels.field::<P>(first_far, gained(first, self.ends[0].1, or(between, second)));
        Some(
            state & self.kept
                | first_gains
                | labels.field(second_far, gained(second, self.ends[1].1, or(between, first))),
        )
    }
}
