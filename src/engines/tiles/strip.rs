//! Tiles, and how a run of them is spliced into the tour.

use itertools::{Itertools, iproduct};

use super::{SolveBlock, Square, TILE, cell, squares};
use crate::{
    constraints::Cover,
    problem::{Board, Problem, Site},
    runtime::{Budget, Result},
};

/// A run of tiles, from the block that it grows from to the edge of the board.
pub(super) struct Strip {
    pub origin: Square,
    pub forward: Square,
    pub width: i64,
    pub length: i64,
}

impl Strip {
    pub fn place(&self, (across, along): Square) -> Square {
        let (down, right) = self.forward;
        (self.origin.0 + along * down + across * right.abs(), self.origin.1 + along * right + across * down.abs())
    }

    pub fn lay(&self, paths: &[Vec<Square>], board: &Board, cover: &mut Cover, budget: &Budget) -> Result<()> {
        let offset = |at| self.place(at).0 * i64::from(board.cols) + self.place(at).1;
        let stride = offset((0, TILE)) - offset((0, 0));
        let detour = |([from, to], path): ([Square; 2], &Vec<Square>)| {
            [from].iter().chain(path).chain([&to]).map(|&at| offset(at)).collect_vec()
        };
        let detours = sockets(self.width).into_iter().zip(paths).map(detour).collect_vec();
        budget.check()?;
        for (tile, detour) in iproduct!(0..self.length / TILE, &detours) {
            budget.poll(tile as usize)?;
            let site = |offset: i64| (offset + tile * stride) as Site;
            cover.unlink(site(detour[0]), site(detour[detour.len() - 1]));
            detour.windows(2).for_each(|pair| cover.link(site(pair[0]), site(pair[1])));
        }
        Ok(())
    }
}

/// The corner moves behind a tile that its paths replace.
pub(super) fn sockets(width: i64) -> Vec<[Square; 2]> {
    let mut sockets = vec![[(0, -1), (2, -2)]];
    sockets.extend((width == 4).then_some([(3, -1), (1, -2)]));
    sockets
}

/// The paths that cover a tile, one for each socket.
///
/// On a board four wide, a tour visits two halves of the cells one after the other. There the
/// tile has a path for each half, and one is the mirror image of the other.
pub(super) fn tile(width: i64, solve_block: SolveBlock) -> Result<Option<Vec<Vec<Square>>>> {
    let is_other_half = |&(across, along): &Square| width == 4 && (across % 3 == 0) == ((across + along) % 2 == 0);
    let other_half = iproduct!(0..4, 0..TILE).filter(is_other_half);
    let shape = other_half.fold(Problem::board(width as usize, TILE as usize), |shape, hole| shape.hole(cell(hole)));
    for (start, end) in
        iproduct!([(2, 0), (1, 1)], [(3, 0), (1, 0)]).filter(|(_, end)| end.0 < width && !is_other_half(end))
    {
        let block = shape.clone().start(cell(start)).end(cell(end)).build()?;
        if let Some(path) = solve_block(&block)? {
            let path = squares(&block, &path).collect_vec();
            let mirrored = (width == 4).then(|| path.iter().map(|&(across, along)| (3 - across, along)).collect());
            return Ok(Some([path].into_iter().chain(mirrored).collect()));
        }
    }
    Ok(None)
}
