//! The `tiles` engine: a knight's tour of a huge rectangle in linear time.
//!
//! A small core block holds everything that is special: the ends, and any holes. Strips of tiles
//! grow out of it, up and down, and then left and right. A knight in a corner has two moves, so
//! every tour of a block uses both. A tile is a path whose ends are a move from the two cells of
//! such a corner move, and takes its place, as in Schwenk's proof. The tile's own far corner then
//! takes the next tile. The core and each shape of tile are solved at run time.

use std::{
    collections::{HashMap, hash_map::Entry},
    ops::Range,
};

use itertools::{Itertools, iproduct};

use crate::{
    graph::Cover,
    problem::{Board, Budget, Piece, Problem, ProblemBuilder, Result, Site},
};

/// A tile's length along its strip.
const TILE: i64 = 8;
/// The room that the core keeps around an end or a hole.
const ELBOW_ROOM: i64 = 3;
/// Two ends farther apart than this, in rows and in columns, get a core each.
const FAR_APART: u32 = 64;

/// A row and a column. In a strip: the place across it, and the place along it.
type Square = (i64, i64);

/// Solves a block by other means. `None` ends the attempt.
pub(crate) type SolveBlock<'a> = &'a dyn Fn(&Problem) -> Result<Option<Vec<Site>>>;

/// A tour, or `None` if the method does not fit the problem or its core has no tour.
pub(crate) fn solve(problem: &Problem, solve_block: SolveBlock, budget: &Budget) -> Result<Option<Vec<Site>>> {
    let is_suited = |board: &&Board| board.piece == Piece::default() && board.rows.min(board.cols) > 2;
    let Some(board) = problem.as_board().filter(is_suited) else { return Ok(None) };
    if problem.has_inner_clues() || !problem.fixed_moves().is_empty() {
        return Ok(None);
    }
    let order = match problem.fixed_ends().into_iter().sorted().collect_vec()[..] {
        [upper, lower] if are_far_apart(board, upper, lower) => in_two_parts(board, upper, lower, solve_block, budget)?,
        _ if 2 * Core::of(problem, board).area() > problem.layout().site_count() => None,
        _ => around_core(problem, solve_block, budget)?,
    };
    Ok(order.map(|mut order| {
        problem.orient(&mut order);
        order
    }))
}

fn are_far_apart(board: &Board, a: Site, b: Site) -> bool {
    let (a, b) = (board.square(a), board.square(b));
    a.0.abs_diff(b.0).min(a.1.abs_diff(b.1)) > FAR_APART && board.holes().next().is_none()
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
    let Some(below) = around_core(&bottom.build()?, solve_block, budget)? else { return Ok(None) };
    let Some(mut order) = around_core(&top.build()?, solve_block, budget)? else { return Ok(None) };
    order.extend(below.into_iter().map(|site| site + board.site(cut, 0)));
    Ok(Some(order))
}

fn afford(board: &Board, budget: &Budget) -> Result<()> {
    let bytes_per_square = Cover::BYTES_PER_VERTEX + size_of::<Site>() as u64;
    budget.afford(bytes_per_square * u64::from(board.rows) * u64::from(board.cols), "a tour of this board")
}

/// A tour from one of its ends, not yet turned to meet the pins unless it has both.
fn around_core(problem: &Problem, solve_block: SolveBlock, budget: &Budget) -> Result<Option<Vec<Site>>> {
    let Some(board) = problem.as_board() else { return Ok(None) };
    let core = Core::of(problem, board);
    let strips = core.strips(board);
    let block = core.problem(problem, board, &strips).build()?;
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
        cover.grow(problem.layout().site_count().min(cover.len() + (1 << 20)));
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
    for _ in (0..problem.cell_count()).step_by(1 << 20) {
        budget.monitor.progress("joining tiles", order.len() as u64, Some(problem.cell_count() as u64));
        budget.check()?;
        order.extend(walk.by_ref().take(1 << 20));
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

/// The block that whole tiles surround.
struct Core {
    rows: Range<i64>,
    cols: Range<i64>,
}

impl Core {
    fn of(problem: &Problem, board: &Board) -> Self {
        // A lone pin of a closed tour only sets the numbering.
        let pins = problem.pins().iter().filter(|_| !problem.is_closed() || problem.pins().len() > 1);
        let special = pins.map(|pin| pin.site).chain(board.holes()).map(|site| board.square(site)).collect_vec();
        // A narrow board has few tours, so its core needs more length.
        let shortest = if board.rows.min(board.cols) < 5 { 14 } else { TILE };
        Self {
            rows: span(special.iter().map(|square| square.0), board.rows.into(), shortest),
            cols: span(special.iter().map(|square| square.1), board.cols.into(), shortest),
        }
    }

    fn area(&self) -> usize {
        ((self.rows.end - self.rows.start) * (self.cols.end - self.cols.start)) as usize
    }

    /// The strips that fill the board, each after the one that it grows from.
    fn strips(&self, board: &Board) -> Vec<Strip> {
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
    fn problem(&self, problem: &Problem, board: &Board, strips: &[Strip]) -> ProblemBuilder {
        let contains = |&(row, col): &Square| self.rows.contains(&row) && self.cols.contains(&col);
        let local = |(row, col): Square| cell((row - self.rows.start, col - self.cols.start));
        let square = |site| (i64::from(board.square(site).0), i64::from(board.square(site).1));
        let (rows, cols) = local((self.rows.end, self.cols.end));
        let mut block = Problem::board(rows, cols).closed(problem.is_closed());
        block = board.holes().fold(block, |block, hole| block.hole(local(square(hole))));
        match problem.pins() {
            [_] if problem.is_closed() => {}
            [a, b] => block = block.start(local(square(a.site))).end(local(square(b.site))),
            pins => block = pins.iter().fold(block, |block, pin| block.start(local(square(pin.site)))),
        }
        let replaced = strips
            .iter()
            .flat_map(|strip| sockets(strip.width).into_iter().map(|socket| socket.map(|at| strip.place(at))));
        replaced.filter(|[a, _]| contains(a)).fold(block, |block, [a, b]| block.fixed_move(local(a), local(b)))
    }
}

/// A range that holds the places with room to spare, and leaves whole tiles on both sides.
fn span(places: impl Iterator<Item = u32>, side: i64, shortest: i64) -> Range<i64> {
    let (first, last) = places.map(i64::from).minmax().into_option().unwrap_or((0, 0));
    let start = (first - ELBOW_ROOM).min(side - shortest).max(0) / TILE * TILE;
    let end = (last + 1 + ELBOW_ROOM).max(start + shortest).min(side);
    start..end + (side - end) % TILE
}

/// A run of tiles, from the block that it grows from to the edge of the board.
struct Strip {
    origin: Square,
    forward: Square,
    width: i64,
    length: i64,
}

impl Strip {
    fn place(&self, (across, along): Square) -> Square {
        let (down, right) = self.forward;
        (self.origin.0 + along * down + across * right.abs(), self.origin.1 + along * right + across * down.abs())
    }

    fn lay(&self, paths: &[Vec<Square>], board: &Board, cover: &mut Cover, budget: &Budget) -> Result<()> {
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
fn sockets(width: i64) -> Vec<[Square; 2]> {
    let mut sockets = vec![[(0, -1), (2, -2)]];
    sockets.extend((width == 4).then_some([(3, -1), (1, -2)]));
    sockets
}

/// The paths that cover a tile, one for each socket.
///
/// On a board four wide, a tour visits two halves of the cells one after the other. There the
/// tile has a path for each half, and one is the mirror image of the other.
fn tile(width: i64, solve_block: SolveBlock) -> Result<Option<Vec<Vec<Square>>>> {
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
