//! A layer of the sweep back: for each state, the number of ways from it to a whole cycle.

use super::{
    layer::{Chunk, Layer},
    pairing::Pairing,
};

pub(super) const PLACES_PER_STATE: usize = 2;

/// Each pattern's states are a hash table with linear probing, in which a count of 0 marks a free place. So the
/// states that no cycle passes through are left out.
pub(super) struct Completions<P>(pub Layer<P>);

/// The table of one pattern.
pub(super) struct Table<'a, P> {
    states: &'a [P],
    counts: &'a [u64],
    limbs: usize,
}

impl<P: Pairing> Completions<P> {
    /// `None` if the pattern with that index has no state. The caller passes the layer's `limbs`, where it may know
    /// them as a constant.
    #[inline(always)]
    pub fn table(&self, pattern: usize, limbs: usize) -> Option<Table<'_, P>> {
        let (states, counts) = self.0.states(pattern);
        (!states.is_empty()).then_some(Table { states, counts, limbs })
    }
}

impl<'a, P: Pairing> Table<'a, P> {
    #[inline(always)]
    pub fn get(&self, state: P) -> Option<&'a [u64]> {
        let mut at = first_place(state, self.states.len());
        loop {
            let count = &self.counts[at * self.limbs..][..self.limbs];
            if is_zero(count) {
                return None;
            }
            if self.states[at] == state {
                return Some(count);
            }
            at = if at + 1 == self.states.len() { 0 } else { at + 1 };
        }
    }
}

/// Adds the table of a pattern to a chunk, given a count of so many limbs for each of its states.
#[inline(always)]
pub(super) fn push_table<P: Pairing>(chunk: &mut Chunk<P>, states: &[P], counts: &[u64], limbs: usize) {
    let live = (0..states.len()).filter(|at| !is_zero(&counts[at * limbs..][..limbs])).count();
    let (first, places) = (chunk.state_count(), PLACES_PER_STATE * live);
    chunk.pairings.resize(first + places, P::default());
    chunk.push_zeros(places, limbs);
    let (table, table_counts) = (&mut chunk.pairings[first..], &mut chunk.counts[first * limbs..]);
    for (index, &state) in states.iter().enumerate() {
        let count = &counts[index * limbs..][..limbs];
        if is_zero(count) {
            continue;
        }
        let mut at = first_place(state, places);
        while !is_zero(&table_counts[at * limbs..][..limbs]) {
            at = if at + 1 == places { 0 } else { at + 1 };
        }
        table[at] = state;
        table_counts[at * limbs..][..limbs].copy_from_slice(count);
    }
}

#[inline(always)]
fn first_place<P: Pairing>(state: P, places: usize) -> usize {
    ((u128::from(state.scrambled()) * places as u128) >> u64::BITS) as usize
}

#[inline(always)]
fn is_zero(count: &[u64]) -> bool {
    count.iter().all(|&limb| limb == 0)
}
