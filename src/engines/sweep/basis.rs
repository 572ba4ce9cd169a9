//! Drops the pairings that others can stand in for, when one cycle is all that is wanted.
//!
//! Make a table with a row and a column for each pairing of 2k ends, and write 1 where the two form a
//! single cycle. Modulo 2 it has rank 2^(k − 1), though it has 1 · 3 · 5 ⋯ (2k − 1) rows (Cygan, Kratsch
//! and Nederlof, 2013). If a row is a sum of others, whatever completes it completes one of those too.
//! So a pattern with 8 ends needs at most 8 of its 105 pairings.
//!
//! It is enough to look at the columns of a basis. Put the first and the last end alone, and those between
//! them in twos. A basis pairing has one path from each of these groups to the next.

use super::{
    pairing::Pairing,
    slots::{Pattern, Slot, ends},
};

/// The basis columns of one pairing, a bit each.
type Row = u128;

/// Keeps as many of a pattern's pairings as are needed, at the front, and gives their number.
pub(super) fn keep_needed<P: Pairing>(pattern: Pattern, pairings: &mut [P]) -> usize {
    let rank = (1 << (ends(pattern).count() / 2)) / 2;
    if pairings.len() <= rank.max(1) || rank > Row::BITS as usize {
        return pairings.len();
    }
    let ends: Vec<_> = ends(pattern).collect();
    let mut rows: Vec<Row> = Vec::with_capacity(rank);
    for index in 0..pairings.len() {
        // Gaussian elimination: each kept row clears its highest bit from the new one.
        let row = rows.iter().fold(row(pairings[index], ends[0], &ends[1..]), |row, kept| row.min(row ^ kept));
        if row != 0 {
            pairings[rows.len()] = pairings[index];
            rows.push(row);
        }
        if rows.len() == rank {
            break;
        }
    }
    rows.len()
}

/// The same for states with running sums in some `bits`. Only one with the same sums can stand in for another.
pub(super) fn keep_needed_by_sums<P: Pairing>(pattern: Pattern, states: &mut [P], bits: P) -> usize {
    states.sort_by_key(|&state| state & bits);
    let (mut kept, mut next) = (0, 0);
    while let Some(&first) = states.get(next) {
        let alike = states[next..].iter().take_while(|&&state| state & bits == first & bits).count();
        let needed = keep_needed(pattern, &mut states[next..next + alike]);
        states.copy_within(next..next + needed, kept);
        (kept, next) = (kept + needed, next + alike);
    }
    kept
}

/// Which basis pairings of `first` and the `rest` form a single cycle with this one.
fn row<P: Pairing>(pairing: P, first: Slot, rest: &[Slot]) -> Row {
    let [a, b, rest @ ..] = rest else { return 1 };
    let via = |near, other| pairing.joined(first, near).map_or(0, |joined| row(joined, other, rest));
    via(*a, *b) | via(*b, *a) << (1 << (rest.len() / 2))
}

#[cfg(test)]
mod tests {
    use super::{
        super::{dense::pairings, slots::one},
        *,
    };

    #[test]
    fn whatever_completes_a_pairing_completes_one_that_is_kept() {
        let ends = [1, 2, 4, 5, 6, 9, 10, 12];
        let (all, mut random) = (pairings(&ends), fastrand::Rng::with_seed(1));
        let is_one_cycle = |a: u64, b: u64| {
            std::iter::successors(Some(1), |&end| Some(b.mate(a.mate(end)))).skip(1).take(3).all(|end| end != 1)
        };
        for size in (1..=all.len()).flat_map(|size| [size, 9]) {
            let given = random.choose_multiple(all.iter().copied(), size);
            let mut kept = given.clone();
            let count = keep_needed(ends.map(one).iter().sum(), &mut kept);
            assert!(count <= 8);
            for &rest in &all {
                let completes = |pairings: &[u64]| pairings.iter().any(|&pairing| is_one_cycle(pairing, rest));
                assert_eq!(completes(&kept[..count]), completes(&given));
            }
        }
    }
}
