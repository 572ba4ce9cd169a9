//! Reads a list of cells in the order of the tour, or of its moves, as in `a1-b3, b3-c5`.

use itertools::Itertools;

use super::block::Rows;
use crate::{
    problem::{
        Problem, Site,
        tokens::{self, Token},
    },
    runtime::{Result, reject},
};

/// How a list names a cell.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// As the problem does: by a chess square, by coordinates, or by a vertex's name.
    Plain,
    /// By coordinates, after the number of its step.
    Numbered,
    /// By its place in reading order.
    Index,
}

/// The cells, and the name of their spelling unless it is a standard one.
pub(super) fn sites(problem: &Problem, text: Rows, is_tsplib: bool) -> (Result<Vec<Site>>, String) {
    let spelling = spelling(problem, text, is_tsplib);
    let stride = if spelling == Spelling::Numbered { problem.layout().sides().len() + 1 } else { 0 };
    let tokens = entries(text).enumerate().filter(|(at, _)| stride == 0 || at % stride != 0).map(|(_, token)| token);

    // Numbers count from 0, unless none is 0 and they would then name a square that is no cell.
    let counts = text.is_bare() && (problem.layout().is_board() || spelling == Spelling::Index);
    let is_cell = |site: Result<Site>| site.is_ok_and(|site| !problem.is_hole(site));
    // A list that leaves cells out is no such evidence: shifted back onto the board, a wrong one would often be right.
    let is_whole = || cells(problem, tokens.clone(), spelling, 0).count() >= problem.cell_count();
    let is_from_one = counts
        && (is_tsplib || !problem.has_optional_cells() || is_whole())
        && !tokens.clone().contains(&Token::Number(0))
        && (is_tsplib || !cells(problem, tokens.clone(), spelling, 0).all(is_cell));
    let base = u32::from(is_from_one);

    let name = match spelling {
        Spelling::Plain if is_from_one => "coordinates from 1".into(),
        Spelling::Plain => String::new(),
        Spelling::Numbered => format!("numbered coordinates from {base}"),
        Spelling::Index => format!("{} numbers from {base}", problem.layout().nouns().0),
    };
    (cells(problem, tokens, spelling, base).try_collect().and_then(|sites| joined(problem, sites)), name)
}

/// The tokens without the dashes that join them.
pub(super) fn entries(text: Rows) -> impl Iterator<Item = Token> + Clone {
    text.tokens().filter(|&token| token != Token::Dash)
}

fn spelling(problem: &Problem, text: Rows, is_tsplib: bool) -> Spelling {
    let (layout, length) = (problem.layout(), entries(text).count());
    let axes = layout.sides().len();
    if !text.is_bare() || !layout.is_board() {
        let lacks_zero = !layout.is_board() && layout.words().is_none() && tokens::vertex(layout, 0).is_err();
        let is_from_zero = lacks_zero && text.is_bare() && text.tokens().contains(&Token::Number(0));
        return if is_from_zero { Spelling::Index } else { Spelling::Plain };
    }
    let counts_from =
        |base| entries(text).step_by(axes + 1).zip(base..).all(|(token, step)| token == Token::Number(step));
    let has_width = |width| text.first.iter().all(|row| row.len() == width);
    let is_numbered = has_width(axes + 1) || length > axes * (problem.cell_count() + 1);
    if is_tsplib {
        Spelling::Index
    } else if is_numbered && length > axes + 1 && length.is_multiple_of(axes + 1) && [0, 1].into_iter().any(counts_from)
    {
        Spelling::Numbered
    } else if has_width(axes) || 2 * length > 3 * layout.site_count().max(2) || length == axes * problem.cell_count() {
        Spelling::Plain
    } else {
        Spelling::Index
    }
}

fn cells(
    problem: &Problem,
    tokens: impl Iterator<Item = Token>,
    spelling: Spelling,
    base: u32,
) -> impl Iterator<Item = Result<Site>> {
    tokens::sites(problem.layout(), tokens, spelling == Spelling::Index, base)
}

/// Each cell once, where the list names both ends of each move, or comes back to the first cell of a closed tour.
fn joined(problem: &Problem, mut sites: Vec<Site>) -> Result<Vec<Site>> {
    if sites.len() > 2 && sites.len().is_multiple_of(2) && sites[1] == sites[2] {
        if let Some((&end, &start)) = sites[1..].iter().tuples().find(|(end, start)| end != start) {
            reject!("a move ends at {}, but the next begins at {}", problem.cell(end), problem.cell(start));
        }
        sites = sites.iter().step_by(2).chain(sites.last()).copied().collect();
    }
    if problem.is_closed() && sites.len() > 1 && sites.first() == sites.last() {
        sites.pop();
    }
    Ok(sites)
}
