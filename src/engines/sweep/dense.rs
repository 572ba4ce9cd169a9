//! What `close` does, for few paths and many pairings: with an array that has a place for every pairing.
//!
//! A pairing's place is a number with a digit for each path. The first digit says which of the other ends
//! is the mate of the highest, the second does so for the highest that is left, and so on. So the pairings
//! with one first path stand together, and tables say what adding that path does to any other.

use std::sync::OnceLock;

use itertools::Itertools;

use super::{
    pairing::{Pairing, pairing_count},
    slots::{ONES, Pattern, Slot, last_end, one},
};

/// The table for one more path would take megabytes, and leave the cache.
pub(super) const MOST_PATHS: usize = 6;

/// The place of a pairing of the pattern's ends, of which there are twice `paths`.
#[inline]
pub(super) fn place<P: Pairing>(pairing: P, pattern: Pattern, paths: usize) -> usize {
    let (mut ends, mut place) = (pattern & ONES, 0);
    for left in (2..=paths).rev() {
        let top = last_end(ends);
        let mate = one(pairing.mate(top));
        place = place * (2 * left - 1) + (ends & (mate - 1)).count_ones() as usize;
        ends -= one(top) + mate;
    }
    place
}

/// The sum, over the pairs of places that make one cycle, of the product of their counts.
/// `scratch` has room for the pairings of all smaller numbers of paths.
pub(super) fn closing(firsts: &[u64], seconds: &[u64], paths: usize, scratch: &mut [u64]) -> u128 {
    let product = |a: u64, b: u64| u128::from(a) * u128::from(b);
    let tables = match paths {
        0 | 1 => return product(firsts[0], seconds[0]),
        2 => return (0..3).map(|at| product(firsts[(at + 1) % 3] + firsts[(at + 2) % 3], seconds[at])).sum(),
        _ => sources(paths),
    };
    let (joined, scratch) = scratch.split_at_mut(seconds.len() / (2 * paths - 1));
    let mut total = 0;
    for (group, table) in seconds.chunks_exact(joined.len()).zip(tables) {
        if group.iter().any(|&count| count != 0) {
            for (sum, sources) in joined.iter_mut().zip(table.chunks_exact(2 * paths - 2)) {
                *sum = sources.iter().map(|&source| firsts[source as usize]).sum();
            }
            total += closing(joined, group, paths - 1, scratch);
        }
    }
    total
}

/// For each mate of the highest end: the places that adding that path takes to each place, one after
/// another. With k paths, 2k − 2 of them lead to each.
fn sources(paths: usize) -> &'static [Vec<u16>] {
    static TABLES: [OnceLock<Vec<Vec<u16>>>; MOST_PATHS + 1] = [const { OnceLock::new() }; MOST_PATHS + 1];
    TABLES[paths].get_or_init(|| {
        let ends = (0..2 * paths as Slot).collect_vec();
        let (all, top, pattern) =
            (pairings(&ends), ends[ends.len() - 1], ends.iter().copied().map(one).sum::<Pattern>());
        debug_assert_eq!(all.len(), pairing_count(paths));
        let table = |mate: Slot| {
            let step = |&pairing: &u64| {
                let after = place(pairing.joined(top, mate)?, pattern - one(top) - one(mate), paths - 1);
                Some((after, place(pairing, pattern, paths) as u16))
            };
            all.iter().filter_map(step).sorted_unstable().map(|(_, source)| source).collect()
        };
        (0..top).map(table).collect()
    })
}

/// Every pairing of these ends.
pub(super) fn pairings(ends: &[Slot]) -> Vec<u64> {
    let Some((&first, rest)) = ends.split_first() else { return vec![0] };
    let with = |&mate: &Slot| {
        let others = rest.iter().copied().filter(|&end| end != mate).collect_vec();
        pairings(&others).into_iter().map(move |pairing| pairing.with_mates((first, mate)))
    };
    rest.iter().flat_map(with).collect()
}
