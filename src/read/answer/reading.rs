//! Settles by its form alone whether a tour is an order matrix or a list of cells.
//!
//! Nothing here asks whether the cells are a tour. Where moves are many, some reading of a wrong answer is often
//! a right one, so a reader that tried several would call it valid.

use std::ops::Range;

use itertools::Itertools;

use super::{
    block::{Block, MOST_SIZE_LINES, Rows},
    list, matrix,
};
use crate::{
    problem::{Problem, Site, tokens::Token},
    runtime::{AnswerInput, Result},
};

pub(super) struct Reading {
    pub sites: Result<Vec<Site>>,
    /// Empty for a standard spelling.
    pub name: String,
    /// The same numbers could be stated to be the other form.
    pub other: Option<AnswerInput>,
}

pub(super) fn of(problem: &Problem, block: &Block, stated: Option<AnswerInput>, is_tsplib: bool) -> Reading {
    let (layout, first) = (problem.layout(), block.first_rows());
    let stated = if is_tsplib { Some(AnswerInput::Cells) } else { stated };
    let whole = Rows { block, first: &first };
    let text = if is_tsplib { whole } else { below_size(problem, whole, stated) };
    let (length, is_bare) = (text.tokens().count(), text.is_bare());
    let has_all_squares = is_bare && length == layout.site_count();
    // No list has a blank, and none but `-1` begins with a sign.
    let has_signs = text.tokens().any(|token| matches!(token, Token::Blank | Token::MinusOne));

    let (sites, name, other) = match shaped(problem, text, stated) {
        Some(rows) => {
            let tokens = rows.iter().flat_map(|row| block.tokens(row.clone()));
            let name = if tokens.clone().count() < length { "an order matrix with labels" } else { "" };
            let may_be_list = layout.matrix_size().0.min(layout.matrix_size().1) <= 2;
            (matrix::sites(problem, tokens), name.into(), may_be_list.then_some(AnswerInput::Cells))
        }
        None if is_bare && stated.map_or(has_all_squares && has_signs, |form| form == AnswerInput::Matrix) => {
            (matrix::sites(problem, text.tokens()), format!("the step of each {}", layout.nouns().0), None)
        }
        None => {
            let (sites, name) = list::sites(problem, text, is_tsplib);
            (sites, name, has_all_squares.then_some(AnswerInput::Matrix))
        }
    };
    let name = match (text.first.len() < first.len(), name.as_str()) {
        (false, _) => name,
        (true, "") => "the lines below a size line".into(),
        (true, _) => name + " below a size line",
    };
    Reading { sites, name, other: other.filter(|_| stated.is_none()) }
}

/// The rows of a matrix that its shape gives away. One row of a graph's numbers is a list of vertices.
fn shaped(problem: &Problem, text: Rows, stated: Option<AnswerInput>) -> Option<Vec<Range<usize>>> {
    may_be_matrix(problem, text, stated).then(|| matrix::rows_of(problem, text))?
}

fn may_be_matrix(problem: &Problem, text: Rows, stated: Option<AnswerInput>) -> bool {
    let is_list = stated.map_or_else(|| are_coordinates(problem, text), |form| form == AnswerInput::Cells);
    problem.layout().is_board() && text.is_bare() && !is_list
}

/// Whether each row is the coordinates of a square. A short list of those may have the board's shape.
fn are_coordinates(problem: &Problem, text: Rows) -> bool {
    let sides = problem.layout().sides();
    let [.., rows, cols] = sides[..] else { return false };
    let is_square = |row: &Range<usize>| {
        let is_within = |(token, &side)| matches!(token, Token::Number(at) if (at as usize) < side);
        row.len() == sides.len() && text.block.tokens(row.clone()).zip(&sides).all(is_within)
    };
    // Only a layer of one row can have steps that are all so small, such as `0,1`.
    let is_layer = || rows == 1 && cols == sides.len() && text.tokens().array_combinations().all(|[a, b]| a != b);
    text.first.iter().all(is_square) && !is_layer()
}

/// The rows below those that state the size, if the rest bear it out.
fn below_size<'a>(problem: &Problem, whole: Rows<'a>, stated: Option<AnswerInput>) -> Rows<'a> {
    let (cells, axes) = (problem.cell_count(), problem.layout().sides().len().max(1));
    let is_whole = |count: usize| count == cells || (problem.is_closed() && count == cells + 1);
    let fits_the_rest = |&lines: &usize| {
        let (above, rest) = (whole.first[0].len(), whole.below(lines));
        let length = list::entries(rest).count();
        // A line that is like the others may be the first cell, and is so if the last line repeats it.
        let is_a_cell = above == rest.first[0].len()
            && (whole.block.get(0) == Token::Number(1)
                || whole.tokens().take(above).eq(whole.block.tokens(whole.block.len() - above..whole.block.len())));
        let is_list =
            !rest.is_bare() || [1, axes, axes + 1].iter().any(|&n| length.is_multiple_of(n) && is_whole(length / n));
        let is_flat_matrix = above != rest.first[0].len() && length == problem.layout().site_count();
        shaped(problem, rest, stated).is_some() || (!is_a_cell && (is_list || is_flat_matrix))
    };
    let candidates = (1..=MOST_SIZE_LINES.min(whole.first.len() - 1)).rev();
    let size = candidates.filter(|&lines| is_size(problem, whole, lines)).find(fits_the_rest);
    size.filter(|_| shaped(problem, whole, stated).is_none()).map_or(whole, |lines| whole.below(lines))
}

/// Whether the first lines give the sides in any order, one side of a square, or the length of the list. A lone `1`
/// may come first, which many programs print for "yes".
fn is_size(problem: &Problem, text: Rows, lines: usize) -> bool {
    let sides = problem.layout().sides().into_iter().sorted().collect_vec();
    let says_yes = text.first[0].len() == 1 && text.block.get(0) == Token::Number(1);
    let tokens = text.block.tokens(usize::from(says_yes)..text.first[lines - 1].end);
    tokens.take(sides.len() + 2).map(Token::number).collect::<Option<Vec<_>>>().is_some_and(|numbers| {
        numbers.is_empty()
            || numbers.iter().sorted().eq(&sides)
            || numbers == [problem.cell_count()]
            || (problem.is_closed() && numbers == [problem.cell_count() + 1])
            || numbers.iter().eq(sides.iter().dedup())
    })
}

/// Whether the tour goes on below an empty line: so far there is only a size, or the first rows of a matrix, or
/// fewer cells than a tour has, with an empty line after each. `since` is the block's length at the last empty line.
pub(super) fn is_unfinished(problem: &Problem, block: &Block, since: usize, stated: Option<AnswerInput>) -> bool {
    let (layout, first) = (problem.layout(), block.first_rows());
    let ((rows, cols), axes, whole) = (layout.matrix_size(), layout.sides().len(), Rows { block, first: &first });
    let is_list = !may_be_matrix(problem, whole, stated);
    // Where cells are optional a list is whole at any length, and one vertex looks like a size.
    if is_list && problem.has_optional_cells() {
        return false;
    }
    let rows_so_far = whole.all().filter(|_| whole.is_bare()).unwrap_or_default();
    let size = (1..=MOST_SIZE_LINES.min(rows_so_far.len())).rev().find(|&lines| is_size(problem, whole, lines));
    let starts = || [0].into_iter().chain(size).filter(|_| !rows_so_far.is_empty());
    if starts().any(|start| start < first.len() && shaped(problem, whole.below(start), stated).is_some()) {
        return false;
    }
    let fits = |(row, line): (usize, &Range<usize>)| {
        (cols..=cols + 2).contains(&line.len()) || line.len() == matrix::cells_in(problem, row.min(rows - 1))
    };
    // The labels of the columns may be one of the rows.
    let lacks_rows = |start: usize| first.len() - start <= rows && first[start..].iter().enumerate().all(fits);
    let paragraph = block.len() - since;
    (size == Some(first.len()) && (layout.is_board() || block.len() < problem.cell_count()))
        || (!is_list && rows > 1 && starts().any(lacks_rows))
        || (paragraph <= axes.max(1) && block.len() < paragraph * problem.cell_count())
}
