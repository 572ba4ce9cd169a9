//! Reads an order matrix, which has the step of each square.

use std::ops::Range;

use super::block::Rows;
use crate::{
    problem::{Problem, Site, tokens::Token},
    read::table::count_up_or_down,
    runtime::{Result, refuse, reject},
};

/// The rows without their labels, if they have the shape of the board.
pub(super) fn rows_of(problem: &Problem, text: Rows) -> Option<Vec<Range<usize>>> {
    let ((rows, cols), block) = (problem.layout().matrix_size(), text.block);
    let labels_columns = |line: &Range<usize>| line.len() == cols && are_labels(block.tokens(line.clone()));
    let lines = match (text.all()?.len().checked_sub(rows)?, text.all()?) {
        (0, lines) => lines,
        (1, [above, lines @ ..]) if labels_columns(above) => lines,
        (1, [lines @ .., below]) if labels_columns(below) => lines,
        (2, [above, lines @ .., below]) if labels_columns(above) && labels_columns(below) => lines,
        _ => return None,
    };
    [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().find_map(|(left, right)| {
        let column = |at: fn(&Range<usize>) -> usize| lines.iter().map(move |line| block.get(at(line)));
        let widths = lines.iter().map(|line| line.len().wrapping_sub(left + right));
        let fits = (widths.clone().all(|width| width == cols)
            || widths.eq((0..rows).map(|row| cells_in(problem, row))))
            // A label and a step would look like coordinates.
            && (cols, left + right) != (1, 1)
            && (left == 0 || are_labels(column(|line| line.start)))
            && (right == 0 || are_labels(column(|line| line.end - 1)));
        fits.then(|| lines.iter().map(|line| line.start + left..line.end - right).collect())
    })
}

/// The width of a row that leaves its holes out.
pub(super) fn cells_in(problem: &Problem, row: usize) -> usize {
    let cols = problem.layout().matrix_size().1;
    (row * cols..(row + 1) * cols).filter(|&site| !problem.is_hole(site as Site)).count()
}

/// Whether the tokens are letters, or count up from 0 or 1, or down to it.
fn are_labels(mut tokens: impl Iterator<Item = Token> + Clone) -> bool {
    count_up_or_down(tokens.clone().map(Token::number)) || tokens.all(|token| token == Token::Letter)
}

/// The cells in the order of their steps. There is a token for each square, or for each that is no hole.
/// A cell with a sign in place of a step is left out.
pub(super) fn sites(problem: &Problem, tokens: impl Iterator<Item = Token> + Clone) -> Result<Vec<Site>> {
    const UNSEEN: Site = Site::MAX;
    let (squares, length) = (problem.layout().site_count(), tokens.clone().count());
    if length != squares && length != problem.cell_count() {
        reject!("the matrix has {length} entries, and does not fit the {}", problem.layout());
    }
    let steps = || (0..squares as Site).filter(|&site| length == squares || !problem.is_hole(site)).zip(tokens.clone());
    let numbers = || steps().filter(|&(site, token)| matches!(token, Token::Number(_)) && !problem.is_hole(site));
    let first = u32::from(!numbers().any(|(_, token)| token == Token::Number(0)));
    let mut sites = vec![UNSEEN; numbers().count()];
    if sites.is_empty() {
        reject!("unproven: a matrix without steps only says that there is no tour");
    }
    for (site, token) in steps() {
        match (token, problem.is_hole(site)) {
            (Token::Number(step), true) if step >= first => reject!("the hole {} has a step", problem.cell(site)),
            (Token::Number(step), false) => match sites.get_mut((step - first) as usize) {
                Some(slot @ &mut UNSEEN) => *slot = site,
                Some(_) => reject!("step {step} appears twice, once at {}", problem.cell(site)),
                None => {}
            },
            (Token::Letter | Token::Named(_), false) => {
                refuse!("the cell {} has a name or a letter in place of a step", problem.cell(site))
            }
            _ => {}
        }
    }
    match sites.iter().position(|&site| site == UNSEEN) {
        Some(missing) => reject!("no cell has step {}", missing + first as usize),
        None => Ok(sites),
    }
}
