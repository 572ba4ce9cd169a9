//! The states between two stages: for each pattern, its pairings and their counts.
//!
//! States are stored end to end, in the order of their patterns, with no pointer or hash table
//! between them. A count is a few 64-bit digits, called limbs, and all counts of a layer have
//! equally many.

use std::ops::Range;

use num_bigint::BigUint;

use super::{pairing::Pairing, slots::Pattern};

/// The patterns in one chunk, which is the unit of parallel work.
pub(super) const CHUNK: usize = 256;

#[derive(Clone)]
pub(super) struct Layer<P> {
    pub patterns: Vec<Pattern>,
    pub chunks: Vec<Chunk<P>>,
    /// The number of limbs in each count. The lowest comes first.
    pub limbs: usize,
    /// Whether the pairings are left out, since each pattern has a count for every `planar` one.
    pub is_ranked: bool,
}

#[derive(Clone, Default)]
pub(super) struct Chunk<P> {
    /// Where each pattern's states end.
    pub ends: Vec<usize>,
    pub pairings: Vec<P>,
    pub counts: Vec<u64>,
}

impl<P> Chunk<P> {
    /// Adds a pattern with so many states and no pairings, and gives their counts.
    #[inline]
    pub fn push_zeros(&mut self, states: usize, limbs: usize) -> &mut [u64] {
        let first = self.counts.len();
        self.ends.push(self.state_count() + states);
        self.counts.resize(first + states * limbs, 0);
        &mut self.counts[first..]
    }

    /// Lengthens each count, which has so many limbs.
    pub fn add_a_limb(&mut self, limbs: usize) {
        let mut longer = Vec::with_capacity(self.state_count() * (limbs + 1));
        self.counts.chunks_exact(limbs).for_each(|count| longer.extend(count.iter().chain(&[0])));
        self.counts = longer;
    }

    #[inline]
    pub fn state_count(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.pairings[..]) + size_of_val(&self.counts[..])) as u64
    }
}

impl<P: Pairing> Layer<P> {
    /// Before the first stage there is one state, reached in one way.
    pub fn first() -> Self {
        Self {
            patterns: vec![0],
            chunks: vec![Chunk { ends: vec![1], pairings: vec![P::default()], counts: vec![1] }],
            limbs: 1,
            is_ranked: false,
        }
    }

    /// The pairings and counts of the pattern with that index.
    #[inline]
    pub fn states(&self, pattern: usize) -> (&[P], &[u64]) {
        let (chunk, states) = self.locate(pattern);
        (&chunk.pairings[states], self.counts(pattern))
    }

    #[inline]
    pub fn counts(&self, pattern: usize) -> &[u64] {
        let (chunk, states) = self.locate(pattern);
        &chunk.counts[states.start * self.limbs..states.end * self.limbs]
    }

    #[inline]
    fn locate(&self, pattern: usize) -> (&Chunk<P>, Range<usize>) {
        let (chunk, index) = (&self.chunks[pattern / CHUNK], pattern % CHUNK);
        (chunk, index.checked_sub(1).map_or(0, |before| chunk.ends[before])..chunk.ends[index])
    }

    /// The patterns that have a state, each with its index.
    pub fn occupied(&self) -> impl Iterator<Item = (usize, Pattern)> {
        self.patterns.iter().copied().enumerate().filter(|&(index, _)| !self.states(index).0.is_empty())
    }

    /// The layer with only the first so many states of each pattern.
    pub fn with_first(&self, kept: impl Fn(Pattern) -> usize) -> Self {
        let mut layer = Self { patterns: Vec::new(), chunks: Vec::new(), ..*self };
        let mut chunk = Chunk::default();
        for (index, pattern) in self.occupied() {
            let (pairings, counts) = self.states(index);
            let kept = kept(pattern).min(pairings.len());
            if kept > 0 {
                chunk.pairings.extend(&pairings[..kept]);
                chunk.counts.extend(&counts[..kept * self.limbs]);
                chunk.ends.push(chunk.pairings.len());
                layer.patterns.push(pattern);
            }
            if chunk.ends.len() == CHUNK {
                layer.chunks.push(std::mem::take(&mut chunk));
            }
        }
        layer.chunks.push(chunk);
        layer
    }

    /// Drops the high limbs that no count needs.
    pub fn trim(&mut self) {
        let counts = self.chunks.iter().flat_map(|chunk| chunk.counts.chunks(self.limbs));
        let needed = 1 + counts.filter_map(|count| count.iter().rposition(|&limb| limb != 0)).max().unwrap_or(0);
        for chunk in self.chunks.iter_mut().filter(|_| needed < self.limbs) {
            chunk.counts = chunk.counts.chunks(self.limbs).flat_map(|count| &count[..needed]).copied().collect();
        }
        self.limbs = needed;
    }

    pub fn state_count(&self) -> usize {
        self.chunks.iter().map(Chunk::state_count).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.chunks.iter().map(Chunk::bytes).sum::<u64>() + 2 * size_of_val(&self.patterns[..]) as u64
    }

    pub fn total(&self) -> BigUint {
        let counts = self.chunks.iter().flat_map(|chunk| chunk.counts.chunks(self.limbs));
        counts.map(number).sum()
    }
}

pub(super) fn number(count: &[u64]) -> BigUint {
    BigUint::new(count.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

pub(super) fn state_bytes<P>(limbs: usize) -> usize {
    size_of::<P>() + limbs * size_of::<u64>()
}

/// Sums the counts that arrive at each pairing, one pattern at a time.
pub(super) struct Tally<P> {
    chunk: Chunk<P>,
    pub limbs: usize,
    /// A hash table of the current pattern's pairings. An entry counts from 1 at `start`, and 0 is empty.
    table: Vec<u32>,
    /// Cuts a hash down to an index into the table.
    shift: u32,
    /// Where the current pattern's pairings begin in the chunk.
    start: usize,
    /// A sum did not fit its limbs, so the counts are void.
    pub overflowed: bool,
}

impl<P: Pairing> Tally<P> {
    pub const MOST_ARRIVALS: usize = u32::MAX as usize / 2;

    pub fn new(limbs: usize) -> Self {
        Self { chunk: Chunk::default(), limbs, table: Vec::new(), shift: 0, start: 0, overflowed: false }
    }

    pub fn state_count(&self) -> usize {
        self.chunk.pairings.len()
    }

    /// Begins a pattern at which at most that many counts will arrive.
    #[inline]
    pub fn open(&mut self, arrivals: usize) {
        let size = (2 * arrivals).next_power_of_two().max(16);
        self.table.clear();
        self.table.resize(size, 0);
        self.shift = u64::BITS - size.ilog2();
        self.start = self.chunk.pairings.len();
    }

    /// Adds a count, which may have fewer limbs than the sums.
    #[inline(always)]
    pub fn add(&mut self, pairing: P, count: &[u64]) {
        let mut at = (pairing.scrambled() >> self.shift) as usize;
        while self.table[at] != 0 {
            let index = self.start + self.table[at] as usize - 1;
            if self.chunk.pairings[index] == pairing {
                self.overflowed |= add_to(&mut self.chunk.counts[index * self.limbs..][..self.limbs], count);
                return;
            }
            at = (at + 1) & (self.table.len() - 1);
        }
        self.chunk.pairings.push(pairing);
        self.table[at] = (self.chunk.pairings.len() - self.start) as u32;
        if self.limbs == 1 {
            self.chunk.counts.push(count[0]);
        } else {
            self.chunk.counts.extend(count);
            self.chunk.counts.resize(self.chunk.pairings.len() * self.limbs, 0);
        }
    }

    /// Keeps the current pattern's pairings that `keep` moves to the front. Their counts are then void.
    #[inline]
    pub fn keep(&mut self, keep: impl FnOnce(&mut [P]) -> usize) {
        let end = self.start + keep(&mut self.chunk.pairings[self.start..]);
        self.chunk.pairings.truncate(end);
        self.chunk.counts.truncate(end * self.limbs);
    }

    /// Ends the current pattern.
    #[inline]
    pub fn close(&mut self) {
        self.chunk.ends.push(self.chunk.pairings.len());
    }

    /// The patterns so far, in no more memory than they need. The buffers stay for the next chunk.
    pub fn take(&mut self) -> Chunk<P> {
        let chunk = self.chunk.clone();
        self.clear();
        chunk
    }

    /// The pairings and counts so far.
    #[inline]
    pub fn states(&self) -> (&[P], &[u64]) {
        (&self.chunk.pairings, &self.chunk.counts)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.chunk.ends.clear();
        self.chunk.pairings.clear();
        self.chunk.counts.clear();
    }
}

/// Writes the product of two counts, which has room for the limbs of both.
#[inline]
pub(super) fn multiply(a: &[u64], b: &[u64], product: &mut [u64]) {
    product.fill(0);
    for (shift, &factor) in a.iter().enumerate() {
        let mut carry = 0;
        for (limb, &other) in product[shift..].iter_mut().zip(b) {
            (*limb, carry) = factor.carrying_mul_add(other, carry, *limb);
        }
        product[shift + b.len()] = carry;
    }
}

/// True if the sum overflows.
#[inline(always)]
pub(super) fn add_to(sum: &mut [u64], term: &[u64]) -> bool {
    let mut carry = false;
    if let [only] = sum {
        (*only, carry) = only.overflowing_add(term[0]);
        return carry;
    }
    for (index, limb) in sum.iter_mut().enumerate() {
        (*limb, carry) = limb.carrying_add(term.get(index).copied().unwrap_or(0), carry);
    }
    carry
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A layer with a pattern for each list of arrivals, and whether a sum overflowed.
    fn tallied(limbs: usize, patterns: &[&[(u64, &[u64])]]) -> (Layer<u64>, bool) {
        let mut tally = Tally::new(limbs);
        for arrivals in patterns {
            tally.open(arrivals.len());
            arrivals.iter().for_each(|&(pairing, count)| tally.add(pairing, count));
            tally.close();
        }
        (
            Layer {
                patterns: (0..patterns.len() as u64).collect(),
                chunks: vec![tally.take()],
                limbs,
                is_ranked: false,
            },
            tally.overflowed,
        )
    }

    #[test]
    fn counts_are_summed_within_a_pattern_only() {
        let (layer, _) = tallied(1, &[&[(7, &[1]), (9, &[2]), (7, &[4])], &[], &[(7, &[8])]]);
        assert_eq!(layer.states(0), (&[7, 9][..], &[5, 2][..]));
        assert_eq!(layer.states(1), (&[][..], &[][..]));
        assert_eq!(layer.states(2), (&[7][..], &[8][..]));
    }

    #[test]
    fn a_product_carries_through_every_limb() {
        let (a, b, mut product) = ([u64::MAX, u64::MAX - 1], [u64::MAX, 7, u64::MAX], [1; 6]);
        multiply(&a, &b, &mut product);
        let number = |limbs: &[u64]| tallied(limbs.len(), &[&[(7, limbs)]]).0.total();
        assert_eq!(number(&product), number(&a) * number(&b));
    }

    #[test]
    fn a_sum_overflows_only_past_its_last_limb() {
        const FULL: u64 = u64::MAX;
        assert!(!tallied(1, &[&[(7, &[FULL - 1]), (7, &[1])]]).1);
        assert!(tallied(1, &[&[(7, &[FULL]), (7, &[1]), (7, &[1])]]).1);
        assert!(tallied(2, &[&[(7, &[FULL, FULL]), (7, &[1])]]).1);
        let (layer, overflowed) = tallied(3, &[&[(7, &[FULL, FULL]), (7, &[1, 0])]]);
        assert_eq!((layer.total(), overflowed), (BigUint::from(1_u8) << 128, false));
    }
}
