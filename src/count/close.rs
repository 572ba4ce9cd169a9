//! Counts the pairs of states, one from each of the two `halves`, that close to a single cycle.
//!
//! To try each pair would take too long. Instead the second half's pairings are sorted, so that those
//! with the same first path stand together. That path is added to all pairings of the first half once,
//! after which many of them are equal and their counts add up. Then the same is done for the next path.

use num_bigint::BigUint;

use super::{
    halves::Seam,
    layer::{CHUNK, Layer, Tally},
    pairing::{Pairing, pairing_count},
    slots::{MOST_SLOTS, Pattern, ends, last_end, one},
};
use crate::{
    host::Threads,
    problem::{Budget, Result},
};

/// The cycles that are made of two states of the last layer.
pub(super) fn cycles<P: Pairing>(layer: &Layer<P>, seam: &Seam, threads: Threads, budget: &Budget) -> Result<BigUint> {
    let tallies = || (0..MOST_SLOTS / 2).map(|_| Tally::new(1)).collect::<Vec<_>>();
    let sum = |tallies: &mut Vec<Tally<P>>, patterns: &[Pattern]| {
        let mut total = BigUint::ZERO;
        for &pattern in patterns {
            budget.check()?;
            // Swapping the halves gives as many cycles, so one pattern of the two counts for both.
            let partner = seam.partner(pattern);
            if pattern <= partner {
                total += of_pattern(layer, seam, [pattern, partner], tallies) << u8::from(pattern < partner);
            }
        }
        Ok(total)
    };
    let sums: Result<Vec<_>> = threads.map_chunks(&layer.patterns, CHUNK, tallies, sum);
    Ok(sums?.into_iter().sum())
}

/// Counts are taken 32 bits at a time, so that no sum of them overflows.
fn of_pattern<P: Pairing>(layer: &Layer<P>, seam: &Seam, patterns: [Pattern; 2], tallies: &mut [Tally<P>]) -> BigUint {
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
        seconds.sort_unstable_by_key(|state| state.0);
        for (shift, counts) in pieces(first) {
            let firsts = (layer.states(first).0, &counts.collect::<Vec<_>>()[..]);
            total += BigUint::from(closing(firsts, &seconds, patterns[0], tallies)) << (shift + second_shift);
        }
    }
    total
}

/// The sum, over the pairs that make one cycle, of the product of their counts. The `seconds` are sorted,
/// and agree on all paths whose ends are no longer in the pattern.
fn closing<P: Pairing>(
    firsts: (&[P], &[u64]),
    seconds: &[(P, u64)],
    pattern: Pattern,
    tallies: &mut [Tally<P>],
) -> u128 {
    let (paths, top) = (ends(pattern).count() / 2, last_end(pattern));
    let states = || firsts.0.iter().copied().zip(firsts.1.iter().copied());
    let (Some((tally, tallies)), 3..) = (tallies.split_first_mut(), paths) else {
        // One path always closes with another. Two paths close with any two others, but not with the same.
        let fitting = |second: P| states().filter(move |(first, _)| paths < 2 || first.mate(top) != second.mate(top));
        let product = |&(second, factor): &(P, u64)| {
            u128::from(fitting(second).map(|state| state.1).sum::<u64>()) * u128::from(factor)
        };
        return seconds.iter().map(product).sum();
    };
    let mut total = 0;
    for group in seconds.chunk_by(|a, b| a.0.mate(top) == b.0.mate(top)) {
        let mate = group[0].0.mate(top);
        tally.clear();
        tally.open(firsts.0.len().min(pairing_count(paths - 1)));
        states()
            .filter_map(|(first, count)| Some((first.joined(top, mate)?, count)))
            .for_each(|(first, count)| tally.add(first, &[count]));
        total += closing(tally.states(), group, pattern - one(top) - one(mate), tallies);
    }
    total
}
