//! The `tiles` engine: a knight's tour of a huge rectangle in linear time.
//!
//! A small core block holds everything that is special: the ends, and any holes. Strips of tiles
//! grow out of it, up and down, and then left and right. A knight in a corner has two moves, so
//! every tour of a block uses both. A tile is a path whose ends are a move from the two cells of
//! such a corner move, and takes its place, as in Schwenk's proof. The tile's own far corner then
//! takes the next tile. The core and each shape of tile are solved at run time.

mod core_block;
mod strip;

use std::collections::{HashMap, hash_map::Entry};

use core_block::Core;
use itertools::Itertools;
use strip::tile;

use crate::{
    constraints::{Constraints, Cover, HUB, Kind},
    problem::{Board, Move, Problem, Site},
    runtime::{Attempt, Budget, Engine, Result, answered},
};

/// A tile's length along its strip.
const TILE: i64 = 8;
/// Two ends farther apart than this, in rows and in columns, get a core each.
const FAR_APART: u32 = 64;
/// The squares that are written between two looks at the limits.
const SQUARES_PER_CHECK: usize = 1 << 20;

/// A row and a column. In a strip: the place across it, and the place along it.
type Square = (i64, i64);

/// Solves a block by other means. `None` ends the attempt.
pub(crate) type SolveBlock<'a> = &'a dyn Fn(&Problem) -> Result<Option<Vec<Site>>>;

/// The core holds the fixed moves.
const TAKES: &[Kind] = &[Kind::FixedMoves];

/// A tour. A core without one says nothing about the whole.
pub(crate) fn solve(
    problem: &Problem,
    constraints: &Constraints,
    solve_block: SolveBlock,
    budget: &Budget,
) -> Result<Attempt<Vec<Site>>> {
    let Some(board) = problem.geometry().knights_rectangle().filter(|board| board.rows.min(board.cols) > 2) else {
        return Ok(Attempt::Declined("the tiles engine is for the knight on a flat rectangle, at least 3 wide".into()));
    };
    answered!(constraints.suit(Engine::Tiles, TAKES));
    let links = [&constraints.played[..], &constraints.fixed].concat();
    if links.iter().any(|&(a, b)| b == HUB || !problem.is_move(a, b)) {
        return Ok(Attempt::Declined("the tiles engine can fix only moves of the knight".into()));
    }
    let has_only_ends = links.is_empty() && problem.geometry().holes().next().is_none();
    let order = match problem.fixed_ends().into_iter().sorted().collect_vec()[..] {
        [upper, lower] if are_far_apart(board, upper, lower) && has_only_ends => {
            in_two_parts(board, upper, lower, solve_block, budget)?
        }
        _ if 2 * Core::of(problem, &links, board).area() > problem.layout().site_count() => None,
        _ => around_core(problem, &links, solve_block, budget)?,
    };
    let mut order = answered!(Attempt::or_spent(order, "the tiles engine found no core block, which proves nothing"));
    problem.orient(&mut order);
    Ok(Attempt::Answered(order))
}

fn are_far_apart(board: &Board, a: Site, b: Site) -> bool {
    let (a, b) = (board.square(a), board.square(b));
    a.0.abs_diff(b.0).min(a.1.abs_diff(b.1)) > FAR_APART
}

/// Cuts the board just below the upper end, and crosses the cut above the lower end. Each part
/// then has its ends in one thin core.
fn in_two_parts(
    board: &Board,
    upper: Site,
    lower: Site,
    solve_block: SolveBlock,
    budget: &Budget,
) -> Result<Option<Vec<Site>>> {
    let cell = |(row, col): (u32, u32)| (row as usize, col as usize);
    let (start, end) = (board.square(upper), board.square(lower));
    let cut = (start.0 + TILE as u32).next_multiple_of(2);
    // The upper part has an even area, so its ends differ in colour.
    let near = end.1.clamp(2, board.cols - 4);
    let col = near + u32::from(board.is_dark(board.site(cut - 1, near)) == board.is_dark(upper));
    let top = Problem::board(cut as usize, board.cols as usize).start(cell(start)).end(cell((cut - 1, col)));
    let bottom = Problem::board((board.rows - cut) as usize, board.cols as usize)
        .start(cell((0, col - 2)))
        .end(cell((end.0 - cut, end.1)));
    afford(board, budget)?;
    let Some(below) = around_core(&bottom.build()?, &[], solve_block, budget)? else { return Ok(None) };
    let Some(mut order) = around_core(&top.build()?, &[], solve_block, budget)? else { return Ok(None) };
    order.extend(below.into_iter().map(|site| site + board.site(cut, 0)));
    Ok(Some(order))
}

fn afford(board: &Board, budget: &Budget) -> Result<()> {
    let bytes_per_square = Cover::BYTES_PER_VERTEX + size_of::<Site>() as u64;
    budget.afford(bytes_per_square * u64::from(board.rows) * u64::from(board.cols), "a tour of this board")
}

/// A tour that begins at the start, if one is given.
fn around_core(
    problem: &Problem,
    links: &[Move],
    solve_block: SolveBlock,
    budget: &Budget,
) -> Result<Option<Vec<Site>>> {
    let Some(board) = problem.geometry().knights_rectangle() else { return Ok(None) };
    let core = Core::of(problem, links, board);
    let strips = core.strips(board);
    let block = core.problem(problem, links, board, &strips).build()?;
    let Some(path) = solve_block(&block)? else { return Ok(None) };
    let mut tiles = HashMap::new();
    for strip in &strips {
        if let Entry::Vacant(shape) = tiles.entry(strip.width) {
            let Some(paths) = tile(strip.width, solve_block)? else { return Ok(None) };
            shape.insert(paths);
        }
    }

    afford(board, budget)?;
    let mut cover = Cover::with_capacity(problem.layout().site_count());
    while cover.len() < problem.layout().site_count() {
        budget.check()?;
        cover.grow(problem.layout().site_count().min(cover.len() + SQUARES_PER_CHECK));
    }
    let path = squares(&block, &path)
        .map(|(row, col)| site(board, (row + core.rows.start, col + core.cols.start)))
        .collect_vec();
    let closing = problem.is_closed().then(|| (path[path.len() - 1], path[0]));
    path.iter().copied().tuple_windows().chain(closing).for_each(|(a, b)| cover.link(a, b));
    for strip in &strips {
        strip.lay(&tiles[&strip.width], board, &mut cover, budget)?;
    }

    let (mut order, mut walk) = (Vec::with_capacity(problem.cell_count()), cover.walk(path[0]));
    for _ in (0..problem.cell_count()).step_by(SQUARES_PER_CHECK) {
        budget.monitor.set_progress("joining tiles", order.len() as u64, Some(problem.cell_count() as u64));
        budget.check()?;
        order.extend(walk.by_ref().take(SQUARES_PER_CHECK));
    }
    Ok(Some(order))
}

fn site(board: &Board, (row, col): Square) -> Site {
    board.site(row as u32, col as u32)
}

fn squares(block: &Problem, path: &[Site]) -> impl Iterator<Item = Square> {
    let cols = block.layout().matrix_size().1 as i64;
    path.iter().map(move |&site| (i64::from(site) / cols, i64::from(site) % cols))
}

fn cell((row, col): Square) -> (usize, usize) {
    (row as usize, col as usize)
}
