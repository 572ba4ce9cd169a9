//! The border of the cells, which leaves the holes out.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

/// A column and a row: of a square, or of the corner at its top left.
pub(super) type Place = (i32, i32);

/// Right, down, left and up, which is the way round a square clockwise.
const HEADINGS: [Place; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// Where each of those sides of a square begins.
const CORNERS: [Place; 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];

/// The corners of each closed line between the cells and the rest. The cells lie to its right, so
/// filling all the lines as one shape leaves the holes empty.
pub(super) fn loops(cols: i32, rows: i32, is_cell: impl Fn(Place) -> bool) -> Vec<Vec<Place>> {
    let is_cell = |(x, y)| (0..cols).contains(&x) && (0..rows).contains(&y) && is_cell((x, y));
    let plus = |(x, y): Place, (right, down): Place| (x + right, y + down);
    let left_of = |heading: usize| (heading + 3) % 4;
    let mut sides: BTreeSet<(Place, usize)> = iproduct!(iproduct!(0..cols, 0..rows), 0..4)
        .filter(|&(square, heading)| is_cell(square) && !is_cell(plus(square, HEADINGS[left_of(heading)])))
        .map(|(square, heading)| (plus(square, CORNERS[heading]), heading))
        .collect();
    let mut loops = Vec::new();
    // The least side of a loop begins at one of its corners.
    while let Some(first) = sides.pop_first() {
        let walk = std::iter::successors(Some(first), |&(start, heading)| {
            let end = plus(start, HEADINGS[heading]);
            [(heading + 1) % 4, heading, left_of(heading)].into_iter().find_map(|next| sides.take(&(end, next)))
        });
        loops.push(walk.dedup_by(|a, b| a.1 == b.1).map(|(corner, _)| corner).collect());
    }
    loops
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_loops_enclose_exactly_the_cells() {
        for cells in 0..1u32 << 12 {
            let loops = loops(4, 3, |(x, y)| cells >> (4 * y + x) & 1 == 1);
            let sides = || loops.iter().flat_map(|corners| corners.iter().circular_tuple_windows());
            assert!(sides().all(|(a, b): (&Place, &Place)| a.0 == b.0 || a.1 == b.1));
            let twice_the_area: i32 = sides().map(|(a, b): (&Place, &Place)| a.0 * b.1 - a.1 * b.0).sum();
            assert_eq!(twice_the_area, 2 * cells.count_ones() as i32);
        }
    }
}
