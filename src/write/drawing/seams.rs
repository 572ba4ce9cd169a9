//! Moves across joined edges, and the arrows that show how the edges are joined.
//!
//! Copies of the board tile the plane, with every other column of copies upside down if the seam
//! is twisted. There a move is one straight line. It is cut where it passes from one copy to the
//! next, and each part is carried back to the board.

use itertools::Itertools;

use super::{Segment, Spot};
use crate::problem::{Board, Shape, Site};

/// No reader could follow a move across more seams than this.
const MOST_CROSSINGS: u64 = 4;
/// How far an arrow lies from its edge.
const OFFSET: f32 = 10.0;

/// An arrow beside an edge. Two with as many heads are joined, tip to tip.
pub(crate) struct Seam {
    pub arrow: Segment,
    pub heads: usize,
}

/// The room that the arrows need on each side.
pub(super) fn rim(shape: Shape) -> Spot {
    Spot::new(shape.joins_columns().into(), shape.joins_rows().into()) * (2.0 * OFFSET)
}

pub(super) fn arrows(shape: Shape, (corner, size): (Spot, Spot)) -> Vec<Seam> {
    let downwards = |x| [0.0, size.y].map(|y| corner + Spot::new(x, y));
    let rightwards = |y| [0.0, size.x].map(|x| corner + Spot::new(x, y));
    let [top, bottom] = downwards(size.x + OFFSET);
    let mut seams = Vec::new();
    if shape.joins_columns() {
        let right = if shape.is_twisted() { [bottom, top] } else { [top, bottom] };
        seams.extend([downwards(-OFFSET), right].map(|arrow| Seam { arrow, heads: 1 }));
    }
    if shape.joins_rows() {
        seams.extend([-OFFSET, size.y + OFFSET].map(|y| Seam { arrow: rightwards(y), heads: 2 }));
    }
    seams
}

/// How many seams the piece's longest move crosses from most cells, as far as they are drawn.
pub(super) fn usual_crossings(board: &Board) -> usize {
    let laps = |length: i64, side: u32| length.abs() as f64 / f64::from(side);
    let steps = board.steps(0).unwrap_or_default().iter();
    let crossings = steps.map(|&(down, right)| {
        let across_rows = if board.shape.joins_rows() { laps(down, board.rows) } else { 0.0 };
        let across_columns = if board.shape.joins_columns() { laps(right, board.cols) } else { 0.0 };
        (across_rows + across_columns).round() as usize
    });
    crossings.max().unwrap_or(0).min(MOST_CROSSINGS as usize)
}

/// The parts of a move, in cells, by the way that crosses the fewest seams. Both directions of a
/// move take the same way.
pub(super) fn segments(board: &Board, from: Site, to: Site) -> Vec<Segment> {
    if from > to {
        return segments(board, to, from).into_iter().rev().map(|[start, end]| [end, start]).collect();
    }
    let (row, col) = board.square(from);
    let (rows, cols) =
        (Axis { side: board.rows.into(), start: row.into() }, Axis { side: board.cols.into(), start: col.into() });
    let crossings = |(down, right)| rows.copy_after(down).unsigned_abs() + cols.copy_after(right).unsigned_abs();
    let steps = board.steps(row).unwrap_or_default().iter().copied();
    let Some((down, right)) = steps
        .filter(|&(down, right)| board.fold(rows.start + down, cols.start + right) == Some(to))
        .filter(|&step| crossings(step) <= MOST_CROSSINGS)
        .min_by_key(|&(down, right)| (crossings((down, right)), down.abs() + right.abs()))
    else {
        return Vec::new();
    };
    let cuts = rows.cuts(down).chain(cols.cuts(right)).chain([0.0, 1.0]).sorted_by(f64::total_cmp).dedup();
    let part = |(start, end): (f64, f64)| {
        let ((copy, xs), (_, ys)) = (cols.fold(right, [start, end]), rows.fold(down, [start, end]));
        let is_flipped = board.shape.is_twisted() && copy % 2 != 0;
        [0, 1].map(|end| Spot::new(xs[end], if is_flipped { board.rows as f32 - ys[end] } else { ys[end] }))
    };
    cuts.tuple_windows().map(part).collect()
}

/// The rows or the columns, and the one that a move starts from. Each method takes the length of
/// the move along this axis.
#[derive(Clone, Copy)]
struct Axis {
    side: i64,
    start: i64,
}

impl Axis {
    /// The copy of the board in which the move ends. It starts in copy 0.
    fn copy_after(self, length: i64) -> i64 {
        (self.start + length).div_euclid(self.side)
    }

    /// The shares of the move after which it crosses a seam.
    fn cuts(self, length: i64) -> impl Iterator<Item = f64> {
        let last = self.copy_after(length);
        (last.min(0) + 1..=last.max(0)).map(move |seam| ((seam * self.side - self.start) as f64 - 0.5) / length as f64)
    }

    /// The copy that holds the part between two shares of the move, and the part's ends in it.
    fn fold(self, length: i64, shares: [f64; 2]) -> (i64, [f32; 2]) {
        let [start, end] = shares.map(|share| self.start as f64 + 0.5 + share * length as f64);
        let copy = (start.midpoint(end) / self.side as f64).floor();
        (copy as i64, [start, end].map(|at| (at - copy * self.side as f64) as f32))
    }
}
