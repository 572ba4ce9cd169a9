//! Counts the pairs of states, one from each of the two `halves`, that close to a single cycle.
//!
//! To try each pair would take too long. Instead the second half's pairings are sorted, so that those
//! with the same first path stand together. That path is added to all pairings of the first half once,
//! after which many of them are equal and their counts add up. Then the same is done for the next path.

use num_bigint::BigUint;

use super::{
    dense,
    layer::{CHUNK, Layer, Tally},
    pairing::{Pairing, pairing_count},
    seam::Seam,
    slots::{MOST_SLOTS, Pattern, ends, last_end, one},
};
use crate::runtime::{Budget, Result, host::Threads};

/// An array of all pairings pays once one in this many is there.
const SPARSEST_ARRAY: usize = 24;

/// The cycles that are made of two states of the last layer.
pub(super) fn cycles<P: Pairing>(layer: &Layer<P>, seam: &Seam, threads: Threads, budget: &Budget) -> Result<BigUint> {
    let scratch =
        || ((0..MOST_SLOTS / 2).map(|_| Tally::new(1)).collect(), vec![0; 3 * pairing_count(dense::MOST_PATHS)]);
    let sum = |(tallies, arrays): &mut (Vec<Tally<P>>, Vec<u64>), patterns: &[Pattern]| {
        let mut total = BigUint::ZERO;
        for &pattern in patterns {
            budget.check()?;
            // Swapping the halves gives as many cycles, so one pattern of the two counts for both.
            let partner = seam.partner(pattern);
            if pattern <= partner {
                total += of_pattern(layer, seam, [pattern, partner], (tallies, arrays)) << u8::from(pattern < partner);
            }
        }
        Ok(total)
    };
    let sums: Result<Vec<_>> = threads.map_chunks(&layer.patterns, CHUNK, scratch, sum);
    Ok(sums?.into_iter().sum())
}

/// A tally for each path that is added, and room for the arrays.
type Scratch<'a, P> = (&'a mut [Tally<P>], &'a mut [u64]);

/// Counts are taken 32 bits at a time, so that no sum of them overflows.
fn of_pattern<P: Pairing>(layer: &Layer<P>, seam: &Seam, patterns: [Pattern; 2], scratch: Scratch<P>) -> BigUint {
    let [Ok(first), Ok(second)] = patterns.map(|pattern| layer.patterns.binary_search(&pattern)) else {
        return BigUint::ZERO;
    };
    let pieces = |index: usize| {
        let counts = layer.states(index).1;
        let piece =
            move |at: usize| counts.chunks(layer.limbs).map(move |count| count[at / 2] >> (at % 2 * 32) & 0xffff_ffff);
        (0..2 * layer.limbs).filter(move |&at| piece(at).any(|piece| piece != 0)).map(move |at| (32 * at, piece(at)))
    };
    let mut total = BigUint::ZERO;
    for (second_shift, counts) in pieces(second) {
        let mut seconds: Vec<_> =
            layer.states(second).0.iter().copied().map(seam.image(patterns[1])).zip(counts).collect();
        for (shift, counts) in pieces(first) {
            let firsts = (layer.states(first).0, &counts.collect::<Vec<_>>()[..]);
            total += BigUint::from(closing(firsts, &mut seconds, patterns[0], (scratch.0, scratch.1)))
                << (shift + second_shift);
        }
    }
    total
}

/// The sum, over the pairs that make one cycle, of the product of their counts. Paths whose ends are no
/// longer in the pattern have been added to the `firsts`.
fn closing<P: Pairing>(
    firsts: (&[P], &[u64]),
    seconds: &mut [(P, u64)],
    pattern: Pattern,
    (tallies, arrays): Scratch<P>,
) -> u128 {
    let (paths, top) = (ends(pattern).count() / 2, last_end(pattern));
    let states = || firsts.0.iter().copied().zip(firsts.1.iter().copied());
    if firsts.0.is_empty() {
        return 0;
    }
    if paths <= dense::MOST_PATHS && pairing_count(paths) <= SPARSEST_ARRAY * firsts.0.len() {
        let (both, scratch) = arrays.split_at_mut(2 * pairing_count(paths));
        both.fill(0);
        let (first_counts, second_counts) = both.split_at_mut(pairing_count(paths));
        states().for_each(|(first, count)| first_counts[dense::place(first, pattern, paths)] = count);
        seconds.iter().for_each(|&(second, count)| second_counts[dense::place(second, pattern, paths)] = count);
        return dense::closing(first_counts, second_counts, paths, scratch);
    }
    let ((tally, tallies), mut total) = (tallies.split_at_mut(1), 0);
    seconds.sort_unstable_by_key(|second| second.0.mate(top));
    for group in seconds.chunk_by_mut(|a, b| a.0.mate(top) == b.0.mate(top)) {
        let (tally, mate) = (&mut tally[0], group[0].0.mate(top));
        tally.clear();
        tally.open(firsts.0.len().min(pairing_count(paths - 1)));
        let joined = states().filter_map(|(first, count)| Some((first.joined(top, mate)?, count)));
        joined.for_each(|(first, count)| tally.add(first, &[count]));
        total += closing(tally.states(), group, pattern - one(top) - one(mate), (tallies, arrays));
    }
    total
}
