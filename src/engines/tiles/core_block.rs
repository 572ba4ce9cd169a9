//! The core block, and the strips that fill the board around it.

use std::ops::Range;

use itertools::Itertools;

use super::{
    Square, TILE, cell,
    strip::{Strip, sockets},
};
use crate::problem::{Board, Move, Problem, ProblemBuilder, Site};

/// The room that the core keeps around an end, a hole or a forced move.
const ELBOW_ROOM: i64 = 3;

/// The block that whole tiles surround.
pub(super) struct Core {
    pub rows: Range<i64>,
    pub cols: Range<i64>,
}

impl Core {
    pub fn of(problem: &Problem, links: &[Move], board: &Board) -> Self {
        let linked = links.iter().copied().flat_map(<[Site; 2]>::from);
        let special = linked
            .chain(problem.fixed_ends())
            .chain(problem.geometry().holes())
            .map(|site| board.square(site))
            .collect_vec();
        // A narrow board has few tours, so its core needs more length.
        let shortest = if board.rows.min(board.cols) < 5 { 14 } else { TILE };
        Self {
            rows: span(special.iter().map(|square| square.0), board.rows.into(), shortest),
            cols: span(special.iter().map(|square| square.1), board.cols.into(), shortest),
        }
    }

    pub fn area(&self) -> usize {
        ((self.rows.end - self.rows.start) * (self.cols.end - self.cols.start)) as usize
    }

    /// The strips that fill the board, each after the one that it grows from.
    pub fn strips(&self, board: &Board) -> Vec<Strip> {
        let (Range { start: top, end: bottom }, Range { start: left, end: right }) =
            (self.rows.clone(), self.cols.clone());
        let (rows, cols) = (i64::from(board.rows), i64::from(board.cols));
        let mut strips = vec![
            Strip { origin: (top - 1, left), forward: (-1, 0), width: right - left, length: top },
            Strip { origin: (bottom, left), forward: (1, 0), width: right - left, length: rows - bottom },
        ];
        let bands = (0..top).step_by(TILE as usize).chain([top]).chain((bottom..=rows).step_by(TILE as usize));
        for (row, next) in bands.tuple_windows().filter(|_| right - left < cols) {
            strips.push(Strip { origin: (row, left - 1), forward: (0, -1), width: next - row, length: left });
            strips.push(Strip { origin: (row, right), forward: (0, 1), width: next - row, length: cols - right });
        }
        strips.retain(|strip| strip.length > 0);
        strips
    }

    /// The core as a problem, which must use the moves that its strips replace.
    pub fn problem(&self, problem: &Problem, links: &[Move], board: &Board, strips: &[Strip]) -> ProblemBuilder {
        let contains = |&(row, col): &Square| self.rows.contains(&row) && self.cols.contains(&col);
        let local = |(row, col): Square| cell((row - self.rows.start, col - self.cols.start));
        let square = |site| (i64::from(board.square(site).0), i64::from(board.square(site).1));
        let (rows, cols) = local((self.rows.end, self.cols.end));
        let mut block = Problem::board(rows, cols).closed(problem.is_closed());
        block = problem.geometry().holes().fold(block, |block, hole| block.hole(local(square(hole))));
        for pin in problem.pins().iter().filter(|_| !problem.is_closed()) {
            if pin.step == 0 {
                block = block.start(local(square(pin.site)));
            } else if pin.step == problem.cell_count() - 1 {
                block = block.end(local(square(pin.site)));
            }
        }
        block = links.iter().copied().fold(block, |block, (a, b)| block.link(local(square(a)), local(square(b))));
        let replaced = strips
            .iter()
            .flat_map(|strip| sockets(strip.width).into_iter().map(|socket| socket.map(|at| strip.place(at))));
        replaced.filter(|[a, _]| contains(a)).fold(block, |block, [a, b]| block.link(local(a), local(b)))
    }
}

/// A range that holds the places with room to spare, and leaves whole tiles on both sides.
fn span(places: impl Iterator<Item = u32>, side: i64, shortest: i64) -> Range<i64> {
    let (first, last) = places.map(i64::from).minmax().into_option().unwrap_or((0, 0));
    let start = (first - ELBOW_ROOM).min(side - shortest).max(0) / TILE * TILE;
    let end = (last + 1 + ELBOW_ROOM).max(start + shortest).min(side);
    start..end + (side - end) % TILE
}
